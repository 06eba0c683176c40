//! Carries any of `pathfinding`'s costs through the engines.
//!
//! A primitive integer travels as an unsigned one, which gets checked sums and a bucket queue. The
//! tests of its type are constants to the compiler.

use std::any::{Any, TypeId};
use std::fmt;

use num_traits::Zero;

use crate::Cost;

/// What the functions of this module need of a cost. Every type that meets the bounds has it.
pub trait PathCost: Zero + Ord + Copy + Send + Sync + 'static {}

impl<C: Zero + Ord + Copy + Send + Sync + 'static> PathCost for C {}

/// The engines' cost that stands for a `C`.
pub(super) trait Carrier<C: PathCost>: Cost {
    /// `cost` is not negative.
    fn carry(cost: C) -> Self;

    /// `None` if it does not fit.
    fn restore(self) -> Option<C>;

    #[inline(always)]
    fn of_step(cost: C) -> Self {
        assert!(cost >= C::zero(), "the cost of a step must not be negative");
        Self::carry(cost)
    }

    #[inline(always)]
    fn of_estimate(cost: C) -> Self {
        Self::carry(cost.max(C::zero()))
    }
}

/// Calls `$function`, whose one explicit type parameter is the carrier for costs of type `$cost`.
/// Only the carriers that can fit a type of its size are compiled.
macro_rules! with_carrier {
    ($function:ident::<$cost:ty>($($argument:expr),*)) => {{
        let is_integer = $crate::compat::cost::is_integer::<$cost>();
        if const { size_of::<$cost>() <= 4 } && is_integer {
            $function::<u32, _, $cost, _>($($argument),*)
        } else if const { size_of::<$cost>() == 8 } && is_integer {
            $function::<u64, _, $cost, _>($($argument),*)
        } else {
            $function::<$crate::compat::cost::Extended<$cost>, _, $cost, _>($($argument),*)
        }
    }};
}
pub(super) use with_carrier;

#[inline(always)]
fn cast<From: Any, To: Any + Copy>(value: From) -> Option<To> {
    (&value as &dyn Any).downcast_ref().copied()
}

macro_rules! integer_carriers {
    ($($carrier:ty),* ; $integers:tt) => {
        $(integer_carriers!($carrier: $integers);)*
        integer_carriers!(is_integer $integers);
    };
    (is_integer [$($integer:ty),*]) => {
        #[inline(always)]
        pub(super) fn is_integer<C: Any>() -> bool {
            $(TypeId::of::<C>() == TypeId::of::<$integer>())||*
        }
    };
    ($carrier:ty: [$($integer:ty),*]) => {
        impl<C: PathCost> Carrier<C> for $carrier {
            #[inline(always)]
            fn carry(cost: C) -> Self {
                None$(.or_else(|| cast::<C, $integer>(cost).map(|cost| cost as Self)))*.unwrap_or(Self::MAX)
            }

            #[inline(always)]
            fn restore(self) -> Option<C> {
                None$(.or_else(|| <$integer>::try_from(self).ok().and_then(cast)))*
            }
        }
    };
}

integer_carriers!(u32, u64; [u8, u16, u32, u64, usize, i8, i16, i32, i64, isize]);

/// Any other cost, between the two constants that [`Cost`] needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extended<C> {
    Zero,
    Positive(C),
    Infinite,
}

impl<C: PathCost> Cost for Extended<C> {
    const ZERO: Self = Self::Zero;
    const MAX: Self = Self::Infinite;

    #[inline(always)]
    fn checked_add(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Positive(left), Self::Positive(right)) => {
                checked_sum(left, right).map(Self::Positive)
            }
            (Self::Zero, sum) | (sum, Self::Zero) => Some(sum),
            _ => None,
        }
    }
}

/// A sum of another type that comes out lower has wrapped.
#[inline(always)]
fn checked_sum<C: PathCost>(left: C, right: C) -> Option<C> {
    if let Some((left, right)) = cast::<_, (u128, u128)>((left, right)) {
        return left.checked_add(right).and_then(cast);
    }
    if let Some((left, right)) = cast::<_, (i128, i128)>((left, right)) {
        return left.checked_add(right).and_then(cast);
    }
    Some(left + right).filter(|&sum| sum >= left)
}

impl<C: PathCost> Carrier<C> for Extended<C> {
    #[inline(always)]
    fn carry(cost: C) -> Self {
        if cost > C::zero() { Self::Positive(cost) } else { Self::Zero }
    }

    #[inline(always)]
    fn restore(self) -> Option<C> {
        match self {
            Self::Zero => Some(C::zero()),
            Self::Positive(cost) => Some(cost),
            Self::Infinite => None,
        }
    }
}

impl<C> fmt::Debug for Extended<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(std::any::type_name::<C>())
    }
}
