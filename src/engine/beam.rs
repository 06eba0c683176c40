//! Beam search: breadth first, keeping only the most promising states of each layer.

use super::incumbent::Incumbent;
use crate::meter::Meter;
use crate::run::{KeepsBest, Reached, Run, Start, Want};
use crate::store::{
    AdmitAll, Batch, Budgeted, Candidates, Lookup, NodeId, Nodes, Priority, Screen, Starts,
};
use crate::{Engine, ErrorKind, Problem, SearchError, SolutionOf};

/// Beam search: breadth first, but of each layer it keeps only the states with the lowest cost so
/// far plus estimate.
///
/// Time and memory grow with the width times the depth, and a wider beam usually finds a cheaper
/// solution. If it dropped any state, it ends in [`ErrorKind::Pruned`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Beam {
    width: usize,
    improves: bool,
}

impl Beam {
    /// Returns the engine, which expands at most `width` states of each layer.
    ///
    /// # Panics
    ///
    /// If `width` is zero.
    #[track_caller]
    pub fn new(width: usize) -> Self {
        assert!(width > 0, "a beam must be at least one state wide");
        Self { width, improves: false }
    }

    /// Reports only ever cheaper solutions, and leaves out whatever cannot beat the best.
    /// [`solve`](Engine::solve) then returns the last.
    ///
    /// With a width that is never reached, this is breadth-first branch and bound, and exact.
    pub fn improving(mut self) -> Self {
        self.improves = true;
        self
    }
}

impl<P: Problem> Engine<P> for Beam {}
impl KeepsBest for Beam {}

impl<P: Problem> Start<P> for Beam {
    type Run = BeamRun<P, AdmitAll>;

    fn start(&self, problem: &P, starts: Vec<P::State>) -> Self::Run {
        BeamRun::new(*self, problem, starts)
    }
}

pub struct BeamRun<P: Problem, D> {
    beam: Beam,
    nodes: Nodes<P::State, P::Cost>,
    starts: Starts<P::State>,
    batch: Batch<P::State, P::Cost>,
    /// The successors of the last layer, from which the next is chosen.
    candidates: Candidates<P::State, P::Cost>,
    /// The chosen nodes, each with its f.
    layer: Vec<(NodeId, P::Cost)>,
    /// How many of them are expanded, once the choosing is over.
    expanded: Option<usize>,
    screen: D,
    incumbent: Incumbent<P>,
    goal: NodeId,
}

impl<P: Problem, D: Screen<P>> Run<P> for BeamRun<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            self.expand_layer(problem, meter)?;
            while !self.candidates.is_empty() {
                if let Some(id) = self.choose_next(problem, meter)?
                    && self.reports(id, problem, meter)?
                {
                    return Ok(Reached::Goal);
                }
                meter.poll()?;
            }
            if self.layer.is_empty() {
                return Ok(self.incumbent.conclude(self.beam.improves, meter));
            }
            self.expanded = Some(0);
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.nodes.path(problem, self.goal)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.nodes.closest(problem, self.starts.waiting())
    }

    fn best(&self) -> Option<&SolutionOf<P>> {
        self.incumbent.solution()
    }

    fn improves(&self) -> bool {
        self.beam.improves
    }
}

impl<P: Problem, D: Screen<P>> BeamRun<P, D> {
    pub(super) fn new(beam: Beam, problem: &P, starts: Vec<P::State>) -> Self {
        Self {
            beam,
            nodes: Nodes::new(if problem.is_tree() { Lookup::Never } else { Lookup::Hash }),
            incumbent: Incumbent::new(problem, &starts),
            starts: Starts::new(starts),
            batch: Batch::new(),
            candidates: Candidates::new(),
            layer: Vec::new(),
            expanded: Some(0),
            screen: D::new(),
            goal: 0,
        }
    }

    pub(super) fn capped(mut self, ceiling: P::Cost) -> Self {
        self.incumbent.cap(ceiling);
        self
    }

    #[inline(always)]
    fn is_wanted(&self, f: P::Cost) -> bool {
        !self.beam.improves || self.incumbent.is_beaten_by(f)
    }

    /// Turns the starts, or the successors of the layer, into candidates.
    fn expand_layer(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        while let Some(done) = self.expanded {
            self.rank_batch(problem, meter)?;
            if self.starts.feed(&mut self.batch, problem, &self.nodes, meter) {
                continue;
            }
            let Some(&(id, f)) = self.layer.get(done) else {
                self.layer.clear();
                self.expanded = None;
                break;
            };
            if self.is_wanted(f) {
                meter.may_expand()?;
                self.batch.expand(problem, &self.nodes, id, true, meter)?;
                self.batch.children.reverse();
            }
            self.expanded = Some(done + 1);
        }
        Ok(())
    }

    fn rank_batch(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        while let Some(child) = self.batch.children.last() {
            let (state, cost) = (&child.node.state, child.node.cost);
            let priority = meter
                .estimate(problem.heuristic(state))
                .and_then(|tie| Some(Priority { key: meter.sum(cost, tie)?, tie }))
                .filter(|priority| self.is_wanted(priority.key))
                .filter(|priority| self.incumbent.admits(priority.key));
            if priority.is_some() {
                self.candidates.make_room(meter)?;
                meter.claim(problem.heap_bytes(state))?;
            }
            if let (Some(child), Some(priority)) = (self.batch.children.pop(), priority) {
                self.candidates.push(child, priority);
            }
            meter.poll()?;
        }
        meter.sound()
    }

    /// Takes the best candidate, and returns its node if it is stored. A goal is stored even if
    /// the layer is full.
    fn choose_next(&mut self, problem: &P, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.nodes.reserve(meter)?;
        self.layer.make_room(1, meter)?;
        let Some((child, f)) = self.candidates.first() else { return Ok(None) };
        let known = self.nodes.find(child.hash, &child.node);
        let (state, cost) = (&child.node.state, child.node.cost);
        let is_new = self.is_wanted(f)
            && known.is_none_or(|id| self.nodes[id].is_beaten_by(cost))
            && self.screen.admits(problem, state, cost, meter)?;
        let is_full = self.layer.len() >= self.beam.width;
        let is_stored = is_new && (!is_full || problem.is_goal(state));
        meter.pruned |= is_new && is_full;
        if !is_stored || known.is_some() {
            meter.release(problem.heap_bytes(state));
        }
        let Some(child) = self.candidates.pop().filter(|_| is_stored) else { return Ok(None) };
        let id = self.nodes.put(known, child.hash, child.node, meter);
        self.layer.extend((!is_full).then_some((id, f)));
        Ok(Some(id))
    }

    fn reports(&mut self, id: NodeId, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let node = &mut self.nodes[id];
        let is_goal = problem.is_goal(&node.state) && node.parent().is_some();
        if !is_goal || !(self.beam.improves || node.mark()) {
            return Ok(false);
        }
        self.goal = id;
        if self.incumbent.is_beaten_by(self.nodes[id].cost) {
            let solution = self.solution(problem).map_err(|error| meter.fail_with(&error))?;
            self.incumbent.offer(solution, meter);
        }
        Ok(true)
    }
}
