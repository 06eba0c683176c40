//! Monte Carlo tree search with UCT. Wins and losses that the tree proves are passed up as such.

use std::ops::Range;

use fastrand::Rng;

use super::decision::deliberate;
use super::playout::{Playout, Tally, bounded, seeded};
use super::{Decision, Game, Player, Strategy};
use crate::meter::Meter;
use crate::store::Budgeted;
use crate::{ErrorKind, Limits, SearchError};

/// The weight of a move's uncertainty against its mean, which runs from -1 to 1.
const EXPLORATION: f64 = std::f64::consts::SQRT_2;

/// Monte Carlo tree search: grows a tree towards the lines in which random play does best.
///
/// It needs nothing but the rules, and plays better the longer it thinks. A playout is one
/// expansion; with no limit on time or expansions it runs 10,000.
#[derive(Clone, Debug)]
#[must_use]
pub struct Mcts<G> {
    game: G,
    random: Rng,
}

seeded!(Mcts);

impl<G: Game> Strategy<G> for Mcts<G> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        deliberate(&self.game, state, &bounded(limits), |actions, decision, meter| {
            let playout = Playout::new(&self.game, state, meter)?;
            let mut tree =
                Tree { game: &self.game, playout, moves: Vec::new(), descent: Vec::new() };
            let first_moves = tree.grow(meter)?;
            let stop = loop {
                if let Err(stop) = tree.sample(first_moves.clone(), &mut self.random, meter) {
                    break stop;
                }
            };
            let best = first_moves.rev().max_by_key(|&index| tree.moves[index].merit());
            decision.action = best.and_then(|index| actions.get(index)).cloned();
            Err(stop)
        })
    }
}

struct Move<A> {
    action: A,
    mover: Player,
    tally: Tally,
    /// The moves that follow, once this one has been played out.
    replies: Range<usize>,
    /// The winner, and in how many more moves at most.
    proof: Option<(Player, u32)>,
}

impl<A> Move<A> {
    /// A quick win, or else the most tried move that is not lost, or else a slow loss.
    fn merit(&self) -> (i8, i64) {
        match self.proof {
            Some((winner, plies)) if winner == self.mover => (1, -i64::from(plies)),
            None => (0, self.tally.playouts as i64),
            Some((_, plies)) => (-1, plies.into()),
        }
    }

    fn urgency(&self, log_playouts: f64) -> f64 {
        match self.proof {
            _ if self.tally.playouts == 0 => f64::INFINITY,
            Some((winner, _)) if winner == self.mover => f64::MAX,
            Some(_) => f64::MIN,
            None => {
                self.tally.mean() + EXPLORATION * (log_playouts / self.tally.playouts as f64).sqrt()
            }
        }
    }
}

/// Positions are not stored: each sample plays its way down from the root.
struct Tree<'a, G: Game> {
    game: &'a G,
    playout: Playout<'a, G>,
    moves: Vec<Move<G::Action>>,
    descent: Vec<usize>,
}

impl<G: Game> Tree<'_, G> {
    /// Selects, expands, plays out and backs up, once.
    fn sample(
        &mut self,
        mut choices: Range<usize>,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        meter.may_expand()?;
        self.playout.restart();
        self.descent.clear();
        let mut playouts = meter.expanded;
        let outcome = loop {
            let index = self.most_urgent(choices, playouts);
            self.descent.push_within(index, meter)?;
            let chosen = &mut self.moves[index];
            if let Some((winner, _)) = chosen.proof {
                break if winner == Player::First { 1 } else { -1 };
            }
            if let Some(outcome) = self.playout.play(&chosen.action, meter)? {
                let winner = if outcome > 0 { Player::First } else { Player::Second };
                chosen.proof = (outcome != 0).then_some((winner, 0));
                break outcome;
            }
            playouts = chosen.tally.playouts;
            if playouts == 0 {
                break self.playout.finish(random, meter)?;
            }
            if chosen.replies.is_empty() {
                self.moves[index].replies = self.grow(meter)?;
            }
            choices = self.moves[index].replies.clone();
        };
        self.back_up(outcome);
        meter.expanded += 1;
        Ok(())
    }

    fn most_urgent(&self, choices: Range<usize>, playouts: u64) -> usize {
        let log_playouts = (playouts.max(1) as f64).ln();
        let first = (f64::NEG_INFINITY, choices.start);
        let urgencies = choices.map(|index| (self.moves[index].urgency(log_playouts), index));
        urgencies.fold(first, |best, other| if other.0 > best.0 { other } else { best }).1
    }

    /// Adds the moves of the playout's position.
    fn grow(&mut self, meter: &mut Meter) -> Result<Range<usize>, ErrorKind> {
        let (first, mover) = (self.moves.len(), self.game.to_move(self.playout.position()));
        let actions = self.playout.actions(meter)?;
        self.moves.make_room(actions.len(), meter)?;
        let untried =
            |action| Move { action, mover, tally: Tally::default(), replies: 0..0, proof: None };
        self.moves.extend(actions.iter().cloned().map(untried));
        meter.stored = self.moves.len() as u64;
        Ok(first..self.moves.len())
    }

    fn back_up(&mut self, outcome: i32) {
        let mut is_reply_proved = false;
        for &index in self.descent.iter().rev() {
            if is_reply_proved {
                // The best reply is proved only if it wins, or if all of them lose.
                let best = self.moves[self.moves[index].replies.clone()]
                    .iter()
                    .max_by_key(|it| it.merit());
                self.moves[index].proof =
                    best.and_then(|it| it.proof).map(|(winner, plies)| (winner, plies + 1));
            }
            let played = &mut self.moves[index];
            played.tally.add(played.mover.gain(outcome));
            is_reply_proved = played.proof.is_some();
        }
    }
}
