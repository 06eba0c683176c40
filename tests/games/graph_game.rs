//! Random games on small graphs, with repeated turns, transpositions and cycles, and their oracle.

use std::hash::{Hash, Hasher};

use proptest::collection::vec;
use proptest::prelude::*;
use statewalk::game::{Game, Player};

pub const SPOTS: usize = 10;

/// A position whose hash collides with half of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub usize);

impl Hash for Spot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (if self.0.is_multiple_of(2) { 0 } else { self.0 }).hash(hasher);
    }
}

#[derive(Clone, Debug)]
pub struct GraphGame {
    /// For each position: whether `First` moves, the outcome, and where the moves lead.
    spots: Vec<(bool, Option<i32>, Vec<usize>)>,
    margin: u32,
}

impl Game for GraphGame {
    type State = Spot;
    type Action = usize;

    fn initial(&self) -> Spot {
        Spot(0)
    }

    fn to_move(&self, spot: &Spot) -> Player {
        if self.spots[spot.0].0 { Player::First } else { Player::Second }
    }

    fn actions(&self, spot: &Spot, out: &mut Vec<usize>) {
        out.extend(&self.spots[spot.0].2);
    }

    fn apply(&self, _: &Spot, to: &usize) -> Spot {
        Spot(*to)
    }

    fn outcome(&self, spot: &Spot) -> Option<i32> {
        self.spots[spot.0].1
    }

    fn evaluate(&self, spot: &Spot) -> i32 {
        [i32::MAX, -3, i32::MIN, 7, 0][spot.0 % 5]
    }

    fn max_margin(&self) -> u32 {
        self.margin
    }
}

impl GraphGame {
    /// The outcome at `spot` after `line`, and its plies, which are 0 for a draw.
    pub fn value(&self, spot: usize, line: &mut Vec<usize>) -> (i32, u32) {
        let (is_first, outcome, moves) = &self.spots[spot];
        if outcome.is_some() || line.contains(&spot) {
            return (outcome.unwrap_or(0), 0);
        }
        line.push(spot);
        let values: Vec<_> = moves.iter().map(|&to| self.value_of_move(to, line)).collect();
        line.pop();
        let merit = |&(outcome, plies): &(i32, u32)| {
            let gain = i64::from(outcome) * if *is_first { 1 } else { -1 };
            (gain, -gain.signum() * i64::from(plies))
        };
        values.into_iter().max_by_key(merit).expect("a move")
    }

    pub fn value_of_move(&self, to: usize, line: &mut Vec<usize>) -> (i32, u32) {
        let (outcome, plies) = self.value(to, line);
        (outcome, if outcome == 0 { 0 } else { plies + 1 })
    }
}

pub fn games() -> impl Strategy<Value = GraphGame> {
    let outcomes = prop_oneof![4 => -2..=2, 1 => Just(i32::MIN), 1 => Just(i32::MAX)];
    let spot = (any::<bool>(), proptest::option::weighted(0.3, outcomes), vec(0..SPOTS, 1..4));
    let margins = prop_oneof![Just(1), Just(2), Just(u32::MAX)];
    (vec(spot, SPOTS), margins).prop_map(|(mut spots, margin)| {
        if let Ok(most) = i32::try_from(margin) {
            for (_, outcome, _) in &mut spots {
                *outcome = outcome.map(|outcome: i32| outcome.clamp(-most, most));
            }
        }
        GraphGame { spots, margin }
    })
}
