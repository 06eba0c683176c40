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
use crate::shelf::{Build, Shelf};

const SLICE: Duration = Duration::from_millis(50);
const TABLE_POLL: Duration = Duration::from_millis(10);
const HINT_TIME: Duration = Duration::from_secs(1);
const SOLVE_TIME: Duration = Duration::from_secs(5);
/// A board whose quick solution is longer than this gets only a glance for a shortest one.
const HOPELESS_LENGTH: usize = 300;
const GLANCE: Duration = Duration::from_millis(200);

enum News {
    Progress(Progress),
    Done(Result<Plan, SearchError>),
}

pub struct Thinker {
    shelf: Shelf,
    time_limit: Option<Duration>,
}

/// Thinking in progress. Dropping it cancels it.
pub struct Thought {
    news: Receiver<News>,
    progress: Progress,
    stop: Arc<AtomicBool>,
}

impl Thinker {
    pub fn new(size: Size, args: &SearchArgs) -> Self {
        let mut thinker =
            Self { shelf: Shelf::new(args.memory_bytes()), time_limit: args.time_limit };
        thinker.prepare(size);
        thinker
    }

    /// Starts on the tables for `size`, so that they are ready when a question comes.
    pub fn prepare(&mut self, size: Size) {
        self.shelf.prepare(size);
    }

    /// Starts on a solvable board.
    pub fn think(&mut self, board: &Board, purpose: Purpose) -> Thought {
        let (sender, news) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let job = Job {
            build: self.shelf.prepare(board.size()),
            limits: Limits::new().memory(self.shelf.spare_bytes()),
            time_limit: self.time_limit,
            board: board.clone(),
            stop: stop.clone(),
            sender,
        };
        thread::spawn(move || job.tell(News::Done(job.plan(purpose))));
        Thought { news, progress: Progress::Searching(Stats::default()), stop }
    }
}

impl Thought {
    /// The result, if it comes in time. It is given only once.
    pub fn result_within(&mut self, patience: Duration) -> Option<Result<Plan, SearchError>> {
        let deadline = Instant::now() + patience;
        loop {
            match self.news.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(News::Progress(progress)) => self.progress = progress,
                Ok(News::Done(result)) => return Some(result),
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

impl Drop for Thought {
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
    sender: Sender<News>,
}

impl Job {
    fn tell(&self, news: News) {
        // Nobody listens after a cancel.
        let _ = self.sender.send(news);
    }

    fn plan(&self, purpose: Purpose) -> Result<Plan, SearchError> {
        let (moves, stats) = solve_quickly(&self.board, GOAL, &self.limits)?;
        let moves = moves.expect("the game has only solvable boards");
        let patience = match purpose {
            _ if moves.len() > HOPELESS_LENGTH => GLANCE,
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
            self.tell(News::Progress(Progress::Building { percent }));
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
                    self.tell(News::Progress(Progress::Searching(stop.stats())));
                }
                Err(_) => return None,
            }
        }
    }
}
