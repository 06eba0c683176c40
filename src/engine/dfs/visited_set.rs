//! The visited set of a depth-first search, which under a depth limit also keeps depths.

use crate::engine::path::UnitAction;
use crate::engine::storage::Storage;
use crate::limits::Meter;
use crate::store::{Budgeted, Entry, Node, NodeId};
use crate::{ErrorKind, Problem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meeting {
    First(NodeId),
    /// Seen before but deeper, where the depth limit may have hidden what lies below.
    Shallower(NodeId),
    Repeat,
}

pub(super) struct VisitedSet<P: Problem> {
    /// Under a depth limit, its `ids` are the least depth at which each node was entered.
    pub(super) storage: Box<Storage<P::State, P::Cost>>,
    pub(super) action: UnitAction<P::Action>,
    max_depth: Option<u32>,
    /// How many of the starts are stored.
    pub(super) starts: usize,
}

impl<P: Problem> VisitedSet<P> {
    pub(super) fn new(
        mut storage: Box<Storage<P::State, P::Cost>>,
        max_depth: Option<u32>,
    ) -> Self {
        if max_depth.is_some() && UnitAction::<P::Action>::APPLIES {
            storage.registry.allow_stale_costs();
        }
        Self { storage, action: UnitAction::new(), max_depth, starts: 0 }
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, action: &P::Action) {
        if UnitAction::<P::Action>::APPLIES {
            self.action.learn(action.clone());
        }
    }

    #[inline(always)]
    pub(super) fn meet(
        &mut self,
        problem: &P,
        state: &P::State,
        (parent, cost, step): (Option<NodeId>, P::Cost, P::Cost),
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Meeting, ErrorKind> {
        let Storage { registry, ids: depths, .. } = &mut *self.storage;
        let entry = registry.locate(state, problem, meter)?;
        let meeting = match entry {
            Entry::Vacant(..) if self.max_depth.is_some_and(|limit| depth > limit) => {
                meter.faults.pruned = true;
                return Ok(Meeting::Repeat);
            }
            Entry::Vacant(..) => {
                if self.max_depth.is_some() {
                    depths.push_within(depth, &mut meter.memory)?;
                }
                Meeting::First(registry.len())
            }
            Entry::Known(id) => {
                let Some(least) = depths.get_mut(id as usize).filter(|least| depth < **least)
                else {
                    return Ok(Meeting::Repeat);
                };
                if UnitAction::<P::Action>::APPLIES {
                    registry.keep_path_costs(meter)?;
                }
                *least = depth;
                Meeting::Shallower(id)
            }
        };
        registry.store(entry, Node::new(state.clone(), cost, parent), step, problem, meter);
        Ok(meeting)
    }
}
