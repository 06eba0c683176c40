//! A route that was found, in three degrees of detail.

use std::f64::consts::SQRT_2;

use super::geometry::{Cell, direction, moved, steps_between};
use super::map::Grid;
use super::terrain::Terrain;
use crate::Stats;

/// A cheapest route between two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    corners: Vec<Cell>,
    cost: f64,
    stats: Stats,
}

impl Route {
    /// Each of `points` is a step or a jump from the one before.
    #[inline]
    pub(super) fn new(terrain: &Terrain, points: &[Cell], stats: Stats) -> Self {
        let mut corners = Vec::with_capacity(2 * points.len());
        let (mut last, mut heading, mut weights) = (points[0], (0, 0), [0_u64; 2]);
        for &point in &points[1..] {
            for next in [terrain.moves.bend(last, point), point] {
                if next == last {
                    continue;
                }
                let (dx, dy) = direction(last, next);
                if (dx, dy) != heading {
                    corners.push(last);
                }
                weights[usize::from(dx * dy != 0)] +=
                    steps_between(last, next) as u64 * u64::from(terrain.cost(next));
                (last, heading) = (next, (dx, dy));
            }
        }
        corners.push(last);
        Self { corners, cost: weights[0] as f64 + weights[1] as f64 * SQRT_2, stats }
    }

    /// Returns the sum of each step's length times the cost of the cell that it enters.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Lists every cell, both ends included.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        let steps: i32 = self.corners.windows(2).map(|leg| steps_between(leg[0], leg[1])).sum();
        let (mut ahead, mut cell, mut heading) = (self.corners.as_slice(), self.corners[0], (0, 0));
        (0..steps + 1).map(move |_| {
            cell = moved(cell, heading, 1);
            if let [corner, next, ..] = *ahead
                && corner == cell
            {
                (heading, ahead) = (direction(corner, next), &ahead[1..]);
            }
            cell
        })
    }

    /// Returns both ends, and each cell at which the route turns.
    #[must_use]
    pub fn corners(&self) -> &[Cell] {
        &self.corners
    }

    /// Returns fewer corners, for a unit that can walk at any angle from centre to centre.
    ///
    /// No line between two of them touches a wall of `grid`. Nor does it touch a cell that is
    /// dearer than the whole stretch of the route that it replaces.
    #[must_use]
    #[inline]
    pub fn smoothed(&self, grid: &Grid) -> Vec<Cell> {
        let mut line = vec![self.corners[0]];
        let (mut anchor, mut dearest) = (self.corners[0], 0);
        for leg in self.corners.windows(2) {
            let heading = direction(leg[0], leg[1]);
            let costs = (0..=steps_between(leg[0], leg[1]))
                .map(|steps| grid.get(moved(leg[0], heading, steps)));
            let in_leg = costs.max().unwrap_or(0);
            dearest = dearest.max(in_leg);
            if anchor != leg[0]
                && !touches_only(anchor, leg[1], |cell| (1..=dearest).contains(&grid.get(cell)))
            {
                line.push(leg[0]);
                (anchor, dearest) = (leg[0], in_leg);
            }
        }
        line.extend(self.corners[1..].last());
        line
    }

    /// Returns the work of the search, over all its slices.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// Tells whether every cell that the line between two centres touches `is_allowed`.
fn touches_only(from: Cell, to: Cell, is_allowed: impl Fn(Cell) -> bool) -> bool {
    let (across, down) = (i64::from(from.0.abs_diff(to.0)), i64::from(from.1.abs_diff(to.1)));
    // Its sign tells whether the line leaves the cell by a side, by a corner, or by the top or bottom.
    let (mut lead, (dx, dy), (mut x, mut y)) = (across - down, direction(from, to), from);
    while (x, y) != to {
        if lead == 0 && !(is_allowed((x + dx, y)) && is_allowed((x, y + dy))) {
            return false;
        }
        let (goes_across, goes_down) = (lead >= 0, lead <= 0);
        if goes_across {
            (x, lead) = (x + dx, lead - 2 * down);
        }
        if goes_down {
            (y, lead) = (y + dy, lead + 2 * across);
        }
        if !is_allowed((x, y)) {
            return false;
        }
    }
    true
}
