//! The search problem of one route.

use super::geometry::{Cell, DIAGONAL, STRAIGHT};
use super::jumps::{Jumper, Stops};
use super::terrain::Terrain;
use crate::{Problem, Reversible, Successors};

/// By the step that has led to a cell, the steps worth taking next. The others go to the parent, or
/// to a cell that is one straight step from it.
const ONWARD: [[u8; 3]; 3] = [
    [0b1110_1100, 0b1100_1101, 0b1101_1001],
    [0b0110_1110, 0b1111_1111, 0b1001_1011],
    [0b0111_0110, 0b0011_0111, 0b1011_0011],
];

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) terrain: &'a Terrain,
    /// With these it jumps, and all open cells must cost the same.
    pub(super) stops: Option<&'a Stops>,
    pub(super) from: Cell,
    pub(super) to: Cell,
}

#[inline(always)]
fn step_cost(entered: u8, is_diagonal: bool) -> u64 {
    u64::from(entered) * if is_diagonal { DIAGONAL } else { STRAIGHT }
}

impl Query<'_> {
    #[inline(always)]
    fn steps(&self, cell: Cell, wanted: u8, out: &mut impl Successors<Self>) {
        self.terrain.neighbours(cell, wanted, |next, cost, is_diagonal| {
            out.push((), next, step_cost(cost, is_diagonal))
        });
    }

    #[inline]
    fn jumps(
        &self,
        stops: &Stops,
        cell: Cell,
        parent: Option<Cell>,
        out: &mut impl Successors<Self>,
    ) {
        let visit = |end| out.push((), end, self.least_cost(cell, end));
        Jumper::new(self.terrain, stops, self.to, visit).jump_from(cell, parent);
    }

    #[inline(always)]
    fn least_cost(&self, from: Cell, to: Cell) -> u64 {
        self.terrain.moves.distance(from, to) * u64::from(self.terrain.least)
    }
}

impl Problem for Query<'_> {
    type State = Cell;
    type Action = ();
    type Cost = u64;

    #[inline]
    fn initial(&self) -> Cell {
        self.from
    }

    #[inline]
    fn successors(&self, &cell: &Cell, out: &mut impl Successors<Self>) {
        match self.stops {
            Some(stops) => self.jumps(stops, cell, None, out),
            None => self.steps(cell, u8::MAX, out),
        }
    }

    #[inline]
    fn successors_from(&self, &(x, y): &Cell, &parent: &Cell, out: &mut impl Successors<Self>) {
        match self.stops {
            Some(stops) => self.jumps(stops, (x, y), Some(parent), out),
            None => self.steps(
                (x, y),
                ONWARD[(y - parent.1 + 1) as usize][(x - parent.0 + 1) as usize],
                out,
            ),
        }
    }

    #[inline]
    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.to
    }

    #[inline]
    fn heuristic(&self, &cell: &Cell) -> u64 {
        self.least_cost(cell, self.to)
    }

    #[inline]
    fn state_index(&self, &cell: &Cell) -> Option<usize> {
        Some(self.terrain.index(cell))
    }
}

impl Reversible for Query<'_> {
    #[inline]
    fn goals(&self) -> Vec<Cell> {
        vec![self.to]
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, out: &mut impl Successors<Self>) {
        let entered = self.terrain.cost(cell);
        self.terrain.neighbours(cell, u8::MAX, |before, _, is_diagonal| {
            out.push((), before, step_cost(entered, is_diagonal))
        });
    }
}
