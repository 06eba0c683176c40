//! Whichever bits of the states differ, the tables compare about as few of them.

use statewalk::{Bfs, Engine, Limits, from_fn};
use std::cell::Cell;
use std::hash::{Hash, Hasher};

const STATES: u64 = 64 * 64 * 64;

thread_local! {
    static COMPARISONS: Cell<u64> = const { Cell::new(0) };
}

/// Three counters below 64, of which the hasher sees only the words that they are written as.
#[derive(Clone)]
struct Boards {
    counters: [u8; 3],
    words: [u64; 3],
}

impl PartialEq for Boards {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.words == other.words
    }
}

impl Eq for Boards {}

impl Hash for Boards {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words.iter().for_each(|word| word.hash(hasher));
    }
}

#[track_caller]
fn assert_few_comparisons(name: &str, write: &dyn Fn([u8; 3]) -> [u64; 3]) {
    let boards = |counters: [u8; 3]| Boards { counters, words: write(counters) };
    let steps = |state: &Boards| {
        let counters = state.counters;
        (0..3).filter(move |&which| counters[which] < 63).map(move |which| {
            let mut raised = counters;
            raised[which] += 1;
            (boards(raised), 1u32)
        })
    };
    let mut search = Bfs::new().search(from_fn(boards([0; 3]), steps, |_| false));
    COMPARISONS.set(0);
    assert_eq!(search.count_solutions(&Limits::new()).unwrap(), 0);
    assert_eq!(search.stats().stored, STATES, "{name}");
    // Each successor is compared with its grandparent and with its likeliest match. Only a
    // collision costs more.
    let (generated, comparisons) = (search.stats().generated, COMPARISONS.get());
    assert!(
        (generated - STATES..generated * 9 / 4).contains(&comparisons),
        "{name}: {comparisons}"
    );
}

#[test]
fn bitboards_at_any_shift() {
    for shift in [0, 8, 16, 24, 29, 32, 40, 48, 56, 58] {
        let write = |counters: [u8; 3]| counters.map(|count| u64::from(count) << shift);
        assert_few_comparisons(&format!("shift {shift}"), &write);
    }
}

#[test]
fn bitboards_of_one_piece_each() {
    assert_few_comparisons("one bit", &|counters| counters.map(|square| 1 << square));
}

#[test]
fn all_in_one_word() {
    for (word, shift) in [(0, 0), (0, 46), (1, 46), (2, 0), (2, 23), (2, 46)] {
        assert_few_comparisons(&format!("word {word}, shift {shift}"), &|[a, b, c]| {
            let mut words = [0; 3];
            words[word] = (u64::from(a) << 12 | u64::from(b) << 6 | u64::from(c)) << shift;
            words
        });
    }
}

#[test]
fn floats_by_their_bits() {
    for scale in [1.0, 0.5, -0.1, 1e300] {
        let write = |counters: [u8; 3]| counters.map(|count| (f64::from(count) * scale).to_bits());
        assert_few_comparisons(&format!("multiples of {scale}"), &write);
    }
}
