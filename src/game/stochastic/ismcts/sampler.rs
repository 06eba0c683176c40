//! One playout after another: determinize, descend the tree, play at random, back up.

use fastrand::Rng;

use super::tree::{Label, ROOT, Tree};
use crate::ErrorKind;
use crate::game::Decision;
use crate::game::stochastic::checked;
use crate::game::stochastic::rules::{StochasticGame, Turn};
use crate::game::strategy::fail;
use crate::limits::Meter;
use crate::store::{Budgeted, hash_state};

/// Among more outcomes of chance or views than this, few would be met twice.
const MOST_OBSERVED_CHILDREN: usize = 256;

pub(super) struct Sampler<'a, G: StochasticGame> {
    game: &'a G,
    root: &'a G::State,
    turn: Turn,
    exploration: f64,
    playout_plies: u32,
    random: &'a mut Rng,
    meter: &'a mut Meter,
    tree: Tree<G::Action>,
    /// Each player's move of this playout that is in the tree, and who made it.
    descent: Vec<(usize, usize)>,
    actions: Vec<G::Action>,
    chances: Vec<(G::Action, f64)>,
    /// For each player, the payoff of this playout, and the least and the greatest so far.
    payoffs: Vec<f64>,
    ranges: Vec<(f64, f64)>,
}

impl<'a, G: StochasticGame> Sampler<'a, G> {
    pub(super) fn new(
        game: &'a G,
        root: &'a G::State,
        (exploration, playout_plies): (f64, u32),
        random: &'a mut Rng,
        meter: &'a mut Meter,
    ) -> Result<Self, ErrorKind> {
        Ok(Self {
            game,
            root,
            turn: checked::turn(game, root, meter)?,
            exploration,
            playout_plies,
            random,
            meter,
            tree: Tree { nodes: Vec::new() },
            descent: Vec::new(),
            actions: Vec::new(),
            chances: Vec::new(),
            payoffs: vec![0.0; game.players()],
            ranges: vec![(f64::MAX, f64::MIN); game.players()],
        })
    }

    /// Samples up to a limit. On a clock, one playout is enough for an only move.
    pub(super) fn decide(mut self, is_timed: bool) -> Result<Decision<G::Action>, ErrorKind> {
        let (mut legal, guess) = (Vec::new(), self.determinize());
        checked::payoffs(self.game, &guess, &mut self.payoffs, self.meter)?;
        match self.turn {
            Turn::Player(_) => checked::actions(self.game, self.root, &mut legal, self.meter)?,
            Turn::Chance => {}
            Turn::Over => {
                let decision = Decision::new(None).with_payoffs(self.payoffs);
                return Ok(Decision { has_exact_payoffs: true, ..decision });
            }
        }
        if is_timed && legal.len() == 1 {
            self.meter.counts.allow_only(1);
        }
        // For each first move, its playouts and each player's mean payoff. Chance has one row.
        let mut rows = vec![(0_u64, self.payoffs.clone()); legal.len().max(1)];
        let stop = loop {
            let first = match self.sample() {
                Ok(()) => self.descent.first().map(|&(node, _)| &self.tree.nodes[node].label),
                Err(stop) => break stop,
            };
            let is_first = |action| matches!(first, Some(Label::Move(made)) if made == action);
            let place = if legal.is_empty() { Some(0) } else { legal.iter().position(is_first) };
            let Some((visits, means)) = place.map(|place| &mut rows[place]) else {
                return fail(self.meter, "`determinize` changed the observer's moves");
            };
            *visits += 1;
            means.iter_mut().zip(&self.payoffs).for_each(|(mean, &new)| update(mean, new, *visits));
        };
        if !stop.is_limit() {
            return Err(stop);
        }
        let Turn::Player(mover) = self.turn else {
            return Ok(Decision::new(None).with_payoffs(rows.swap_remove(0).1));
        };
        let merit = |place: usize| (rows[place].0, rows[place].1[mover]);
        let better = |best, other| if merit(other) > merit(best) { other } else { best };
        let best = (0..legal.len()).fold(0, better);
        let mut decision = Decision::new(legal[best].clone()).with_payoffs(&*rows[best].1);
        decision.set_samples(legal.into_iter().zip(&rows).map(|(action, (visits, means))| {
            (action, *visits, (*visits > 0).then_some(means[mover]))
        }));
        Ok(decision)
    }

    fn determinize(&mut self) -> G::State {
        match self.turn {
            Turn::Player(observer) => {
                self.game.determinize(self.root, observer, self.random.u64(..))
            }
            Turn::Chance | Turn::Over => self.root.clone(),
        }
    }

    fn sample(&mut self) -> Result<(), ErrorKind> {
        self.meter.check_limits()?;
        if self.tree.nodes.is_empty() {
            self.tree.add(ROOT, Label::View(0), self.meter)?;
        }
        self.descent.clear();
        let (mut state, mut node) = (self.determinize(), Some(ROOT));
        let mut plies_left = self.playout_plies;
        loop {
            self.meter.deadline.poll()?;
            let turn = checked::turn(self.game, &state, self.meter)?;
            if turn == Turn::Over || (node.is_none() && plies_left == 0) {
                break;
            }
            plies_left -= u32::from(node.is_none());
            self.meter.counts.generated += 1;
            (state, node) = match turn {
                Turn::Player(mover) => self.play(state, mover, node)?,
                _ => self.roll(&state, node)?,
            };
        }
        checked::payoffs(self.game, &state, &mut self.payoffs, self.meter)?;
        for ((least, most), &payoff) in self.ranges.iter_mut().zip(&self.payoffs) {
            (*least, *most) = (least.min(payoff), most.max(payoff));
        }
        for &(node, mover) in &self.descent {
            let node = &mut self.tree.nodes[node];
            node.visits += 1;
            update(&mut node.mean, self.payoffs[mover], node.visits);
        }
        self.meter.counts.expanded += 1;
        Ok(())
    }

    /// Makes a move of chance. Returns the next state, and its node while it is in the tree.
    fn roll(
        &mut self,
        state: &G::State,
        node: Option<usize>,
    ) -> Result<(G::State, Option<usize>), ErrorKind> {
        checked::chances(self.game, state, &mut self.chances, self.meter)?;
        let outcome = checked::draw(&self.chances, self.random);
        let next = self.game.apply(state, outcome);
        let Some(node) = node else { return Ok((next, None)) };
        let child = self.observe(node, Label::Move(outcome.clone()))?;
        Ok((next, child.filter(|&(_, is_new)| !is_new).map(|(child, _)| child)))
    }

    /// The same for a player.
    fn play(
        &mut self,
        mut state: G::State,
        mover: usize,
        mut node: Option<usize>,
    ) -> Result<(G::State, Option<usize>), ErrorKind> {
        if let Some(parent) = node.filter(|&node| node != ROOT && Turn::Player(mover) == self.turn)
        {
            let view = self.view(&state, mover);
            node = self.observe(parent, Label::View(view))?.map(|(child, _)| child);
            // The way down the tree may have told what the observer cannot see, so that is drawn anew.
            state = self.game.determinize(&state, mover, self.random.u64(..));
        }
        checked::actions(self.game, &state, &mut self.actions, self.meter)?;
        let Some(parent) = node else {
            let place = self.random.u32(..self.actions.len() as u32) as usize;
            return Ok((self.game.apply(&state, &self.actions[place]), None));
        };
        let (place, child) = self.select(parent, mover)?;
        self.descent.push_within((child, mover), &mut self.meter.memory)?;
        let stays = self.tree.nodes[child].visits > 0;
        Ok((self.game.apply(&state, &self.actions[place]), stays.then_some(child)))
    }

    /// Names the information set of `state` by its determinization under a fixed seed. It is zero
    /// if that depends on more than `observer` can see.
    fn view(&mut self, state: &G::State, observer: usize) -> u32 {
        let other = self.game.determinize(state, observer, self.random.u64(..));
        let [one, other] = [state, &other].map(|state| self.game.determinize(state, observer, 0));
        if one == other { hash_state(&one) } else { 0 }
    }

    /// Finds or adds the child with `label`, and tells whether it is new.
    fn observe(
        &mut self,
        parent: usize,
        label: Label<G::Action>,
    ) -> Result<Option<(usize, bool)>, ErrorKind> {
        for (count, child) in (1..).zip(self.tree.children(parent)) {
            if self.tree.nodes[child].label == label {
                return Ok(Some((child, false)));
            } else if count >= MOST_OBSERVED_CHILDREN {
                return Ok(None);
            }
        }
        Ok(Some((self.tree.add(parent, label, self.meter)?, true)))
    }

    /// Returns the place and the node of the legal move with the highest upper confidence bound. One
    /// that was never tried goes first.
    fn select(&mut self, parent: usize, mover: usize) -> Result<(usize, usize), ErrorKind> {
        let (least, most) = self.ranges[mover];
        // Halves, since the whole range may not fit a float.
        let half_range = if most > least { most / 2.0 - least / 2.0 } else { 1.0 };
        let (mut best, mut last) = (None, None);
        // Children are linked newest first.
        for (place, action) in self.actions.iter().enumerate().rev() {
            last = self.tree.child_by(parent, action, last);
            let node = last.map(|child| &mut self.tree.nodes[child]);
            let bound = node.map_or(f64::INFINITY, |node| {
                node.availability += 1;
                let doubt = ((node.availability as f64).ln() / node.visits as f64).sqrt();
                (node.mean / 2.0 - least / 2.0) / half_range + self.exploration * doubt
            });
            if best.is_none_or(|(highest, _, _)| bound >= highest) {
                best = Some((bound, place, last));
            }
        }
        let (_, place, child) = best.expect("a legal move");
        let label = || Label::Move(self.actions[place].clone());
        Ok((place, child.map_or_else(|| self.tree.add(parent, label(), self.meter), Ok)?))
    }
}

/// Takes the `count`th value into a mean, with no sum that could overflow.
#[inline]
fn update(mean: &mut f64, value: f64, count: u64) {
    *mean = if count == 1 { value } else { *mean + (value / count as f64 - *mean / count as f64) };
}
