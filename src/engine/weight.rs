//! The priority of weighted A*, `g + weight * h`, for every kind of cost.

use crate::Cost;
use crate::problem::cost::{larger, multiple, saturating_sum};
use crate::store::Priority;

/// A factor of at least one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Weight {
    pub(super) factor: f64,
    /// A fraction that is at most the factor and near it, for costs that can only be added.
    numerator: u64,
    denominator: u64,
}

impl Weight {
    pub(super) const ONE: Self = Self { factor: 1.0, numerator: 1, denominator: 1 };

    pub(super) fn new(factor: f64) -> Self {
        const FINEST: u64 = 1 << 12;
        // The product is nudged so that 1.9, which is a little less in binary, gives 19 / 10.
        let numerator = |denominator: u64| (factor * denominator as f64 + 1e-9) as u64;
        let is_near = |&denominator: &u64| {
            numerator(denominator) as f64 / denominator as f64 - 1.0 >= 0.995 * (factor - 1.0)
        };
        let denominator =
            if factor > 1e3 { 1 } else { (1..FINEST).find(is_near).unwrap_or(FINEST) };
        Self { factor, numerator: numerator(denominator), denominator }
    }

    /// The priority of a path whose `f`, without the weight, fits the type. Those whose priority
    /// does not fit come last, in the order of plain A*, which keeps the bound.
    pub(super) fn priority<C: Cost>(&self, g: C, h: C, f: C) -> Priority<C> {
        let (key, tie) = match self.whole_product(h).or_else(|| Some((self.product(h)?, h))) {
            Some((product, tie)) => (saturating_sum(g, product), tie),
            None => {
                let terms = multiple(g, self.denominator).zip(multiple(h, self.numerator));
                (terms.map_or(C::MAX, |(g, h)| saturating_sum(g, h)), h)
            }
        };
        Priority { key, tie: if key < C::MAX { tie } else { f } }
    }

    fn product<C: Cost>(self, h: C) -> Option<C> {
        Some(larger(h, C::from_number(h.to_number()? * self.factor)?))
    }

    /// Without reopening, rounding to a whole number would add up along a path and break the
    /// bound. So the weight is rounded down to a few binary places, and the product's fraction
    /// leads the tie, which is returned with it.
    fn whole_product<C: Cost>(self, h: C) -> Option<(C, C)> {
        let estimate = u128::from(h.to_integer()?);
        let tie_bits = C::MAX.to_integer()?.min(u32::MAX.into()).ilog2();
        let places = (tie_bits / 2).min(12);
        let product = estimate * u128::from((self.factor * f64::from(1 << places)) as u64);
        let (fraction, spare_bits) = (product as u32 % (1 << places), tie_bits - places);
        let tie = fraction << spare_bits | estimate.min((1 << spare_bits) - 1) as u32;
        let whole = u64::try_from(product >> places).unwrap_or(u64::MAX);
        Some((C::from_number(whole as f64)?, C::from_number(tie.into())?))
    }
}
