//! Times two solvers in turn, so that a noisy machine slows both alike.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use clap::Parser;

/// The arguments that `cargo bench` passes on, as criterion takes them.
#[derive(Parser)]
#[command(ignore_errors = true)]
pub struct Options {
    /// Run only the rows whose name contains this
    filter: Option<String>,
    /// Times that each side runs; its fastest counts
    #[arg(long, default_value_t = 2)]
    rounds: u32,
    /// Run each row once, on little work
    #[arg(long)]
    test: bool,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    pub fn from_args() -> Self {
        Self::parse()
    }

    pub fn is_smoke_test(&self) -> bool {
        self.test || !self.bench
    }

    pub fn selects(&self, name: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| name.contains(filter))
    }

    /// Returns each side's fastest time. Panics if their answers differ.
    pub fn duel<T: PartialEq + Debug>(
        &self,
        mut ours: impl FnMut() -> T,
        mut theirs: impl FnMut() -> T,
    ) -> (Duration, Duration) {
        self.fastest([&mut ours, &mut theirs]).into()
    }

    /// The same for any number of sides.
    pub fn fastest<T: PartialEq + Debug, const N: usize>(
        &self,
        mut sides: [&mut dyn FnMut() -> T; N],
    ) -> [Duration; N] {
        let mut fastest = [Duration::MAX; N];
        for _ in 0..if self.is_smoke_test() { 1 } else { self.rounds } {
            let results = sides.each_mut().map(timed);
            for (fastest, (answer, time)) in fastest.iter_mut().zip(&results) {
                assert_eq!(*answer, results[0].0, "the sides disagree");
                *fastest = (*fastest).min(*time);
            }
        }
        fastest
    }
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (std::hint::black_box(work()), started.elapsed())
}

/// One line of a table: our time, theirs, and how many times faster we were.
pub fn row(name: &str, (ours, theirs): (Duration, Duration)) -> String {
    format!("{name:<28} {ours:>10.1?} {theirs:>12.1?} {:>7.2}x", theirs.div_duration_f64(ours))
}

pub fn heading(peer: &str) -> String {
    format!("{:<28} {:>10} {peer:>12} {:>8}", "", "statewalk", "speed")
}

#[allow(dead_code, reason = "not every bench sums its rows up")]
pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}
