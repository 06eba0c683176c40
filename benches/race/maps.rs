//! The user's code for routes on Moving AI maps.

use statewalk::{Problem, Successors};

use super::common::data;
use super::numbered::Numbered;

type Cell = (i32, i32);

pub struct Map {
    width: i32,
    height: i32,
    is_open: Vec<bool>,
    /// Each start and goal, with the length that the scenario states.
    queries: Vec<(Cell, Cell, f64)>,
}

impl Map {
    pub fn read(name: &str) -> Option<Self> {
        let map = data::read(&format!("grid/{name}.map"))?;
        let scenario = data::read(&format!("grid/{name}.map.scen"))?;
        let rows: Vec<&str> = map.lines().skip(4).collect();
        let query = |line: &str| {
            let fields: Vec<f64> = line.split('\t').skip(4).flat_map(str::parse).collect();
            let cell = |at: usize| (fields[at] as i32, fields[at + 1] as i32);
            (cell(0), cell(2), fields[4])
        };
        Some(Self {
            width: rows[0].len() as i32,
            height: rows.len() as i32,
            is_open: rows.iter().flat_map(|row| row.bytes()).map(|cell| cell == b'.').collect(),
            queries: scenario.lines().skip(1).map(query).collect(),
        })
    }

    /// Up to `count` routes shorter than `length`, spread evenly through the scenario.
    pub fn routes(&self, length: f64, count: usize) -> Vec<Route<'_>> {
        let queries: Vec<_> = self.queries.iter().filter(|query| query.2 < length).collect();
        let spread = queries.iter().step_by(queries.len().div_ceil(count));
        spread.map(|&&(start, goal, _)| Route { map: self, start, goal: Some(goal) }).collect()
    }

    #[inline]
    fn is_open(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.is_open[(y * self.width + x) as usize]
    }
}

/// Eight moves at 70 and 99, with no cutting of corners.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    map: &'a Map,
    start: Cell,
    goal: Option<Cell>,
}

impl Route<'_> {
    pub fn without_goal(self) -> Self {
        Self { goal: None, ..self }
    }
}

impl Problem for Route<'_> {
    type State = Cell;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> Cell {
        self.start
    }

    fn successors(&self, &(x, y): &Cell, out: &mut impl Successors<Self>) {
        let is_open = |dx, dy| self.map.is_open(x + dx, y + dy);
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            if is_open(dx, dy) {
                out.push((), (x + dx, y + dy), 70);
            }
        }
        for (dx, dy) in [(1, 1), (-1, 1), (-1, -1), (1, -1)] {
            if is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy) {
                out.push((), (x + dx, y + dy), 99);
            }
        }
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        Some(cell) == self.goal
    }

    fn heuristic(&self, &(x, y): &Cell) -> u32 {
        let Some(goal) = self.goal else { return 0 };
        let (across, down) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
        70 * across.max(down) + 29 * across.min(down)
    }
}

impl Numbered for Route<'_> {
    fn number(&self, &(x, y): &Cell) -> usize {
        (y * self.map.width + x) as usize
    }

    fn size(&self) -> usize {
        self.map.is_open.len()
    }
}
