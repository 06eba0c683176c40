//! Seeded instances of the classes in Pisinger's "Where are the hard knapsack problems?".

use statewalk::puzzles::knapsack::{Item, Knapsack};

pub const CLASSES: [&str; 9] =
    ["uncorrelated", "weak", "strong", "inverse", "almost", "subset", "even", "similar", "ceiling"];

/// Returns `count` items with numbers up to about `range`, and room for `percent` of their weight.
pub fn generate(class: &str, count: usize, range: u64, percent: u64, seed: u64) -> Knapsack {
    let mut rng = fastrand::Rng::with_seed(seed);
    let tenth = range / 10;
    let mut item = || {
        let size = rng.u64(1..=range);
        let (value, weight) = match class {
            "uncorrelated" => (rng.u64(1..=range), size),
            "weak" => (rng.u64(size.saturating_sub(tenth).max(1)..=size + tenth), size),
            "strong" => (size + tenth, size),
            "inverse" => (size, size + tenth),
            "almost" => (size + tenth - range / 500 + rng.u64(..=range / 250), size),
            "subset" => (size, size),
            "even" => (2 * size, 2 * size),
            "similar" => (size, 100 * range + rng.u64(..=tenth)),
            "ceiling" => (size.next_multiple_of(3), size),
            _ => panic!("no class is called {class}"),
        };
        Item { value, weight }
    };
    let items: Vec<Item> = (0..count).map(|_| item()).collect();
    let capacity = items.iter().map(|item| item.weight).sum::<u64>() * percent / 100;
    Knapsack::new(items, capacity | 1).expect("small sums")
}
