//! Arithmetic on the last columns alone, or modulo any other number.

use num_integer::Integer;

use super::{Operator, Value};

/// An unreduced fraction, both parts modulo a number below 2⁶³. Nothing is ever inverted, so the
/// modulus need not be prime. 0/0 says nothing, and spreads.
#[derive(Clone, Copy, Debug)]
pub struct Residue {
    numerator: u64,
    denominator: u64,
    modulus: u64,
    /// The value itself, which an exponent needs.
    whole: Option<i128>,
}

impl Residue {
    #[inline]
    pub fn new(value: i128, modulus: u64) -> Self {
        let numerator = match i64::try_from(value) {
            Ok(value) => value.rem_euclid(modulus as i64) as u64,
            Err(_) => value.rem_euclid(modulus.into()) as u64,
        };
        Self { numerator, denominator: 1, modulus, whole: Some(value) }
    }

    #[inline]
    pub fn may_be_zero(self) -> bool {
        self.numerator == 0
    }
}

impl Value for Residue {
    #[inline]
    fn apply(self, operator: Operator, right: Self) -> Self {
        let Self { numerator: a, denominator: b, modulus, .. } = self;
        let Self { numerator: c, denominator: d, .. } = right;
        let plus = |x: u64, y: u64| if x + y >= modulus { x + y - modulus } else { x + y };
        let times = |x: u64, y: u64| match x.checked_mul(y) {
            Some(product) if product < modulus => product,
            Some(product) => product % modulus,
            None => (u128::from(x) * u128::from(y) % u128::from(modulus)) as u64,
        };
        let raise = |base: u64, exponent: i128| {
            let exponent = exponent.unsigned_abs();
            (0..u128::BITS - exponent.leading_zeros()).rfold(1, |power, bit| {
                times(times(power, power), if exponent >> bit & 1 == 1 { base } else { 1 })
            })
        };
        let (numerator, denominator) = match (operator, right.whole) {
            (Operator::Add, _) => (plus(times(a, d), times(c, b)), times(b, d)),
            (Operator::Subtract, _) => (plus(times(a, d), modulus - times(c, b)), times(b, d)),
            (Operator::Multiply, _) => (times(a, c), times(b, d)),
            (Operator::Divide, _) => (times(a, d), times(b, c)),
            (Operator::Power, Some(n @ 0..)) => (raise(a, n), raise(b, n)),
            (Operator::Power, Some(n)) => (raise(b, n), raise(a, n)),
            (Operator::Power, None) => (0, 0),
            (Operator::Join(scale), _) => (plus(times(a, scale as u64), c), 1),
        };
        Self { numerator, denominator, modulus, whole: self.whole.apply(operator, right.whole) }
    }
}

/// A modulus in which the letters without digits cannot change a [`Residue`]: zero for any, and
/// one for none.
#[derive(Clone, Copy, Debug)]
pub struct Stride(pub i128);

impl Value for Stride {
    #[inline]
    fn apply(self, operator: Operator, right: Self) -> Self {
        Self(match operator {
            Operator::Power if right.0 != 0 => 1,
            Operator::Join(scale) => {
                self.0.checked_mul(scale.into()).unwrap_or(scale.into()).gcd(&right.0)
            }
            _ => self.0.gcd(&right.0),
        })
    }
}
