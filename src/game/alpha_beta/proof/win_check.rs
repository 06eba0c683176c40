//! Rations the checks of all a position's moves for one that ends the game.
//!
//! They save whole subtrees where wins come suddenly and are not listed first. In other games
//! they only apply each move twice, so they go on for as long as they pay.

/// A position earns one unit, so even checks that never pay are tried this often.
const PRICE: u32 = 32;
/// What a check earns by sparing the search of an earlier move.
const REWARD: u32 = 16 * PRICE;
const MOST: u32 = 256 * PRICE;

pub(super) struct WinCheckCredit(u32);

impl Default for WinCheckCredit {
    fn default() -> Self {
        Self(REWARD)
    }
}

impl WinCheckCredit {
    /// Pays for a check of this position, if it can.
    #[inline]
    pub(super) fn try_spend(&mut self) -> bool {
        let can_pay = self.0 >= PRICE;
        self.0 = if can_pay { self.0 - PRICE } else { self.0 + 1 };
        can_pay
    }

    /// Books a check that found a move. It was free if that move was the next to be tried.
    #[inline]
    pub(super) fn reward(&mut self, has_saved_work: bool) {
        self.0 = (self.0 + if has_saved_work { REWARD } else { PRICE }).min(MOST);
    }
}
