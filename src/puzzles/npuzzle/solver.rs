//! A search that picks the state type for its board.

use std::fmt;

use super::{
    Board, BoardError, Goal, Heuristic, Move, NPuzzle, Packed, Size, TablePuzzle, Tables, Tiles,
    Wide,
};
use crate::{Engine, Limits, Problem, Search, SearchError, Stats};

type Medium = Wide<36>;
type Large = Wide<{ Size::MAX_CELLS }>;

/// A search for one board of any size, with any engine, on the smallest state that fits.
pub struct Solver {
    /// `None` if the board is unsolvable.
    search: Option<Box<dyn AnySearch>>,
    moves: Option<Vec<Move>>,
}

impl Solver {
    /// Prepares the search. Every engine of the crate meets the bounds, unless it was told
    /// `with_dominance`. A goal of another size cannot be reached.
    #[must_use]
    pub fn new<E>(board: &Board, goal: Goal, heuristic: Heuristic, engine: E) -> Self
    where
        E: Engine<NPuzzle<Packed>> + Engine<NPuzzle<Medium>> + Engine<NPuzzle<Large>> + 'static,
        Search<NPuzzle<Packed>, E>: Send,
        Search<NPuzzle<Medium>, E>: Send,
        Search<NPuzzle<Large>, E>: Send,
    {
        Self::between(board, &Board::solved(board.size(), goal), heuristic, engine)
            .unwrap_or(Self { search: None, moves: None })
    }

    /// [`Self::new`] with the goal as a board, whose size it checks.
    ///
    /// # Errors
    ///
    /// [`BoardError::GoalSize`] if the goal has another size.
    pub fn between<E>(
        board: &Board,
        goal: &Board,
        heuristic: Heuristic,
        engine: E,
    ) -> Result<Self, BoardError>
    where
        E: Engine<NPuzzle<Packed>> + Engine<NPuzzle<Medium>> + Engine<NPuzzle<Large>> + 'static,
        Search<NPuzzle<Packed>, E>: Send,
        Search<NPuzzle<Medium>, E>: Send,
        Search<NPuzzle<Large>, E>: Send,
    {
        match board.size().cells() {
            ..=16 => Self::start(guided::<Packed>(board, goal, heuristic), &engine),
            17..=36 => Self::start(guided::<Medium>(board, goal, heuristic), &engine),
            _ => Self::start(guided::<Large>(board, goal, heuristic), &engine),
        }
    }

    /// Prepares a search that is guided by `tables`, with any engine that searches forwards only.
    ///
    /// # Errors
    ///
    /// [`BoardError::WrongSize`] if the tables are for another size.
    pub fn with_tables<E>(
        board: &Board,
        goal: Goal,
        tables: &Tables,
        engine: E,
    ) -> Result<Self, BoardError>
    where
        E: Engine<TablePuzzle> + 'static,
        Search<TablePuzzle, E>: Send,
    {
        Self::between_with_tables(board, &Board::solved(board.size(), goal), tables, engine)
    }

    /// [`Self::with_tables`] with the goal as a board.
    ///
    /// # Errors
    ///
    /// [`BoardError::WrongSize`] if the tables are for another size, and [`BoardError::GoalSize`]
    /// if the goal is.
    pub fn between_with_tables<E>(
        board: &Board,
        goal: &Board,
        tables: &Tables,
        engine: E,
    ) -> Result<Self, BoardError>
    where
        E: Engine<TablePuzzle> + 'static,
        Search<TablePuzzle, E>: Send,
    {
        Self::start(TablePuzzle::between(board, goal, tables), &engine)
    }

    fn start<P, E>(puzzle: Result<P, BoardError>, engine: &E) -> Result<Self, BoardError>
    where
        P: Problem<Action = Move> + 'static,
        E: Engine<P> + 'static,
        Search<P, E>: Send,
    {
        let search: Option<Box<dyn AnySearch>> = match puzzle {
            Ok(puzzle) => Some(Box::new(engine.search(puzzle))),
            Err(BoardError::Unreachable) => None,
            Err(error) => return Err(error),
        };
        Ok(Self { search, moves: None })
    }

    /// Returns the moves to the goal, or `None` at once if the board is unsolvable.
    /// Once the moves are found, later calls return them again.
    ///
    /// They are the engine's first solution, so the fewest under A*, IDA* and breadth-first search.
    ///
    /// # Errors
    ///
    /// As [`Search::next_solution`]. After a limit or a cancel, another call goes on from there.
    #[inline]
    pub fn solve_within(&mut self, limits: &Limits) -> Result<Option<Vec<Move>>, SearchError> {
        if let (Some(search), None) = (&mut self.search, &self.moves) {
            self.moves = search.next_moves(limits)?;
        }
        Ok(self.moves.clone())
    }

    /// The work done by all calls so far.
    #[must_use]
    #[inline]
    pub fn stats(&self) -> Stats {
        self.search.as_ref().map_or_else(Stats::default, |search| search.work())
    }
}

impl fmt::Debug for Solver {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("moves", &self.moves)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

fn guided<T: Tiles>(
    board: &Board,
    goal: &Board,
    heuristic: Heuristic,
) -> Result<NPuzzle<T>, BoardError> {
    Ok(NPuzzle::between(board, goal)?.with_heuristic(heuristic))
}

/// A [`Search`] with its state type and engine erased.
trait AnySearch: Send {
    fn next_moves(&mut self, limits: &Limits) -> Result<Option<Vec<Move>>, SearchError>;
    fn work(&self) -> Stats;
}

impl<P: Problem<Action = Move>, E: Engine<P>> AnySearch for Search<P, E>
where
    Self: Send,
{
    fn next_moves(&mut self, limits: &Limits) -> Result<Option<Vec<Move>>, SearchError> {
        Ok(self.next_solution(limits)?.map(|solution| solution.into_actions()))
    }

    fn work(&self) -> Stats {
        self.stats()
    }
}
