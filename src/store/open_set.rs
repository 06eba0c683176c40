//! The nodes of a best-first search with its frontier, and the way of a child into both.

use std::collections::VecDeque;
use std::hash::Hash;

use super::batch::{Batch, Child};
use super::frontier::{Frontier, Priority};
use super::nodes::{Lookup, Node, NodeId, Nodes};
use super::scout::Scout;
use super::starts::Starts;
use crate::cost::queue_order;
use crate::meter::Meter;
use crate::{Cost, ErrorKind, Problem, SolutionOf};

/// What makes one best-first search differ from another.
pub trait Ranking<C> {
    /// Whether a state moves up the queue, and is even expanded again, when a cheaper path to it
    /// turns up.
    const REOPENS: bool;

    /// The priority of a state, from its path's `cost` and its `estimate`. `None` drops it.
    fn priority(&self, cost: C, estimate: C, meter: &mut Meter) -> Option<Priority<C>>;
}

/// Children that cannot be next wait in a queue this long while their buckets load.
const POSTPONED: usize = 16;

pub(crate) struct OpenSet<S, C, R> {
    pub(crate) nodes: Nodes<S, C>,
    ranking: R,
    frontier: Frontier<C>,
    starts: Starts<S>,
    batch: Batch<S, C>,
    /// Children that are ranked and not yet looked up. The first `urgent` of them cannot wait.
    ranked: VecDeque<(Child<S, C>, Priority<C>)>,
    urgent: usize,
    scout: Option<Box<Scout<S, C>>>,
    /// The number of successors of the node just taken, if the scout has put them in the batch.
    scouted: Option<u64>,
}

/// What becomes of a child.
#[derive(Clone, Copy)]
enum Fate {
    Dropped,
    Added,
    Replaces(NodeId),
}

impl<S: Clone + Eq + Hash, C: Cost, R: Ranking<C>> OpenSet<S, C, R> {
    pub(crate) fn new(ranking: R, lookup: Lookup, starts: Vec<S>) -> Self {
        Self {
            nodes: Nodes::new(lookup),
            ranking,
            frontier: Frontier::new(),
            starts: Starts::new(starts),
            batch: Batch::new(),
            ranked: VecDeque::new(),
            urgent: 0,
            scout: None,
            scouted: None,
        }
    }

    /// Closes and returns the open node of lowest priority. It must be expanded or discarded
    /// before the next call.
    #[inline(always)]
    pub(crate) fn take_best<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        loop {
            self.open_children(problem, meter)?;
            if !self.starts.feed(&mut self.batch, problem, &self.nodes, meter) {
                let is_open = |id| !self.nodes[id].is_closed();
                let Some(id) = self.frontier.pop_live(&is_open, meter)? else { return Ok(None) };
                if C::DENSE_RANKS && self.nodes.is_large() {
                    let scout = self.scout.get_or_insert_with(|| Box::new(Scout::new()));
                    let search = (problem, &self.nodes, &mut self.frontier);
                    self.scouted = scout.follow(id, &mut self.batch, search, meter);
                }
                // A node found again by a cheaper path has left its old entry in the frontier.
                if self.nodes[id].close() {
                    return Ok(Some(id));
                }
            }
            meter.poll()?;
        }
    }

    pub(crate) fn closest<P>(&self, problem: &P) -> Option<SolutionOf<P>>
    where
        P: Problem<State = S, Cost = C>,
    {
        self.nodes.closest(problem, self.starts.waiting())
    }

    /// Leaves the node just taken unexpanded.
    pub(crate) fn discard(&mut self) {
        self.scouted = None;
        self.batch.children.clear();
    }

    /// Generates the successors of the node just taken.
    #[inline(always)]
    pub(crate) fn expand<P: Problem<State = S, Cost = C>>(
        &mut self,
        id: NodeId,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        const WIDE: u64 = 6;
        let (is_large, generated_before) = (self.nodes.is_large(), meter.generated);
        let scouted = self.scouted.take();
        match scouted {
            Some(generated) => {
                meter.expanded += 1;
                meter.generated += generated;
            }
            None if has_many_repeats(meter) && self.nodes.is_quick_to_probe() => {
                return self.batch.expand_without_repeats(problem, &self.nodes, id, meter);
            }
            None => self.batch.expand(problem, &self.nodes, id, true, meter)?,
        }
        let is_wide = meter.generated - generated_before >= WIDE;
        if self.nodes.lookup() != Lookup::Hash {
            return Ok(());
        }
        // Ranking before the lookup wastes a heuristic on each repeat, so repeats must be few.
        let ranks_early = is_large && !is_wide && meter.stored * 2 > meter.generated;
        if let Some(key) = self.frontier.open_key().filter(|_| ranks_early) {
            self.rank_children(key, problem, meter);
        } else if scouted.is_some() || (is_large && is_wide) {
            if scouted.is_none() {
                self.batch.load_twins(&self.nodes);
            }
            self.batch.drop_repeats(&self.nodes);
        }
        Ok(())
    }

    /// Sorts the children into those that could be next, with a key up to `open_key`, and the rest.
    #[inline(always)]
    fn rank_children<P>(&mut self, open_key: u64, problem: &P, meter: &mut Meter)
    where
        P: Problem<State = S, Cost = C>,
    {
        for child in self.batch.children.drain(..) {
            let Some(priority) = rank(&self.ranking, &child.node, problem, meter) else { continue };
            if priority.key.queue_rank() > Some(open_key) {
                self.ranked.push_back((child, priority));
            } else {
                self.ranked.push_front((child, priority));
                self.urgent += 1;
            }
        }
    }

    /// Puts each child that is new, or reached more cheaply, on the frontier. The first one given
    /// goes on last, and so comes off first among equals.
    #[inline(always)]
    fn open_children<P>(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind>
    where
        P: Problem<State = S, Cost = C>,
    {
        while let Some(child) = self.batch.children.last() {
            let priority = |meter: &mut Meter| rank(&self.ranking, &child.node, problem, meter);
            let fate =
                Self::queue(&mut self.nodes, &mut self.frontier, child, priority, problem, meter)?;
            let Some(child) = self.batch.children.pop() else { break };
            self.store(child, fate, meter);
            // A slow heuristic on many children must not outlast the limit.
            if !matches!(fate, Fate::Dropped) {
                meter.poll()?;
            }
        }
        while let Some((child, priority)) = self.ranked.front()
            && (self.urgent > 0 || self.ranked.len() > POSTPONED || !self.frontier.has_open_key())
        {
            let priority = |_: &mut Meter| Some(*priority);
            let fate =
                Self::queue(&mut self.nodes, &mut self.frontier, child, priority, problem, meter)?;
            let Some((child, _)) = self.ranked.pop_front() else { break };
            self.urgent = self.urgent.saturating_sub(1);
            self.store(child, fate, meter);
        }
        meter.sound()
    }

    /// Does all that can meet a limit. The child stays where it is until this has succeeded.
    #[inline(always)]
    fn queue<P: Problem<State = S, Cost = C>>(
        nodes: &mut Nodes<S, C>,
        frontier: &mut Frontier<C>,
        child: &Child<S, C>,
        priority: impl FnOnce(&mut Meter) -> Option<Priority<C>>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Fate, ErrorKind> {
        nodes.reserve(meter)?;
        let (fate, id, bytes) = match nodes.find(child.hash, &child.node) {
            Some(id) if !Self::improves(child.node.cost, &nodes[id]) => return Ok(Fate::Dropped),
            Some(id) if !R::REOPENS => return Ok(Fate::Replaces(id)),
            Some(id) => (Fate::Replaces(id), id, 0),
            None => (Fate::Added, nodes.len(), problem.heap_bytes(&child.node.state)),
        };
        let Some(priority) = priority(meter) else { return Ok(Fate::Dropped) };
        meter.claim(bytes)?;
        frontier.push(priority, id, meter).inspect_err(|_| meter.release(bytes))?;
        Ok(fate)
    }

    #[inline(always)]
    fn store(&mut self, child: Child<S, C>, fate: Fate, meter: &mut Meter) {
        match fate {
            Fate::Dropped => {}
            Fate::Added => _ = self.nodes.add(child.hash, child.node, meter),
            Fate::Replaces(id) => self.nodes[id].reroute(child.node),
        }
    }

    #[inline(always)]
    fn improves(cost: C, node: &Node<S, C>) -> bool {
        cost < node.cost
            && match node.is_closed() {
                true => R::REOPENS && node.is_beaten_by(cost),
                false => queue_order(cost, node.cost).is_lt(),
            }
    }
}

/// With fewer than three repeats for each expansion, branching on them costs no more than a filter.
#[inline(always)]
fn has_many_repeats(meter: &Meter) -> bool {
    meter.generated >= meter.stored + 3 * meter.expanded
}

#[inline(always)]
fn rank<P: Problem>(
    ranking: &impl Ranking<P::Cost>,
    node: &Node<P::State, P::Cost>,
    problem: &P,
    meter: &mut Meter,
) -> Option<Priority<P::Cost>> {
    let estimate = meter.estimate(problem.heuristic(&node.state))?;
    ranking.priority(node.cost, estimate, meter)
}
