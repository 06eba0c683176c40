//! A part of a depth-first search, which one thread can do alone.

use crate::Problem;
use crate::engine::dfs_stack::DfsStack;
use crate::engine::run::Run;
use crate::limits::Meter;

/// A [`Run`] that can be cut in two.
pub trait Job<P: Problem>: Run<P> + Send + Sized {
    /// What a finished job has learnt, beyond its goals.
    type Findings: Send;

    /// Gives away the work that would come last, if that copies at most `most_copied` steps.
    fn split(&mut self, most_copied: u64, problem: &P, meter: &mut Meter) -> Option<Self>;

    /// Gives back the memory of a job that is done or no longer wanted.
    fn finish(self, problem: &P, meter: &mut Meter) -> Self::Findings;

    /// Returns what two jobs have learnt together.
    fn merge(one: Self::Findings, other: Self::Findings) -> Self::Findings;
}

/// A stack, and the starts to search after it.
type Work<P, N> = (DfsStack<P, N>, Vec<<P as Problem>::State>);

/// Takes half of the starts from `next_start` on, or if there are none, a part of the stack.
pub(super) fn split_work<P: Problem, N: Copy>(
    stack: &mut DfsStack<P, N>,
    (starts, next_start): (&mut Vec<P::State>, usize),
    most_copied: u64,
    problem: &P,
    meter: &mut Meter,
) -> Option<Work<P, N>> {
    if next_start < starts.len() {
        let later = starts.split_off(next_start.midpoint(starts.len()));
        starts.shrink_to_fit();
        return Some((stack.empty_like(), later));
    }
    Some((stack.split(most_copied, problem, meter)?, Vec::new()))
}
