//! Runs a search with a spinner on standard error: a resumable one in slices, under the user's
//! limits.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use statewalk::{ErrorKind, Limits, SearchError};

use super::args::SearchArgs;
use super::report::{Report, SPINNERS, Status};

const SLICE: Duration = Duration::from_millis(100);

/// Why a search ended without an answer.
#[derive(Debug)]
pub struct Stopped {
    pub kind: ErrorKind,
    pub message: String,
}

impl Stopped {
    /// The memory limit is too low for some `work` that comes before the search.
    pub fn no_memory(args: &SearchArgs, work: &str) -> Self {
        let message = format!("the memory limit of {} is too low for {work}", args.memory_limit);
        Self { kind: ErrorKind::MemoryLimit, message }
    }

    pub fn into_report(self, elapsed: Duration) -> Report {
        let status = match self.kind {
            ErrorKind::NoSolution => Status::Unsolvable,
            ErrorKind::CostOverflow | ErrorKind::InvalidCost | ErrorKind::Problem => {
                Status::Invalid
            }
            _ => Status::Limit,
        };
        Report::failure(status, elapsed, self.message)
    }
}

/// Calls `resume` until it answers or a limit is reached. Each call must go on from the last,
/// as `Search::next_solution` does.
pub fn run_in_slices<T>(
    args: &SearchArgs,
    label: &str,
    resume: impl FnMut(&Limits) -> Result<T, SearchError>,
) -> Result<T, Stopped> {
    run_in_slices_since(Instant::now(), args, label, resume)
}

/// Like [`run_in_slices`], for a puzzle whose time has been running since `started`.
pub fn run_in_slices_since<T>(
    started: Instant,
    args: &SearchArgs,
    label: &str,
    mut resume: impl FnMut(&Limits) -> Result<T, SearchError>,
) -> Result<T, Stopped> {
    let time_limit = args.time_limit.unwrap_or(Duration::MAX);
    // Most puzzles end within the first slice, and never pay for a spinner.
    let mut spinner = None;
    loop {
        let slice = time_limit.saturating_sub(started.elapsed()).min(SLICE);
        let error = match resume(&Limits::new().time(slice).memory(args.memory_bytes())) {
            Ok(answer) => return Ok(answer),
            Err(error) => error,
        };
        let kind = error.kind();
        let (expanded, elapsed) = (HumanCount(error.stats().expanded), started.elapsed());
        if kind == ErrorKind::MemoryLimit {
            let limit = args.memory_limit;
            let message =
                format!("the memory limit of {limit} was reached after {expanded} expansions");
            return Err(Stopped { kind, message });
        }
        if kind != ErrorKind::TimeLimit {
            return Err(Stopped { kind, message: format!("{error:#}") });
        }
        if elapsed >= time_limit {
            // The error itself names the slice, not the user's limit.
            let message =
                format!("the time limit of {time_limit:?} was reached after {expanded} expansions");
            return Err(Stopped { kind, message });
        }
        let spinner = spinner.get_or_insert_with(new_spinner);
        spinner.set_message(format!("{label}: {expanded} expanded in {elapsed:.1?}"));
        spinner.tick();
    }
}

/// Runs `work`, which cannot be done in slices, with a spinner if it takes longer than one.
pub fn with_spinner<T>(label: &str, work: impl FnOnce() -> T) -> T {
    if SPINNERS.is_hidden() {
        return work();
    }
    thread::scope(|scope| {
        let (started, (_working, done)) = (Instant::now(), mpsc::channel::<()>());
        scope.spawn(move || {
            let mut spinner = None;
            while done.recv_timeout(SLICE) == Err(RecvTimeoutError::Timeout) {
                let spinner = spinner.get_or_insert_with(new_spinner);
                spinner.set_message(format!("{label}: {:.1?}", started.elapsed()));
                spinner.tick();
            }
        });
        work()
    })
}

/// Runs `work`, which tells the share that it has done, with a progress bar.
pub fn with_bar<T>(label: &str, work: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
    const STEPS: u64 = 1000;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.expect("a valid template"))
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear);
    work(&|share| bar.set_position((share * STEPS as f64) as u64))
}

fn new_spinner() -> ProgressBar {
    SPINNERS.add(ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear))
}
