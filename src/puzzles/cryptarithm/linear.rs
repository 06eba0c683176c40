//! Weighted sums of letters. A word is one, and so is any sum of words, however long.

use std::cmp::Reverse;

use num_integer::Integer;

use super::assignment::{Assignment, contains};

/// With no weight above this, no value or bound of a sum overflows `i128`.
const MAX_WEIGHT: u128 = 1 << 112;

#[derive(Clone, Debug, Default)]
pub struct Linear {
    constant: i128,
    /// Letters and their weights, the heaviest first and none zero.
    terms: Vec<(usize, i128)>,
}

/// What is known of a sum when one more letter is about to get its digit.
#[derive(Clone, Copy, Debug)]
pub struct PartialSum {
    known: i128,
    weight: i128,
    /// The least and the most that the letters after it can add.
    rest: (i128, i128),
}

impl PartialSum {
    /// Returns the sum with the later letters at zero.
    #[inline]
    pub fn partial(&self, digit: u8) -> i128 {
        self.known + self.weight * i128::from(digit)
    }

    #[inline]
    pub fn range(&self, digit: u8) -> (i128, i128) {
        let partial = self.partial(digit);
        (partial + self.rest.0, partial + self.rest.1)
    }
}

impl Linear {
    pub fn constant(constant: i128) -> Self {
        Self { constant, terms: Vec::new() }
    }

    pub fn letter(letter: usize) -> Self {
        Self { constant: 0, terms: vec![(letter, 1)] }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn terms(&self) -> &[(usize, i128)] {
        &self.terms
    }

    pub fn letters(&self) -> u64 {
        self.terms.iter().fold(0, |set, term| set | 1 << term.0)
    }

    /// Splits the sum into columns, the units first, with weights as near zero as can be.
    #[inline]
    pub fn split(&self, base: u32) -> Vec<Self> {
        let base = i128::from(base);
        let take_units = |weight: &mut i128| {
            let units = *weight % base;
            let units = if 2 * units.abs() > base { units - base * units.signum() } else { units };
            *weight = (*weight - units) / base;
            units
        };
        let mut rest = self.clone();
        let mut columns = Vec::new();
        while rest.constant != 0 || rest.terms.iter().any(|term| term.1 != 0) {
            let terms = rest.terms.iter_mut().map(|term| (term.0, take_units(&mut term.1)));
            let terms = terms.collect();
            columns.push(Self::sorted(take_units(&mut rest.constant), terms));
        }
        columns
    }

    #[inline]
    fn sorted(constant: i128, mut terms: Vec<(usize, i128)>) -> Self {
        terms.retain(|term| term.1 != 0);
        terms.sort_by_key(|term| Reverse(term.1.unsigned_abs()));
        Self { constant, terms }
    }

    /// Returns `self + factor * other`, unless a weight grows too large.
    #[inline]
    pub fn plus(&self, factor: i128, other: &Self) -> Option<Self> {
        let add = |own: i128, weight: i128| {
            let sum = own.checked_add(factor.checked_mul(weight)?)?;
            (sum.unsigned_abs() <= MAX_WEIGHT).then_some(sum)
        };
        let mut terms = self.terms.clone();
        for &(letter, weight) in &other.terms {
            match terms.iter_mut().find(|term| term.0 == letter) {
                Some(term) => term.1 = add(term.1, weight)?,
                None => terms.push((letter, add(0, weight)?)),
            }
        }
        Some(Self::sorted(add(self.constant, other.constant)?, terms))
    }

    #[inline]
    pub fn value(&self, state: &Assignment) -> i128 {
        let term = |&(letter, weight): &(usize, i128)| weight * i128::from(state.digits[letter]);
        self.constant + self.terms.iter().map(term).sum::<i128>()
    }

    /// Returns the number whose multiples the letters outside `assigned` add: zero if none is left.
    #[inline]
    pub fn stride(&self, assigned: u64) -> i128 {
        let open = self.terms.iter().filter(|term| !contains(assigned, term.0));
        open.rfold(0, |stride, term| if stride == 1 { 1 } else { term.1.gcd(&stride) })
    }

    /// Bounds the sum by dealing the most extreme free digits to the heaviest letters.
    #[inline]
    pub fn outlook(&self, state: &Assignment, next: usize, leading: u64) -> PartialSum {
        let mut outlook = PartialSum { known: self.constant, weight: 0, rest: (0, 0) };
        // Positive and negative weights are dealt to apart, which can only widen the range.
        let mut decks = [(state.free, state.free); 2];
        for &(letter, weight) in &self.terms {
            if contains(state.assigned, letter) {
                outlook.known += weight * i128::from(state.digits[letter]);
            } else if letter == next {
                outlook.weight = weight;
            } else {
                let (small, large) = &mut decks[usize::from(weight < 0)];
                let allowed = *small & !u64::from(contains(leading, letter));
                // Where the digits run out the state is dead, and any bound is right.
                let (low, high) = (allowed.trailing_zeros() % 64, (*large | 1).ilog2());
                *small &= !(1 << low);
                *large &= !(1 << high);
                let (least, most) = if weight < 0 { (high, low) } else { (low, high) };
                outlook.rest.0 += weight * i128::from(least);
                outlook.rest.1 += weight * i128::from(most);
            }
        }
        outlook
    }
}
