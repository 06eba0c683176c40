//! The successors of a layer, of which the best that nothing dominates become the next layer.
//!
//! No heap keeps them in order. When half as many again as the width have gathered, a selection
//! drops the worst, and from then on turns away whatever is no better than those.

use std::cmp::Ordering;
use std::marker::PhantomData;

use crate::engine::relation::{LONGEST_SCAN, Relation};
use crate::limits::Meter;
use crate::problem::cost::{least, total_order};
use crate::store::{Budgeted, GroupIndex, Priority};
use crate::{ErrorKind, Problem};

const LAST: u32 = u32::MAX;
const DOMINATED: u32 = u32::MAX - 1;
/// Fewer than this do not repay a selection.
const LEAST_SURPLUS: usize = 16;

/// A state that has been generated. What it owns is booked once a layer takes it.
pub(super) struct Child<S, C> {
    pub(super) state: S,
    pub(super) g: C,
    pub(super) parent: u32,
    /// Of its group.
    pub(super) hash: u32,
}

pub(super) struct Entry<S, C> {
    pub(super) child: Child<S, C>,
    pub(super) priority: Priority<C>,
    /// The next of its group.
    next: u32,
}

/// Where a child that nothing dominates belongs.
pub(super) enum Place {
    NewGroup,
    InGroup(u32),
}

pub(super) struct NextLayer<P: Problem, R> {
    pub(super) entries: Vec<Entry<P::State, P::Cost>>,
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

impl<P: Problem, R: Relation<P>> NextLayer<P, R> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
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
    }

    pub(super) fn free(&mut self, problem: &P, meter: &mut Meter) {
        self.retain(problem, meter, |_| false);
        self.entries.free(&mut meter.memory);
        self.groups.free(meter);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        self.groups.prefetch(hash);
    }

    /// It must succeed before each [`place`](Self::place).
    #[inline(always)]
    pub(super) fn make_room(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.entries.len() >= self.most_entries() {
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
        self.width + (self.width / 2).max(LEAST_SURPLUS)
    }

    /// Returns `None` if `child` is dominated.
    #[inline(always)]
    pub(super) fn place(&mut self, problem: &P, child: &Child<P::State, P::Cost>) -> Option<Place> {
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
    pub(super) fn accept(&mut self, priority: Priority<P::Cost>) -> bool {
        let has_room = self.threshold.is_none_or(|threshold| priority.order(threshold).is_lt());
        if !has_room {
            self.least_dropped = least(self.least_dropped, priority.key);
        }
        has_room
    }

    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        problem: &P,
        child: Child<P::State, P::Cost>,
        priority: Priority<P::Cost>,
        place: Place,
        meter: &mut Meter,
    ) {
        let id = self.entries.len() as u32;
        let Place::InGroup(first) = place else {
            self.groups.insert(child.hash, id);
            return self.entries.push(Entry { child, priority, next: LAST });
        };
        let (mut last, mut left) = (first as usize, Self::scan_length(problem, &child));
        while self.entries[last].next != LAST && left > 0 {
            let at = self.entries[last].next as usize;
            if Self::dominates(problem, &child, &self.entries[at].child) {
                self.entries[last].next = std::mem::replace(&mut self.entries[at].next, DOMINATED);
            } else {
                last = at;
            }
            left -= 1;
        }
        let first = &mut self.entries[first as usize];
        if Self::dominates(problem, &child, &first.child) {
            meter.memory.release_state(&first.child.state, problem.heap_bytes(&first.child.state));
            (first.child, first.priority) = (child, priority);
        } else {
            let next = std::mem::replace(&mut first.next, id);
            self.entries.push(Entry { child, priority, next });
        }
    }

    /// Leaves the best entries, at most the width. Their groups are then no longer linked.
    #[inline(never)]
    pub(super) fn select(&mut self, problem: &P, meter: &mut Meter) {
        if std::mem::take(&mut self.has_large_groups) {
            self.sweep(problem);
        }
        self.retain(problem, meter, |entry| entry.next != DOMINATED);
        if self.entries.len() > self.width {
            let by_priority = |a: &Entry<_, _>, b: &Entry<_, _>| a.priority.order(b.priority);
            self.entries.select_nth_unstable_by(self.width, by_priority);
            self.threshold = Some(self.entries[self.width].priority);
            for entry in self.entries.drain(self.width..) {
                self.least_dropped = least(self.least_dropped, entry.priority.key);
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
        keeps: impl Fn(&Entry<P::State, P::Cost>) -> bool,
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
        let key = |child: &Child<P::State, P::Cost>| (child.hash, R::usage(problem, &child.state));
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
    fn first_of_group(&self, problem: &P, child: &Child<P::State, P::Cost>) -> Option<u32> {
        self.groups.find(child.hash, |id| {
            let (group, _) = R::group(problem, &child.state);
            R::shares(problem, &child.state, &group, &self.entries[id as usize].child.state)
        })
    }

    #[inline(always)]
    fn scan_length(problem: &P, child: &Child<P::State, P::Cost>) -> usize {
        if R::usage(problem, &child.state).is_some() { LONGEST_SCAN } else { usize::MAX }
    }

    #[inline(always)]
    fn dominates(problem: &P, a: &Child<P::State, P::Cost>, b: &Child<P::State, P::Cost>) -> bool {
        a.g <= b.g && R::dominates(problem, &a.state, &b.state)
    }
}
