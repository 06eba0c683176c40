//! The four steps of Monte Carlo tree search: select, expand, play out, back up.

use std::ops::Range;

use fastrand::Rng;

use super::edge::{Edge, Proof, prove, select};
use super::tree::Tree;
use crate::ErrorKind;
use crate::game::Game;
use crate::game::ending::Ending;
use crate::game::playout::{Arrival, CutOff, Playout, Tally};
use crate::game::strategy::{fail, list_actions};
use crate::limits::Meter;
use crate::store::Budgeted;

/// What one call asks of each of its trees.
pub(super) struct Task<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) history: &'a [G::State],
    pub(super) state: &'a G::State,
    pub(super) exploration: f64,
    pub(super) cut_off: CutOff,
    /// On a clock, a forced move or a certain winner ends the search.
    pub(super) is_timed: bool,
}

impl<G: Game> Task<'_, G> {
    /// Grows `tree` until its root is proved, or to a limit.
    pub(super) fn grow(
        &self,
        tree: &mut Tree<G>,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        tree.move_root(self.game, !self.history.is_empty(), self.state, meter);
        meter.counts.stored = tree.edges.len() as u64;
        let playout = Playout::new(self.game, self.history, self.state, meter)?;
        let (descent, priors, replies) = Default::default();
        let mut sampler = Sampler { task: self, tree, playout, descent, priors, replies, meter };
        sampler.find_safe_move()?;
        let mut playouts = sampler.tree.root_edges().iter().map(|edge| edge.tally.playouts).sum();
        let mut may_be_proved = true;
        while !(may_be_proved && self.is_decided(sampler.tree)) {
            may_be_proved = sampler.sample(playouts, random)?;
            playouts += 1;
        }
        Ok(())
    }

    fn is_decided(&self, tree: &Tree<G>) -> bool {
        let is_forced = tree.first_moves.len() == 1 && self.is_timed;
        is_forced || tree.proof(self.game).is_some_and(|(proof, _)| proof.is_exact || self.is_timed)
    }
}

struct Sampler<'a, G: Game> {
    task: &'a Task<'a, G>,
    tree: &'a mut Tree<G>,
    playout: Playout<'a, G>,
    /// Each edge taken, and those that it was chosen from.
    descent: Vec<(usize, Range<usize>)>,
    priors: Vec<f32>,
    replies: Vec<G::Action>,
    meter: &'a mut Meter,
}

impl<G: Game> Sampler<'_, G> {
    /// Looks through the root's moves until one is not lost to the next move, and through those
    /// that have visits. The others get that check on their first visit, so however few the
    /// playouts are, the choice never falls on an unchecked move.
    fn find_safe_move(&mut self) -> Result<(), ErrorKind> {
        if self.tree.first_moves.is_empty() {
            self.tree.first_moves = self.expand()?;
        }
        let mut has_safe_move = self.tree.proof(self.task.game).is_some();
        for index in self.tree.first_moves.clone() {
            let edge = &self.tree.edges[index];
            if edge.proof.is_none() && (!has_safe_move || edge.tally.playouts > 0) {
                self.playout.restart(self.meter);
                if self.play(index)? {
                    self.expand_after(index)?;
                }
            }
            has_safe_move |= self.tree.edges[index].proved_sign() != Some(-1);
        }
        Ok(())
    }

    /// Runs one playout. Tells whether it went through a proved move of the root's.
    fn sample(&mut self, mut playouts: u64, random: &mut Rng) -> Result<bool, ErrorKind> {
        self.meter.check_limits()?;
        self.playout.restart(self.meter);
        self.descent.clear();
        let mut choices = self.tree.first_moves.clone();
        let reward = loop {
            let index = choices.start
                + select(&self.tree.edges[choices.clone()], self.task.exploration, playouts);
            self.descent.push_within((index, choices), &mut self.meter.memory)?;
            let edge = &self.tree.edges[index];
            playouts = edge.tally.playouts;
            let expands = edge.replies.is_empty() && (playouts > 0 || self.descent.len() == 1);
            if edge.proof.is_none() && self.play(index)? && expands {
                self.expand_after(index)?;
            }
            let edge = &self.tree.edges[index];
            if let Some(proof) = edge.proof {
                break proof.ending.outcome.signum().into();
            } else if playouts == 0 {
                break self.playout.finish(self.task.cut_off, random, self.meter)?;
            }
            choices = edge.replies.clone();
        };
        self.meter.counts.expanded += 1;
        Ok(self.back_up(reward))
    }

    /// Makes the move of the edge at `index`, which is not proved. Tells whether the game goes on.
    fn play(&mut self, index: usize) -> Result<bool, ErrorKind> {
        let edge = &mut self.tree.edges[index];
        edge.proof = match self.playout.play(&edge.action, self.meter)? {
            Arrival::Open => return Ok(true),
            Arrival::Over(outcome) => Some(Proof::game_over(outcome)),
            Arrival::Repeated => Some(Proof::REPETITION),
        };
        // A kept tree may have gone on from here under another history.
        edge.replies = 0..0;
        Ok(false)
    }

    /// Expands the playout's position, which the edge at `index` leads to.
    fn expand_after(&mut self, index: usize) -> Result<(), ErrorKind> {
        if self.tree.edges[index].replies.is_empty() {
            self.tree.edges[index].replies = self.expand()?;
            let checked = self.refute_blunders(self.tree.edges[index].replies.clone());
            self.update_proof(index);
            return checked;
        }
        self.update_proof(index);
        Ok(())
    }

    /// Proves new moves that are followed by a win in one, until one of them is not. Under a threat
    /// nearly all lose to the same reply, and playouts would take a visit or two to refute each.
    fn refute_blunders(&mut self, moves: Range<usize>) -> Result<(), ErrorKind> {
        let (game, mut threat) = (self.task.game, None);
        if prove(&self.tree.edges[moves.clone()], game.max_margin()).is_some() {
            return Ok(());
        }
        for edge in self.tree.edges[moves].iter_mut().filter(|edge| edge.proof.is_none()) {
            self.meter.deadline.poll()?;
            let next = game.apply(self.playout.position(), &edge.action);
            if self.playout.is_repetition(&next, self.meter)? {
                break;
            }
            self.replies.clear();
            list_actions(game, &next, &mut self.replies, self.meter)?;
            let known = self.replies.iter().filter(|&reply| Some(reply) == threat.as_ref());
            let win = known.chain(&self.replies).find_map(|reply| {
                self.meter.counts.generated += 1;
                let outcome = game.outcome(&game.apply(&next, reply))?;
                (game.to_move(&next).gain(outcome) > 0).then(|| (reply.clone(), outcome))
            });
            let Some((reply, outcome)) = win else { break };
            threat = Some(reply);
            edge.proof = Some(Proof {
                ending: Ending { outcome, plies: 2 },
                is_exact: outcome.unsigned_abs() >= game.max_margin(),
                rests_on_repetition: false,
            });
        }
        Ok(())
    }

    /// Adds the moves of the playout's position. Those that end the game are proved at once.
    fn expand(&mut self) -> Result<Range<usize>, ErrorKind> {
        let (game, edges, meter) = (self.task.game, &mut self.tree.edges, &mut *self.meter);
        let (state, actions) = self.playout.list(meter)?;
        self.priors.clear();
        game.priors(state, actions, &mut self.priors);
        let total = total_weight(&self.priors, actions.len(), meter)?;
        edges.make_room(actions.len(), &mut meter.memory)?;
        let (first, mover) = (edges.len(), game.to_move(state));
        for (place, action) in actions.iter().enumerate() {
            meter.deadline.poll()?;
            meter.counts.generated += 1;
            edges.push(Edge {
                action: action.clone(),
                mover,
                tally: Tally::default(),
                prior: total.map(|total| (f64::from(self.priors[place]) / total) as f32),
                replies: 0..0,
                proof: game.outcome(&game.apply(state, action)).map(Proof::game_over),
            });
        }
        meter.counts.stored = edges.len() as u64;
        Ok(first..edges.len())
    }

    fn update_proof(&mut self, index: usize) {
        let replies = &self.tree.edges[self.tree.edges[index].replies.clone()];
        let proof = prove(replies, self.task.game.max_margin());
        self.tree.edges[index].proof =
            proof.map(|(proof, _)| Proof { ending: proof.ending.one_ply_later(), ..proof });
    }

    /// Tells whether the first move of the descent is proved.
    fn back_up(&mut self, mut reward: f64) -> bool {
        let mut is_reply_proved = false;
        while let Some((index, choices)) = self.descent.pop() {
            if is_reply_proved {
                self.update_proof(index);
            }
            let edge = &mut self.tree.edges[index];
            edge.tally.add(edge.mover, reward);
            is_reply_proved = edge.proof.is_some();
            // The mover only tried this move, and would in fact take the draw.
            let is_worse_than_a_draw =
                edge.proved_sign().map_or(edge.tally.mean() < 0.0, |sign| sign < 0);
            if is_worse_than_a_draw && self.tree.edges[choices].iter().any(Edge::is_proved_draw) {
                reward = 0.0;
            }
        }
        is_reply_proved
    }
}

/// The sum of a position's priors, or `None` if it has none.
fn total_weight(
    priors: &[f32],
    actions: usize,
    meter: &mut Meter,
) -> Result<Option<f64>, ErrorKind> {
    let are_weights = priors.iter().all(|prior| prior.is_finite() && *prior >= 0.0);
    if !priors.is_empty() && (priors.len() != actions || !are_weights) {
        return fail(meter, "`priors` must push one finite weight of zero or more for each action");
    }
    Ok(Some(priors.iter().copied().map(f64::from).sum()).filter(|&total: &f64| total > 0.0))
}
