//! Killer moves and the history heuristic: the moves that have caused cut-offs elsewhere.
//!
//! An action need not be `Hash`, so the history is a short list of the most successful moves.

use crate::game::Player;

const HISTORY_MOVES: usize = 16;
/// Deeper plies share their killers with shallower ones.
const KILLER_PLIES: usize = 64;

const EXPLORATION_INTERVAL: u32 = 16;
/// The trials that a rate of success is averaged over.
const SUCCESS_MEMORY: f32 = 128.0;

/// Where the first move to try comes from, if the table has none.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Listed,
    Killer,
}

#[derive(Clone)]
pub(in super::super) struct CutOffs<A> {
    killers: Vec<[Option<A>; 2]>,
    /// For each player, moves and their credit, the highest first.
    history: [Vec<(A, u32)>; 2],
    /// How often each source has cut off at once.
    success: [f32; 2],
    choices: u32,
}

impl<A: Clone + Eq> CutOffs<A> {
    pub(in super::super) fn new() -> Self {
        Self { killers: Vec::new(), history: Default::default(), success: [1.0; 2], choices: 0 }
    }

    /// Chooses between a killer and the game's own first move, where they differ. In some games one
    /// cuts off more often, and in some the other, so the worse is still tried now and then.
    #[inline]
    pub(super) fn first_move(&mut self, ply: usize, actions: &[A]) -> Option<(usize, Source)> {
        let mut killers = self.killers.get(ply % KILLER_PLIES)?.iter().flatten();
        let killer = killers.find_map(|killer| actions.iter().position(|action| action == killer));
        let killer = killer.filter(|&place| place > 0)?;
        self.choices = self.choices.wrapping_add(1);
        let explores = self.choices.is_multiple_of(EXPLORATION_INTERVAL);
        Some(if self.killers_beat_the_list() == explores {
            (0, Source::Listed)
        } else {
            (killer, Source::Killer)
        })
    }

    #[inline]
    pub(super) fn killers_beat_the_list(&self) -> bool {
        self.success[Source::Killer as usize] > self.success[Source::Listed as usize]
    }

    #[inline]
    pub(super) fn judge(&mut self, source: Source, has_cut_off: bool) {
        let success = &mut self.success[source as usize];
        *success += (f32::from(u8::from(has_cut_off)) - *success) / SUCCESS_MEMORY;
    }

    /// Moves the killers and then the history's moves to the front of `order`, which holds places
    /// in `actions`.
    pub(super) fn sort(&self, ply: usize, mover: Player, actions: &[A], mut order: &mut [u32]) {
        let killers = self.killers.get(ply % KILLER_PLIES).into_iter().flatten().flatten();
        for known in killers.chain(self.history[mover as usize].iter().map(|(action, _)| action)) {
            if let Some(at) = order.iter().position(|&place| actions[place as usize] == *known) {
                order[..=at].rotate_right(1);
                order = &mut order[1..];
            }
        }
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
