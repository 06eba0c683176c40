//! Decides when the current path is checked for repeats.
//!
//! A check at every step costs a third of the time of a puzzle that hardly ever meets a cycle. So
//! checks start at every step and thin out while they find nothing. Each expansion earns credit,
//! and a check that finds a repeat pays for all that may have been wasted behind it, many times
//! over. So at most one expansion in [`PRICE`] lies behind a repeat.

const PRICE: u64 = 16;
/// Long enough for checks to cost nothing.
const LONGEST_INTERVAL: u64 = 256;
/// A small search is checked at every step.
const CREDIT_PER_INTERVAL: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    since_check: u64,
    interval: u64,
    /// `None` if the interval is fixed.
    credit: Option<u64>,
}

impl Schedule {
    pub(super) const NEVER: Self = Self { since_check: 0, interval: u64::MAX, credit: None };
    pub(super) const ALWAYS: Self = Self { since_check: 0, interval: 0, credit: None };
    pub(super) const ADAPTIVE: Self = Self { since_check: 0, interval: 0, credit: Some(0) };

    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        self.since_check >= self.interval
    }

    #[inline(always)]
    pub(super) fn count_expansion(&mut self) {
        self.since_check += 1;
    }

    #[inline(always)]
    pub(super) fn count_check(&mut self, found_repeat: bool) {
        let Some(credit) = &mut self.credit else { return };
        let unchecked = std::mem::take(&mut self.since_check);
        let fine = if found_repeat { PRICE * unchecked.max(1) } else { 0 };
        let most = LONGEST_INTERVAL * CREDIT_PER_INTERVAL;
        *credit = (*credit + unchecked).saturating_sub(fine).min(most);
        self.interval = *credit / CREDIT_PER_INTERVAL;
    }
}
