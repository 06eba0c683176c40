//! Notes the cells that a search explores.

use std::cell::RefCell;

use statewalk::{Problem, Successors};

use super::map::Cell;
use super::route::Route;

/// A route that notes each cell which A* takes from its queue, as that is when it asks `is_goal`.
pub struct Watched<'a> {
    pub route: Route<'a>,
    explored: RefCell<Vec<bool>>,
}

impl<'a> Watched<'a> {
    pub fn new(route: Route<'a>) -> Self {
        let cells = usize::from(route.map.width) * usize::from(route.map.height);
        Self { route, explored: RefCell::new(vec![false; cells]) }
    }

    pub fn has_explored(&self, cell: Cell) -> bool {
        self.explored.borrow()[self.route.map.position(cell)]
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

    fn state_index(&self, cell: &Cell) -> Option<usize> {
        self.route.state_index(cell)
    }
}
