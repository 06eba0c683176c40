//! An optional stage of a large best-first search, which makes its cache misses overlap.
//!
//! A node waits in turn for its parent, its children's buckets and the nodes that they may repeat.
//! So the next few nodes are expanded early, and each of those loads starts a few pops before it is
//! needed. Where most children are new, those that cannot be next also wait in a short queue while
//! their buckets load. Neither changes which nodes are expanded, except among ties.

use std::collections::VecDeque;
use std::hash::Hash;
use std::panic::AssertUnwindSafe;

use super::expand::{Expansion, report_expansion};
use crate::meter::Meter;
use crate::store::{Candidate, Duplicates, General, NodeId, OpenList, Priority};
use crate::{Cost, ErrorKind, Problem};

const REACH: usize = 8;
const LOADS_PARENT_AT: usize = 5;
const EXPANDS_AT: usize = 3;
const LOADS_MATCHES_AT: usize = 1;
/// With this many children, their own loads overlap well enough.
const WIDE: u64 = 6;
const MOST_POSTPONED: usize = 16;

struct Upcoming<S, C> {
    id: NodeId,
    /// If it was expanded: the node's cost then, and the number of its successors.
    expanded: Option<(C, u64)>,
    children: Vec<Candidate<S, C>>,
}

pub(super) struct LookAhead<S, C> {
    ring: [Upcoming<S, C>; REACH],
    first: usize,
    len: usize,
    /// The position in the open list's upcoming nodes of the last one in the ring.
    cursor: usize,
    /// Takes the counts and faults of early expansions in place of the search's own meter. No
    /// fault is ever read from it, so it need not keep a workspace from being unwind safe.
    side_meter: AssertUnwindSafe<Meter>,
    /// Children that are ranked and not yet offered. The first `urgent` of them cannot wait.
    postponed: VecDeque<(Candidate<S, C>, Priority<C>)>,
    urgent: usize,
}

impl<S: Clone + Eq + Hash, C: Cost> LookAhead<S, C> {
    #[cold]
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            ring: std::array::from_fn(|_| Upcoming { id: 0, expanded: None, children: Vec::new() }),
            first: 0,
            len: 0,
            cursor: 0,
            side_meter: AssertUnwindSafe::default(),
            postponed: VecDeque::new(),
            urgent: 0,
        })
    }

    pub(super) fn clear(&mut self) {
        self.ring.iter_mut().for_each(|upcoming| upcoming.children.clear());
        self.postponed.clear();
        (self.len, self.urgent) = (0, 0);
    }

    /// Expands node `id`, which was just popped from `open`. The children that it postpones get
    /// their priority from `rank`.
    #[inline(always)]
    pub(super) fn expand<P: Problem<State = S, Cost = C>>(
        &mut self,
        id: NodeId,
        open: &OpenList<C>,
        mut expansion: Expansion<'_, P>,
        rank: impl Fn(&Candidate<S, C>, &mut Meter) -> Option<Priority<C>>,
    ) -> Result<(), ErrorKind> {
        let generated_before = expansion.meter.generated;
        let was_early = C::DENSE_RANKS && self.follow(id, open, &mut expansion);
        let Expansion { problem, registry, children, action, meter } = expansion;
        if !was_early {
            Expansion { problem, registry, children, action, meter }
                .of::<General>(id, Duplicates::Drop)?;
        }
        let is_wide = meter.generated - generated_before >= WIDE;
        // Ranking before the lookup wastes a heuristic on each repeat, so repeats must be few.
        let postpones =
            !is_wide && meter.stored * 2 > meter.generated && registry.is_large_and_hashed(problem);
        if let Some(horizon) = open.horizon().filter(|_| postpones) {
            for child in children.drain(..) {
                let Some(priority) = rank(&child, meter) else { continue };
                if priority.key.queue_rank() > Some(horizon) {
                    self.postponed.push_back((child, priority));
                } else {
                    self.postponed.push_front((child, priority));
                    self.urgent += 1;
                }
            }
        } else if was_early || (is_wide && registry.waits_on_memory()) {
            if !was_early {
                registry.prefetch_matches(children);
            }
            registry.drop_matched(children);
        }
        Ok(())
    }

    /// The postponed child that must be offered before the next pop from `open`, if any.
    #[inline(always)]
    pub(super) fn due(&self, open: &OpenList<C>) -> Option<&(Candidate<S, C>, Priority<C>)> {
        let is_due =
            self.urgent > 0 || self.postponed.len() > MOST_POSTPONED || open.upcoming_len() == 0;
        self.postponed.front().filter(|_| is_due)
    }

    #[inline(always)]
    pub(super) fn take_due(&mut self) -> Option<Candidate<S, C>> {
        self.urgent = self.urgent.saturating_sub(1);
        self.postponed.pop_front().map(|(child, _)| child)
    }

    /// Moves the ring on to node `id`. Tells whether it had that node's children ready, and then
    /// hands them over and counts the expansion.
    #[inline(always)]
    fn follow<P: Problem<State = S, Cost = C>>(
        &mut self,
        id: NodeId,
        open: &OpenList<C>,
        expansion: &mut Expansion<'_, P>,
    ) -> bool {
        let (registry, mut was_early) = (expansion.registry, false);
        while self.len > 0 {
            let next = &mut self.ring[self.first % REACH];
            if next.id != id && !registry[next.id].is_closed() {
                // A child has jumped the queue.
                return false;
            }
            (self.first, self.len) = ((self.first + 1) % REACH, self.len - 1);
            if next.id == id {
                if let Some((_, generated)) = next.expanded.filter(|it| it.0 == registry[id].cost) {
                    std::mem::swap(expansion.children, &mut next.children);
                    report_expansion(expansion.problem, registry, id);
                    expansion.meter.expanded += 1;
                    expansion.meter.generated += generated;
                    was_early = true;
                }
                break;
            }
        }
        if self.len == 0 {
            self.cursor = open.upcoming_len();
        }
        while self.len < REACH
            && let Some(id) = open.upcoming(self.cursor.wrapping_sub(1))
        {
            let last = &mut self.ring[(self.first + self.len) % REACH];
            (last.id, last.expanded) = (id, None);
            last.children.clear();
            (self.len, self.cursor) = (self.len + 1, self.cursor - 1);
        }
        if registry.waits_on_memory() {
            self.work_ahead(expansion);
        }
        was_early
    }

    #[inline(always)]
    fn work_ahead<P: Problem<State = S, Cost = C>>(&mut self, expansion: &mut Expansion<'_, P>) {
        let Expansion { problem, registry, ref mut action, ref mut meter, .. } = *expansion;
        if self.len > LOADS_PARENT_AT {
            let id = self.ring[(self.first + LOADS_PARENT_AT) % REACH].id;
            registry.prefetch_node(registry[id].parent().unwrap_or(id));
        }
        let Upcoming { id, expanded, children } = &mut self.ring[(self.first + EXPANDS_AT) % REACH];
        if self.len > EXPANDS_AT
            && expanded.is_none()
            && !registry[*id].is_closed()
            && meter.has_memory_to_spare()
            && meter.poll().is_ok()
        {
            let meter = &mut self.side_meter.0;
            meter.generated = 0;
            // Anything out of the ordinary is left for the search to meet itself.
            let outcome = Expansion { problem, registry, children, action, meter }
                .unreported::<General>(*id, Duplicates::Drop);
            if outcome.and(meter.check_exhaustive()).is_ok() {
                *expanded = Some((registry[*id].cost, meter.generated));
            } else {
                *meter = Meter::default();
                children.clear();
            }
        }
        if self.len > LOADS_MATCHES_AT {
            let soon = &mut self.ring[(self.first + LOADS_MATCHES_AT) % REACH];
            registry.prefetch_matches(&mut soon.children);
        }
    }
}
