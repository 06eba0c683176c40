//! The hash that every table of states uses.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// Fx alone leaves patterns in packed boards and coordinates. One folded multiplication spreads
/// them over both the high bits, which choose a bucket, and the low ones, which make a tag.
#[inline]
pub(crate) fn hash_state<S: Hash>(state: &S) -> u32 {
    let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9E37_79B9_7F4A_7C15;
    ((product >> 64) as u64 ^ product as u64) as u32
}
