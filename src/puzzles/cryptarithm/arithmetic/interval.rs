//! Ranges of floats, always rounded outward, so that they hold the exact value.

use super::{Operator, Value};

/// Far more than the relative error of any platform's `powf`.
const POWER_SLACK: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub struct Interval {
    low: f64,
    high: f64,
}

impl Interval {
    const EVERYTHING: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    #[inline]
    pub fn new((low, high): (i128, i128)) -> Self {
        if (low.unsigned_abs() | high.unsigned_abs()) >> f64::MANTISSA_DIGITS == 0 {
            return Self { low: low as i64 as f64, high: high as i64 as f64 };
        }
        Self::outward(low as f64, high as f64)
    }

    #[inline]
    pub fn has_zero(self) -> bool {
        self.low <= 0.0 && self.high >= 0.0
    }

    /// This also keeps `low` below infinity and `high` above its negative, so sums are never NaN.
    #[inline]
    fn outward(low: f64, high: f64) -> Self {
        Self { low: low.next_down(), high: high.next_up() }
    }

    /// Bounds a function that is monotone in each argument.
    #[inline]
    fn corners(self, right: Self, function: impl Fn(f64, f64) -> f64) -> Self {
        let [a, b] = [right.low, right.high].map(|right| function(self.low, right));
        let [c, d] = [right.low, right.high].map(|right| function(self.high, right));
        if [a, b, c, d].iter().any(|corner| corner.is_nan()) {
            return Self::EVERYTHING;
        }
        Self::outward(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    #[inline]
    fn power(self, exponent: Self) -> Self {
        let (a, b) = (self.low.abs(), self.high.abs());
        let size = Self { low: if self.has_zero() { 0.0 } else { a.min(b) }, high: a.max(b) };
        let Self { low, high } = size.corners(exponent, f64::powf);
        let high = high * (1.0 + POWER_SLACK) + f64::MIN_POSITIVE;
        let low = low * (1.0 - POWER_SLACK) - f64::MIN_POSITIVE;
        Self { low: if self.low < 0.0 { -high } else { low.max(0.0) }, high }
    }
}

impl Value for Interval {
    #[inline]
    fn apply(self, operator: Operator, right: Self) -> Self {
        match operator {
            Operator::Add => Self::outward(self.low + right.low, self.high + right.high),
            Operator::Subtract => Self::outward(self.low - right.high, self.high - right.low),
            Operator::Multiply => self.corners(right, |a, b| a * b),
            Operator::Divide if right.has_zero() => Self::EVERYTHING,
            Operator::Divide => self.corners(right, |a, b| a / b),
            Operator::Power => self.power(right),
            Operator::Join(scale) => {
                let high = self.corners(Self::new((scale.into(), scale.into())), |a, b| a * b);
                Self::outward(high.low + right.low, high.high + right.high)
            }
        }
    }
}
