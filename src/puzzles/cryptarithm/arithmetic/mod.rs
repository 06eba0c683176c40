//! Decides equations exactly, in the cheapest arithmetic that can.

mod fraction;
mod interval;
mod residue;

pub use interval::Interval;
pub use residue::{Residue, Stride};

use super::expression::{Expression, Operator, Value};
use super::{Assignment, NumberTooLarge};
use fraction::{Failure, Fraction};

/// The prime 2⁶¹ − 1.
const PRIME: u64 = (1 << 61) - 1;

/// Tells whether `expression` has a value and it is zero. All its letters must have digits.
#[inline]
pub fn is_zero(expression: &Expression, state: &Assignment) -> Result<bool, NumberTooLarge> {
    if let Some(verdict) = is_zero_cheaply(expression, state) {
        return Ok(verdict);
    }
    let values = expression.leaves().iter().map(|leaf| leaf.value(state));
    match expression.evaluate(values.map(|value| Ok(Fraction::from(value)))) {
        Ok(value) => Ok(value.is_zero()),
        Err(Failure::Undefined) => Ok(false),
        Err(Failure::TooLarge) => Err(NumberTooLarge),
    }
}

/// Like [`is_zero`], but gives `None` where only large fractions could tell.
#[inline]
pub fn is_zero_cheaply(expression: &Expression, state: &Assignment) -> Option<bool> {
    let values = || expression.leaves().iter().map(|leaf| leaf.value(state));
    if let Some(value) = expression.evaluate(values().map(Some)) {
        return Some(value == 0);
    }
    // These two refute nearly every wrong assignment, however large its numbers.
    let may_be =
        expression.evaluate(values().map(|value| Interval::new((value, value)))).has_zero()
            && expression.evaluate(values().map(|value| Residue::new(value, PRIME))).may_be_zero();
    (!may_be).then_some(false)
}

/// Machine integers. `None` is any value that is not one.
impl Value for Option<i128> {
    #[inline]
    fn apply(self, operator: Operator, right: Self) -> Self {
        let (left, right) = (self?, right?);
        match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right).filter(|whole| whole * right == left),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
            Operator::Join(scale) => left.checked_mul(scale.into())?.checked_add(right),
        }
    }
}
