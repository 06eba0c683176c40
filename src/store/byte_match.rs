//! Compares sixteen bytes or words at once. Every x86-64 processor can, so there is nothing to detect.
#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use sse2::{matching_bytes, matching_words};

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(crate) use portable::{matching_bytes, matching_words};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2 {
    use std::arch::x86_64::{
        _mm_and_si128, _mm_cmpeq_epi8, _mm_cmpeq_epi32, _mm_loadu_si128, _mm_movemask_epi8,
        _mm_packs_epi16, _mm_packs_epi32, _mm_set1_epi8, _mm_set1_epi32,
    };

    /// Sets bit `i` of the result where `bytes[i]` is `wanted`.
    #[inline(always)]
    pub(crate) fn matching_bytes(bytes: &[u8; 16], wanted: u8) -> u32 {
        // SAFETY: the module is compiled only with SSE2, and the unaligned load reads exactly the
        // sixteen bytes borrowed.
        unsafe {
            let bytes = _mm_loadu_si128(bytes.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted as i8))) as u32
        }
    }

    /// Sets bit `i` of the result where `words[i] & mask` is `wanted`.
    #[inline(always)]
    pub(crate) fn matching_words(words: &[u32; 16], mask: u32, wanted: u32) -> u32 {
        // SAFETY: the module is compiled only with SSE2, and the four unaligned loads read exactly
        // the sixteen words borrowed.
        unsafe {
            let (mask, wanted) = (_mm_set1_epi32(mask as i32), _mm_set1_epi32(wanted as i32));
            let four = |at: usize| {
                _mm_cmpeq_epi32(
                    _mm_and_si128(_mm_loadu_si128(words.as_ptr().add(at).cast()), mask),
                    wanted,
                )
            };
            let halves = (_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)));
            _mm_movemask_epi8(_mm_packs_epi16(halves.0, halves.1)) as u32
        }
    }
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
mod portable {
    #[inline(always)]
    pub(crate) fn matching_words(words: &[u32; 16], mask: u32, wanted: u32) -> u32 {
        (0..16).map(|at| u32::from(words[at] & mask == wanted) << at).sum()
    }

    #[inline(always)]
    pub(crate) fn matching_bytes(bytes: &[u8; 16], wanted: u8) -> u32 {
        const LOW_BITS: u64 = 0x7F7F_7F7F_7F7F_7F7F;
        let half = |word: u64| {
            let difference = word ^ u64::from_ne_bytes([wanted; 8]);
            let zero_bytes = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
            // The multiplication gathers the top bit of each byte in the top byte.
            (zero_bytes.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
        };
        let words = u128::from_le_bytes(*bytes);
        half(words as u64) | half((words >> 64) as u64) << 8
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_paths_find_exactly_the_matching_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut byte = || [0, 1, 2, 127, 128, 129, 255][random.usize(..7)];
        for _ in 0..10_000 {
            let (bytes, wanted) = (std::array::from_fn(|_| byte()), byte());
            let expected = (0..16).map(|i| u32::from(bytes[i] == wanted) << i).sum::<u32>();
            assert_eq!(super::matching_bytes(&bytes, wanted), expected);
            let words = bytes.map(|byte: u8| u32::from(byte) << 24 | 77);
            for matching in [super::matching_words, super::portable::matching_words] {
                assert_eq!(matching(&words, !0xFF, u32::from(wanted) << 24), expected);
            }
            assert_eq!(super::portable::matching_bytes(&bytes, wanted), expected);
        }
    }
}
