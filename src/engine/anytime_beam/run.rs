//! Goes from layer to layer and from beam to beam, and keeps the bounds.

use super::closed_list::ClosedList;
use super::widths::{WidthRange, Widths};
use super::worker::{Layer, Parent, Worker};
use crate::engine::incumbent::Incumbent;
use crate::engine::next_layer::{Admission, Child, NextLayer};
use crate::engine::relation::Relation;
use crate::engine::run::{Reached, Run, Setup, Want};
use crate::limits::Meter;
use crate::problem::cost::{larger, least};
use crate::store::{Budgeted, NO_PARENT, PathTree};
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf};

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

/// What an engine hands to its run.
pub struct Settings<T> {
    pub(super) sharing: T,
    pub(super) widths: WidthRange,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    BetweenBeams,
    /// This many starts have been offered to the first layer.
    Seeding(usize),
    Expanding,
    /// The next layer's entries are becoming parents.
    Advancing,
}

pub struct AnytimeBeamRun<P: Problem, R, T> {
    pub(super) sharing: T,
    pub(super) layer: Layer<P, R>,
    pub(super) paths: PathTree,
    /// The first parent that no worker has taken.
    pub(super) untaken: usize,
    pub(super) next: Vec<NextLayer<P, R>>,
    pub(super) workers: Vec<Worker<P>>,
    phase: Phase,
    starts: Vec<P::State>,
    incumbent: Incumbent<P>,
    widths: Widths,
    /// Of this beam: its depth, and the states of its widest layer.
    depth: usize,
    widest: usize,
    has_improved: bool,
    /// The least f of the parents, and of all that this beam has dropped for lack of room.
    least_f: Option<P::Cost>,
    least_dropped: Option<P::Cost>,
    /// No solution that beats the incumbent costs less.
    bound: P::Cost,
    /// A beam has run dry and dropped nothing.
    is_exhausted: bool,
}

impl<P: Problem, R: Relation<P>, T: Sharing<P, R>> Run<P> for AnytimeBeamRun<P, R, T> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            self.layer.admission.cutoff = self.incumbent.cutoff();
            if self.is_exhausted || !self.incumbent.is_beaten_by(self.bound) {
                self.incumbent.has_met_ceiling |= self.workers.iter().any(|it| it.has_met_ceiling);
                self.incumbent.conclude(true, meter);
                return Ok(Reached::End);
            }
            let has_goal = match self.phase {
                Phase::BetweenBeams if self.widths.begin(meter.memory.limit())? => {
                    self.begin_beam(problem, meter);
                    continue;
                }
                Phase::BetweenBeams => {
                    meter.faults.pruned = true;
                    return Ok(Reached::End);
                }
                Phase::Seeding(done) => self.seed(done, problem, meter).map(|()| false),
                Phase::Expanding => self.expand_layer(problem, meter),
                Phase::Advancing => self.advance_layer(problem, meter).map(|()| false),
            };
            match has_goal {
                Ok(true) => return Ok(Reached::Goal),
                Err(ErrorKind::MemoryLimit) if self.abandon_beam(problem, meter) => {}
                other => drop(other?),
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
    pub(crate) fn new(settings: Settings<T>, mut setup: Setup<'_, P>) -> Self {
        let starts = setup.take_starts();
        let incumbent = Incumbent::new(setup.problem, &starts, setup.ceiling);
        let admission = Admission { cutoff: incumbent.cutoff(), follows_guidance: true };
        Self {
            sharing: settings.sharing,
            layer: Layer::new(ClosedList::new(), admission),
            paths: PathTree::new(),
            untaken: 0,
            next: Vec::new(),
            workers: vec![Worker::new()],
            phase: Phase::BetweenBeams,
            starts,
            incumbent,
            widths: Widths::new(settings.widths),
            depth: 0,
            widest: 0,
            has_improved: false,
            least_f: None,
            least_dropped: None,
            is_exhausted: false,
            bound: P::Cost::ZERO,
        }
    }

    fn begin_beam(&mut self, problem: &P, meter: &mut Meter) {
        self.layer.closed.begin_beam(self.depth, problem, meter);
        self.paths.clear();
        self.layer.clear(problem, meter);
        (self.depth, self.widest, self.has_improved) = (0, 0, false);
        (self.least_f, self.least_dropped, self.phase) = (None, None, Phase::Seeding(0));
        self.begin_layer(problem, meter);
    }

    /// Frees a beam that has met the memory limit, if a narrower one may fit. Tells whether it has.
    #[cold]
    fn abandon_beam(&mut self, problem: &P, meter: &mut Meter) -> bool {
        let states = self.next.iter().map(NextLayer::len).sum::<usize>().max(self.widest);
        if meter.faults.check().is_err() || !self.widths.abandon(states, meter.memory.limit()) {
            return false;
        }
        self.next.drain(..).for_each(|mut next| next.free(problem, meter));
        self.workers.iter_mut().for_each(Worker::clear);
        self.layer.closed.begin_beam(0, problem, meter);
        self.layer.free(problem, meter);
        self.paths.free(&mut meter.memory);
        self.phase = Phase::BetweenBeams;
        true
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
        self.paths.collect_garbage(&mut meter.deadline)?;
        self.next.iter_mut().for_each(|next| next.select(problem, meter));
        let rejections = self.workers.iter_mut().map(|it| std::mem::take(&mut it.rejections)).sum();
        self.layer.closed.judge(self.depth, rejections, problem, meter);
        self.layer.parents.clear();
        self.paths.begin_layer();
        (self.phase, self.least_f) = (Phase::Advancing, None);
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
            worker.children.iter_mut().for_each(|children| children.reverse());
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
        let worker = &mut self.workers[worker];
        let Some(goal) = worker.goal.take().filter(|goal| self.incumbent.is_beaten_by(goal.g))
        else {
            return Ok(false);
        };
        let state_at = |link: u32| self.layer.states[link as usize].clone();
        let earlier = self.paths.ancestors(goal.parent).map(state_at);
        let mut states: Vec<_> = [goal.state].into_iter().chain(earlier).collect();
        states.reverse();
        let solution = worker.action.solution(problem, states, || Some(goal.g));
        self.has_improved = true;
        Ok(self.incumbent.offer(solution.map_err(|error| meter.faults.fail_with(&error))?, meter))
    }

    /// Makes the next layer the present one.
    fn advance_layer(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let Layer { parents, states, closed, .. } = &mut self.layer;
        let count: usize = self.next.iter().map(NextLayer::len).sum();
        parents.make_exact_room(count, &mut meter.memory)?;
        states.reserve_for(self.paths.make_room(count, &mut meter.memory)?, &mut meter.memory)?;
        for next in &mut self.next {
            self.least_dropped = next.least_dropped.into_iter().fold(self.least_dropped, least);
            while let Some(child) = next.last() {
                meter.deadline.poll()?;
                closed.add(problem, &child.state, child.g, meter)?;
                let Some((child, f)) = next.pop() else { break };
                if let Some(later) = self.paths.upcoming_link() {
                    crate::prefetch(&states[later as usize]);
                }
                let link = self.paths.insert(child.parent);
                if (link as usize) < states.len() {
                    let old = std::mem::replace(&mut states[link as usize], child.state);
                    meter.memory.release_state(&old, problem.heap_bytes(&old));
                } else {
                    states.push(child.state);
                }
                parents.push(Parent { link, g: child.g, f });
                self.least_f = least(self.least_f, f);
            }
        }
        self.widest = self.widest.max(parents.len());
        meter.counts.stored = meter.counts.stored.max(parents.len() as u64);
        // Every better solution goes through a parent, or through a state that was dropped.
        let least_f = self.least_f.into_iter().fold(self.least_dropped, least);
        self.is_exhausted = least_f.is_none();
        self.bound = larger(self.bound, least_f.unwrap_or(P::Cost::MAX));
        self.depth += 1;
        if parents.is_empty() {
            self.widths.finish(self.has_improved);
            // Where a ranking has stalled, the other may not. And only a beam by f raises the bound.
            self.layer.admission.follows_guidance ^= !self.has_improved;
            self.phase = Phase::BetweenBeams;
        } else {
            self.begin_layer(problem, meter);
            self.phase = Phase::Expanding;
        }
        Ok(())
    }

    fn begin_layer(&mut self, problem: &P, meter: &mut Meter) {
        let parts = self.sharing.parts(self.widths.present);
        if parts != self.next.len() {
            self.next.iter_mut().for_each(|next| next.free(problem, meter));
            self.next.resize_with(parts, NextLayer::new);
            self.workers.iter_mut().for_each(|worker| worker.children.resize_with(parts, Vec::new));
        }
        // Parts fill unevenly. Without a margin, one would drop states from a layer that fits.
        let even = self.widths.present.div_ceil(parts);
        let width = if parts > 1 { even + 2 * even.isqrt() } else { even };
        self.next.iter_mut().for_each(|next| next.begin(width, meter));
        self.untaken = 0;
    }
}
