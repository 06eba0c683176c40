//! Beam search: breadth first, keeping only the most promising states of each layer.

use super::dominance_table::{NoDominance, Pruning};
use super::expand::Expansion;
use super::incumbent::Incumbent;
use super::path::{PathBuilder, UnitAction};
use super::run::{KeepsBest, Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::meter::Meter;
use crate::store::{
    Budgeted, CandidateHeap, Duplicates, General, Lookup, NodeId, Priority, Verdict,
};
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

pub struct BeamRun<P: Problem, D> {
    beam: Beam,
    storage: Box<Storage<P::State, P::Cost>>,
    action: UnitAction<P::Action>,
    /// The successors of the last layer, from which the next is chosen.
    candidates: CandidateHeap<P::State, P::Cost>,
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
                meter.poll()?;
            }
            if self.layer.is_empty() {
                self.has_proof = self.beam.improves && !meter.pruned;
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
        self.storage.shrink_without_open_list(meter);
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        workspace.keep(self.storage);
    }
}

impl<P: Problem, D: Pruning<P>> BeamRun<P, D> {
    pub(super) fn new(beam: Beam, mut setup: Setup<'_, P>) -> Self {
        let incumbent = Incumbent::new(setup.problem, setup.starts.as_slice());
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
            candidates: CandidateHeap::new(),
            layer: Vec::new(),
            expanded: Some(0),
            dominance: D::new(),
            goal: 0,
            has_proof: false,
        }
    }

    pub(super) fn capped(mut self, ceiling: P::Cost) -> Self {
        self.incumbent.cap(ceiling);
        self
    }

    fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, registry: &self.storage.registry, action: &self.action }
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
                let (Storage { registry, children, .. }, action) =
                    (&mut *self.storage, &mut self.action);
                Expansion { problem, registry, children, action, meter }
                    .of::<General>(id, Duplicates::Drop)?;
                children.reverse();
            }
            self.expanded = Some(done + 1);
        }
        Ok(())
    }

    fn rank_children(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        while let Some(child) = self.storage.children.last() {
            let (state, cost) = (&child.node.state, child.node.cost);
            let priority = meter
                .estimate(problem.heuristic(state))
                .and_then(|tie| Some(Priority { key: meter.sum(cost, tie)?, tie }))
                .filter(|priority| self.is_wanted(priority.key))
                .filter(|priority| self.incumbent.admit(priority.key));
            if priority.is_some() {
                self.candidates.make_room(meter)?;
                meter.claim(problem.heap_bytes(state))?;
            }
            if let (Some(child), Some(priority)) = (self.storage.children.pop(), priority) {
                self.candidates.push(child, priority);
            }
            meter.poll()?;
        }
        meter.check_fault()
    }

    /// Takes the best candidate, and returns its node if it is stored. A goal is stored even if
    /// the layer is full.
    fn choose_next(&mut self, problem: &P, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.layer.make_room(1, meter)?;
        let Some((child, f)) = self.candidates.first() else { return Ok(None) };
        let (state, cost, is_wanted) = (&child.node.state, child.node.cost, self.is_wanted(f));
        let registry = &mut self.storage.registry;
        let offer = registry.offer(child, problem, meter)?;
        if offer.verdict == Verdict::Improved && UnitAction::<P::Action>::APPLIES {
            registry.keep_path_costs(meter)?;
        }
        let is_full = self.layer.len() >= self.beam.width;
        let may_store = !is_full || problem.is_goal(state);
        let is_new = is_wanted
            && offer.verdict != Verdict::Duplicate
            && match may_store {
                true => self.dominance.admit(problem, state, cost, meter)?,
                false => !self.dominance.rejects(problem, state, cost),
            };
        let is_stored = is_new && may_store;
        meter.pruned |= is_new && is_full;
        meter.release(problem.heap_bytes(state));
        let Some(child) = self.candidates.pop().filter(|_| is_stored) else { return Ok(None) };
        registry.accept(offer, child, meter);
        registry[offer.id].close();
        self.layer.extend((!is_full).then_some((offer.id, f)));
        Ok(Some(offer.id))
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
            let solution = self.solution(problem).map_err(|error| meter.fail_with(&error))?;
            self.incumbent.offer(solution, meter);
        }
        Ok(true)
    }
}
