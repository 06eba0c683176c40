//! Brings the successors of a stored node to the engine that relaxes them.
//!
//! A small state is relaxed at once, from inside `successors`. A child for which there is no room
//! waits until the expansion is over, when tables can grow and a limit can stop the search. So do
//! all the children of a state that is dear to copy, since they are made from it where it is stored.

use std::error::Error;

use super::path::UnitAction;
use super::storage::{Child, Storage};
use crate::limits::Meter;
use crate::store::{Entry, HEADROOM, Key, Lookup, Node, NodeId, OpenList, Registry, StateInfo};
use crate::{Cost, ErrorKind, Problem, Sink};

/// With less room than this, an engine [catches up](Storage::catch_up) before its next expansion.
pub(super) const LOW_ROOM: usize = 10;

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

/// What an engine does with a child.
pub(super) trait Relax<P: Problem> {
    const USES_OPEN_LIST: bool;

    /// Tells whether every child must be shown to [`admits`](Self::admits).
    fn inspects_children(&self) -> bool;

    /// Sees a child before it is looked up, and again after a limit. `false` drops it.
    fn admits(
        &mut self,
        child: &Child<P::State, P::Cost>,
        registry: &Registry<P::State, P::Cost>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind>;

    /// Tells whether `child` is to replace the node that has its state.
    fn improves(
        &mut self,
        known: &Node<P::State, P::Cost>,
        child: &Node<P::State, P::Cost>,
        step: P::Cost,
    ) -> bool;

    /// Takes a child that is new or an improvement. There is room for it.
    fn accept(
        &mut self,
        entry: Entry,
        child: (Node<P::State, P::Cost>, P::Cost),
        stores: (&mut Registry<P::State, P::Cost>, &mut OpenList<P::Cost>),
        problem: &P,
        meter: &mut Meter,
    );
}

const fn is_cheap_to_copy<S>() -> bool {
    size_of::<S>() <= 64 && !std::mem::needs_drop::<S>()
}

/// Where a path is built without asking the problem, the registry must keep its cost right.
#[inline(always)]
fn needs_path_costs<P: Problem>(registry: &Registry<P::State, P::Cost>, id: NodeId) -> bool {
    UnitAction::<P::Action>::APPLIES && registry[id].is_closed() && !registry.keeps_path_costs()
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> Storage<S, C> {
    /// Expands node `id`, and counts it.
    #[inline(always)]
    pub(super) fn expand<P: Problem<State = S, Cost = C>>(
        &mut self,
        id: NodeId,
        engine: &mut impl Relax<P>,
        action: &mut UnitAction<P::Action>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if const { !is_cheap_to_copy::<S>() } {
            self.collect_children(id, action, problem, meter)
        } else {
            let (state, g) = (self.registry[id].state.clone(), self.registry[id].cost);
            problem.on_expand(&state);
            let mut sink = RelaxingSink {
                storage: self,
                engine,
                parent: id,
                g,
                generated: 0,
                action,
                problem,
                meter,
            };
            problem.successors(&state, &mut sink);
            meter.counts.generated += sink.generated;
            meter.counts.expanded += 1;
            meter.faults.check()
        }
    }

    /// Expands node `id` and counts it, and leaves all its children waiting.
    #[inline(always)]
    pub(crate) fn collect_children<P: Problem<State = S, Cost = C>>(
        &mut self,
        id: NodeId,
        action: &mut UnitAction<P::Action>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let (registry, waiting) = (&self.registry, &mut self.waiting);
        let Node { state, cost: g, .. } = &registry[id];
        problem.on_expand(state);
        let mut sink =
            CollectingSink { registry, waiting, parent: id, g: *g, action, problem, meter };
        problem.successors(state, &mut sink);
        meter.counts.expanded += 1;
        meter.faults.check()
    }

    /// Relaxes the children that wait, in the order in which they came, and makes room for more.
    #[inline(never)]
    pub(super) fn catch_up<P: Problem<State = S, Cost = C>, R: Relax<P>>(
        &mut self,
        engine: &mut R,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.room = 0;
        self.begin_draining();
        let Self { registry, open, waiting, .. } = self;
        while let Some(child) = waiting.last() {
            meter.deadline.poll()?;
            let mut entry = None;
            if !engine.inspects_children() || engine.admits(child, registry, problem, meter)? {
                entry = Some(registry.locate_by(&child.node.state, child.key, problem, meter)?);
            }
            if let Some(Entry::Known(id)) = entry {
                if !engine.improves(&registry[id], &child.node, child.step) {
                    entry = None;
                } else if needs_path_costs::<P>(registry, id) {
                    registry.keep_path_costs(meter)?;
                }
            }
            if R::USES_OPEN_LIST && entry.is_some() {
                open.make_room(&mut meter.memory)?;
            }
            if let (Some(Child { node, step, .. }), Some(entry)) = (waiting.pop(), entry) {
                engine.accept(entry, (node, step), (registry, open), problem, meter);
            }
        }
        self.is_draining = false;
        let is_plain = registry.lookup == Lookup::Keyed && !engine.inspects_children();
        if is_cheap_to_copy::<S>() && is_plain && !registry.is_large() {
            // Short of memory, the next child waits and meets the limit.
            if !R::USES_OPEN_LIST || open.make_room(&mut meter.memory).is_ok() {
                self.room =
                    registry.room().min(if R::USES_OPEN_LIST { HEADROOM } else { usize::MAX });
            }
        }
        meter.faults.check()
    }

    fn begin_draining(&mut self) {
        if !std::mem::replace(&mut self.is_draining, true) {
            self.load_matches();
            self.waiting.reverse();
        }
    }

    /// Leaves `node` waiting. Its later siblings then wait too, which keeps their order.
    #[inline(never)]
    pub(super) fn postpone(
        &mut self,
        node: Node<S, C>,
        step: C,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) {
        self.room = 0;
        wait(&mut self.waiting, &self.registry, node, step, info, meter);
    }
}

#[inline(always)]
fn wait<S: Eq + std::hash::Hash, C: Cost>(
    waiting: &mut Vec<Child<S, C>>,
    registry: &Registry<S, C>,
    node: Node<S, C>,
    step: C,
    info: &impl StateInfo<S>,
    meter: &mut Meter,
) {
    let key = registry.key_of(&node.state, info);
    registry.prefetch_slot(key);
    if waiting.len() == waiting.capacity() && waiting.try_reserve(1).is_err() {
        // The child is lost, so the search cannot go on.
        meter.faults.end_with(ErrorKind::MemoryLimit);
    } else {
        waiting.push(Child { node, step, key });
    }
}

struct RelaxingSink<'a, P: Problem, R> {
    storage: &'a mut Storage<P::State, P::Cost>,
    engine: &'a mut R,
    parent: NodeId,
    g: P::Cost,
    generated: u64,
    action: &'a mut UnitAction<P::Action>,
    problem: &'a P,
    meter: &'a mut Meter,
}

impl<P: Problem, R: Relax<P>> Sink<P::Action, P::State, P::Cost> for RelaxingSink<'_, P, R> {
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.generated += 1;
        let Some(g) = self.meter.faults.extend(self.g, step) else { return };
        let (child, problem) = (Node::new(state, g, Some(self.parent)), self.problem);
        let Storage { registry, open, room, .. } = &mut *self.storage;
        let entry = match *room {
            0 => None,
            _ => registry.probe(&child.state, Key::of(&child.state, problem), problem),
        };
        let is_ready = match entry {
            Some(Entry::Known(id)) if !self.engine.improves(&registry[id], &child, step) => return,
            Some(Entry::Known(id)) => !needs_path_costs::<P>(registry, id),
            _ => true,
        };
        self.action.learn(action);
        match entry {
            Some(entry) if is_ready => {
                *room -= 1;
                self.engine.accept(entry, (child, step), (registry, open), problem, self.meter);
            }
            _ => self.storage.postpone(child, step, problem, self.meter),
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.faults.fail(error);
    }
}

struct CollectingSink<'a, P: Problem> {
    registry: &'a Registry<P::State, P::Cost>,
    waiting: &'a mut Vec<Child<P::State, P::Cost>>,
    parent: NodeId,
    g: P::Cost,
    action: &'a mut UnitAction<P::Action>,
    problem: &'a P,
    meter: &'a mut Meter,
}

impl<P: Problem> Sink<P::Action, P::State, P::Cost> for CollectingSink<'_, P> {
    #[inline]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.meter.counts.generated += 1;
        let Some(g) = self.meter.faults.extend(self.g, step) else { return };
        self.action.learn(action);
        let node = Node::new(state, g, Some(self.parent));
        wait(self.waiting, self.registry, node, step, self.problem, self.meter);
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.faults.fail(error);
    }
}
