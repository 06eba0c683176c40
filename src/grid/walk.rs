//! A grid as an ordinary problem, and so its flow fields.

use std::borrow::Borrow;
use std::f64::consts::SQRT_2;

use super::error::GridError;
use super::geometry::{Cell, STRAIGHT};
use super::map::Grid;
use crate::analysis::FlowField;
use crate::{Problem, Reversible, Successors};

/// With more goals than this, the distance to each would cost more than it saves.
const MOST_GUIDING_GOALS: usize = 32;

/// The single steps from a cell of a grid to the nearest of some goals, for any engine or analysis.
///
/// `G` is a `&Grid`, or an `Arc<Grid>` if the problem is to borrow nothing.
#[derive(Clone, Debug)]
pub struct Walk<G> {
    grid: G,
    from: Cell,
    /// Sorted.
    goals: Vec<Cell>,
}

impl<G: Borrow<Grid>> Walk<G> {
    /// A goal in a wall is left out.
    ///
    /// # Errors
    ///
    /// [`GridError::OffMap`], or [`GridError::StartInWall`].
    pub fn new(
        grid: G,
        from: Cell,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, GridError> {
        grid.borrow().terrain.check_start(from)?;
        Ok(Self { from, ..Self::towards(grid, goals)? })
    }

    /// The same for a [`FlowField`], which needs no start.
    ///
    /// # Errors
    ///
    /// [`GridError::OffMap`].
    pub fn towards(grid: G, goals: impl IntoIterator<Item = Cell>) -> Result<Self, GridError> {
        let (terrain, mut goals) = (&grid.borrow().terrain, Vec::from_iter(goals));
        goals.iter().try_for_each(|&goal| terrain.check(goal))?;
        goals.retain(|&goal| terrain.is_open(goal));
        goals.sort_unstable();
        goals.dedup();
        Ok(Self { from: goals.first().copied().unwrap_or_default(), grid, goals })
    }

    #[inline(always)]
    fn steps(&self, cell: Cell, is_backward: bool, out: &mut impl Successors<Self>) {
        let (grid, here) = (self.grid.borrow(), self.grid.borrow().get(cell));
        if here != 0 {
            grid.terrain.neighbours(cell, u8::MAX, |other, there, is_diagonal| {
                let entered = f64::from(if is_backward { here } else { there });
                out.push((), other, entered * if is_diagonal { SQRT_2 } else { 1.0 });
            });
        }
    }
}

impl<G: Borrow<Grid>> Problem for Walk<G> {
    type State = Cell;
    type Action = ();
    type Cost = f64;

    fn initial(&self) -> Cell {
        self.from
    }

    #[inline]
    fn successors(&self, &cell: &Cell, out: &mut impl Successors<Self>) {
        self.steps(cell, false, out);
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.goals.binary_search(cell).is_ok()
    }

    fn heuristic(&self, &cell: &Cell) -> f64 {
        if self.goals.len() > MOST_GUIDING_GOALS {
            return 0.0;
        }
        let terrain = &self.grid.borrow().terrain;
        let nearest = self.goals.iter().map(|&goal| terrain.moves.distance(cell, goal)).min();
        nearest.unwrap_or(0) as f64 / STRAIGHT as f64 * f64::from(terrain.least)
    }

    #[inline]
    fn state_index(&self, &cell: &Cell) -> Option<usize> {
        let terrain = &self.grid.borrow().terrain;
        // No search reaches a cell off the map, but a user may ask about one.
        Some(if terrain.contains(cell) { terrain.index(cell) } else { 0 })
    }
}

impl<G: Borrow<Grid>> Reversible for Walk<G> {
    fn goals(&self) -> Vec<Cell> {
        self.goals.clone()
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, out: &mut impl Successors<Self>) {
        self.steps(cell, true, out);
    }
}

impl Grid {
    /// Prepares a field that leads from every cell to the nearest of `goals`.
    /// [`FlowField::advance`] fills it, at one go or over frames.
    ///
    /// ```
    /// use statewalk::Limits;
    /// use statewalk::grid::{Grid, Moves};
    ///
    /// let slope = Grid::from_fn(9, 1, Moves::Four, |(x, _)| 1 + x as u8)?;
    /// let mut field = slope.flow_field([(0, 0), (8, 0)])?;
    /// field.advance(&Limits::new())?;
    /// assert_eq!((field.next_step(&(5, 0)), field.cost(&(5, 0))), (Some(&(4, 0)), Some(15.0)));
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::OffMap`].
    pub fn flow_field(
        &self,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<FlowField<Walk<&Self>>, GridError> {
        Walk::towards(self, goals).map(FlowField::new)
    }
}
