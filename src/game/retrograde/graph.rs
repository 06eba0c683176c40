//! Every position that a game can reach, and the moves between them.

use std::ops::Range;

use crate::ErrorKind;
use crate::game::Game;
use crate::game::heap_bytes::HeapBytes;
use crate::game::strategy::list_actions;
use crate::limits::{KeptHeap, Ledger, Meter};
use crate::store::{Budgeted, Entry, Lookup, Node, NodeId, Registry};

/// A game graph in compressed sparse rows. It grows by breadth-first search, which a limit only
/// pauses.
pub(super) struct Graph<S> {
    positions: Registry<S, u8>,
    /// Where each move leads, position after position, in the game's order.
    targets: Vec<NodeId>,
    /// Where each expanded position's moves end in `targets`.
    ends: Vec<usize>,
    heap: KeptHeap,
}

impl<S: Clone + Eq + std::hash::Hash> Graph<S> {
    pub(super) fn new() -> Self {
        let positions = Registry::new(Lookup::Keyed);
        Self { positions, targets: Vec::new(), ends: Vec::new(), heap: KeptHeap::default() }
    }

    pub(super) fn ids(&self) -> Range<NodeId> {
        0..self.positions.len()
    }

    /// Books the graph with a new call's ledger.
    pub(super) fn charge(&self, memory: &mut Ledger) {
        memory.charge(self.positions.bytes() + self.targets.bytes() + self.ends.bytes());
        self.heap.charge(memory);
    }

    pub(super) fn state(&self, id: NodeId) -> &S {
        &self.positions[id].state
    }

    /// Where the moves of a position lead. A game that is over has none.
    pub(super) fn successors(&self, id: NodeId) -> &[NodeId] {
        let start = id.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.targets[start..self.ends[id as usize]]
    }

    /// The graph must be complete.
    pub(super) fn find<G: Game<State = S>>(&self, game: &G, state: &S) -> Option<NodeId> {
        self.positions.find(state, &HeapBytes(|state: &S| game.heap_bytes(state)))
    }

    /// Adds `root` and all that it can reach. Returns its id, unless that takes more than `work`
    /// expansions.
    pub(super) fn explore<G: Game<State = S>>(
        &mut self,
        game: &G,
        root: &S,
        work: u64,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        let (root, mut actions) = (self.intern(game, root.clone(), meter)?, Vec::new());
        let pause_at = meter.counts.expanded.saturating_add(work);
        while self.ends.len() < self.positions.len() as usize {
            let id = self.ends.len() as NodeId;
            self.ends.make_room(1, &mut meter.memory)?;
            if game.outcome(self.state(id)).is_some() {
                meter.deadline.poll()?;
            } else if meter.counts.expanded >= pause_at {
                return Ok(None);
            } else {
                meter.check_limits()?;
                actions.clear();
                list_actions(game, self.state(id), &mut actions, meter)?;
                // A limit may have come in the middle of these moves.
                let done = self.targets.len() - self.ends.last().copied().unwrap_or(0);
                for action in actions.iter().skip(done) {
                    let target = self.intern(game, game.apply(self.state(id), action), meter)?;
                    self.targets.push_within(target, &mut meter.memory)?;
                    meter.counts.generated += 1;
                    meter.deadline.poll()?;
                }
                meter.counts.expanded += 1;
            }
            self.ends.push(self.targets.len());
        }
        Ok(Some(root))
    }

    fn intern<G: Game<State = S>>(
        &mut self,
        game: &G,
        state: S,
        meter: &mut Meter,
    ) -> Result<NodeId, ErrorKind> {
        let info = HeapBytes(|state: &S| game.heap_bytes(state));
        let entry = self.positions.locate(&state, &info, meter)?;
        if let Entry::Known(id) = entry {
            return Ok(id);
        }
        let declared = game.heap_bytes(&state);
        meter.memory.check_state::<S>(declared)?;
        let id = self.positions.store(entry, Node::new(state, 0, None), 0, &info, meter);
        self.heap.add(&self.positions[id].state, declared, &meter.memory);
        Ok(id)
    }
}
