//! Rations the glances at all of a position's moves for one that ends the game.
//!
//! They save whole subtrees where wins come suddenly and are not listed first. In other games
//! they only apply each move twice, so they go on for as long as they pay.

/// A position earns one unit, so even glances that never pay are tried this often.
const PRICE: u32 = 32;
/// What a glance earns by sparing the search of an earlier move.
const REWARD: u32 = 16 * PRICE;
const MOST: u32 = 256 * PRICE;

pub(super) struct Glances {
    credit: u32,
}

impl Default for Glances {
    fn default() -> Self {
        Self { credit: REWARD }
    }
}

impl Glances {
    /// Tells whether this position gets a glance.
    #[inline]
    pub(super) fn take(&mut self) -> bool {
        let can_pay = self.credit >= PRICE;
        self.credit = if can_pay { self.credit - PRICE } else { self.credit + 1 };
        can_pay
    }

    /// Books a glance that found a move. It was free if that move was the next to be tried.
    #[inline]
    pub(super) fn reward(&mut self, has_saved_work: bool) {
        self.credit = (self.credit + if has_saved_work { REWARD } else { PRICE }).min(MOST);
    }
}
