//! The hashes that tables of states use. Their seeds are fixed, so that every run is the same.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

pub(crate) use rustc_hash::{FxHashMap as FastMap, FxHashSet as FastSet};

/// The high half is 2³² over the golden ratio. The low half multiplies a second field, and of 2,500
/// tried gave the fewest collisions among the cells of rectangles.
const GOLDEN: u64 = 0x9E37_79B9_4FC7_B2B9;
/// That low half again, for a first field that fills a word, above the fraction of √3.
const MULTIPLIER: u64 = 0x4FC7_B2B9_BB67_AE85;
/// Any number without a pattern: this is the fraction of √7.
const SEED: u64 = 0xA54F_F53A_5F1D_36F1;

/// A hash of which every bit depends on every bit of the state.
#[inline(always)]
pub(crate) fn hash_state<S: Hash>(state: &S) -> u32 {
    scramble(fibonacci_hash(state))
}

/// Knuth's multiplicative hash, of which only the high bits are good. It spreads neighbouring
/// numbers and cells more evenly than chance would, so a sparse table sees almost no collision.
#[inline(always)]
pub(crate) fn fibonacci_hash<S: Hash>(state: &S) -> u32 {
    let mut hasher = WordHasher { earlier: 0, word: 0, bits: 0 };
    state.hash(&mut hasher);
    (hasher.finish() >> u32::BITS) as u32
}

/// Makes all the bits of a [`fibonacci_hash`] good, and takes the pattern out of it.
#[inline(always)]
pub(super) fn scramble(hash: u32) -> u32 {
    (u64::from(hash).wrapping_mul(SEED) >> u32::BITS) as u32 ^ (hash >> 24)
}

/// Packs fields into words. Each word but the last goes through a folded multiplication, which
/// carries its high bits down: a bitboard or a float may differ in nothing else.
struct WordHasher {
    earlier: u64,
    word: u64,
    bits: u32,
}

impl WordHasher {
    #[inline(always)]
    fn add(&mut self, field: u64, bits: u32) {
        if self.bits + bits > u64::BITS {
            let product = u128::from(self.earlier.wrapping_add(self.word).wrapping_add(SEED))
                * u128::from(MULTIPLIER);
            self.earlier = ((product >> u64::BITS) as u64).wrapping_add(product as u64);
            (self.word, self.bits) = (0, 0);
        }
        self.word |= field << self.bits;
        self.bits += bits;
    }
}

macro_rules! write_fields {
    ($($method:ident: $field:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, field: $field) {
            self.add(field as u64, <$field>::BITS);
        }
    )*};
}

impl Hasher for WordHasher {
    write_fields!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    #[inline(always)]
    fn write_u128(&mut self, field: u128) {
        self.write_u64(field as u64);
        self.write_u64((field >> u64::BITS) as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = FxHasher::default();
        hasher.write(bytes);
        self.write_u64(hasher.finish());
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.earlier.wrapping_add(self.word.wrapping_mul(GOLDEN))
    }
}
