//! All the searching, on a thread of its own: a quick solution first, then a shortest one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use indicatif::HumanCount;
#[cfg(not(feature = "parallel"))]
use statewalk::IdaStar;
#[cfg(feature = "parallel")]
use statewalk::ParallelIdaStar as IdaStar;
use statewalk::puzzles::npuzzle::{Board, Heuristic, Move, Size, Solver, solve_quickly};
use statewalk::{ErrorKind, Limits, SearchError, Stats};

use crate::GOAL;
use crate::common::args::SearchArgs;

const SLICE: Duration = Duration::from_millis(50);
const HINT_TIME: Duration = Duration::from_secs(1);
const SOLVE_TIME: Duration = Duration::from_secs(5);
/// A board whose quick solution is longer than this gets only a glance for a shortest one.
const HOPELESS_LENGTH: usize = 300;
const GLANCE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Hint,
    Solve,
}

pub struct Plan {
    pub moves: Vec<Move>,
    pub is_shortest: bool,
    pub purpose: Purpose,
    stats: Stats,
}

#[derive(Clone, Copy)]
pub enum Progress {
    Searching(Stats),
}

enum News {
    Progress(Progress),
    Done(Result<Plan, SearchError>),
}

/// Thinks about boards of one size.
#[derive(Clone)]
pub struct Thinker {
    args: SearchArgs,
}

/// Thinking in progress. Dropping it cancels it.
pub struct Thought {
    news: Receiver<News>,
    progress: Progress,
    stop: Arc<AtomicBool>,
}

impl Thinker {
    pub fn new(_size: Size, args: &SearchArgs) -> Self {
        Self { args: args.clone() }
    }

    /// Starts on a solvable board.
    pub fn think(&self, board: &Board, purpose: Purpose) -> Thought {
        let (sender, news) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let job = Job { thinker: self.clone(), board: board.clone(), stop: stop.clone(), sender };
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
    thinker: Thinker,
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
        let args = &self.thinker.args;
        let limits = Limits::new().memory(args.memory_bytes());
        let (moves, stats) = solve_quickly(&self.board, GOAL, &limits)?;
        let moves = moves.expect("the game has only solvable boards");
        let patience = args.time_limit.unwrap_or(match purpose {
            _ if moves.len() > HOPELESS_LENGTH => GLANCE,
            Purpose::Hint => HINT_TIME,
            Purpose::Solve => SOLVE_TIME,
        });
        Ok(match self.shortest(patience, &limits.cancel(self.stop.clone())) {
            Some((moves, stats)) => Plan { moves, is_shortest: true, purpose, stats },
            None => Plan { moves, is_shortest: false, purpose, stats },
        })
    }

    /// `None` if it is out of reach.
    fn shortest(&self, patience: Duration, limits: &Limits) -> Option<(Vec<Move>, Stats)> {
        let mut solver = Solver::new(&self.board, GOAL, Heuristic::LinearConflict, IdaStar::new());
        loop {
            let left = patience.saturating_sub(solver.stats().elapsed);
            match solver.run(&limits.clone().time(left.min(SLICE))) {
                Ok(moves) => return Some((moves?, solver.stats())),
                Err(stop) if stop.kind() == ErrorKind::TimeLimit && left > SLICE => {
                    self.tell(News::Progress(Progress::Searching(stop.stats())));
                }
                Err(_) => return None,
            }
        }
    }
}

/// A count with its noun, such as "1 move" or "2,048 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number as u64), if number == 1 { "" } else { "s" })
}

fn work(stats: Stats) -> String {
    format!("{} states, {:.2} s", HumanCount(stats.generated), stats.elapsed.as_secs_f64())
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = count(self.moves.len(), "move");
        if self.is_shortest {
            write!(f, "Shortest solution: {length} ({}).", work(self.stats))
        } else {
            write!(f, "Quick solution: {length}. The shortest was out of reach.")
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Searching(stats) => write!(f, "Searching: {}", work(stats)),
        }
    }
}
