//! The knapsack: its solver, its problem under each engine, and its reader.

mod classes;
mod optimum;
mod published;
mod reading;

use statewalk::Limits;
use statewalk::puzzles::knapsack::{
    Decimal, Knapsack, Listing, ReadError, Selection, Solver, read_knapsacks,
};

fn read(text: &str, capacity: Option<Decimal>) -> Vec<Result<Listing, ReadError>> {
    read_knapsacks(text, capacity).into_iter().map(|entry| entry.listing).collect()
}

/// Returns the value of `selection`, having checked it against the items.
fn checked_value(knapsack: &Knapsack, selection: &Selection) -> u64 {
    assert!(selection.items().is_sorted_by(|a, b| a < b));
    let chosen = || selection.items().iter().map(|&index| knapsack.items()[index]);
    assert_eq!(chosen().map(|item| item.weight).sum::<u64>(), selection.weight());
    assert_eq!(chosen().map(|item| item.value).sum::<u64>(), selection.value());
    assert!(selection.weight() <= knapsack.capacity());
    selection.value()
}

fn optimum(knapsack: &Knapsack) -> u64 {
    checked_value(knapsack, &Solver::new(knapsack).solve_within(&Limits::new()).unwrap())
}
