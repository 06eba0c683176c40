//! What `Limits::time` costs on a cheap grid search, in CPU time of the whole process.
//!
//! Each search under a time limit is held against the same search stopped at the same states by
//! `Limits::expansions`, which reads no clock.

mod common;

use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use statewalk::{Bfs, Engine, Limits, from_fn};

use common::duel::Options;

const MS: Duration = Duration::from_millis(1);
const MINUTE: Duration = Duration::from_secs(60);
const FRAME: Duration = Duration::from_millis(16);
/// The median of this many pairs of runs counts.
const PAIRS: usize = 21;

struct Row {
    name: &'static str,
    limits: Limits,
    /// The time limit, where the search outlasts it.
    slice: Option<Duration>,
    pause: Duration,
    side: u32,
    searches: u32,
}

impl Row {
    fn sliced(name: &'static str, slice: Duration, pause: Duration) -> Self {
        Self { slice: Some(slice), pause, ..Self::whole(name, Limits::new().time(slice), 500, 1) }
    }

    fn whole(name: &'static str, limits: Limits, side: u32, searches: u32) -> Self {
        Self { name, limits, slice: None, pause: Duration::ZERO, side, searches }
    }

    /// Returns the CPU time, and the expansions and the length of each call that met a limit.
    fn run(&self, limits_of_call: impl Fn(usize) -> Limits) -> (Duration, Vec<(u64, Duration)>) {
        let last = self.side - 1;
        let steps = |&(x, y): &(u32, u32)| {
            let (left, up) = (x.saturating_sub(1), y.saturating_sub(1));
            [(left, y), (x, up), (last.min(x + 1), y), (x, last.min(y + 1))].map(|to| (to, 1_u32))
        };
        let (started, mut stops) = (cpu_time(), Vec::new());
        for _ in 0..self.searches {
            let mut search = Bfs::new().search(from_fn((0, 0), steps, |&at| at == (last, last)));
            let mut before = search.stats();
            while let Err(stop) = search.next_solution(&limits_of_call(stops.len())) {
                let after = stop.stats();
                stops.push((after.expanded - before.expanded, after.elapsed - before.elapsed));
                before = after;
                sleep(self.pause);
            }
        }
        (cpu_time() - started, stops)
    }

    fn measure(&self, pairs: usize) -> String {
        let (mut ratios, mut overshoots) = (Vec::new(), Vec::new());
        for _ in 0..pairs {
            let (timed, stops) = self.run(|_| self.limits.clone());
            let (untimed, _) = self.run(|call| match stops.get(call) {
                Some(&(expansions, _)) => Limits::new().expansions(expansions),
                None => Limits::new(),
            });
            ratios.push(timed.div_duration_f64(untimed));
            overshoots.extend(stops.iter().filter_map(|stop| stop.1.checked_sub(self.slice?)));
        }
        ratios.sort_by(f64::total_cmp);
        overshoots.sort();
        let overshoot = |percentile: usize| {
            let found = overshoots.get(overshoots.len() * percentile / 100);
            found.map_or("-".to_owned(), |time| format!("{time:.1?}"))
        };
        let overhead = (ratios[pairs / 2] - 1.0) * 100.0;
        format!("{:<28} {overhead:>+8.1}% {:>12} {:>12}", self.name, overshoot(50), overshoot(90))
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the standard library has no CPU clock")]
fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid to write to.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) }, 0);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Wall time stands in, so the rows with pauses say little.
#[cfg(not(target_os = "linux"))]
fn cpu_time() -> Duration {
    static ORIGIN: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    ORIGIN.get_or_init(std::time::Instant::now).elapsed()
}

fn main() {
    let options = Options::from_args();
    let rows = [
        Row::whole("clock/none", Limits::new(), 500, 1),
        Row::sliced("clock/1ms", MS, Duration::ZERO),
        Row::sliced("clock/2ms", 2 * MS, Duration::ZERO),
        Row::sliced("clock/1ms-each-frame", MS, FRAME),
        Row::sliced("clock/2ms-each-frame", 2 * MS, FRAME),
        Row::whole("clock/long", Limits::new().time(MINUTE), 500, 1),
        Row::whole("clock/long-small-searches", Limits::new().time(MINUTE), 30, 300),
        Row::whole("clock/long-tiny-searches", Limits::new().time(MINUTE), 3, 10_000),
        Row::whole("clock/cancel", Limits::new().cancel(Arc::default()), 500, 1),
    ];
    let mut selected = rows.into_iter().filter(|row| options.selects(row.name)).peekable();
    if selected.peek().is_some() {
        println!("{:<28} {:>9} {:>12} {:>12}", "", "more CPU", "median late", "90% late");
    }
    for row in selected {
        let line = match options.is_smoke_test() {
            true => Row { side: row.side.min(100), searches: 1, ..row }.measure(1),
            false => row.measure(PAIRS),
        };
        println!("{line}");
    }
}
