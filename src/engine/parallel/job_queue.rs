//! The jobs of a search, in the order in which one thread would do them.

use super::job::Job;
use crate::{Problem, SolutionOf};

/// What is left to do, and what has come of the rest.
pub(super) struct JobQueue<P: Problem, J: Job<P>> {
    slots: Vec<Slot<J>>,
    next_id: u64,
    pub(super) goals: Vec<SolutionOf<P>>,
    pub(super) findings: Option<J::Findings>,
}

struct Slot<J> {
    id: u64,
    /// `None` while a thread has it.
    job: Option<Box<J>>,
}

impl<P: Problem, J: Job<P>> JobQueue<P, J> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), next_id: 0, goals: Vec::new(), findings: None }
    }

    pub(super) fn add(&mut self, job: J) {
        self.insert(self.slots.len(), job);
    }

    pub(super) fn is_done(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn take_all(&mut self) -> impl Iterator<Item = J> {
        self.slots.drain(..).filter_map(|slot| slot.job).map(|job| *job)
    }

    fn insert(&mut self, at: usize, job: J) {
        self.slots.insert(at, Slot { id: self.next_id, job: Some(Box::new(job)) });
        self.next_id += 1;
    }

    pub(super) fn waiting(&self) -> usize {
        self.slots.iter().filter(|slot| slot.job.is_some()).count()
    }

    pub(super) fn take_first(&mut self) -> Option<(u64, Box<J>)> {
        self.slots.iter_mut().find_map(|slot| Some((slot.id, slot.job.take()?)))
    }

    pub(super) fn is_first(&self, id: u64) -> bool {
        self.slots.first().is_some_and(|slot| slot.id == id)
    }

    /// Returns a job that was taken, with the `rest` that was split off it.
    pub(super) fn put_back(&mut self, id: u64, job: Box<J>, rest: Option<J>) {
        let at = self.place(id);
        self.slots[at].job = Some(job);
        if let Some(rest) = rest {
            self.insert(at + 1, rest);
        }
    }

    pub(super) fn complete(&mut self, id: u64, findings: J::Findings) {
        self.slots.remove(self.place(id));
        self.findings = Some(match self.findings.take() {
            Some(earlier) => J::merge(earlier, findings),
            None => findings,
        });
    }

    fn place(&self, id: u64) -> usize {
        self.slots.iter().position(|slot| slot.id == id).expect("a job keeps its slot")
    }
}
