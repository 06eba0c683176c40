//! Checks that the current path has no cycle.
//!
//! A check at every step costs a third of the time of a puzzle that hardly ever meets a cycle. So
//! checks start at every step and thin out while they find nothing. Each expansion earns credit,
//! and a check that finds a repeat pays for all that may have been wasted behind it, many times
//! over. So at most one expansion in [`PRICE`] lies behind a repeat.
//!
//! The stack also asks for a check before anything that could show in an answer: a goal, a lower
//! cut, an overflow or a depth limit. So between checks a repeat only wastes time.

use std::hash::Hash;

use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::{PathSet, hash_state};

const PRICE: u64 = 16;
/// Long enough for checks to cost nothing.
const LONGEST_INTERVAL: u64 = 256;
/// A small search is checked at every step.
const CREDIT_PER_INTERVAL: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub(super) since_check: u64,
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
    fn count_check(&mut self, found_repeat: bool) {
        let Some(credit) = &mut self.credit else { return };
        let unchecked = std::mem::take(&mut self.since_check);
        let fine = if found_repeat { PRICE * unchecked.max(1) } else { 0 };
        let most = LONGEST_INTERVAL * CREDIT_PER_INTERVAL;
        *credit = (*credit + unchecked).saturating_sub(fine).min(most);
        self.interval = *credit / CREDIT_PER_INTERVAL;
    }
}

#[derive(Default)]
pub(super) struct CycleCheck {
    /// This many states of the path are known to be no repeats, and are in `on_path`.
    pub(super) checked: u32,
    pub(super) on_path: PathSet,
}

impl CycleCheck {
    /// Returns the depth of the first repeat in the part of the path that is new since the last
    /// check, down to depth `last`.
    #[inline(always)]
    pub(super) fn first_repeat<'a, S: Eq + Hash + 'a>(
        &mut self,
        schedule: &mut Schedule,
        last: u32,
        state_at: impl Fn(usize) -> &'a S,
        meter: &mut Meter,
    ) -> Result<Option<u32>, ErrorKind> {
        if schedule.interval == Schedule::NEVER.interval {
            return Ok(None);
        }
        while self.checked <= last {
            let (depth, state) = (self.checked as usize, state_at(self.checked as usize));
            self.on_path.make_room(depth, |depth| hash_state(state_at(depth)), meter)?;
            if !self.on_path.enter(depth, hash_state(state), |depth| state_at(depth) == state) {
                break;
            }
            self.checked += 1;
        }
        schedule.count_check(self.checked <= last);
        Ok((self.checked <= last).then_some(self.checked))
    }
}
