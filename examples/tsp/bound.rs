//! Held and Karp's lower bound on the rest of a tour.
//!
//! A path through some cities is a tree that spans them, with a link at each end, so the lightest
//! such tree is no longer than the path. A toll on every edge at a city adds the same to all paths
//! and changes which tree is lightest: good tolls make the tree nearly a path.

use crate::distances::Distances;

/// A set of cities, one bit each.
pub type Cities = u128;
pub const MAX_CITIES: usize = Cities::BITS as usize;

/// Tolls are whole numbers of this fraction of a distance, so no rounding can break the bound.
const SCALE: i64 = 1024;

pub fn members(mut set: Cities) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let city = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(city)
    })
}

pub struct Bound<'a> {
    distances: &'a Distances,
    /// The shorter direction between each two cities, scaled.
    edges: Vec<[i64; MAX_CITIES]>,
    tolls: [i64; MAX_CITIES],
}

impl<'a> Bound<'a> {
    /// Sets the tolls by subgradient ascent, aiming at the length of a known tour.
    pub fn new(distances: &'a Distances, others: Cities, known_length: i64) -> Self {
        let mut edges = vec![[0; MAX_CITIES]; distances.cities()];
        for (a, row) in edges.iter_mut().enumerate() {
            for (b, edge) in row.iter_mut().enumerate().take(distances.cities()) {
                *edge = SCALE * distances.get(a, b).min(distances.get(b, a));
            }
        }
        let mut bound = Self { distances, edges, tolls: [0; MAX_CITIES] };
        let (mut tolls, mut highest, mut pace) = (bound.tolls, 0, 2.0);
        while others != 0 && pace > 0.002 {
            let mut excess = [-2_i64; MAX_CITIES];
            let weight = bound.tree(0, others, &tolls, |city| excess[city] += 1);
            if weight > highest {
                (highest, bound.tolls) = (weight, tolls);
            }
            let norm: i64 = members(others).map(|city| excess[city].pow(2)).sum();
            if norm == 0 || weight > (known_length - 1) * SCALE {
                break;
            }
            let step = pace * (known_length * SCALE - weight) as f64 / norm as f64;
            // A tour's length is toll enough, and keeps the sums far from overflow.
            let cap = known_length * SCALE;
            for city in members(others) {
                tolls[city] = (tolls[city] + (step * excess[city] as f64) as i64).clamp(-cap, cap);
            }
            pace *= 0.99;
        }
        bound
    }

    /// No path from `here` through all of `unvisited` to city 0 is shorter than this.
    pub fn rest(&self, here: usize, unvisited: Cities) -> i64 {
        if unvisited == 0 {
            return self.distances.get(here, 0);
        }
        (self.tree(here, unvisited, &self.tolls, |_| ()).max(0) + SCALE - 1) / SCALE
    }

    /// Weighs the lightest tree by Prim's algorithm, and calls `touch` for each end of an edge.
    fn tree(
        &self,
        here: usize,
        cities: Cities,
        tolls: &[i64; MAX_CITIES],
        mut touch: impl FnMut(usize),
    ) -> i64 {
        let mut weight = -2 * members(cities).map(|city| tolls[city]).sum::<i64>();
        for (city, link) in self.links(here, cities, tolls) {
            weight += link;
            touch(city);
        }
        // For each city outside the tree: its lightest edge into the tree, and that edge's end.
        let mut outside: Vec<_> = members(cities).map(|city| (i64::MAX, city, city)).collect();
        let mut newest = outside.pop().map_or(0, |(_, city, _)| city);
        while !outside.is_empty() {
            let (mut lightest, mut index) = (i64::MAX, 0);
            for (at, entry) in outside.iter_mut().enumerate() {
                let edge = self.edges[newest][entry.1] + tolls[newest] + tolls[entry.1];
                if edge < entry.0 {
                    (entry.0, entry.2) = (edge, newest);
                }
                if entry.0 < lightest {
                    (lightest, index) = (entry.0, at);
                }
            }
            let (edge, city, end) = outside.swap_remove(index);
            weight += edge;
            touch(city);
            touch(end);
            newest = city;
        }
        weight
    }

    /// The lightest way into `cities` from `here`, and out of another of them to city 0.
    fn links(&self, here: usize, cities: Cities, tolls: &[i64]) -> [(usize, i64); 2] {
        let lightest = |among: Cities, distance: &dyn Fn(usize) -> i64| {
            let among = if among == 0 { cities } else { among };
            let links = members(among).map(|city| (city, SCALE * distance(city) + tolls[city]));
            links.min_by_key(|&(_, link)| link).expect("a city")
        };
        let enter = |among| lightest(among, &|city| self.distances.get(here, city));
        let leave = |among| lightest(among, &|city| self.distances.get(city, 0));
        let (first, last) = (enter(cities), leave(cities));
        if first.0 != last.0 {
            return [first, last];
        }
        let others = cities & !(1 << first.0);
        let options = [[first, leave(others)], [enter(others), last]];
        std::cmp::min_by_key(options[0], options[1], |[first, last]| first.1 + last.1)
    }
}
