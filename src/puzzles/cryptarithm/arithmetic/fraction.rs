//! Exact fractions of large integers: the last resort.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::super::MAX_BITS;
use super::{Operator, Value};

/// In lowest terms, with a positive denominator.
pub struct Fraction(BigInt, BigInt);

pub enum Failure {
    /// Division by zero, or a root that is no fraction.
    Undefined,
    TooLarge,
}

impl From<i128> for Fraction {
    fn from(value: i128) -> Self {
        Self(value.into(), BigInt::one())
    }
}

impl Fraction {
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    #[inline]
    fn new(numerator: BigInt, denominator: BigInt) -> Result<Self, Failure> {
        if denominator.is_zero() {
            return Err(Failure::Undefined);
        }
        // One step of Euclid's first, as the binary method is slow on numbers of unlike size.
        let common = denominator.gcd(&(&numerator % &denominator)) * denominator.signum();
        let reduced = Self(numerator / &common, denominator / common);
        let fits = reduced.0.bits().max(reduced.1.bits()) <= MAX_BITS;
        fits.then_some(reduced).ok_or(Failure::TooLarge)
    }

    #[inline]
    fn power(self, Self(exponent, degree): Self) -> Result<Self, Failure> {
        let (a, b) = (root(self.0, &degree)?, root(self.1, &degree)?);
        let (a, b) = (raise(a, &exponent)?, raise(b, &exponent)?);
        if exponent.is_negative() { Self::new(b, a) } else { Self::new(a, b) }
    }
}

#[inline]
fn root(value: BigInt, degree: &BigInt) -> Result<BigInt, Failure> {
    if value.is_negative() && degree.is_even() {
        return Err(Failure::Undefined);
    }
    if degree.is_one() || value.bits() <= 1 {
        return Ok(value);
    }
    let degree = degree.to_u32().filter(|&degree| u64::from(degree) < value.bits());
    let degree = degree.ok_or(Failure::Undefined)?;
    Some(value.nth_root(degree)).filter(|root| root.pow(degree) == value).ok_or(Failure::Undefined)
}

/// Ignores the exponent's sign.
#[inline]
fn raise(base: BigInt, exponent: &BigInt) -> Result<BigInt, Failure> {
    if base.bits() <= 1 && !exponent.is_zero() {
        return Ok(if exponent.is_even() { base.abs() } else { base });
    }
    let fits = |&exponent: &u32| base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_BITS;
    Ok(base.pow(exponent.magnitude().to_u32().filter(fits).ok_or(Failure::TooLarge)?))
}

impl Value for Result<Fraction, Failure> {
    #[inline]
    fn apply(self, operator: Operator, right: Self) -> Self {
        if matches!(right, Err(Failure::Undefined)) {
            return right;
        }
        let (Fraction(a, b), Fraction(c, d)) = (self?, right?);
        match operator {
            Operator::Add => Fraction::new(a * &d + c * &b, b * d),
            Operator::Subtract => Fraction::new(a * &d - c * &b, b * d),
            Operator::Multiply => Fraction::new(a * c, b * d),
            Operator::Divide => Fraction::new(a * d, b * c),
            Operator::Power => Fraction(a, b).power(Fraction(c, d)),
            Operator::Join(scale) => Fraction::new(a * scale + c, b),
        }
    }
}
