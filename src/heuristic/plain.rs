//! Fills a table by Dijkstra's algorithm from the goals, with a bucket for each cost.
//!
//! Threads only read the table and propose states. One thread enters them, so nothing is atomic.

use super::abstraction::{checked_index, visit_predecessors};
use super::builder::{jobs_per_round, run_all};
use super::database::{DEAD_END, HIGHEST};
use super::{Abstraction, TableBuilder, TableError};
use crate::store::Block;

const STATES_PER_JOB: usize = 256;

/// A state with its index and a cost to a goal.
type Proposal<S> = (S, usize, u8);

pub(super) fn fill<A: Abstraction>(
    abstraction: &A,
    builder: &mut TableBuilder,
    progress: &mut dyn FnMut(f64),
) -> Result<Block<u8>, TableError> {
    let costs = builder.filled(DEAD_END, abstraction.entries())?;
    let buckets = (0..=HIGHEST).map(|_| Vec::new()).collect();
    let mut queue = Queue { abstraction, costs, buckets, reached: 0 };
    for goal in abstraction.goals() {
        let index = checked_index(abstraction, &goal)?;
        queue.enter((goal, index, 0), builder)?;
    }
    for cost in 0..=HIGHEST {
        // Steps that cost nothing refill the bucket.
        while !queue.buckets[usize::from(cost)].is_empty() {
            let states = std::mem::take(&mut queue.buckets[usize::from(cost)]);
            for round in states.chunks(STATES_PER_JOB * jobs_per_round()) {
                builder.poll()?;
                let jobs = round.chunks(STATES_PER_JOB).collect();
                for proposals in run_all(jobs, |states| queue.expand(states, cost)) {
                    proposals?.into_iter().try_for_each(|it| queue.enter(it, builder))?;
                }
                progress(queue.reached as f64 / queue.costs.len() as f64);
            }
            let owned: usize = states.iter().map(|state| abstraction.heap_bytes(state)).sum();
            builder.release(owned + states.capacity() * size_of::<A::State>());
        }
    }
    Ok(queue.costs)
}

struct Queue<'a, A: Abstraction> {
    abstraction: &'a A,
    costs: Block<u8>,
    /// By cost. A state stays in its bucket when a cheaper way to it is found.
    buckets: Vec<Vec<A::State>>,
    reached: usize,
}

impl<A: Abstraction> Queue<'_, A> {
    fn expand(&self, states: &[A::State], cost: u8) -> Result<Vec<Proposal<A::State>>, TableError> {
        let mut proposals = Vec::new();
        for state in states {
            if self.costs[checked_index(self.abstraction, state)?] == cost {
                visit_predecessors(self.abstraction, state, |_, earlier, index, step| {
                    let total = step.saturating_add(cost.into()).min(HIGHEST.into());
                    proposals.push((earlier, index, total as u8));
                })?;
            }
        }
        // In a loop of their own, the cache misses overlap.
        proposals.retain(|&(_, index, total)| total < self.costs[index]);
        Ok(proposals)
    }

    #[inline]
    fn enter(
        &mut self,
        (state, index, cost): Proposal<A::State>,
        builder: &mut TableBuilder,
    ) -> Result<(), TableError> {
        let entry = &mut self.costs[index];
        if cost >= *entry {
            return Ok(());
        }
        self.reached += usize::from(*entry == DEAD_END);
        *entry = cost;
        builder.claim(self.abstraction.heap_bytes(&state))?;
        builder.push(&mut self.buckets[usize::from(cost)], state)
    }
}
