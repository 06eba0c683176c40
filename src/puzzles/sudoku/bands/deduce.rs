//! Propagates and chooses, on any kind of vector.

use super::super::step::Verdict;
use super::board::Board;
use super::choose::{Choice, choose};
use super::lanes::Lanes;
use super::sweep;

/// Looks one step ahead: if propagation refutes one side of a choice, the other is a deduction.
#[inline(always)]
pub(super) fn deduce_with<V: Lanes>(
    boards: &mut [Board; 10],
    is_propagated: bool,
    otherwise: &mut [Board; 10],
) -> Verdict {
    if !is_propagated && !sweep::propagate(sweep::load::<V>(boards), boards) {
        return Verdict::Impossible;
    }
    loop {
        let digits = sweep::load::<V>(boards);
        let (open, pairs) = sweep::open_cells(&digits);
        if open == [0; 4] {
            return Verdict::Solved;
        }
        let Some(Choice { first, second }) = choose(boards, open, pairs) else {
            return Verdict::Impossible;
        };
        let without = match second {
            Some(second) => second.place(digits),
            None => first.exclude(digits),
        };
        let may_hold = sweep::propagate(first.place(digits), boards);
        let target = if may_hold { &mut *otherwise } else { &mut *boards };
        match (may_hold, sweep::propagate(without, target)) {
            (true, true) => return first.into(),
            (false, false) => return Verdict::Impossible,
            _ => {}
        }
    }
}
