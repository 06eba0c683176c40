//! What can be checked as each letter gets its digit, worked out once for an order of letters.

use std::sync::Arc;

use num_integer::Integer;

use super::arithmetic::{Interval, Residue, Stride};
use super::assignment::{contains, members};
use super::columns::Columns;
use super::expression::Expression;
use super::linear::PartialSum;
use super::{Assignment, Cryptarithm};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub letter: usize,
    checks: Vec<Check>,
    /// For each equation, or empty if the plan follows no carries.
    columns: Arc<[Option<Columns>]>,
}

#[derive(Clone, Copy, Debug)]
struct Check {
    equation: usize,
    /// The equation is decided modulo this: zero if it is decided outright.
    modulus: u64,
}

impl Plan {
    #[inline]
    pub fn new(puzzle: &Cryptarithm, order: &[usize], columns: &Arc<[Option<Columns>]>) -> Self {
        let letters: Vec<u64> = puzzle.equations.iter().map(Expression::letters).collect();
        let mut assigned = 0_u64;
        let level = |&letter: &usize| {
            let is_first = assigned == 0;
            assigned |= 1 << letter;
            let touched = (0..letters.len()).filter(|&i| is_first || contains(letters[i], letter));
            let check = |equation| {
                let modulus = modulus(&puzzle.equations[equation], assigned, puzzle.base);
                Check { equation, modulus }
            };
            Level { letter, checks: touched.map(check).collect(), columns: Arc::clone(columns) }
        };
        Self { levels: order.iter().map(level).collect() }
    }
}

#[inline]
fn modulus(equation: &Expression, assigned: u64, base: u32) -> u64 {
    let strides = equation.leaves().iter().map(|leaf| Stride(leaf.stride(assigned)));
    let Stride(stride) = equation.evaluate(strides);
    let most_columns = || i128::from(base).pow(i64::MAX.ilog(base.into()));
    (if stride <= i64::MAX.into() { stride } else { stride.gcd(&most_columns()) }) as u64
}

impl Level {
    /// Returns a bit for each digit that the letter may still take. `is_zero` judges an equation
    /// whose letters all have digits, if it can.
    #[inline]
    pub fn digits(
        &self,
        puzzle: &Cryptarithm,
        state: &Assignment,
        is_zero: fn(&Expression, &Assignment) -> Option<bool>,
    ) -> u64 {
        let mut digits = puzzle.choices(state, self.letter);
        for &Check { equation, modulus } in &self.checks {
            if digits == 0 {
                break;
            }
            let columns = self.columns.get(equation).and_then(Option::as_ref);
            let by_columns = |digits| match columns {
                Some(columns) if digits != 0 => {
                    columns.filter(state, self.letter, puzzle.leading, digits)
                }
                _ => digits,
            };
            let equation = &puzzle.equations[equation];
            if let Some(sum) = equation.as_linear() {
                let sum = sum.outlook(state, self.letter, puzzle.leading);
                digits = keep(digits, |digit| {
                    let (low, high) = sum.range(digit);
                    (low <= 0 && high >= 0)
                        && (modulus < 2 || Residue::new(sum.partial(digit), modulus).may_be_zero())
                });
                digits = by_columns(digits);
                continue;
            }
            if columns.is_some() {
                digits = by_columns(digits);
                continue;
            }
            let leaves = equation.leaves().iter();
            let leaves: Vec<PartialSum> =
                leaves.map(|leaf| leaf.outlook(state, self.letter, puzzle.leading)).collect();
            digits = keep(digits, |digit| {
                if modulus == 0 {
                    return is_zero(equation, &state.with(self.letter, digit)) != Some(false);
                }
                let columns = leaves.iter().map(|leaf| Residue::new(leaf.partial(digit), modulus));
                let bounds = leaves.iter().map(|leaf| Interval::new(leaf.range(digit)));
                (modulus == 1 || equation.evaluate(columns).may_be_zero())
                    && equation.evaluate(bounds).has_zero()
            });
        }
        digits
    }
}

#[inline]
fn keep(digits: u64, is_possible: impl Fn(u8) -> bool) -> u64 {
    members(digits).filter(|&digit| is_possible(digit)).fold(0, |set, digit| set | 1 << digit)
}
