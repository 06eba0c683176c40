//! Goes from layer to layer and from beam to beam, and keeps the bounds.

use super::next_layer::{Child, NextLayer};
use super::worker::{Layer, Parent, Worker};
use crate::engine::dominance_table::{DominanceTable, Pruning};
use crate::engine::incumbent::Incumbent;
use crate::engine::relation::Relation;
use crate::engine::run::{Reached, Run, Setup, Want};
use crate::limits::Meter;
use crate::problem::cost::{larger, least};
use crate::store::{Budgeted, FastMap, NO_PARENT, PathTree};
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf};

const MOST_WIDTH: usize = 1 << 29;
/// This many paths of a layer are searched for a state that stands at two depths.
const SAMPLED_PATHS: usize = 32;

/// Who expands a layer.
pub trait Sharing<P: Problem, R>: Sized {
    /// Into how many parts a layer of this width is split.
    fn parts(&self, _width: usize) -> usize {
        1
    }

    /// Expands some of the parents that nobody has taken, or none. It may leave work with the
    /// workers, which the run then does itself.
    fn share(_run: &mut AnytimeBeamRun<P, R, Self>, _problem: &P, _meter: &mut Meter) {}
}

pub struct OneThread;

impl<P: Problem, R> Sharing<P, R> for OneThread {}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// This many starts have been offered to the first layer.
    Seeding(usize),
    Expanding,
    /// The next layer's entries are becoming parents, behind this many old ones.
    Advancing(usize),
}

pub struct AnytimeBeamRun<P: Problem, R, T> {
    pub(super) sharing: T,
    pub(super) layer: Layer<P, R>,
    /// The first parent that no worker has taken.
    pub(super) untaken: usize,
    pub(super) next: Vec<NextLayer<P, R>>,
    pub(super) workers: Vec<Worker<P>>,
    phase: Phase,
    starts: Vec<P::State>,
    incumbent: Incumbent<P>,
    width: usize,
    depth: usize,
    has_improved: bool,
    /// The least f that this beam has dropped for lack of room.
    least_dropped: Option<P::Cost>,
    /// No solution that beats the incumbent costs less.
    bound: P::Cost,
    /// A beam has run dry and dropped nothing.
    is_exhausted: bool,
}

impl<P: Problem, R: Relation<P>, T: Sharing<P, R>> Run<P> for AnytimeBeamRun<P, R, T> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            self.layer.cutoff = self.incumbent.cutoff();
            if self.is_exhausted || !self.layer.cutoff.is_beaten_by(self.bound) {
                self.incumbent.has_met_ceiling |= self.workers.iter().any(|it| it.has_met_ceiling);
                self.incumbent.conclude(true, meter);
                return Ok(Reached::End);
            }
            match self.phase {
                Phase::Seeding(done) => self.seed(done, problem, meter)?,
                Phase::Expanding => {
                    if self.expand_layer(problem, meter)? {
                        return Ok(Reached::Goal);
                    }
                }
                Phase::Advancing(old) => self.advance_layer(old, problem, meter)?,
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.best().cloned().expect("a goal was reached"))
    }

    fn closest(&self, _: &P) -> Option<SolutionOf<P>> {
        self.best().cloned()
    }

    fn incumbent(&self) -> Option<&Incumbent<P>> {
        Some(&self.incumbent)
    }

    fn incumbent_mut(&mut self) -> Option<&mut Incumbent<P>> {
        Some(&mut self.incumbent)
    }

    fn improves(&self) -> bool {
        true
    }

    fn lower_bound(&self, _: &P) -> Option<P::Cost> {
        Some(self.incumbent.lower_bound(self.bound))
    }
}

impl<P: Problem, R: Relation<P>, T: Sharing<P, R>> AnytimeBeamRun<P, R, T> {
    pub(crate) fn new(sharing: T, mut setup: Setup<'_, P>) -> Self {
        let starts = setup.take_starts();
        let incumbent = Incumbent::new(setup.problem, &starts, setup.ceiling);
        let (paths, cutoff) = (PathTree::new(), incumbent.cutoff());
        let mut run = Self {
            sharing,
            layer: Layer { parents: Vec::new(), paths, closed: None, cutoff },
            untaken: 0,
            next: Vec::new(),
            workers: vec![Worker::new()],
            phase: Phase::Seeding(0),
            starts,
            incumbent,
            width: 1,
            depth: 0,
            has_improved: false,
            least_dropped: None,
            is_exhausted: false,
            bound: P::Cost::ZERO,
        };
        run.begin_layer(setup.problem, setup.meter);
        run
    }

    fn seed(&mut self, done: usize, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.finish_share(0, problem, meter)?;
        self.phase = match self.starts.get(done).cloned() {
            Some(state) => {
                let (_, hash) = R::group(problem, &state);
                self.workers[0].route(Child { state, g: P::Cost::ZERO, parent: NO_PARENT, hash });
                Phase::Seeding(done + 1)
            }
            None => Phase::Expanding,
        };
        Ok(())
    }

    /// Goes on to the end of the layer or to a better solution, and tells whether it is the latter.
    fn expand_layer(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        loop {
            for worker in 0..self.workers.len() {
                while self.finish_share(worker, problem, meter)? {
                    if self.take_goal(worker, problem, meter)? {
                        return Ok(true);
                    }
                }
            }
            if self.untaken == self.layer.parents.len() {
                break;
            }
            let untaken = self.untaken;
            T::share(self, problem, meter);
            meter.faults.check()?;
            if self.untaken == untaken {
                self.untaken = self.layer.parents.len();
                self.workers[0].share = untaken..self.untaken;
            }
        }
        self.next.iter_mut().for_each(|next| next.select(problem, meter));
        self.phase = Phase::Advancing(self.layer.parents.len());
        Ok(false)
    }

    /// The inner loop. It stops early if the worker has a goal, and tells whether it has.
    fn finish_share(
        &mut self,
        worker: usize,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let worker = &mut self.workers[worker];
        while worker.goal.is_none() {
            for (part, next) in self.next.iter_mut().enumerate() {
                worker.offer_children(part, next, problem, &self.layer, meter)?;
            }
            if worker.share.is_empty() {
                return Ok(false);
            }
            worker.expand_next(problem, &self.layer, meter)?;
        }
        Ok(true)
    }

    /// Makes the worker's goal the incumbent if it is still better, and tells whether it is.
    #[cold]
    fn take_goal(
        &mut self,
        worker: usize,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let (worker, paths) = (&mut self.workers[worker], &self.layer.paths);
        let Some(goal) = worker.goal.take().filter(|goal| self.incumbent.is_beaten_by(goal.g))
        else {
            return Ok(false);
        };
        let earlier = paths.ancestors(goal.parent).map(|link| paths.state(link).clone());
        let mut states: Vec<_> = [goal.state].into_iter().chain(earlier).collect();
        states.reverse();
        let solution = worker.action.solution(problem, states, || Some(goal.g));
        self.has_improved = true;
        Ok(self.incumbent.offer(solution.map_err(|error| meter.faults.fail_with(&error))?, meter))
    }

    /// Makes the next layer the present one.
    fn advance_layer(
        &mut self,
        old: usize,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let Layer { parents, paths, closed, .. } = &mut self.layer;
        parents
            .make_room(self.next.iter().map(|next| next.entries.len()).sum(), &mut meter.memory)?;
        for next in &mut self.next {
            self.least_dropped = next.least_dropped.into_iter().fold(self.least_dropped, least);
            while let Some(entry) = next.entries.last() {
                meter.deadline.poll()?;
                paths.make_room(meter)?;
                if let Some(closed) = closed {
                    closed.admit(problem, &entry.child.state, entry.child.g, meter)?;
                }
                let Some(entry) = next.entries.pop() else { break };
                let (link, replaced) = paths.insert(entry.child.state, entry.child.parent);
                if let Some(state) = replaced {
                    meter.memory.release_state(&state, problem.heap_bytes(&state));
                }
                parents.push(Parent { link, g: entry.child.g, f: entry.priority.key });
            }
        }
        parents.drain(..old).for_each(|parent| paths.release(parent.link));
        meter.counts.stored = meter.counts.stored.max(parents.len() as u64);
        // Every better solution goes through a parent, or through a state that was dropped.
        let least_f = parents.iter().map(|parent| parent.f).fold(self.least_dropped, least);
        self.is_exhausted = least_f.is_none();
        self.bound = larger(self.bound, least_f.unwrap_or(P::Cost::MAX));
        (self.phase, self.depth) = (Phase::Expanding, self.depth + 1);
        if parents.is_empty() {
            self.widen(problem, meter);
        } else if closed.is_none() && self.depth.is_power_of_two() && self.has_repeats(problem) {
            self.layer.closed = Some(DominanceTable::new());
        }
        self.begin_layer(problem, meter);
        Ok(())
    }

    /// A beam that found nothing better suggests that only the proof is left, for which the beams
    /// in between are wasted.
    fn widen(&mut self, problem: &P, meter: &mut Meter) {
        let factor = if std::mem::take(&mut self.has_improved) { 2 } else { 4 };
        self.width = self.width.saturating_mul(factor).min(MOST_WIDTH);
        (self.phase, self.depth, self.least_dropped) = (Phase::Seeding(0), 0, None);
        self.layer.closed.iter_mut().for_each(|closed| closed.clear(problem, meter));
    }

    fn begin_layer(&mut self, problem: &P, meter: &mut Meter) {
        let parts = self.sharing.parts(self.width);
        if parts != self.next.len() {
            self.next.iter_mut().for_each(|next| next.free(problem, meter));
            self.next.resize_with(parts, NextLayer::new);
            self.workers.iter_mut().for_each(|worker| worker.children.resize_with(parts, Vec::new));
        }
        // Parts fill unevenly. Without a margin, one would drop states from a layer that fits.
        let even = self.width.div_ceil(parts);
        let width = if parts > 1 { even + 2 * even.isqrt() } else { even };
        self.next.iter_mut().for_each(|next| next.begin(width, meter));
        self.untaken = 0;
    }

    /// Looks for a group that stands at two depths. In a finite space a path that is long enough
    /// has one, so every beam ends.
    #[cold]
    fn has_repeats(&self, problem: &P) -> bool {
        let Layer { parents, paths, .. } = &self.layer;
        let mut seen = FastMap::default();
        let samples = parents.iter().step_by(parents.len().div_ceil(SAMPLED_PATHS));
        !problem.is_tree()
            && samples.into_iter().any(|parent| {
                for (height, link) in paths.ancestors(parent.link).enumerate() {
                    let state = paths.state(link);
                    let (group, hash) = R::group(problem, state);
                    // Checking for cycles without need is only slower.
                    if seen.try_reserve(1).is_err() {
                        return true;
                    }
                    match seen.insert(hash, (link, height)) {
                        Some((other, _)) if other == link => break,
                        Some((other, at))
                            if at != height
                                && R::shares(problem, state, &group, paths.state(other)) =>
                        {
                            return true;
                        }
                        // A hash too poor to tell states apart must not hide a cycle.
                        Some((_, at)) if at + 1 == height => return true,
                        _ => {}
                    }
                }
                false
            })
    }
}
