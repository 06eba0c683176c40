//! The successors of a layer, of which the best that nothing dominates become the next layer.
//! Every beam builds and trims its layers here.
//!
//! No heap keeps them in order. When half as many again as the width have gathered, a selection
//! drops the worst, and from then on turns away whatever is no better than those.

use std::cmp::Ordering;
use std::marker::PhantomData;

use super::incumbent::Cutoff;
use super::relation::{LONGEST_SCAN, Relation};
use crate::limits::Meter;
use crate::problem::cost::{least, total_order};
use crate::store::{Budgeted, GroupIndex, Priority};
use crate::{ErrorKind, Problem};

const LAST: u32 = u32::MAX;
const DOMINATED: u32 = u32::MAX - 1;
/// Fewer than this do not repay a selection.
const LEAST_SURPLUS: usize = 16;

/// A state that has been generated. What it owns is booked once a layer takes it.
pub(super) struct Child<S, C, L = u32> {
    pub(super) state: S,
    pub(super) g: C,
    /// The engine's way back to the state before.
    pub(super) parent: L,
    /// Of its group.
    pub(super) hash: u32,
}

pub(super) type ChildOf<P, L = u32> = Child<<P as Problem>::State, <P as Problem>::Cost, L>;

/// What a child must meet, and how it is ranked.
#[derive(Clone, Copy)]
pub(super) struct Admission<C> {
    pub(super) cutoff: Cutoff<C>,
    pub(super) follows_guidance: bool,
}

struct Entry<S, C, L> {
    child: Child<S, C, L>,
    /// Its f and then its h, or if it `is_guided`, the problem's guidance and then its f.
    priority: Priority<C>,
    is_guided: bool,
    /// The next of its group.
    next: u32,
}

impl<S, C: Copy, L> Entry<S, C, L> {
    #[inline(always)]
    fn f(&self) -> C {
        if self.is_guided { self.priority.tie } else { self.priority.key }
    }
}

/// Where a child that nothing dominates belongs.
enum Place {
    NewGroup,
    InGroup(u32),
}

pub(super) struct NextLayer<P: Problem, R, L = u32> {
    entries: Vec<Entry<P::State, P::Cost, L>>,
    /// The entries are no more than the width, and their groups are not linked.
    is_selected: bool,
    is_grouped: bool,
    groups: GroupIndex,
    width: usize,
    /// The best priority that a selection has dropped.
    threshold: Option<Priority<P::Cost>>,
    /// The least f of all that was dropped for lack of room.
    pub(super) least_dropped: Option<P::Cost>,
    /// Some scans were cut short, so a selection must first sweep for dominated entries.
    has_large_groups: bool,
    relation: PhantomData<fn() -> R>,
}

impl<P: Problem, R: Relation<P>, L> NextLayer<P, R, L> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            is_selected: false,
            is_grouped: true,
            groups: GroupIndex::new(),
            width: 0,
            threshold: None,
            least_dropped: None,
            has_large_groups: false,
            relation: PhantomData,
        }
    }

    /// Begins a layer. The entries of the last must have been taken.
    pub(super) fn begin(&mut self, width: usize, meter: &mut Meter) {
        self.groups.clear(meter);
        (self.width, self.threshold, self.least_dropped) = (width, None, None);
        (self.is_selected, self.is_grouped) = (false, true);
    }

    /// Begins a layer that keeps every child, even a dominated one.
    pub(super) fn begin_keeping_all(&mut self, meter: &mut Meter) {
        self.begin(usize::MAX, meter);
        self.is_grouped = false;
    }

    pub(super) fn free(&mut self, problem: &P, meter: &mut Meter) {
        self.retain(problem, meter, |_| false);
        self.entries.free(&mut meter.memory);
        self.groups.free(meter);
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The entry that [`pop`](Self::pop) takes.
    #[inline(always)]
    pub(super) fn last(&self) -> Option<&ChildOf<P, L>> {
        self.entries.last().map(|entry| &entry.child)
    }

    /// Takes an entry of a layer that is selected, with its f.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(ChildOf<P, L>, P::Cost)> {
        self.entries.pop().map(|entry| (entry.f(), entry.child)).map(|(f, child)| (child, f))
    }

    /// Lets [`pop`](Self::pop) take the best first.
    pub(super) fn sort(&mut self) {
        self.entries.sort_by(|a, b| a.priority.order(b.priority));
        self.entries.reverse();
    }

    /// Takes each of `children`, the last first, and keeps those that may belong in the layer. The
    /// heuristic is asked last, as it may be slow. A limit leaves the rest in `children`.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        children: &mut Vec<ChildOf<P, L>>,
        problem: &P,
        admission: Admission<P::Cost>,
        mut is_closed: impl FnMut(&ChildOf<P, L>) -> bool,
        has_met_ceiling: &mut bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        children.iter().for_each(|child| self.groups.prefetch(child.hash));
        while let Some(child) = children.last() {
            self.make_room(problem, meter)?;
            let ranked =
                self.place(problem, child).filter(|_| !is_closed(child)).and_then(|place| {
                    let h = meter.faults.estimate(problem.heuristic(&child.state))?;
                    let f = meter
                        .faults
                        .sum(child.g, h)
                        .filter(|&f| admission.cutoff.admit(f, has_met_ceiling))?;
                    let guidance = admission
                        .follows_guidance
                        .then(|| problem.guidance(&child.state, child.g))
                        .flatten();
                    let priority = match guidance {
                        Some(key) => Priority { key: meter.faults.ordered(key)?, tie: f },
                        None => Priority { key: f, tie: h },
                    };
                    self.accept(priority, f).then_some((place, priority, guidance.is_some()))
                });
            if ranked.is_some() {
                meter.memory.claim_state(&child.state, problem.heap_bytes(&child.state))?;
            }
            if let (Some(child), Some((place, priority, is_guided))) = (children.pop(), ranked) {
                self.insert(
                    problem,
                    Entry { child, priority, is_guided, next: LAST },
                    place,
                    meter,
                );
            }
            meter.deadline.poll()?;
        }
        meter.faults.check()
    }

    /// It must succeed before each [`place`](Self::place).
    #[inline(always)]
    fn make_room(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.entries.len() >= self.most_entries() || self.is_selected {
            self.select(problem, meter);
            self.link_groups(problem, meter);
        }
        if self.entries.len() == self.entries.capacity() {
            let wanted = (2 * self.entries.len()).max(LEAST_SURPLUS).min(self.most_entries());
            self.entries.make_exact_room(wanted - self.entries.len(), &mut meter.memory)?;
        }
        self.groups.make_room(meter)
    }

    #[inline(always)]
    fn most_entries(&self) -> usize {
        self.width.saturating_add((self.width / 2).max(LEAST_SURPLUS))
    }

    /// Returns `None` if `child` is dominated.
    #[inline(always)]
    fn place(&mut self, problem: &P, child: &ChildOf<P, L>) -> Option<Place> {
        if !self.is_grouped {
            return Some(Place::NewGroup);
        }
        let Some(first) = self.first_of_group(problem, child) else { return Some(Place::NewGroup) };
        let (mut at, mut left) = (first, Self::scan_length(problem, child));
        while at != LAST && left > 0 {
            let other = &self.entries[at as usize];
            if Self::dominates(problem, &other.child, child) {
                return None;
            }
            (at, left) = (other.next, left - 1);
        }
        self.has_large_groups |= at != LAST;
        Some(Place::InGroup(first))
    }

    /// Tells whether there is room for a child of this priority, and takes note if not.
    #[inline(always)]
    fn accept(&mut self, priority: Priority<P::Cost>, f: P::Cost) -> bool {
        let has_room = self.threshold.is_none_or(|threshold| priority.order(threshold).is_lt());
        if !has_room {
            self.least_dropped = least(self.least_dropped, f);
        }
        has_room
    }

    #[inline(always)]
    fn insert(
        &mut self,
        problem: &P,
        entry: Entry<P::State, P::Cost, L>,
        place: Place,
        meter: &mut Meter,
    ) {
        let (id, child) = (self.entries.len() as u32, &entry.child);
        let Place::InGroup(first) = place else {
            if self.is_grouped {
                self.groups.insert(child.hash, id);
            }
            return self.entries.push(entry);
        };
        let (mut last, mut left) = (first as usize, Self::scan_length(problem, child));
        while self.entries[last].next != LAST && left > 0 {
            let at = self.entries[last].next as usize;
            if Self::dominates(problem, child, &self.entries[at].child) {
                self.entries[last].next = std::mem::replace(&mut self.entries[at].next, DOMINATED);
            } else {
                last = at;
            }
            left -= 1;
        }
        let first = &mut self.entries[first as usize];
        if Self::dominates(problem, child, &first.child) {
            meter.memory.release_state(&first.child.state, problem.heap_bytes(&first.child.state));
            *first = Entry { next: first.next, ..entry };
        } else {
            let next = std::mem::replace(&mut first.next, id);
            self.entries.push(Entry { next, ..entry });
        }
    }

    /// Leaves the best entries, at most the width. Their groups are then no longer linked.
    #[inline(never)]
    pub(super) fn select(&mut self, problem: &P, meter: &mut Meter) {
        if std::mem::replace(&mut self.is_selected, true) {
            return;
        }
        if std::mem::take(&mut self.has_large_groups) {
            self.sweep(problem);
        }
        self.retain(problem, meter, |entry| entry.next != DOMINATED);
        if self.entries.len() > self.width {
            // Among equals the earlier stays, so that the order of a problem's successors counts.
            (0..).zip(&mut self.entries).for_each(|(arrival, entry)| entry.next = arrival);
            let by_priority = |a: &Entry<_, _, _>, b: &Entry<_, _, _>| {
                a.priority.order(b.priority).then(a.next.cmp(&b.next))
            };
            self.entries.select_nth_unstable_by(self.width, by_priority);
            self.threshold = Some(self.entries[self.width].priority);
            for entry in self.entries.drain(self.width..) {
                self.least_dropped = least(self.least_dropped, entry.f());
                meter
                    .memory
                    .release_state(&entry.child.state, problem.heap_bytes(&entry.child.state));
            }
        }
    }

    fn retain(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        keeps: impl Fn(&Entry<P::State, P::Cost, L>) -> bool,
    ) {
        self.entries.retain(|entry| {
            if !keeps(entry) {
                meter
                    .memory
                    .release_state(&entry.child.state, problem.heap_bytes(&entry.child.state));
            }
            keeps(entry)
        });
    }

    #[inline(never)]
    fn link_groups(&mut self, problem: &P, meter: &mut Meter) {
        self.groups.clear_for_refill(meter);
        self.is_selected = false;
        for id in 0..self.entries.len() {
            self.entries[id].next = match self.first_of_group(problem, &self.entries[id].child) {
                Some(first) => std::mem::replace(&mut self.entries[first as usize].next, id as u32),
                None => {
                    self.groups.insert_if_room(self.entries[id].child.hash, id as u32);
                    LAST
                }
            };
        }
    }

    /// Marks what is dominated in one resource: by rising usage, an entry must be cheaper than the
    /// last that was kept.
    #[cold]
    fn sweep(&mut self, problem: &P) {
        let key = |child: &ChildOf<P, L>| (child.hash, R::usage(problem, &child.state));
        self.entries.sort_unstable_by(
            |Entry { child: a, .. }, Entry { child: b, .. }| -> Ordering {
                key(a).cmp(&key(b)).then_with(|| total_order(a.g, b.g))
            },
        );
        let mut kept = 0;
        for at in 1..self.entries.len() {
            let (better, worse) = (&self.entries[kept].child, &self.entries[at].child);
            let group = || R::group(problem, &worse.state).0;
            if better.hash == worse.hash
                && R::shares(problem, &worse.state, &group(), &better.state)
                && Self::dominates(problem, better, worse)
            {
                self.entries[at].next = DOMINATED;
            } else {
                kept = at;
            }
        }
    }

    #[inline(always)]
    fn first_of_group(&self, problem: &P, child: &ChildOf<P, L>) -> Option<u32> {
        self.groups.find(child.hash, |id| {
            let (group, _) = R::group(problem, &child.state);
            R::shares(problem, &child.state, &group, &self.entries[id as usize].child.state)
        })
    }

    #[inline(always)]
    fn scan_length(problem: &P, child: &ChildOf<P, L>) -> usize {
        if R::usage(problem, &child.state).is_some() { LONGEST_SCAN } else { usize::MAX }
    }

    #[inline(always)]
    fn dominates(problem: &P, a: &ChildOf<P, L>, b: &ChildOf<P, L>) -> bool {
        a.g <= b.g && R::dominates(problem, &a.state, &b.state)
    }
}
