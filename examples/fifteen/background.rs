//! All the searching, on a thread of its own: a quick solution first, then a shortest one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(not(feature = "parallel"))]
use statewalk::IdaStar;
#[cfg(feature = "parallel")]
use statewalk::ParallelIdaStar as IdaStar;
use statewalk::puzzles::npuzzle::{Board, Heuristic, Move, Size, Solver, solve_quickly};
use statewalk::{ErrorKind, Limits, SearchError, Stats};

use crate::GOAL;
use crate::common::args::SearchArgs;
use crate::plan::{Plan, Progress, Purpose};
use crate::table_cache::{Build, TableCache};

const SLICE: Duration = Duration::from_millis(50);
const TABLE_POLL: Duration = Duration::from_millis(10);
const HINT_TIME: Duration = Duration::from_secs(1);
const SOLVE_TIME: Duration = Duration::from_secs(5);
/// A board whose quick solution is longer than this gets only a glance for a shortest one.
const HOPELESS_LENGTH: usize = 300;
const QUICK_TRY: Duration = Duration::from_millis(200);

enum Update {
    Progress(Progress),
    Done(Result<Plan, SearchError>),
}

pub struct Background {
    table_cache: TableCache,
    time_limit: Option<Duration>,
}

/// A search in progress. Dropping it cancels it.
pub struct SolveTask {
    update: Receiver<Update>,
    progress: Progress,
    stop: Arc<AtomicBool>,
}

impl Background {
    pub fn new(size: Size, args: &SearchArgs) -> Self {
        let mut background =
            Self { table_cache: TableCache::new(args.memory_bytes()), time_limit: args.time_limit };
        background.prepare(size);
        background
    }

    /// Starts on the tables for `size`, so that they are ready when a question comes.
    pub fn prepare(&mut self, size: Size) {
        self.table_cache.prepare(size);
    }

    /// Starts on a solvable board.
    pub fn think(&mut self, board: &Board, purpose: Purpose) -> SolveTask {
        let (sender, update) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let job = Job {
            build: self.table_cache.prepare(board.size()),
            limits: Limits::new().memory(self.table_cache.spare_bytes()),
            time_limit: self.time_limit,
            board: *board,
            stop: stop.clone(),
            sender,
        };
        thread::spawn(move || job.tell(Update::Done(job.plan(purpose))));
        SolveTask { update, progress: Progress::Searching(Stats::default()), stop }
    }
}

impl SolveTask {
    /// The result, if it comes in time. It is given only once.
    pub fn result_within(&mut self, patience: Duration) -> Option<Result<Plan, SearchError>> {
        let deadline = Instant::now() + patience;
        loop {
            match self.update.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Update::Progress(progress)) => self.progress = progress,
                Ok(Update::Done(result)) => return Some(result),
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => panic!("the solver's thread panicked"),
            }
        }
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Gives up on a shortest solution, so that the quick one is the result.
    pub fn settle(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Drop for SolveTask {
    fn drop(&mut self) {
        self.settle();
    }
}

struct Job {
    build: Option<Arc<Build>>,
    limits: Limits,
    time_limit: Option<Duration>,
    board: Board,
    stop: Arc<AtomicBool>,
    sender: Sender<Update>,
}

impl Job {
    fn tell(&self, update: Update) {
        // Nobody listens after a cancel.
        let _ = self.sender.send(update);
    }

    fn plan(&self, purpose: Purpose) -> Result<Plan, SearchError> {
        let (moves, stats) = solve_quickly(&self.board, GOAL, &self.limits)?;
        let moves = moves.expect("the game has only solvable boards");
        let patience = match purpose {
            _ if moves.len() > HOPELESS_LENGTH => QUICK_TRY,
            Purpose::Hint => HINT_TIME,
            Purpose::Solve => SOLVE_TIME,
        };
        Ok(match self.shortest(patience) {
            Some((moves, stats)) => Plan { moves, is_shortest: true, purpose, stats },
            None => Plan { moves, is_shortest: false, purpose, stats },
        })
    }

    /// `None` if it is out of reach. The wait for the tables counts only against the user's limit.
    fn shortest(&self, patience: Duration) -> Option<(Vec<Move>, Stats)> {
        let began = Instant::now();
        let left = || self.time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
        let percent = || self.build.as_ref()?.percent();
        // An easy board need not wait for the tables.
        if percent().is_some()
            && let Some(found) = self.search(left().unwrap_or(SLICE).min(SLICE))
        {
            return Some(found);
        }
        while let Some(percent) = percent() {
            if self.stop.load(Ordering::Relaxed) || left() == Some(Duration::ZERO) {
                return None;
            }
            self.tell(Update::Progress(Progress::Building { percent }));
            thread::sleep(TABLE_POLL);
        }
        self.search(left().unwrap_or(patience))
    }

    fn search(&self, patience: Duration) -> Option<(Vec<Move>, Stats)> {
        let mut solver = match self.build.as_deref().and_then(Build::tables) {
            Some(tables) => Solver::with_tables(&self.board, GOAL, tables, IdaStar::new())
                .expect("tables of the board's size"),
            None => Solver::new(&self.board, GOAL, Heuristic::LinearConflict, IdaStar::new()),
        };
        loop {
            let left = patience.saturating_sub(solver.stats().elapsed);
            let slice = self.limits.clone().cancel(self.stop.clone()).time(left.min(SLICE));
            match solver.solve_within(&slice) {
                Ok(moves) => return Some((moves?, solver.stats())),
                Err(stop) if stop.kind() == ErrorKind::TimeLimit && left > SLICE => {
                    self.tell(Update::Progress(Progress::Searching(stop.stats())));
                }
                Err(_) => return None,
            }
        }
    }
}
