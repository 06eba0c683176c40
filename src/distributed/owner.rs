//! Which worker stores a state.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// A hash that is the same in every process. Its own seed and the finaliser of SplitMix64 make it
/// independent of the hash by which a worker's table places the state.
#[inline]
pub(super) fn shared_hash(value: &impl Hash) -> u64 {
    let mut hasher = FxHasher::with_seed(0x5741_4C4B);
    value.hash(&mut hasher);
    let mut hash = hasher.finish();
    hash = (hash ^ (hash >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    hash = (hash ^ (hash >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    hash ^ (hash >> 31)
}

#[inline]
pub(super) fn owner_of(state: &impl Hash, workers: usize) -> usize {
    (((shared_hash(state) >> 32) * workers as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::hash_state;

    #[test]
    fn each_owner_gets_an_even_share_of_every_part_of_the_table() {
        for shift in [0, 20, 44] {
            let mut counts = [[0; 8]; 3];
            for state in (0..240_000_u64).map(|n| n << shift) {
                let local = hash_state(&state);
                counts[owner_of(&state, 3)][(local >> 30 | (local & 1) << 2) as usize] += 1;
            }
            assert!(counts.as_flattened().iter().all(|count| (9_400..10_600).contains(count)));
        }
    }
}
