//! Beam search: breadth first, keeping only the most promising states of each layer.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::dominance_table::{NoDominance, Pruning};
use super::incumbent::Incumbent;
use super::path::{PathBuilder, UnitAction};
use super::run::{KeepsBest, Reached, Run, Setup, Start, Want};
use super::storage::{Child, Storage};
use crate::limits::Meter;
use crate::store::{Budgeted, Entry, Lookup, NodeId, Priority, make_room_in_heap};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Workspace};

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
    type Run = BeamRun<P, NoDominance>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        BeamRun::new(*self, setup)
    }
}

/// The greatest has the lowest priority, and among equals came first.
struct Candidate<S, C> {
    child: Child<S, C>,
    priority: Priority<C>,
    arrival: usize,
}

impl<S, C: Cost> Ord for Candidate<S, C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.order(self.priority).then(other.arrival.cmp(&self.arrival))
    }
}

crate::store::order_by_cmp!([S, C: Cost] Candidate<S, C>);

pub struct BeamRun<P: Problem, D> {
    beam: Beam,
    storage: Box<Storage<P::State, P::Cost>>,
    action: UnitAction<P::Action>,
    /// The successors of the last layer, from which the next is chosen.
    candidates: BinaryHeap<Candidate<P::State, P::Cost>>,
    /// The chosen nodes, each with its f.
    layer: Vec<(NodeId, P::Cost)>,
    /// How many of them are expanded, once the choosing is over.
    expanded: Option<usize>,
    dominance: D,
    incumbent: Incumbent<P>,
    goal: NodeId,
    /// It has ended, and no layer was too wide.
    has_proof: bool,
}

impl<P: Problem, D: Pruning<P>> Run<P> for BeamRun<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            self.expand_layer(problem, meter)?;
            while !self.candidates.is_empty() {
                if let Some(id) = self.choose_next(problem, meter)?
                    && self.take_goal(id, problem, meter)?
                {
                    return Ok(Reached::Goal);
                }
                meter.deadline.poll()?;
            }
            if self.layer.is_empty() {
                self.has_proof = self.beam.improves && !meter.faults.pruned;
                self.incumbent.conclude(self.beam.improves, meter);
                return Ok(Reached::End);
            }
            self.expanded = Some(0);
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.paths(problem).to(self.goal)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.paths(problem).to_closest(self.storage.waiting_starts())
    }

    fn incumbent(&self) -> Option<&Incumbent<P>> {
        Some(&self.incumbent)
    }

    fn incumbent_mut(&mut self) -> Option<&mut Incumbent<P>> {
        Some(&mut self.incumbent)
    }

    fn lower_bound(&self, _: &P) -> Option<P::Cost> {
        self.has_proof.then(|| self.incumbent.lower_bound(P::Cost::MAX))
    }

    fn improves(&self) -> bool {
        self.beam.improves
    }

    fn shrink(&mut self, _: &P, meter: &mut Meter) {
        self.storage.shrink(&mut meter.memory);
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        workspace.keep(self.storage);
    }
}

impl<P: Problem, D: Pruning<P>> BeamRun<P, D> {
    pub(super) fn new(beam: Beam, mut setup: Setup<'_, P>) -> Self {
        let incumbent = Incumbent::new(setup.problem, setup.starts.as_slice(), setup.ceiling);
        let lookup = if setup.problem.is_tree() { Lookup::Never } else { Lookup::Keyed };
        let mut storage = setup.storage_with_starts(lookup);
        if UnitAction::<P::Action>::APPLIES {
            storage.registry.allow_stale_costs();
        }
        Self {
            beam,
            storage,
            action: UnitAction::new(),
            incumbent,
            candidates: BinaryHeap::new(),
            layer: Vec::new(),
            expanded: Some(0),
            dominance: D::new(),
            goal: 0,
            has_proof: false,
        }
    }

    fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, storage: &self.storage, action: &self.action }
    }

    #[inline(always)]
    fn is_wanted(&self, f: P::Cost) -> bool {
        !self.beam.improves || self.incumbent.is_beaten_by(f)
    }

    /// Turns the starts, or the successors of the layer, into candidates.
    fn expand_layer(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        while let Some(done) = self.expanded {
            self.rank_children(problem, meter)?;
            let Some(&(id, f)) = self.layer.get(done) else {
                self.layer.clear();
                self.expanded = None;
                break;
            };
            if self.is_wanted(f) {
                meter.check_limits()?;
                self.storage.expand(id, &mut self.action, problem, meter)?;
                self.storage.waiting.reverse();
            }
            self.expanded = Some(done + 1);
        }
        Ok(())
    }

    fn rank_children(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        while let Some(child) = self.storage.waiting.last() {
            let (state, cost) = (&child.node.state, child.node.cost);
            let priority = meter
                .faults
                .estimate(problem.heuristic(state))
                .and_then(|tie| Some(Priority { key: meter.faults.sum(cost, tie)?, tie }))
                .filter(|priority| self.is_wanted(priority.key))
                .filter(|priority| self.incumbent.admit(priority.key));
            if priority.is_some() {
                make_room_in_heap(&mut self.candidates, 1, &mut meter.memory)?;
                meter.memory.claim_state(state, problem.heap_bytes(state))?;
            }
            if let (Some(child), Some(priority)) = (self.storage.waiting.pop(), priority) {
                self.candidates.push(Candidate { child, priority, arrival: self.candidates.len() });
            }
            meter.deadline.poll()?;
        }
        meter.faults.check()
    }

    /// Takes the best candidate, and returns its node if it is stored. A goal is stored even if
    /// the layer is full.
    fn choose_next(&mut self, problem: &P, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.layer.make_room(1, &mut meter.memory)?;
        let Some(&Candidate { ref child, priority: Priority { key: f, .. }, .. }) =
            self.candidates.peek()
        else {
            return Ok(None);
        };
        let (state, cost, is_wanted) = (&child.node.state, child.node.cost, self.is_wanted(f));
        let registry = &mut self.storage.registry;
        let entry = registry.locate_by(state, child.key(problem), problem, meter)?;
        let is_repeat =
            matches!(entry, Entry::Known(id) if !registry[id].is_improved_by(cost, child.step));
        if matches!(entry, Entry::Known(_)) && !is_repeat && UnitAction::<P::Action>::APPLIES {
            registry.keep_path_costs(meter)?;
        }
        let is_full = self.layer.len() >= self.beam.width;
        let may_store = !is_full || problem.is_goal(state);
        let is_new = is_wanted
            && !is_repeat
            && match may_store {
                true => self.dominance.admit(problem, state, cost, meter)?,
                false => !self.dominance.rejects(problem, state, cost),
            };
        let is_stored = is_new && may_store;
        meter.faults.pruned |= is_new && is_full;
        meter.memory.release_state(state, problem.heap_bytes(state));
        let Some(Candidate { child, .. }) = self.candidates.pop().filter(|_| is_stored) else {
            return Ok(None);
        };
        let id = registry.store(entry, child.node, child.step, problem, meter);
        registry[id].close();
        self.layer.extend((!is_full).then_some((id, f)));
        Ok(Some(id))
    }

    /// Makes node `id` the solution if it is a goal to report, and tells whether it is.
    fn take_goal(&mut self, id: NodeId, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let node = &mut self.storage.registry[id];
        let is_goal = problem.is_goal(&node.state) && node.parent().is_some();
        if !is_goal || (node.is_marked() && !self.beam.improves) {
            return Ok(false);
        }
        node.mark();
        self.goal = id;
        if self.incumbent.is_beaten_by(node.cost) {
            let solution =
                self.solution(problem).map_err(|error| meter.faults.fail_with(&error))?;
            self.incumbent.offer(solution, meter);
        }
        Ok(true)
    }
}
