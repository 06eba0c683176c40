//! A* with the octile distance, as a careful user of `pathfinding` writes it. The same code runs
//! on statewalk's own A* too.

use std::f64::consts::SQRT_2;
use std::hint::black_box;
use std::ops::Mul;

use ordered_float::OrderedFloat;
use pathfinding::num_traits::Zero;
use statewalk::grid::Grid;
use statewalk::{AStar, Engine, Limits, Problem, Successors, Workspace};

use super::maps::Query;

type Cell = (u16, u16);

/// The four straight steps, then the four diagonal ones.
const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A type for costs, with the lengths of the steps.
pub trait Length: Copy + Ord + Zero + Mul<Output = Self> + From<u16> + Into<f64> {
    const STRAIGHT: Self;
    const DIAGONAL: Self;
}

/// 99/70 is √2 to within six parts in 100,000.
impl Length for u32 {
    const STRAIGHT: Self = 70;
    const DIAGONAL: Self = 99;
}

impl Length for OrderedFloat<f64> {
    const STRAIGHT: Self = Self(1.0);
    const DIAGONAL: Self = Self(SQRT_2);
}

/// For each cell its cost, and a bit for each of `STEPS` that it allows.
pub struct Exits {
    width: usize,
    cells: Vec<(u8, u8)>,
}

impl Exits {
    pub fn new(grid: &Grid) -> Self {
        let cell = |x: i32, y: i32| {
            let is_open = |dx: i16, dy: i16| grid.get((x + i32::from(dx), y + i32::from(dy))) != 0;
            let allows = |(dx, dy)| is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy);
            (
                grid.get((x, y)),
                STEPS.iter().rfold(0, |bits, &step| bits << 1 | u8::from(allows(step))),
            )
        };
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| cell(x, y))).collect();
        Self { width: width as usize, cells }
    }

    #[inline(never)]
    pub fn on_pathfinding<C: Length>(&self, query: &Query) -> f64 {
        let trip = Trip::new(self, query);
        let found = pathfinding::prelude::astar(
            &trip.from,
            |&cell| self.steps::<C>(cell),
            |&cell| octile(cell, trip.to),
            |&cell| cell == trip.to,
        );
        black_box(found).expect("a path").1.into() / C::STRAIGHT.into()
    }

    #[inline(never)]
    pub fn on_statewalk(&self, workspace: &mut Workspace<Cell, u32>, query: &Query) -> f64 {
        let found = AStar::new().solve_in(workspace, Trip::new(self, query), &Limits::new());
        f64::from(black_box(found).expect("a path").cost()) / f64::from(u32::STRAIGHT)
    }

    #[inline]
    fn index(&self, (x, y): Cell) -> usize {
        usize::from(y) * self.width + usize::from(x)
    }

    #[inline]
    fn steps<C: Length>(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, C)> {
        let mut exits = self.cells[self.index((x, y))].1;
        std::iter::from_fn(move || {
            let number = exits.trailing_zeros() as usize;
            let &(dx, dy) = STEPS.get(number)?;
            exits &= exits - 1;
            let next = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let length = if number < 4 { C::STRAIGHT } else { C::DIAGONAL };
            Some((next, length * u16::from(self.cells[self.index(next)].0).into()))
        })
    }
}

#[inline]
fn octile<C: Length>(from: Cell, to: Cell) -> C {
    let (across, down) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    C::STRAIGHT * across.abs_diff(down).into() + C::DIAGONAL * across.min(down).into()
}

struct Trip<'a> {
    exits: &'a Exits,
    from: Cell,
    to: Cell,
}

impl<'a> Trip<'a> {
    fn new(exits: &'a Exits, query: &Query) -> Self {
        let [from, to] = [query.from, query.to].map(|(x, y)| (x as u16, y as u16));
        Self { exits, from, to }
    }
}

impl Problem for Trip<'_> {
    type State = Cell;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> Cell {
        self.from
    }

    #[inline]
    fn successors(&self, &cell: &Cell, out: &mut impl Successors<Self>) {
        self.exits.steps(cell).for_each(|(next, cost)| out.push((), next, cost));
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.to
    }

    #[inline]
    fn heuristic(&self, &cell: &Cell) -> u32 {
        octile(cell, self.to)
    }

    #[inline]
    fn state_index(&self, &cell: &Cell) -> Option<usize> {
        Some(self.exits.index(cell))
    }
}
