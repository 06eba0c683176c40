//! Jobs on one machine, in the order of least weighted tardiness.

use statewalk::{Dominance, Problem, Successors};

use crate::peer::Model;

pub const JOBS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Schedule {
    waiting: u64,
    time: u64,
}

struct Job {
    length: u64,
    weight: u64,
    due: u64,
    /// The jobs that some best order has before this one, by Emmons's first rule.
    after: u64,
}

pub struct Tardiness(Vec<Job>);

impl Tardiness {
    /// From the lengths, then the weights, then the due dates.
    pub fn new(numbers: &[u64]) -> Self {
        let job = |at: usize| (numbers[at], numbers[JOBS + at], numbers[2 * JOBS + at]);
        let jobs = (0..JOBS).map(|at| {
            let (length, weight, due) = job(at);
            let precedes = |&other: &usize| {
                let it = job(other);
                it.0 <= length && it.1 >= weight && it.2 <= due && (it != job(at) || other < at)
            };
            Job { length, weight, due, after: (0..JOBS).filter(precedes).map(|it| 1 << it).sum() }
        });
        Self(jobs.collect())
    }
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

impl Model for Tardiness {
    fn steps(
        &self,
        &Schedule { waiting, time }: &Schedule,
    ) -> impl Iterator<Item = (Schedule, u64, usize)> {
        members(waiting).filter(move |&at| self.0[at].after & waiting == 0).map(move |at| {
            let job = &self.0[at];
            let next = Schedule { waiting: waiting ^ 1 << at, time: time + job.length };
            (next, job.weight * next.time.saturating_sub(job.due), at)
        })
    }
}

impl Problem for Tardiness {
    type State = Schedule;
    type Action = usize;
    type Cost = u64;

    fn initial(&self) -> Schedule {
        Schedule { waiting: (1 << JOBS) - 1, time: 0 }
    }

    fn successors(&self, schedule: &Schedule, out: &mut impl Successors<Self>) {
        self.steps(schedule).for_each(|(next, cost, job)| out.push(job, next, cost));
    }

    fn is_goal(&self, schedule: &Schedule) -> bool {
        schedule.waiting == 0
    }

    /// As if every waiting job came next.
    fn heuristic(&self, schedule: &Schedule) -> u64 {
        let jobs = members(schedule.waiting).map(|at| &self.0[at]);
        jobs.map(|job| job.weight * (schedule.time + job.length).saturating_sub(job.due)).sum()
    }
}

impl Dominance for Tardiness {
    type Group = u64;

    fn group(&self, schedule: &Schedule) -> u64 {
        schedule.waiting
    }

    fn dominates(&self, _: &Schedule, _: &Schedule) -> bool {
        true
    }
}
