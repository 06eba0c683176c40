//! Notes the cells that a search explores, and draws them with the path.

use std::cell::RefCell;

use statewalk::{Problem, Successors};

use super::map::{Cell, Terrain};
use super::route::Route;

pub const LEGEND: &str = "S start, G goal, * path, . explored, # blocked, ~ water";

/// A route that notes each cell which A* takes from its queue, as that is when it asks `is_goal`.
pub struct Watched<'a> {
    route: Route<'a>,
    explored: RefCell<Vec<bool>>,
}

impl<'a> Watched<'a> {
    pub fn new(route: Route<'a>) -> Self {
        let cells = usize::from(route.map.width) * usize::from(route.map.height);
        Self { route, explored: RefCell::new(vec![false; cells]) }
    }

    /// A map wider than `columns` is shrunk, so that a character stands for a square of cells.
    pub fn draw(&self, path: &[Cell], columns: u16) -> String {
        let Route { map, start, goal } = self.route;
        let scale = map.width.div_ceil(columns);
        let corners = |side: u16| (0..side).step_by(scale.into());
        let mut rows: Vec<Vec<char>> = corners(map.height)
            .map(|y| corners(map.width).map(|x| self.commonest((x, y), scale)).collect())
            .collect();
        for ((x, y), symbol) in
            path.iter().map(|&cell| (cell, '*')).chain([(start, 'S'), (goal, 'G')])
        {
            rows[usize::from(y / scale)][usize::from(x / scale)] = symbol;
        }
        let lines: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        lines.join("\n")
    }

    /// The symbol for most cells of the square whose top left is given.
    fn commonest(&self, (left, top): Cell, side: u16) -> char {
        let (map, explored) = (self.route.map, self.explored.borrow());
        let mut counts = [(0_u32, ' '), (0, '~'), (0, '.'), (0, '#')];
        for y in (top..map.height).take(side.into()) {
            for x in (left..map.width).take(side.into()) {
                let kind = match map.terrain((x, y)) {
                    Terrain::Blocked => 3,
                    _ if explored[map.position((x, y))] => 2,
                    Terrain::Water => 1,
                    Terrain::Land => 0,
                };
                counts[kind].0 += 1;
            }
        }
        counts.into_iter().max_by_key(|&(count, _)| count).map_or(' ', |(_, symbol)| symbol)
    }
}

impl Problem for Watched<'_> {
    type State = Cell;
    type Action = ();
    type Cost = f64;

    fn initial(&self) -> Cell {
        self.route.initial()
    }

    fn successors(&self, cell: &Cell, out: &mut impl Successors<Self>) {
        self.route.successors(cell, out);
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.explored.borrow_mut()[self.route.map.position(*cell)] = true;
        self.route.is_goal(cell)
    }

    fn heuristic(&self, cell: &Cell) -> f64 {
        self.route.heuristic(cell)
    }
}
