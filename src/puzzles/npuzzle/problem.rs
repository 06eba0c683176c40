use super::heuristic::Estimator;
use super::{Board, BoardError, Goal, Heuristic, Move, Packed, Size, Tiles};
use crate::{Problem, Reversible, Successors};

/// The moves from one cell.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Exits([Option<Move>; 5]);

impl Exits {
    const NONE: Self = Self([None; 5]);

    #[inline]
    fn new(size: Size, cell: usize, except: Option<Move>) -> Self {
        let is_open =
            |&towards: &Move| Some(towards) != except && size.neighbour(cell, towards).is_some();
        let mut moves = Move::ALL.into_iter().filter(is_open);
        Self(std::array::from_fn(|_| moves.next()))
    }
}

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
/// assert_eq!(solution.goal().to_string(), "1 2 3\n4 5 6\n7 8 _");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NPuzzle<T: Tiles = Packed> {
    start: T,
    goal: T,
    /// By cell: after each move, without its undoing, and last with every move.
    exits: T::Table<[Exits; 5]>,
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
        Self::between(board, &Board::solved(board.size(), goal)).map_err(|error| error.naming(goal))
    }

    /// [`Self::new`] with the goal as a board.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLarge`] if the board does not fit `T`, [`BoardError::GoalSize`] if the goal
    /// has another size, and [`BoardError::Unreachable`] if no moves lead to it.
    pub fn between(board: &Board, goal: &Board) -> Result<Self, BoardError> {
        let size = board.size();
        if size.cells() > T::CAPACITY {
            return Err(BoardError::TooLarge { cells: size.cells(), limit: T::CAPACITY });
        }
        board.check_reaches(goal)?;
        let mut exits = T::table([Exits::NONE; 5]);
        for cell in 0..size.cells() {
            let undoing = |last: usize| Move::ALL.get(last).map(|last| last.opposite());
            exits[cell] = std::array::from_fn(|last| Exits::new(size, cell, undoing(last)));
        }
        Ok(Self {
            start: T::from_board(board),
            goal: T::from_board(goal),
            exits,
            heuristic: Heuristic::default(),
            estimator: Estimator::new(goal),
        })
    }

    /// The same problem under another heuristic.
    #[must_use]
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    #[inline(always)]
    fn push_moves(&self, state: T, last: Option<Move>, out: &mut impl Successors<Self>) {
        let blank = state.blank();
        let exits = &self.exits[blank][last.map_or(4, |last| last as usize)];
        for towards in exits.0.iter().map_while(|&towards| towards) {
            out.push(towards, state.slide(blank, self.estimator.beside(blank, towards)), 1);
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

    #[inline(always)]
    fn successors(&self, state: &T, out: &mut impl Successors<Self>) {
        self.push_moves(*state, None, out);
    }

    #[inline(always)]
    fn successors_after(&self, state: &T, last: &Move, out: &mut impl Successors<Self>) {
        self.push_moves(*state, Some(*last), out);
    }

    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        *state == self.goal
    }

    #[inline]
    fn heuristic(&self, state: &T) -> u32 {
        self.estimator.estimate(self.heuristic, state)
    }

    #[inline(always)]
    fn heuristic_after(&self, parent: &T, estimate: u32, action: &Move, state: &T) -> u32 {
        self.estimator.update(self.heuristic, parent, estimate, *action, state)
    }
}

impl<T: Tiles> Reversible for NPuzzle<T> {
    fn goals(&self) -> Vec<T> {
        vec![self.goal]
    }

    #[inline]
    fn predecessors(&self, state: &T, out: &mut impl Successors<Self>) {
        self.successors(state, out);
    }
}
