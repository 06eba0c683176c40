//! Which worker stores a state.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// A hash that is the same in every process. Its own seed makes it independent of the hash by which
/// a worker's table places the state.
#[inline]
pub(super) fn shared_hash(value: &impl Hash) -> u64 {
    FixedState::with_seed(0x5741_4C4B_9E37_79B9).hash_one(value)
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

    #[test]
    fn states_that_differ_only_in_their_top_bits_get_different_hashes() {
        let boards = (0..1_u64 << 18).map(|n| ((n & 63) << 58, (n >> 6 & 63) << 58, n >> 12 << 58));
        let hashes: crate::store::FastSet<u64> = boards.map(|it| shared_hash(&it)).collect();
        assert_eq!(hashes.len(), 1 << 18);
    }
}
