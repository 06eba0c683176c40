//! Killer moves and the history heuristic: the moves that have caused cut-offs elsewhere.
//!
//! An action need not be `Hash`, so the history is a short list of the most successful moves.

use crate::game::Player;

const HISTORY_MOVES: usize = 16;
/// Deeper plies share their killers with shallower ones.
const KILLER_PLIES: usize = 64;

#[derive(Clone)]
pub(in super::super) struct CutOffs<A> {
    killers: Vec<[Option<A>; 2]>,
    /// For each player, moves and their credit, the highest first.
    history: [Vec<(A, u32)>; 2],
}

impl<A: Clone + Eq> CutOffs<A> {
    pub(in super::super) fn new() -> Self {
        Self { killers: Vec::new(), history: Default::default() }
    }

    /// The place of a killer move among `actions`.
    #[inline]
    pub(super) fn killer(&self, ply: usize, actions: &[A]) -> Option<usize> {
        let mut killers = self.killers.get(ply % KILLER_PLIES)?.iter().flatten();
        killers.find_map(|killer| actions.iter().position(|action| action == killer))
    }

    /// Higher for a move that is likelier to cut off; zero if nothing speaks for it.
    #[inline]
    pub(super) fn rank(&self, ply: usize, mover: Player, action: &A) -> u32 {
        let killers = self.killers.get(ply % KILLER_PLIES).into_iter().flatten().flatten();
        let history = self.history[mover as usize].iter().map(|(action, _)| action);
        killers.chain(history).position(|known| known == action).map_or(0, |at| u32::MAX - at as u32)
    }

    #[inline]
    pub(super) fn record(&mut self, ply: usize, mover: Player, action: &A, depth: u32) {
        let ply = ply % KILLER_PLIES;
        if ply >= self.killers.len() {
            self.killers.resize(ply + 1, [None, None]);
        }
        let [newer, older] = &mut self.killers[ply];
        if newer.as_ref() != Some(action) {
            *older = newer.replace(action.clone());
        }
        if depth > 1 {
            self.credit(mover, action, depth.saturating_mul(depth));
        }
    }

    /// A new move takes over the last place and its credit, as in the Space-Saving algorithm.
    fn credit(&mut self, mover: Player, action: &A, credit: u32) {
        let moves = &mut self.history[mover as usize];
        let mut at = moves.iter().position(|(known, _)| known == action).unwrap_or_else(|| {
            let last = if moves.len() == HISTORY_MOVES { moves.pop() } else { None };
            moves.push((action.clone(), last.map_or(0, |(_, credit)| credit)));
            moves.len() - 1
        });
        moves[at].1 = moves[at].1.saturating_add(credit);
        while at > 0 && moves[at - 1].1 < moves[at].1 {
            moves.swap(at - 1, at);
            at -= 1;
        }
    }
}
