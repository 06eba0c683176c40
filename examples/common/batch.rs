//! Spreads a batch of puzzles over threads, and prints their reports in order.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::sync_channel;

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::report::{Report, Reporter};

/// Threads wait rather than run further ahead of a slow reader.
const MOST_UNPRINTED: usize = 4096;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct ThreadArgs {
    /// Work on N threads, or with 0 on every core; they share a batch, or a single puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: u16,
}

impl ThreadArgs {
    /// The threads for each puzzle in a batch of `count`, as the parallel engines take them.
    pub fn for_each_of(self, count: usize) -> usize {
        if count == 1 { self.threads.into() } else { 1 }
    }

    /// Reports the `answer` to each task, which is told the task's place in the batch.
    pub fn report_all<T: Sync>(
        self,
        tasks: &[T],
        out: &mut Reporter,
        answer: impl Fn(usize, &T) -> Report + Sync,
    ) -> io::Result<()> {
        out.start_batch(tasks.len());
        let mut numbered = tasks.iter().enumerate();
        if self.threads == 1 || tasks.len() == 1 {
            return numbered.try_for_each(|(at, task)| out.report(answer(at, task)));
        }
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.into()).build();
        let (sender, reports) = sync_channel(MOST_UNPRINTED);
        pool.map_err(io::Error::other)?.in_place_scope(|scope| {
            scope.spawn(|_| {
                // A send fails only once printing has, and that error is the one to return.
                numbered.par_bridge().try_for_each_with(sender, |sender, (at, task)| {
                    sender.send((at, answer(at, task))).ok()
                });
            });
            let (mut early, mut next) = (BTreeMap::new(), 0);
            for (at, report) in reports {
                early.insert(at, report);
                while let Some(report) = early.remove(&next) {
                    out.report(report)?;
                    next += 1;
                }
            }
            Ok(())
        })
    }
}
