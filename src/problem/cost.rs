//! What steps and paths cost.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::time::Duration;

/// The cost of a step or a path.
///
/// It is implemented for every primitive integer, `f32`, `f64` and [`Duration`]. A type of your
/// own needs only the first three items:
///
/// ```
/// use statewalk::Cost;
///
/// /// Fewest changes first, then fewest minutes.
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Trip { changes: u32, minutes: u32 }
///
/// impl Cost for Trip {
///     const ZERO: Self = Trip { changes: 0, minutes: 0 };
///     const MAX: Self = Trip { changes: u32::MAX, minutes: u32::MAX };
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         Some(Trip {
///             changes: self.changes.checked_add(other.changes)?,
///             minutes: self.minutes.checked_add(other.minutes)?,
///         })
///     }
/// }
/// ```
///
/// Adding the same cost to two others must keep their order. Such a type is queued in a binary
/// heap; criteria packed into [one integer](Self::to_integer) are faster.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a cost",
    label = "use an integer, `f32`, `f64` or `Duration`; floats need no wrapper",
    note = "the feature `ordered-float` makes that crate's types costs",
    note = "for several criteria in order, put them in a struct and `impl statewalk::Cost` for it"
)]
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of doing nothing. A step may not cost less.
    const ZERO: Self;

    /// The greatest cost. A step of this cost or more is no step, and a heuristic of this value
    /// or more marks a dead end.
    const MAX: Self;

    /// Returns the sum, or `None` if it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The relative error that sums of this type gather. Two costs that differ by less count as
    /// equal. It takes effect only with [`to_number`](Self::to_number) and
    /// [`from_number`](Self::from_number).
    const ROUNDING: f64 = 0.0;

    /// Returns this cost as a number, if it is one.
    fn to_number(self) -> Option<f64> {
        None
    }

    /// Returns the cost that stands for `number`, rounded down and at most [`MAX`](Self::MAX).
    fn from_number(_number: f64) -> Option<Self> {
        None
    }

    /// If the costs are whole numbers, returns this one. It is `Some` for every cost from
    /// [`ZERO`](Self::ZERO) to [`MAX`](Self::MAX), or for none.
    ///
    /// A best-first search then queues states in buckets, which is faster than a binary heap.
    fn to_integer(self) -> Option<u64> {
        None
    }
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const MAX: Self = <$integer>::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn to_number(self) -> Option<f64> {
                Some(self as f64)
            }

            #[inline]
            fn from_number(number: f64) -> Option<Self> {
                Some(number as Self)
            }

            #[inline]
            fn to_integer(self) -> Option<u64> {
                (<$integer>::BITS <= u64::BITS).then_some(self as u64)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_cost {
    ($float:ty, rounding: $rounding:expr) => {
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const MAX: Self = <$float>::MAX;
            const ROUNDING: f64 = $rounding;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                let sum = self + other;
                sum.is_finite().then_some(sum)
            }

            #[inline]
            fn to_number(self) -> Option<f64> {
                Some(f64::from(self))
            }

            #[inline]
            fn from_number(number: f64) -> Option<Self> {
                Some((number as Self).min(<$float>::MAX))
            }
        }
    };
}

float_cost!(f32, rounding: 4e-6);
float_cost!(f64, rounding: 1e-12);

impl Cost for Duration {
    const ZERO: Self = Duration::ZERO;
    const MAX: Self = Duration::MAX;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }

    fn to_number(self) -> Option<f64> {
        Some(self.as_nanos() as f64)
    }

    fn from_number(nanos: f64) -> Option<Self> {
        const PER_SECOND: u128 = 1_000_000_000;
        let nanos = nanos as u128;
        Some(match u64::try_from(nanos / PER_SECOND) {
            Ok(seconds) => Duration::new(seconds, (nanos % PER_SECOND) as u32),
            Err(_) => Duration::MAX,
        })
    }
}

/// Tells whether a step of this cost can be taken: it is not negative, NaN or infinite.
#[inline]
pub(crate) fn is_step<C: Cost>(cost: C) -> bool {
    cost >= C::ZERO && cost < C::MAX
}

/// Tells no step or a dead end from NaN, which a wrapper may order above all numbers.
#[inline]
pub(crate) fn is_infinite<C: Cost>(cost: C) -> bool {
    cost >= C::MAX && !cost.to_number().is_some_and(f64::is_nan)
}

/// For sorting costs, among which engines let no NaN.
#[inline]
pub(crate) fn total_order<C: Cost>(left: C, right: C) -> Ordering {
    left.partial_cmp(&right).unwrap_or(Ordering::Equal)
}

/// The cost of one, if the type counts in whole numbers.
#[inline]
fn unit<C: Cost>() -> Option<C> {
    C::from_number(1.0).filter(|one| one.to_integer() == Some(1))
}

/// Takes a `lower` cost from `cost` without rounding: for all pairs of a type, or for none.
#[inline]
pub(crate) fn difference<C: Cost>(cost: C, lower: C) -> Option<C> {
    let count = cost.to_integer()?.checked_sub(lower.to_integer()?)?;
    let one = unit()?;
    if count < 1 << 53 { C::from_number(count as f64) } else { multiple(one, count) }
}

#[inline]
pub(crate) fn larger<C: Cost>(left: C, right: C) -> C {
    if left < right { right } else { left }
}

#[inline]
pub(crate) fn smaller<C: Cost>(left: C, right: C) -> C {
    if right < left { right } else { left }
}

/// Folds costs into their least. [`Cost::MAX`] cannot stand for none, since a path may cost that.
#[inline]
pub(crate) fn least<C: Cost>(so_far: Option<C>, cost: C) -> Option<C> {
    Some(so_far.map_or(cost, |so_far| smaller(so_far, cost)))
}

/// The least that a cost above `cost` can be, as far as the type tells.
pub(crate) fn just_above<C: Cost>(cost: C) -> C {
    unit().map_or(cost, |one| saturating_sum(cost, one))
}

/// The least cost that differs from `cost` by rounding alone. [`Cost::MAX`] stays.
pub(crate) fn without_rounding<C: Cost>(cost: C) -> C {
    let number = cost.to_number().filter(|_| C::ROUNDING > 0.0 && cost < C::MAX);
    number.and_then(|number| C::from_number(number * (1.0 - C::ROUNDING))).unwrap_or(cost)
}

#[inline]
pub(crate) fn saturating_sum<C: Cost>(left: C, right: C) -> C {
    left.checked_add(right).unwrap_or(C::MAX)
}

/// The greatest cost that differs from `cost` by rounding alone.
#[inline]
pub(crate) fn with_rounding<C: Cost>(cost: C) -> C {
    if C::ROUNDING == 0.0 {
        return cost;
    }
    cost.to_number()
        .and_then(|number| C::from_number(number * (1.0 + C::ROUNDING)))
        .map_or(cost, |widened| larger(cost, widened))
}

/// The error that counts as rounding in a sum of this size.
#[inline]
pub(crate) fn rounding_of<C: Cost>(cost: C) -> C {
    share_of(cost, C::ROUNDING)
}

/// A small `share` of `cost`, rounded down. It is zero for a cost that is no number.
#[inline]
pub(crate) fn share_of<C: Cost>(cost: C, share: f64) -> C {
    cost.to_number().and_then(|number| C::from_number(number * share)).unwrap_or(C::ZERO)
}

/// Multiplies by adding, which every cost can. It is `None` if the product does not fit.
pub(crate) fn multiple<C: Cost>(cost: C, times: u64) -> Option<C> {
    (0..u64::BITS - times.leading_zeros()).rev().try_fold(C::ZERO, |product, bit| {
        let doubled = product.checked_add(product)?;
        if times >> bit & 1 == 1 { doubled.checked_add(cost) } else { Some(doubled) }
    })
}
