//! The vector operations that propagation needs, and their portable form.

use std::array::from_fn;

use super::board::Board;

/// Two boards side by side: eight lanes of 32 bits. Arithmetic wraps.
pub(super) trait Lanes: Copy {
    fn load(boards: [Board; 2]) -> Self;
    fn store(self) -> [Board; 2];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Gives each band the value of the band below it, and the last that of the first.
    fn next_band(self) -> Self;
    fn swap_boards(self) -> Self;
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn splat(bits: u32) -> Self {
        Self::load([[bits; 4]; 2])
    }

    #[inline(always)]
    fn mask(self, bits: u32) -> Self {
        self.and(Self::splat(bits))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable([Board; 2]);

macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(from_fn(|at| from_fn(|band| $operation(self.0[at][band], other.0[at][band]))))
        }
    )*};
}

impl Lanes for Portable {
    lane_by_lane! {
        and: |a: u32, b: u32| a & b;
        or: |a: u32, b: u32| a | b;
        xor: |a: u32, b: u32| a ^ b;
        without: |a: u32, b: u32| a & !b;
        add: u32::wrapping_add;
        sub: u32::wrapping_sub;
        min: u32::min;
    }

    #[inline(always)]
    fn load(boards: [Board; 2]) -> Self {
        Self(boards)
    }

    #[inline(always)]
    fn store(self) -> [Board; 2] {
        self.0
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|at| from_fn(|band| self.0[at][band] << bits)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|at| from_fn(|band| self.0[at][band] >> bits)))
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        Self(self.0.map(|[top, middle, bottom, padding]| [middle, bottom, top, padding]))
    }

    #[inline(always)]
    fn swap_boards(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [[0; 4]; 2]
    }
}
