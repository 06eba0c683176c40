//! The types of `ordered-float` as costs. Each behaves as the float inside.
#![allow(unsafe_code, reason = "`NotNan` has no other constructor for constants")]

use ordered_float::{NotNan, OrderedFloat};

use crate::Cost;

macro_rules! wrapped_float_cost {
    ($wrapper:ident<$float:ty>, zero: $zero:expr, max: $max:expr, wrap: $wrap:expr) => {
        impl Cost for $wrapper<$float> {
            const ZERO: Self = $zero;
            const MAX: Self = $max;
            const ROUNDING: f64 = <$float>::ROUNDING;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                self.into_inner().checked_add(other.into_inner()).and_then($wrap)
            }

            #[inline]
            fn to_number(self) -> Option<f64> {
                self.into_inner().to_number()
            }

            #[inline]
            fn from_number(number: f64) -> Option<Self> {
                <$float>::from_number(number).and_then($wrap)
            }
        }
    };
    ($($float:ty),*) => {$(
        wrapped_float_cost!(
            OrderedFloat<$float>,
            zero: OrderedFloat(0.0),
            max: OrderedFloat(<$float>::MAX),
            wrap: |float| Some(OrderedFloat(float))
        );
        wrapped_float_cost!(
            NotNan<$float>,
            // SAFETY: zero is a number.
            zero: unsafe { NotNan::new_unchecked(0.0) },
            // SAFETY: the greatest float is a number.
            max: unsafe { NotNan::new_unchecked(<$float>::MAX) },
            wrap: |float| NotNan::new(float).ok()
        );
    )*};
}

wrapped_float_cost!(f32, f64);
