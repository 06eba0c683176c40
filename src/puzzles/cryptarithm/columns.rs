//! A sum as it is written on paper, so that a column in the middle can prune too.

use fastrand::Rng;

use super::Assignment;
use super::assignment::{contains, members};
use super::expression::{Expression, Operator, Value};
use super::linear::{Linear, PartialSum};

/// Wider sums do without, as joining their words takes time in the square of the width.
const MAX_COLUMNS: usize = 256;

#[derive(Clone, Debug)]
pub struct Columns {
    base: i64,
    /// The units first. Every weight is small.
    sums: Vec<Linear>,
}

impl Columns {
    /// Returns `None` unless the equation only adds and subtracts.
    #[inline]
    pub fn new(equation: &Expression, base: u32) -> Option<Self> {
        let split = |leaf: &Linear| Some(Self { base: base.into(), sums: leaf.split(base) });
        equation.evaluate(equation.leaves().iter().map(split))
    }

    /// Returns those of `digits` for `letter` that leave each column a carry to pass on.
    #[inline]
    pub fn filter(&self, state: &Assignment, letter: usize, leading: u64, digits: u64) -> u64 {
        let sums: Vec<PartialSum> =
            self.sums.iter().map(|sum| sum.outlook(state, letter, leading)).collect();
        let carry = |(least, most): (i64, i64), (low, high): (i128, i128)| {
            let least = -(-least - low as i64).div_euclid(self.base);
            let most = (most + high as i64).div_euclid(self.base);
            (least <= most).then_some((least, most))
        };
        let last =
            |digit| sums.iter().try_fold((0, 0), |so_far, sum| carry(so_far, sum.range(digit)));
        let balances =
            |&digit: &u8| last(digit).is_some_and(|(least, most)| least <= 0 && most >= 0);
        members(digits).filter(balances).fold(0, |set, digit| set | 1 << digit)
    }
}

impl Value for Option<Columns> {
    #[inline]
    fn apply(self, operator: Operator, right: Self) -> Self {
        let (Columns { base, mut sums }, right) = (self?, right?);
        let (sign, shift) = match operator {
            Operator::Add => (1, 0),
            Operator::Subtract => (-1, 0),
            Operator::Join(scale) => (1, scale.ilog(base) as usize),
            _ => return None,
        };
        sums.splice(..0, vec![Linear::default(); shift]);
        sums.resize(sums.len().max(right.sums.len()), Linear::default());
        for (sum, other) in sums.iter_mut().zip(&right.sums) {
            *sum = sum.plus(sign, other)?;
        }
        (sums.len() <= MAX_COLUMNS).then_some(Columns { base, sums })
    }
}

/// Orders the letters so as to fill columns early, with some chance in it.
#[inline]
pub fn filling_order(sums: &[Option<Columns>], letters: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::new();
    let mut assigned = 0_u64;
    while order.len() < letters {
        let mut scores = vec![0.0; letters];
        for columns in sums.iter().flatten() {
            let open: Vec<u64> = columns.sums.iter().map(|sum| sum.letters() & !assigned).collect();
            for (place, &set) in open.iter().enumerate() {
                // Beside a full column, or at either end, a carry is known.
                let is_full = |place: usize| open.get(place).is_none_or(|&set| set == 0);
                let known =
                    u32::from(is_full(place.wrapping_sub(1))) + u32::from(is_full(place + 1));
                let score = f64::from(1 + known) / (1_u64 << set.count_ones()) as f64;
                members(set).for_each(|letter| scores[usize::from(letter)] += score * score);
            }
        }
        let open = (0..letters).filter(|&letter| !contains(assigned, letter));
        let scored = open.map(|letter| (scores[letter] * (1.0 + rng.f64()), letter));
        let (_, letter) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("an open letter");
        assigned |= 1 << letter;
        order.push(letter);
    }
    order
}
