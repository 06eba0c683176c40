//! Chooses the heuristic for each size of board in a batch, and builds or loads its tables once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::ValueEnum;
use statewalk::heuristic::TableError;
use statewalk::puzzles::npuzzle::{Board, Goal, Heuristic, Size, Solver, Tables};
use statewalk::{Algorithm, Limits};

use crate::common::args::SearchArgs;
use crate::common::progress::with_bar;
use crate::common::report::{Report, Status};

#[derive(clap::Args, Debug)]
pub struct GuideArgs {
    /// The estimate that guides greedy, astar and ida [default: conflict, or pdb for hard boards]
    #[arg(long, value_enum, ignore_case = true)]
    heuristic: Option<HeuristicName>,

    /// Keep pattern databases here, and use the largest that the memory limit allows
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum HeuristicName {
    /// Each tile's rows and columns from home
    Manhattan,
    /// Manhattan distance with linear conflicts
    Conflict,
    /// Pattern databases, for boards of up to 25 cells
    Pdb,
}

pub enum Guide {
    Formula(Heuristic),
    Tables(Tables),
}

const CONFLICT: Guide = Guide::Formula(Heuristic::LinearConflict);

/// For each size that has a solvable board.
#[derive(Default)]
pub struct Guides(HashMap<Size, Result<Guide, TableError>>);

impl Guides {
    /// The guide for `board`, or the report of why there is none.
    pub fn of(&self, board: &Board, goal: &Board) -> Result<&Guide, Report> {
        let limit = |cause: String| Report::failure(Status::Limit, Duration::ZERO, cause);
        match self.0.get(&board.size()) {
            Some(Ok(guide)) => Ok(guide),
            Some(Err(error)) if board.can_reach(goal) => Err(match *error {
                TableError::TooLarge { needed, limit: left } => {
                    let (needed, left) = (ByteSize(needed as u64), ByteSize(left as u64));
                    limit(format!("the tables need {needed}, and the memory limit leaves {left}"))
                }
                TableError::Stopped(kind) => limit(format!("{kind} while building the tables")),
                _ => Report::invalid(error),
            }),
            _ => Ok(&CONFLICT),
        }
    }

    /// The memory of all tables.
    pub fn bytes(&self) -> usize {
        let bytes =
            |guide: &Guide| if let Guide::Tables(tables) = guide { tables.bytes() } else { 0 };
        self.0.values().flatten().map(bytes).sum()
    }
}

impl GuideArgs {
    pub fn prepare<'a>(
        &self,
        boards: impl Iterator<Item = &'a Board> + Clone,
        target: Goal,
        engine: Algorithm,
        search: &SearchArgs,
    ) -> Guides {
        let solvable = boards.filter(|board| board.is_solvable(target));
        let mut guides = Guides::default();
        for size in solvable.clone().map(Board::size) {
            if !guides.0.contains_key(&size) {
                let boards: Vec<_> = solvable.clone().filter(|it| it.size() == size).collect();
                let limits =
                    Limits::new().memory(search.memory_bytes().saturating_sub(guides.bytes()));
                let goal = Board::solved(size, target);
                let batch = Batch { size, boards, goal, engine, time_limit: search.time_limit };
                guides.0.insert(size, self.choose(&batch, &limits.time(batch.time())));
            }
        }
        guides
    }

    fn choose(&self, batch: &Batch<'_>, limits: &Limits) -> Result<Guide, TableError> {
        let size = batch.size;
        let is_blind = matches!(batch.engine, Algorithm::Bfs | Algorithm::Dfs);
        // On a line Manhattan distance is exact.
        let is_line = size.width().min(size.height()) == 1;
        match self.heuristic {
            Some(HeuristicName::Manhattan) => Ok(Guide::Formula(Heuristic::Manhattan)),
            Some(HeuristicName::Conflict) => Ok(CONFLICT),
            _ if is_blind || is_line => Ok(CONFLICT),
            Some(HeuristicName::Pdb) => self.tables(size, limits),
            None if !Tables::supports(size) => Ok(CONFLICT),
            None if self.tables.is_some() => self.tables(size, limits),
            // Nobody asked for these tables, so it is no error to go without.
            None if batch.repays_tables() => self.tables(size, limits).or(Ok(CONFLICT)),
            None => Ok(CONFLICT),
        }
    }

    fn tables(&self, size: Size, limits: &Limits) -> Result<Guide, TableError> {
        let tables =
            with_bar(&format!("preparing the {size} tables"), |progress| match &self.tables {
                Some(directory) => Tables::open(directory, size, limits, progress),
                None => Tables::build(size, limits, progress),
            });
        tables.map(Guide::Tables)
    }
}

/// The solvable boards of one size.
struct Batch<'a> {
    size: Size,
    boards: Vec<&'a Board>,
    goal: Board,
    engine: Algorithm,
    time_limit: Option<Duration>,
}

impl Batch<'_> {
    /// The time that all the boards may take together.
    fn time(&self) -> Duration {
        self.time_limit.map_or(Duration::MAX, |each| each.saturating_mul(self.boards.len() as u32))
    }

    /// Tries the boards without tables, for a fraction of the work that building them takes.
    /// Expansions are counted, not time, so that the choice is the same on every run.
    fn repays_tables(&self) -> bool {
        let (mut expansions, building) = match self.size.cells() {
            ..=22 => (1_000_000, Duration::from_secs(2)),
            _ => (20_000_000, Duration::from_secs(20)),
        };
        if self.engine == Algorithm::Greedy || self.time() < building {
            return false;
        }
        self.boards.iter().any(|board| {
            let mut solver =
                Solver::between(board, &self.goal, Heuristic::LinearConflict, Algorithm::IdaStar)
                    .expect("a goal of the board's size");
            let is_hard = solver.solve_within(&Limits::new().expansions(expansions)).is_err();
            expansions -= solver.stats().expanded;
            is_hard
        })
    }
}
