//! Depth-first search.

use crate::meter::Meter;
use crate::run::{Reached, Run, Start, Want};
use crate::store::{Budgeted, Node, NodeId, Nodes, Trail};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited};

/// Depth-first search: follows the first successor as far as it goes, then backs up.
///
/// It takes successors in the order given, does not use the heuristic, and promises nothing about
/// a solution's length. It is the engine for puzzles that are trees, and for counting solutions.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Dfs {
    visited: Visited,
    max_depth: Option<usize>,
}

impl Dfs {
    /// Returns the engine, with a hash set of visited states and no depth limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how repeated states are noticed. With [`Visited::Path`] and [`Visited::None`], memory
    /// grows only with the depth.
    pub fn visited(mut self, visited: Visited) -> Self {
        self.visited = visited;
        self
    }

    /// Follows no path of more than `actions` actions.
    ///
    /// Every solution within the limit is still found. If the limit cut anything off, the search
    /// ends in [`ErrorKind::Pruned`].
    pub fn max_depth(mut self, actions: usize) -> Self {
        self.max_depth = Some(actions);
        self
    }
}

impl<P: Problem> Engine<P> for Dfs {}

impl<P: Problem> Start<P> for Dfs {
    type Run = DfsRun<P>;

    fn start(&self, problem: &P, starts: Vec<P::State>) -> DfsRun<P> {
        let (repeats, lookup) = self.visited.for_depth_first(problem.is_tree());
        let max_depth = self.max_depth.and_then(|depth| u32::try_from(depth).ok());
        DfsRun {
            trail: Trail::new(repeats),
            seen: lookup.map(|lookup| Seen {
                nodes: Nodes::new(lookup),
                depths: Vec::new(),
                max_depth,
            }),
            max_depth: max_depth.unwrap_or(u32::MAX),
            starts,
            next_start: 0,
            tip: None,
        }
    }
}

pub struct DfsRun<P: Problem> {
    /// Each step notes its parent's node, or a start its own.
    pub(super) trail: Trail<P::State, P::Action, P::Cost, NodeId>,
    seen: Option<Seen<P>>,
    pub(super) max_depth: u32,
    pub(super) starts: Vec<P::State>,
    pub(super) next_start: usize,
    /// The node at the end of the path, until it is expanded. Zero without a visited set.
    tip: Option<NodeId>,
}

impl<P: Problem> Run<P> for DfsRun<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            match self.tip {
                Some(id) => self.trail.expand(problem, meter, |_, _| Some((id, true)))?,
                None => meter.poll()?,
            }
            self.tip = None;
            let Some(step) = self.trail.upcoming() else {
                if self.seed(problem, meter)? {
                    continue;
                }
                return Ok(Reached::End);
            };
            let depth = step.depth;
            let visit = match &mut self.seen {
                Some(seen) if depth > 0 => {
                    let node = Node::new(step.state.clone(), step.cost, Some(step.note));
                    seen.visit(problem, node, depth, meter)?
                }
                _ => Visit::First(step.note),
            };
            let (Visit::First(id) | Visit::Shallower(id)) = visit else {
                self.trail.skip(problem, meter);
                continue;
            };
            if !self.trail.advance(problem, meter) {
                continue;
            }
            if depth > self.max_depth {
                meter.pruned = true;
                continue;
            }
            // A state at the limit is expanded only to learn whether the limit hides anything.
            self.tip = (depth < self.max_depth || !meter.pruned).then_some(id);
            if problem.is_goal(&self.trail.tip().state) && depth > 0 && visit == Visit::First(id) {
                return Ok(Reached::Goal);
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.trail.solution())
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.seen.as_ref()?.nodes.closest(problem, &self.starts)
    }
}

impl<P: Problem> DfsRun<P> {
    /// Turns to the next start, and tells whether there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let mut id = 0;
        if let Some(seen) = &mut self.seen {
            // All starts are stored first, so that none is reached again from another.
            while let Some(start) = self.starts.get(seen.nodes.len() as usize) {
                seen.add_start(problem, start, meter)?;
                meter.poll()?;
            }
            id = self.next_start as NodeId;
        }
        let Some(start) = self.starts.get(self.next_start) else { return Ok(false) };
        self.trail.seed(problem, start, id, meter)?;
        self.next_start += 1;
        Ok(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    First(NodeId),
    /// Seen before but deeper, where the depth limit may have hidden what lies below.
    Shallower(NodeId),
    Repeat,
}

/// The visited set.
struct Seen<P: Problem> {
    nodes: Nodes<P::State, P::Cost>,
    /// Under a depth limit, the least depth at which each node was entered.
    depths: Vec<u32>,
    max_depth: Option<u32>,
}

impl<P: Problem> Seen<P> {
    fn add_start(
        &mut self,
        problem: &P,
        start: &P::State,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.nodes.reserve(meter)?;
        let node = Node::new(start.clone(), P::Cost::ZERO, None);
        self.add(problem, self.nodes.prepare(start), node, 0, meter).map(drop)
    }

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        node: Node<P::State, P::Cost>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        self.nodes.reserve(meter)?;
        let hash = self.nodes.prepare(&node.state);
        let Some(id) = self.nodes.find(hash, &node) else {
            if self.max_depth.is_some_and(|limit| depth > limit) {
                meter.pruned = true;
                return Ok(Visit::Repeat);
            }
            return self.add(problem, hash, node, depth, meter).map(Visit::First);
        };
        match self.depths.get_mut(id as usize) {
            Some(least) if depth < *least => {
                *least = depth;
                self.nodes[id].reroute(node);
                Ok(Visit::Shallower(id))
            }
            _ => Ok(Visit::Repeat),
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        problem: &P,
        hash: u32,
        node: Node<P::State, P::Cost>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<NodeId, ErrorKind> {
        self.depths.make_room(usize::from(self.max_depth.is_some()), meter)?;
        meter.claim(problem.heap_bytes(&node.state))?;
        self.depths.extend(self.max_depth.map(|_| depth));
        Ok(self.nodes.add(hash, node, meter))
    }
}
