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
    /// `with_dominance`.
    #[must_use]
    pub fn new<E>(board: &Board, goal: Goal, heuristic: Heuristic, engine: E) -> Self
    where
        E: Engine<NPuzzle<Packed>> + Engine<NPuzzle<Medium>> + Engine<NPuzzle<Large>> + 'static,
        Search<NPuzzle<Packed>, E>: Send,
        Search<NPuzzle<Medium>, E>: Send,
        Search<NPuzzle<Large>, E>: Send,
    {
        let search = match board.size().cells() {
            ..=16 => start::<Packed, E>(board, goal, heuristic, &engine),
            17..=36 => start::<Medium, E>(board, goal, heuristic, &engine),
            _ => start::<Large, E>(board, goal, heuristic, &engine),
        };
        Self { search, moves: None }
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
        let search: Option<Box<dyn AnySearch>> = match TablePuzzle::new(board, goal, tables) {
            Ok(puzzle) => Some(Box::new(engine.search(puzzle))),
            Err(BoardError::Unsolvable { .. }) => None,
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
    pub fn solve_within(&mut self, limits: &Limits) -> Result<Option<Vec<Move>>, SearchError> {
        if let (Some(search), None) = (&mut self.search, &self.moves) {
            self.moves = search.next_moves(limits)?;
        }
        Ok(self.moves.clone())
    }

    /// The work done by all calls so far.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.search.as_ref().map_or_else(Stats::default, |search| search.work())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("moves", &self.moves)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

/// The board fits `T`, so only an unsolvable one gives `None`.
fn start<T, E>(
    board: &Board,
    goal: Goal,
    heuristic: Heuristic,
    engine: &E,
) -> Option<Box<dyn AnySearch>>
where
    T: Tiles,
    E: Engine<NPuzzle<T>> + 'static,
    Search<NPuzzle<T>, E>: Send,
{
    let puzzle = NPuzzle::<T>::new(board, goal).ok()?;
    Some(Box::new(engine.search(puzzle.with_heuristic(heuristic))))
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
