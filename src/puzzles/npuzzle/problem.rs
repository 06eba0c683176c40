use super::heuristic::Estimator;
use super::{Board, BoardError, Goal, Heuristic, Move, Packed, Tiles};
use crate::{Problem, Successors};

/// Stands for the neighbour of a cell on the edge.
const OFF_BOARD: u8 = u8::MAX;

/// A solvable board as a [`Problem`], where each move costs 1.
///
/// `T` is the state: [`Packed`] up to 16 cells, [`Wide`](super::Wide) beyond.
/// [`Solver`](super::Solver) makes that choice for you.
///
/// ```
/// use statewalk::puzzles::npuzzle::{Goal, Heuristic, NPuzzle};
/// use statewalk::{AStar, Engine};
///
/// let puzzle: NPuzzle = NPuzzle::new(&"8 6 7 2 5 4 3 0 1".parse()?, Goal::BlankLast)?;
/// let solution = AStar::new().solve(puzzle.with_heuristic(Heuristic::Manhattan))?;
/// assert_eq!(solution.cost(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NPuzzle<T: Tiles = Packed> {
    start: T,
    goal: T,
    /// By cell, then by move.
    neighbours: T::Table<[u8; 4]>,
    heuristic: Heuristic,
    estimator: Estimator<T>,
}

impl<T: Tiles> NPuzzle<T> {
    /// The problem of taking `board` to `goal`, guided by [`Heuristic::LinearConflict`].
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLarge`] if the board does not fit `T`. [`BoardError::Unsolvable`] if it
    /// cannot reach the goal, which a search might take years to prove.
    pub fn new(board: &Board, goal: Goal) -> Result<Self, BoardError> {
        let size = board.size();
        if size.cells() > T::CAPACITY {
            return Err(BoardError::TooLarge { cells: size.cells(), limit: T::CAPACITY });
        }
        if !board.is_solvable(goal) {
            return Err(BoardError::Unsolvable { goal });
        }
        let mut neighbours = T::table([OFF_BOARD; 4]);
        for cell in 0..size.cells() {
            neighbours[cell] = Move::ALL
                .map(|towards| size.neighbour(cell, towards).map_or(OFF_BOARD, |next| next as u8));
        }
        Ok(Self {
            start: T::from_board(board),
            goal: T::from_board(&Board::solved(size, goal)),
            neighbours,
            heuristic: Heuristic::default(),
            estimator: Estimator::new(size, goal),
        })
    }

    /// The same problem under another heuristic.
    #[must_use]
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    #[inline]
    fn push_moves(&self, state: &T, except: Option<Move>, out: &mut impl Successors<Self>) {
        let blank = state.blank();
        let neighbours = self.neighbours[blank];
        for towards in Move::ALL {
            let cell = neighbours[towards as usize];
            if cell != OFF_BOARD && Some(towards) != except {
                out.push(towards, state.slide(blank, cell.into()), 1);
            }
        }
    }
}

impl<T: Tiles> Problem for NPuzzle<T> {
    type State = T;
    type Action = Move;
    type Cost = u32;

    fn initial(&self) -> T {
        self.start
    }

    #[inline]
    fn successors(&self, state: &T, out: &mut impl Successors<Self>) {
        self.push_moves(state, None, out);
    }

    #[inline]
    fn successors_after(&self, state: &T, last: &Move, out: &mut impl Successors<Self>) {
        self.push_moves(state, Some(last.opposite()), out);
    }

    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        *state == self.goal
    }

    #[inline]
    fn heuristic(&self, state: &T) -> u32 {
        self.estimator.estimate(self.heuristic, state)
    }

    #[inline]
    fn heuristic_after(&self, parent: &T, estimate: u32, action: &Move, state: &T) -> u32 {
        self.estimator.update(self.heuristic, parent, estimate, *action, state)
    }
}
