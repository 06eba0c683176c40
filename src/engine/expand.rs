//! Brings the successors of a stored node to the engine that relaxes them.
//!
//! A child that plainly repeats a stored state at no less cost is dropped at once. The rest wait
//! until `successors` has returned, when tables can grow and a limit can stop the search.

use std::error::Error;
use std::hash::Hash;

use super::path::UnitAction;
use super::storage::{Child, Storage};
use crate::limits::{Faults, Meter};
use crate::store::{Entry, HEADROOM, Key, Lookup, Node, NodeId, Registry, Sight, StateInfo};
use crate::{Cost, ErrorKind, Problem, Sink, Successors};

/// One stretch of children in this many is checked for states that share an index.
const SPOT_CHECKS: u32 = 64;

impl<P: Problem> StateInfo<P::State> for P {
    #[inline(always)]
    fn index_of(&self, state: &P::State) -> Option<usize> {
        self.state_index(state)
    }

    #[inline(always)]
    fn heap_bytes_of(&self, state: &P::State) -> usize {
        self.heap_bytes(state)
    }
}

impl<S: Eq + Hash, C: Cost> Storage<S, C> {
    /// Expands node `id` and counts it. Its children are added to those that wait.
    #[inline(always)]
    pub(crate) fn expand<P: Problem<State = S, Cost = C>>(
        &mut self,
        id: NodeId,
        action: &mut UnitAction<P::Action>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let (registry, waiting) = (&self.registry, &mut self.waiting);
        let Node { state, cost: g, .. } = &registry[id];
        let faults = &mut meter.faults;
        let mut sink = ChildSink {
            sight: self.sight,
            registry,
            waiting,
            parent: id,
            g: *g,
            generated: 0,
            action: UnitAction::new(),
            problem,
            faults,
        };
        let parent = registry[id].parent().filter(|_| self.passes_parents);
        expand_from(problem, state, parent.map(|parent| &registry[parent].state), &mut sink);
        action.learn_from(sink.action);
        meter.counts.generated += sink.generated;
        meter.counts.expanded += 1;
        meter.faults.check()
    }

    /// Takes the last child that waits, with its state's node or the place for one. There is room
    /// to store it, and if the engine `PUSHES`, on the open list.
    #[inline(always)]
    #[expect(clippy::type_complexity, reason = "a name would only hide the pair")]
    pub(super) fn next_child<const PUSHES: bool>(
        &mut self,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<Option<(Entry, Child<S, C>)>, ErrorKind> {
        loop {
            let Some(child) = self.waiting.last() else { return Ok(None) };
            if std::mem::needs_drop::<S>() {
                meter.memory.check()?;
            }
            let key = child.key(info);
            if self.room > 0
                && let Some(entry) = self.registry.probe(&child.node.state, key, info)
            {
                self.room -= 1;
                return Ok(self.waiting.pop().map(|child| (entry, child)));
            }
            self.make_room(PUSHES, info, meter)?;
        }
    }

    /// Leaves a child to wait, and with it all that follow, so that their order is kept.
    #[inline(always)]
    pub(super) fn defer(&mut self, child: Child<S, C>, faults: &mut Faults) {
        if self.sight.is_any() {
            self.room = 0;
        }
        self.registry.prefetch_slot(Key::Hash(child.hash));
        add_child(&mut self.waiting, child, faults);
    }

    #[cold]
    #[inline(never)]
    fn make_room(
        &mut self,
        pushes: bool,
        info: &dyn StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let has_failed = std::mem::take(&mut self.room) > 0;
        self.sight = Sight::default();
        let Some(child) = self.waiting.last() else { return Ok(()) };
        if self.needs_path_costs {
            self.registry.keep_path_costs(meter)?;
            self.needs_path_costs = false;
        }
        self.registry.make_room_for(child.key(info), has_failed, info, meter)?;
        meter.deadline.poll()?;
        meter.memory.check()?;
        if pushes {
            self.open.make_room(&mut meter.memory)?;
        }
        self.renewals = self.renewals.wrapping_add(1);
        if !self.keeps_duplicates {
            self.sight = self.registry.sight(self.renewals.is_multiple_of(SPOT_CHECKS));
        }
        // A scan is as slow as many expansions.
        self.room = self.registry.room().min(if self.registry.lookup == Lookup::Scan {
            1
        } else {
            HEADROOM
        });
        Ok(())
    }
}

#[inline(always)]
pub(super) fn expand_from<P: Problem>(
    problem: &P,
    state: &P::State,
    parent: Option<&P::State>,
    out: &mut impl Successors<P>,
) {
    problem.on_expand(state);
    match parent {
        Some(parent) => problem.successors_from(state, parent, out),
        None => problem.successors(state, out),
    }
}

struct ChildSink<'a, P: Problem> {
    sight: Sight,
    registry: &'a Registry<P::State, P::Cost>,
    waiting: &'a mut Vec<Child<P::State, P::Cost>>,
    parent: NodeId,
    g: P::Cost,
    generated: u64,
    action: UnitAction<P::Action>,
    problem: &'a P,
    faults: &'a mut Faults,
}

impl<P: Problem> Sink<P::Action, P::State, P::Cost> for ChildSink<'_, P> {
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.generated += 1;
        self.action.learn(action);
        let Some(g) = self.faults.extend(self.g, step) else { return };
        let key = Key::of(&state, self.problem);
        if !self.registry.is_plain_duplicate(&state, g, key, self.sight) {
            self.registry.prefetch_slot(key);
            add_child(
                self.waiting,
                Child::new(state, g, step, Some(self.parent), key),
                self.faults,
            );
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.faults.fail(error);
    }
}

#[inline(always)]
fn add_child<T>(waiting: &mut Vec<T>, child: T, faults: &mut Faults) {
    if waiting.len() < waiting.capacity() || lengthen(waiting, faults) {
        waiting.push(child);
    }
}

/// Makes room for a child, and tells whether it could. If not, the search cannot go on.
#[cold]
#[inline(never)]
fn lengthen<T>(waiting: &mut Vec<T>, faults: &mut Faults) -> bool {
    let is_refused = waiting.try_reserve(1).is_err();
    if is_refused {
        faults.end_with(ErrorKind::MemoryLimit);
    }
    !is_refused
}
