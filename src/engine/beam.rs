//! Beam search: breadth first, keeping only the most promising states of each layer.

use super::dominance_table::{NoDominance, Pruning};
use super::incumbent::Incumbent;
use super::next_layer::{Admission, Child, ChildOf, NextLayer};
use super::path::{PathBuilder, UnitAction};
use super::relation::{ByEquality, Relation};
use super::run::{KeepsBest, Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::limits::Meter;
use crate::store::{Budgeted, Entry, Lookup, Node, NodeId};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Workspace};

/// Beam search: breadth first, but of each layer it keeps only the states with the lowest cost so
/// far plus estimate, or the lowest [`guidance`](Problem::guidance).
///
/// Time and memory grow with the width times the depth, and a wider beam usually finds a cheaper
/// solution. If it dropped any state, it ends in [`ErrorKind::Pruned`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Needless children then take no one's place, so it is enough to notice them as they are stored.
    #[inline]
    fn keeps_all(self) -> bool {
        self.width == usize::MAX
    }
}

impl<P: Problem> Engine<P> for Beam {}
impl KeepsBest for Beam {}

impl<P: Problem> Start<P> for Beam {
    type Run = BeamRun<P, NoDominance, ByEquality>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        BeamRun::new(*self, setup)
    }
}

/// A child's parent, and the cost of the step from there.
type Way<C> = (Option<NodeId>, C);

pub struct BeamRun<P: Problem, D, R> {
    beam: Beam,
    storage: Box<Storage<P::State, P::Cost>>,
    action: UnitAction<P::Action>,
    /// Children on their way to `next`.
    children: Vec<ChildOf<P, Way<P::Cost>>>,
    next: NextLayer<P, R, Way<P::Cost>>,
    /// The goals among the children, since a goal is reported even if the layer is full.
    goals: NextLayer<P, R, Way<P::Cost>>,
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

impl<P: Problem, D: Pruning<P>, R: Relation<P>> Run<P> for BeamRun<P, D, R> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            self.expand_layer(problem, meter)?;
            while self.next.len() + self.goals.len() > 0 {
                if let Some(id) = self.store_next(problem, meter)?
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
            self.begin_layer(meter);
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

impl<P: Problem, D: Pruning<P>, R: Relation<P>> BeamRun<P, D, R> {
    pub(super) fn new(beam: Beam, mut setup: Setup<'_, P>) -> Self {
        let incumbent = Incumbent::new(setup.problem, setup.starts.as_slice(), setup.ceiling);
        let lookup = if setup.problem.is_tree() { Lookup::Never } else { Lookup::Keyed };
        let mut storage = setup.storage_with_starts(lookup);
        if UnitAction::<P::Action>::APPLIES {
            storage.registry.allow_stale_costs();
        }
        let mut run = Self {
            beam,
            storage,
            action: UnitAction::new(),
            incumbent,
            children: Vec::new(),
            next: NextLayer::new(),
            goals: NextLayer::new(),
            layer: Vec::new(),
            expanded: Some(0),
            dominance: D::new(),
            goal: 0,
            has_proof: false,
        };
        run.begin_layer(setup.meter);
        run
    }

    fn begin_layer(&mut self, meter: &mut Meter) {
        if self.beam.keeps_all() {
            self.next.begin_keeping_all(meter);
        } else {
            self.next.begin(self.beam.width, meter);
        }
        self.goals.begin(usize::MAX, meter);
        self.expanded = Some(0);
    }

    fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, storage: &self.storage, action: &self.action }
    }

    #[inline(always)]
    fn is_wanted(&self, f: P::Cost) -> bool {
        !self.beam.improves || self.incumbent.is_beaten_by(f)
    }

    /// Turns the starts, or the successors of the layer, into the next layer.
    fn expand_layer(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        while let Some(done) = self.expanded {
            self.offer_children(problem, meter)?;
            let Some(&(id, f)) = self.layer.get(done) else {
                for layer in [&mut self.next, &mut self.goals] {
                    layer.select(problem, meter);
                    layer.sort();
                }
                meter.faults.pruned |= self.next.least_dropped.is_some_and(|f| self.is_wanted(f));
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

    fn offer_children(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let Self { storage, children, next, goals, dominance, incumbent, .. } = self;
        storage.registry.finish_growth(problem, meter)?;
        let cutoff =
            if self.beam.improves { incumbent.cutoff() } else { incumbent.ceiling_alone() };
        let admission = Admission { cutoff, follows_guidance: true };
        let is_closed = |child: &ChildOf<P, Way<P::Cost>>| {
            if self.beam.keeps_all() {
                return false;
            }
            let known = storage.registry.find(&child.state, problem);
            known.is_some_and(|id| !storage.registry[id].is_improved_by(child.g, child.parent.1))
                || dominance.rejects(problem, &child.state, child.g)
        };
        let has_met_ceiling = &mut incumbent.has_met_ceiling;
        loop {
            next.offer(children, problem, admission, is_closed, has_met_ceiling, meter)?;
            let Some(waiting) = storage.waiting.last() else { return Ok(()) };
            let (g, parent) = (waiting.node.cost, (waiting.node.parent(), waiting.step));
            let hash = R::group(problem, &waiting.node.state).1;
            if problem.is_goal(&waiting.node.state) {
                let goal = &mut vec![Child { state: waiting.node.state.clone(), g, parent, hash }];
                goals.offer(goal, problem, admission, is_closed, has_met_ceiling, meter)?;
            }
            children.extend(storage.waiting.pop().map(|it| Child {
                state: it.node.state,
                g,
                parent,
                hash,
            }));
        }
    }

    /// Takes the best state of the next layer, and after those the goals that it had no room for.
    /// Returns its node if it is stored.
    fn store_next(&mut self, problem: &P, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.layer.make_room(1, &mut meter.memory)?;
        let is_in_layer = self.next.len() > 0;
        let source = if is_in_layer { &mut self.next } else { &mut self.goals };
        let Some(&Child { ref state, g, parent: (parent, step), .. }) = source.last() else {
            return Ok(None);
        };
        let registry = &mut self.storage.registry;
        let entry = registry.locate(state, problem, meter)?;
        let is_repeat = matches!(entry, Entry::Known(id) if !registry[id].is_improved_by(g, step));
        if matches!(entry, Entry::Known(_)) && !is_repeat && UnitAction::<P::Action>::APPLIES {
            registry.keep_path_costs(meter)?;
        }
        let is_new = !is_repeat && self.dominance.admit(problem, state, g, meter)?;
        meter.memory.release_state(state, problem.heap_bytes(state));
        let is_wanted = |f| !self.beam.improves || self.incumbent.is_beaten_by(f);
        let Some((child, f)) = source.pop().filter(|&(_, f)| is_new && is_wanted(f)) else {
            return Ok(None);
        };
        let id = registry.store(entry, Node::new(child.state, g, parent), step, problem, meter);
        registry[id].close();
        self.layer.extend(is_in_layer.then_some((id, f)));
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
