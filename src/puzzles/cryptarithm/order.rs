//! Chooses the order of the letters, which decides the size of the tree.
//!
//! Bounds prune when the heaviest letters come first, and columns when the lightest do. Which is
//! better depends on the puzzle, so the trees are sampled, and a large one is worth improving.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;

use super::arithmetic::is_zero_cheaply;
use super::assignment::members;
use super::columns::{Columns, filling_order};
use super::expression::Expression;
use super::plan::Plan;
use super::{Assignment, Cryptarithm};

/// A tree of fewer states is searched sooner than another order is tried.
const SMALL_TREE: f64 = 2_000.0;
/// Following the carries makes a state about this many times dearer.
const CARRY_COST: f64 = 3.0;
/// How many states of each level are sampled.
const SAMPLE: usize = 48;
/// The most sampling to do, in states times digits times leaves.
const MAX_EFFORT: usize = 12_000_000;

#[inline]
pub fn choose(puzzle: &Cryptarithm) -> Plan {
    let mut order = by_weight(puzzle, true, false);
    let mut plan = Plan::new(puzzle, &order, &Arc::default());
    let leaves: usize = puzzle.equations.iter().map(|equation| equation.leaves().len()).sum();
    if (leaves == 1 && puzzle.base <= 10) || order.len() <= 3 {
        return plan;
    }
    let states_per_trial = SAMPLE * order.len();
    let trials = MAX_EFFORT / (states_per_trial * puzzle.base as usize * leaves);
    if trials == 0 {
        return plan;
    }
    let mut rng = Rng::with_seed(0);
    let mut size = estimate(puzzle, &plan, &mut rng);
    let mut columns: Arc<[Option<Columns>]> = Arc::default();
    let sums: Arc<[_]> =
        puzzle.equations.iter().map(|sum| Columns::new(sum, puzzle.base)).collect();
    let has_sums = sums.iter().any(Option::is_some);
    for trial in 0..trials {
        // Planning stays a small share of the search that it may save.
        if size < SMALL_TREE + (8 * trial * states_per_trial) as f64 {
            break;
        }
        let tries_carries = has_sums && trial > 2 && trial % 3 != 2;
        let rival = match trial {
            0 => by_weight(puzzle, false, false),
            1 | 2 if puzzle.equations.len() > 1 => by_weight(puzzle, trial == 1, true),
            _ if tries_carries => filling_order(&sums, order.len(), &mut rng),
            _ => {
                let mut moved = order.clone();
                let letter = moved.remove(rng.u32(..order.len() as u32) as usize);
                moved.insert(rng.u32(..order.len() as u32) as usize, letter);
                moved
            }
        };
        let rival_columns = Arc::clone(if tries_carries { &sums } else { &columns });
        let goal = if rival_columns.len() > columns.len() { size / CARRY_COST } else { size };
        let rival_plan = Plan::new(puzzle, &rival, &rival_columns);
        let rival_size = estimate(puzzle, &rival_plan, &mut rng);
        if rival_size < goal {
            // The winning estimate is likely a lucky one, so it is taken again.
            let rival_size = estimate(puzzle, &rival_plan, &mut rng);
            if rival_size < goal {
                (order, columns, plan, size) = (rival, rival_columns, rival_plan, rival_size);
            }
        }
    }
    plan
}

/// Orders the letters from the left or the right of their words, and perhaps equation by equation.
#[inline]
fn by_weight(puzzle: &Cryptarithm, from_left: bool, by_equation: bool) -> Vec<usize> {
    // Letters that cancel out go last.
    let mut ranks = vec![(usize::MAX, u32::MAX, Reverse(0)); puzzle.letters.len()];
    let mut equations: Vec<&Expression> = puzzle.equations.iter().collect();
    equations.sort_by_cached_key(|equation| equation.letters().count_ones());
    for (index, equation) in equations.iter().enumerate() {
        for leaf in equation.leaves() {
            for &(letter, weight) in leaf.terms() {
                let (base, size) = (i128::from(puzzle.base), weight.abs());
                let column = if from_left {
                    (leaf.terms()[0].1.abs() / size).ilog2()
                } else {
                    let shifted = std::iter::successors(Some(size), |size| Some(size / base));
                    shifted.take_while(|size| size % base == 0).count() as u32
                };
                let rank = (if by_equation { index } else { 0 }, column, Reverse(size));
                ranks[letter] = ranks[letter].min(rank);
            }
        }
    }
    let mut order: Vec<usize> = (0..ranks.len()).collect();
    order.sort_by_key(|&letter| ranks[letter]);
    order
}

/// Estimates the states in a plan's tree from the branching of a random sample of each level.
#[inline]
fn estimate(puzzle: &Cryptarithm, plan: &Plan, rng: &mut Rng) -> f64 {
    let mut sample = vec![Assignment::empty(puzzle.base)];
    let mut children = Vec::new();
    let (mut width, mut total) = (1.0, 0.0);
    for level in &plan.levels {
        children.clear();
        for (parent, state) in sample.iter().enumerate() {
            // No limit stops the planning, so it must not work out large numbers.
            let digits = level.digits(puzzle, state, is_zero_cheaply);
            children.extend(members(digits).map(|digit| (parent, digit)));
        }
        if children.is_empty() {
            break;
        }
        width *= children.len() as f64 / sample.len() as f64;
        total += width;
        let count = children.len();
        let draw = |_| {
            let (parent, digit) = children.swap_remove(rng.u32(..children.len() as u32) as usize);
            sample[parent].with(level.letter, digit)
        };
        sample = (0..SAMPLE.min(count)).map(draw).collect();
    }
    total
}
