//! Breadth-first search.

use crate::meter::Meter;
use crate::run::{Reached, Run, Start, Want};
use crate::store::{Batch, Budgeted, Lookup, NodeId, Nodes, Starts};
use crate::{Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited};

/// Breadth-first search: finds the fewest actions, whatever they cost.
///
/// It stores every state that it reaches and does not use the heuristic.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Bfs {
    visited: Visited,
}

impl Bfs {
    /// Returns the engine, with a hash set of visited states.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how repeated states are noticed.
    pub fn visited(mut self, visited: Visited) -> Self {
        self.visited = visited;
        self
    }
}

impl<P: Problem> Engine<P> for Bfs {}

impl<P: Problem> Start<P> for Bfs {
    type Run = BfsRun<P>;

    fn start(&self, problem: &P, starts: Vec<P::State>) -> BfsRun<P> {
        let lookup = match self.visited {
            _ if problem.is_tree() => Lookup::Never,
            Visited::Hash => Lookup::Hash,
            Visited::List => Lookup::Scan,
            Visited::Path => Lookup::Ancestors,
            Visited::None => Lookup::Never,
        };
        BfsRun {
            nodes: Nodes::new(lookup),
            batch: Batch::new(),
            starts: Starts::new(starts),
            next: 0,
            batch_has_goal: false,
            merges_siblings: !problem.is_tree()
                && matches!(lookup, Lookup::Ancestors | Lookup::Never),
        }
    }
}

/// The nodes, in the order stored, are the queue.
pub struct BfsRun<P: Problem> {
    nodes: Nodes<P::State, P::Cost>,
    batch: Batch<P::State, P::Cost>,
    starts: Starts<P::State>,
    next: NodeId,
    batch_has_goal: bool,
    merges_siblings: bool,
}

impl<P: Problem> Run<P> for BfsRun<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            if self.store_batch(problem, meter)? {
                return Ok(Reached::Goal);
            }
            if self.starts.feed(&mut self.batch, problem, &self.nodes, meter) {
                meter.poll()?;
            } else if self.next < self.nodes.len() {
                self.fill_batch(problem, meter)?;
            } else {
                return Ok(Reached::End);
            }
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.nodes.path(problem, self.nodes.len() - 1)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.nodes.closest(problem, self.starts.waiting())
    }
}

impl<P: Problem> BfsRun<P> {
    pub(crate) fn nodes(&self) -> &Nodes<P::State, P::Cost> {
        &self.nodes
    }

    /// Goes a little further in a problem without goals. Returns how many nodes have all their
    /// successors stored, or `None` at the end.
    pub(crate) fn spread(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        if self.batch.children.is_empty()
            && !self.starts.feed(&mut self.batch, problem, &self.nodes, meter)
        {
            if self.next == self.nodes.len() {
                return Ok(None);
            }
            self.fill_batch(problem, meter)?;
        }
        self.store_batch(problem, meter)?;
        Ok(Some(self.next))
    }

    /// Expands the next node. A large search expands several, so that their cache misses overlap,
    /// but none past a goal: the counts stay those of the textbook.
    #[inline(always)]
    fn fill_batch(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        const FULL_BATCH: usize = 128;
        meter.may_expand()?;
        let looks_ahead = self.nodes.is_large()
            && self.nodes.lookup() == Lookup::Hash
            && meter.has_memory_to_spare()
            && self.batch.children.make_room(2 * FULL_BATCH, meter).is_ok();
        loop {
            let first = self.batch.children.len();
            self.batch.expand(problem, &self.nodes, self.next, false, meter)?;
            self.next += 1;
            if self.merges_siblings {
                self.batch.merge_siblings(first);
            }
            let children = &self.batch.children;
            self.batch_has_goal =
                children[first..].iter().any(|child| problem.is_goal(&child.node.state));
            let has_more = children.len() < FULL_BATCH && self.next < self.nodes.len();
            if self.batch_has_goal || !looks_ahead || !has_more || meter.may_expand().is_err() {
                if looks_ahead {
                    self.batch.load_twins(&self.nodes);
                    self.batch.drop_repeats(&self.nodes);
                }
                self.batch.children.reverse();
                return Ok(());
            }
        }
    }

    /// Stores the new states of the batch. Stops with `true` after storing a goal.
    #[inline(always)]
    fn store_batch(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        while let Some(child) = self.batch.children.last() {
            self.nodes.reserve(meter)?;
            let known = self.nodes.find(child.hash, &child.node);
            if known.is_none() {
                meter.claim(problem.heap_bytes(&child.node.state))?;
            }
            let Some(child) = self.batch.children.pop() else { break };
            if let Some(id) = known {
                let twin = &mut self.nodes[id];
                if child.node.cost < twin.cost && child.node.parent() == twin.parent() {
                    twin.reroute(child.node);
                }
            } else {
                let id = self.nodes.add(child.hash, child.node, meter);
                if self.batch_has_goal && problem.is_goal(&self.nodes[id].state) {
                    return Ok(true);
                }
                // A scan for each of many children must not outlast the limit.
                if self.nodes.lookup() != Lookup::Hash {
                    meter.poll()?;
                }
            }
        }
        Ok(false)
    }
}
