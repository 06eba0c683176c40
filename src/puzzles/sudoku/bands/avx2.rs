//! Propagation in AVX2 registers, where the processor has them.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::super::step::Verdict;
use super::board::Board;
use super::deduce::deduce_with;
use super::lanes::Lanes;

/// Returns `None`, with nothing done, if the processor lacks the instructions.
#[inline]
pub(super) fn deduce(
    boards: &mut [Board; 10],
    is_propagated: bool,
    otherwise: &mut [Board; 10],
) -> Option<Verdict> {
    let is_supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the features were just detected.
    is_supported.then(|| unsafe { deduce_wide(boards, is_propagated, otherwise) })
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
#[inline]
fn deduce_wide(
    boards: &mut [Board; 10],
    is_propagated: bool,
    otherwise: &mut [Board; 10],
) -> Verdict {
    deduce_with::<Avx2>(boards, is_propagated, otherwise)
}

/// Only `deduce_wide` may use this type.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! methods {
    ($(fn $name:ident $parameters:tt -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name $parameters -> $output {
            // SAFETY: this runs only under `deduce_wide`, so AVX2 is present. No pointer is used,
            // and any 32 bytes are valid both as a vector and as two boards.
            unsafe { $body }
        }
    )*};
}

impl Lanes for Avx2 {
    methods! {
        fn load(boards: [Board; 2]) -> Self = Self(transmute::<[Board; 2], __m256i>(boards));
        fn store(self) -> [Board; 2] = transmute::<__m256i, [Board; 2]>(self.0);
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0));
        fn without(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
        fn add(self, other: Self) -> Self = Self(_mm256_add_epi32(self.0, other.0));
        fn sub(self, other: Self) -> Self = Self(_mm256_sub_epi32(self.0, other.0));
        fn min(self, other: Self) -> Self = Self(_mm256_min_epu32(self.0, other.0));
        fn shl(self, bits: u32) -> Self = Self(_mm256_sllv_epi32(self.0, Self::splat(bits).0));
        fn shr(self, bits: u32) -> Self = Self(_mm256_srlv_epi32(self.0, Self::splat(bits).0));
        fn next_band(self) -> Self = Self(_mm256_shuffle_epi32::<0b11_00_10_01>(self.0));
        fn swap_boards(self) -> Self = Self(_mm256_permute2x128_si256::<1>(self.0, self.0));
        fn is_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) != 0;
    }
}
