//! The table of distances between cities.

pub struct Distances {
    cities: usize,
    table: Vec<u32>,
}

impl Distances {
    pub fn new(cities: usize) -> Self {
        Self { cities, table: vec![0; cities * cities] }
    }

    pub fn bytes_for(cities: usize) -> usize {
        cities * cities * size_of::<u32>()
    }

    pub fn cities(&self) -> usize {
        self.cities
    }

    pub fn get(&self, from: usize, to: usize) -> i64 {
        self.table[from * self.cities + to].into()
    }

    /// No tour is shorter than the shortest legs out of all cities together.
    pub fn nearest_neighbour_bound(&self) -> i64 {
        let others = |from: usize| (0..self.cities()).filter(move |&to| to != from);
        (0..self.cities()).filter_map(|from| others(from).map(|to| self.get(from, to)).min()).sum()
    }

    pub fn set(&mut self, from: usize, to: usize, distance: u32) {
        self.table[from * self.cities + to] = distance;
    }

    /// The length of `tour`, with the way back to its first city.
    pub fn around(&self, tour: &[usize]) -> i64 {
        tour.iter().zip(tour.iter().cycle().skip(1)).map(|(&from, &to)| self.get(from, to)).sum()
    }
}
