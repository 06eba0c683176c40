//! Tells apart processes that were started on different problems.

use super::owner::shared_hash;
use crate::store::FastSet;
use crate::{Collector, Problem};

const SAMPLED_STATES: usize = 32;

/// Hashes the `question` and all that the problem says about the states nearest its start.
///
/// A `Hash` that differs between processes, which would give a state two owners, shows up here too.
pub(super) fn fingerprint<P: Problem>(question: &str, problem: &P, is_informed: bool) -> u64 {
    let mut queue = vec![problem.initial()];
    let mut seen = FastSet::default();
    let mut print = shared_hash(&question);
    let mut next = 0;
    while let Some(state) = queue.get(next).filter(|_| seen.len() < SAMPLED_STATES) {
        next += 1;
        if !seen.insert(shared_hash(state)) {
            continue;
        }
        let estimate = is_informed.then(|| format!("{:?}", problem.heuristic(state)));
        print = shared_hash(&(print, state, problem.is_goal(state), estimate));
        let mut out = Collector::new();
        problem.successors(state, &mut out);
        for (_, child, cost) in out.into_steps() {
            print = shared_hash(&(print, &child, format!("{cost:?}")));
            queue.push(child);
        }
    }
    print
}
