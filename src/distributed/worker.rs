//! One worker's loop: expand what it owns within the bound, send the successors to their owners,
//! and store what arrives. The bound rises when no worker has anything left within it.

use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::comparison::Comparison;
use super::order::Order;
use super::outbox::{Outbox, PartitionSink};
use super::owner::owner_of;
use super::parcel::{Parcel, write_checked};
use super::rounds::Rounds;
use super::shard::{Address, Shard};
use crate::store::{Node, NodeId};
use crate::{Cost, ErrorKind, Problem, SearchError};

/// Only one round is in flight, and in it a worker sends about this many successors to each of
/// up to [`MOST_SHARES`] workers.
const SHARE: u64 = 8192;
const MOST_SHARES: usize = 32;
/// A round also ends after this long, so that news of a failure never waits on a slow problem.
const LONGEST_ROUND: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
struct Note<L> {
    goal: Option<NodeId>,
    /// The bound if this worker has sent anything, and else its lowest key.
    wants: Option<L>,
}

pub(super) struct Worker<'a, P: Problem, O: Order<P>> {
    pub(super) shard: Shard<P, O>,
    pub(super) rounds: Rounds<'a>,
    problem: &'a P,
    comparison: Comparison<'a, P>,
    outbox: Outbox<P::State, O::Length>,
    bound: O::Length,
}

impl<'a, P: Problem<State: Serialize + DeserializeOwned>, O: Order<P>> Worker<'a, P, O> {
    pub(super) fn new(problem: &'a P, order: O, rounds: Rounds<'a>) -> Self {
        let outbox = Outbox::new(rounds.index(), rounds.workers());
        let comparison = Comparison::new(problem, !O::IS_FIRST_BEST, &rounds);
        Self {
            shard: Shard::new(order),
            rounds,
            problem,
            comparison,
            outbox,
            bound: O::Length::ZERO,
        }
    }

    /// Searches until a worker has a goal, or none has anything left.
    pub(super) fn search(&mut self) -> Result<Option<Address>, SearchError> {
        let mut health = self.store_start();
        loop {
            let note = health.and_then(|()| self.expand());
            let is_well = note.is_ok();
            self.rounds.post(note, self.outbox.take_parcels());
            // This needs no other worker, and so hides the wait for them.
            health = if is_well { self.store_kept() } else { Ok(()) };
            let received = self.rounds.collect::<Note<O::Length>>()?;
            let goal = received.iter().zip(0..).find_map(|((note, _), at)| Some((at, note.goal?)));
            let wanted = received.iter().filter_map(|(note, _)| note.wants).min();
            for (sender, (_, parcel)) in received.iter().enumerate() {
                self.comparison.check(parcel, sender, &mut self.rounds)?;
            }
            let (None, Some(wanted)) = (goal, wanted) else {
                return self.comparison.conclude(&mut self.rounds).map(|()| goal);
            };
            for (sender, (_, parcel)) in received.iter().enumerate() {
                health = health.and_then(|()| self.store_parcel(parcel, sender));
            }
            self.bound = self.bound.max(wanted);
        }
    }

    fn store_start(&mut self) -> Result<(), ErrorKind> {
        let (start, own_index) = (self.problem.initial(), self.rounds.index());
        if owner_of(&start, self.rounds.workers()) != own_index {
            return Ok(());
        }
        let start = std::iter::once(Node::new(start, O::Length::ZERO, None));
        self.shard.store(start, own_index, self.problem, &mut self.rounds.meter)
    }

    /// Fills the outbox with the successors of nodes within the bound.
    fn expand(&mut self) -> Result<Note<O::Length>, ErrorKind> {
        let shares = self.rounds.workers().min(MOST_SHARES) as u64;
        let (Shard { nodes, order, goal, .. }, meter) = (&mut self.shard, &mut self.rounds.meter);
        let (began, generated_before, mut count) = (Instant::now(), meter.counts.generated, 0);
        while goal.is_none()
            && meter.counts.generated - generated_before < SHARE * shares
            && order.lowest_key(nodes).is_some_and(|key| key <= self.bound)
        {
            let parent = order.take(meter);
            // A node found again by a shorter path has left its old entry behind.
            if !O::IS_FIRST_BEST {
                if nodes[parent].is_closed() {
                    continue;
                }
                nodes[parent].close();
            }
            let node = &nodes[parent];
            if !O::IS_FIRST_BEST && self.problem.is_goal(&node.state) {
                *goal = Some(parent);
                break;
            }
            meter.check_limits()?;
            meter.counts.expanded += 1;
            self.problem.on_expand(&node.state);
            let outbox = &mut self.outbox;
            let mut sink = PartitionSink::<P, O> { outbox, parent, so_far: node.cost, meter };
            self.problem.successors(&node.state, &mut sink);
            self.comparison.sample(&node.state, &mut self.outbox, meter);
            meter.faults.check()?;
            count += 1;
            if (count < 32 || count % 32 == 0) && began.elapsed() > LONGEST_ROUND {
                break;
            }
        }
        // As much again is on its way here.
        let in_flight = 2 * self.outbox.bytes();
        meter.memory.claim(in_flight)?;
        meter.memory.release(in_flight);
        let has_sent = meter.counts.generated > generated_before;
        let wants = if has_sent { Some(self.bound) } else { order.lowest_key(nodes) };
        Ok(Note { goal: *goal, wants })
    }

    fn store_kept(&mut self) -> Result<(), ErrorKind> {
        let (kept, own_index) = (self.outbox.kept.drain(..), self.rounds.index());
        self.shard.store(kept, own_index, self.problem, &mut self.rounds.meter)
    }

    fn store_parcel(&mut self, parcel: &Parcel, sender: usize) -> Result<(), ErrorKind> {
        let (bound, meter, mut garbled) = (self.bound, &mut self.rounds.meter, None);
        let arrivals = parcel.records::<(P::State, O::Tag)>().map_while(|record| {
            let (state, tag) = record.map_err(|error| garbled = Some(error)).ok()?;
            let (parent, length) = O::untag(tag, bound);
            Some(Node::new(state, length, parent))
        });
        self.shard.store(arrivals.fuse(), sender, self.problem, meter)?;
        if let Some(error) = garbled {
            meter
                .faults
                .fail(format!("a state was not read back as it was written: {error}").into());
        }
        meter.faults.check()
    }

    /// Returns the states from the start to `goal`. Each owner in turn tells all the others its
    /// stretch of the path.
    pub(super) fn trace(&mut self, goal: Address) -> Result<Vec<P::State>, SearchError> {
        let (mut states, mut next) = (Vec::new(), Some(goal));
        while let Some((owner, _)) = next {
            let mut stretch = Vec::new();
            while let Some((at, id)) = next.filter(|&(at, _)| at == owner)
                && at as usize == self.rounds.index()
            {
                stretch.push(self.shard.nodes[id].state.clone());
                next = self.shard.parent_of(id);
            }
            if let Err(error) = stretch.iter().try_for_each(|it| write_checked(it, &mut Vec::new()))
            {
                self.rounds.meter.faults.fail(error);
            }
            let note = self.rounds.meter.faults.check().map(|()| (stretch, next));
            (stretch, next) = self.rounds.share(note)?.swap_remove(owner as usize);
            states.append(&mut stretch);
        }
        states.reverse();
        self.comparison.check_path(&states, &mut self.rounds)?;
        Ok(states)
    }
}
