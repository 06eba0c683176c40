//! Cost types as users write them, and what a test must know of any cost.

use statewalk::Cost;
use std::time::Duration;

/// A cost whose size a test can judge.
pub trait Measured: Cost {
    /// The relative error that sums of this type may carry.
    const TOLERANCE: f64 = 0.0;

    /// A number that is additive and never falls as the cost rises.
    fn size(self) -> f64;

    /// Equality, to within rounding for floats and exact otherwise.
    fn is_close_to(self, other: Self) -> bool {
        self == other || (self.size() - other.size()).abs() < Self::TOLERANCE * other.size()
    }
}

macro_rules! measured {
    ($($number:ty: $rounding:expr),*) => {$(
        impl Measured for $number {
            const TOLERANCE: f64 = $rounding;
            fn size(self) -> f64 {
                self as f64
            }
        }
    )*};
}
measured!(u8: 0.0, u32: 0.0, i64: 0.0, u128: 0.0, f32: 1e-5, f64: 1e-12);

impl Measured for Duration {
    fn size(self) -> f64 {
        self.as_secs_f64()
    }
}

/// A pair compared in order: fewest transfers first, then fewest minutes.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Journey {
    pub transfers: u32,
    pub minutes: u32,
}

impl Cost for Journey {
    const ZERO: Self = Self { transfers: 0, minutes: 0 };
    const MAX: Self = Self { transfers: u32::MAX, minutes: u32::MAX };

    fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self {
            transfers: self.transfers.checked_add(other.transfers)?,
            minutes: self.minutes.checked_add(other.minutes)?,
        })
    }
}

impl Measured for Journey {
    fn size(self) -> f64 {
        self.transfers.into()
    }
}

/// A number of the user's own, with nothing but the required items of `Cost`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Cents(pub u64);

impl Cost for Cents {
    const ZERO: Self = Self(0);
    const MAX: Self = Self(u64::MAX);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

impl Measured for Cents {
    fn size(self) -> f64 {
        self.0 as f64
    }
}
