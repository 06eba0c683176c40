//! The parts of a depth-first search, in the order in which one thread would do them.

use crate::engine::dfs_stack::{DfsStack, Divisible, Visitor};
use crate::limits::Meter;
use crate::{Problem, SolutionOf, Visited};

/// A part that one thread can do alone.
pub(super) struct Job<P: Problem, V: Visitor<P>> {
    pub(super) stack: DfsStack<P, V>,
    pub(super) visitor: V,
}

/// What is left to do, and what has come of the rest.
pub(super) struct Jobs<P: Problem, V: Visitor<P>> {
    slots: Vec<Slot<Job<P, V>>>,
    next_id: u64,
    /// It has absorbed the visitors of all finished jobs.
    pub(super) whole: V,
    pub(super) goals: Vec<SolutionOf<P>>,
    reported: Option<SolutionOf<P>>,
}

struct Slot<J> {
    id: u64,
    /// `None` while a thread has it.
    job: Option<Box<J>>,
}

impl<P: Problem, V: Divisible<P>> Jobs<P, V> {
    pub(super) fn new(whole: V) -> Self {
        Self { slots: Vec::new(), next_id: 0, whole, goals: Vec::new(), reported: None }
    }

    /// Makes the whole search from `starts` one job.
    pub(super) fn begin(&mut self, problem: &P, starts: Vec<P::State>) {
        let stack = DfsStack::new(problem, starts, Visited::Path, false);
        self.insert(0, Job { stack, visitor: self.whole.divide() });
    }

    pub(super) fn abandon(&mut self, problem: &P, meter: &mut Meter) {
        let jobs = self.slots.drain(..).filter_map(|slot| slot.job);
        jobs.for_each(|mut job| job.stack.free(problem, meter));
    }

    pub(super) fn is_done(&self) -> bool {
        self.slots.is_empty()
    }

    /// Makes the next goal the [`solution`](Self::solution), and returns its cost.
    pub(super) fn next_goal(&mut self) -> Option<P::Cost> {
        self.reported = self.goals.pop();
        self.reported.as_ref().map(|solution| solution.cost())
    }

    pub(super) fn solution(&self) -> SolutionOf<P> {
        self.reported.clone().expect("a goal was taken")
    }

    fn insert(&mut self, at: usize, job: Job<P, V>) {
        self.slots.insert(at, Slot { id: self.next_id, job: Some(Box::new(job)) });
        self.next_id += 1;
    }

    pub(super) fn waiting(&self) -> usize {
        self.slots.iter().filter(|slot| slot.job.is_some()).count()
    }

    pub(super) fn take_first(&mut self) -> Option<(u64, Box<Job<P, V>>)> {
        self.slots.iter_mut().find_map(|slot| Some((slot.id, slot.job.take()?)))
    }

    pub(super) fn is_first(&self, id: u64) -> bool {
        self.slots.first().is_some_and(|slot| slot.id == id)
    }

    /// Returns a job that was taken, with the `rest` that was split off it.
    pub(super) fn put_back(&mut self, id: u64, job: Box<Job<P, V>>, rest: Option<Job<P, V>>) {
        let at = self.place(id);
        self.slots[at].job = Some(job);
        if let Some(rest) = rest {
            self.insert(at + 1, rest);
        }
    }

    pub(super) fn complete(&mut self, id: u64, visitor: V) {
        self.slots.remove(self.place(id));
        self.whole.absorb(visitor);
    }

    fn place(&self, id: u64) -> usize {
        self.slots.iter().position(|slot| slot.id == id).expect("a job keeps its slot")
    }
}
