//! How far ahead each round of a proof looks for wins and losses: iterative deepening, in steps
//! that follow the growth of the work.

/// A round that took less than this many times the work of the one before was too short a step:
/// the next would mostly repeat it. A longer step overshoots the quickest win, which costs more.
const GROWTH: u64 = 3;
/// One move of each side.
const LEAST_STEP: u32 = 2;

pub(super) struct Horizon {
    plies: u32,
    step: u32,
    work: u64,
    earlier_work: u64,
}

impl Horizon {
    pub(super) fn new() -> Self {
        Self { plies: LEAST_STEP, step: LEAST_STEP, work: 0, earlier_work: 0 }
    }

    /// The plies of this round: at least one, and else no more than `last`.
    pub(super) fn plies(&self, last: u32) -> u32 {
        self.plies.min(last).max(1)
    }

    /// Books expansions to this round.
    pub(super) fn spend(&mut self, work: u64) {
        self.work += work;
    }

    /// Begins the next round.
    pub(super) fn extend(&mut self) {
        let is_slow = self.work < self.earlier_work.saturating_mul(GROWTH);
        self.step = if is_slow { self.step * 2 } else { (self.step / 2).max(LEAST_STEP) };
        self.earlier_work = std::mem::take(&mut self.work);
        // Around a cycle, the table's bounds creep up by a few plies a round and must be outrun.
        self.plies += self.step.max(LEAST_STEP * (self.plies / 16));
    }
}

#[cfg(test)]
mod tests {
    use super::Horizon;
    use crate::game::alpha_beta::score::MOST_PLIES;

    #[test]
    fn any_pattern_of_work_reaches_the_longest_line_in_few_rounds() {
        for pattern in [[0, 0], [5, 5], [0, 9], [1, 100]] {
            let mut horizon = Horizon::new();
            let rounds = pattern.into_iter().cycle().take(200).position(|work| {
                horizon.spend(work);
                horizon.extend();
                horizon.plies(MOST_PLIES) == MOST_PLIES
            });
            assert!(rounds.is_some(), "{pattern:?}");
        }
    }
}
