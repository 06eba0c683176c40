//! The strategies that grow one tree.

use std::{fmt, slice};

use fastrand::Rng;

use super::choice::choose;
use super::sampler::Task;
use super::tree::Tree;
use crate::game::playout::{CutOff, bounded};
use crate::game::strategy::{decide_with, decide_without_history};
use crate::game::{Decision, Game, Strategy};
use crate::limits::Meter;
use crate::{ErrorKind, Limits, SearchError};

/// Monte Carlo tree search: grows a tree towards the lines in which random play does best.
///
/// It needs nothing but the rules, and plays better the longer it thinks. A playout is one
/// expansion; with no limit on time or expansions it runs 10,000, unless it proves the outcome
/// first. It never misses a win in one move, nor the only move that stops one.
/// [`Game::priors`] and [`Game::playout_choice`] give it knowledge of the game.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::Limits;
/// use statewalk::game::{Mcts, Strategy};
/// use statewalk::puzzles::tictactoe::TicTacToe;
///
/// let game = TicTacToe::default();
/// let mut player = Mcts::new(&game).exploration(1.0).keep_tree();
/// let decision = player.decide(&game.parse("X.. .O. ..X")?, &Limits::new())?;
/// assert_eq!((decision.outcome(), decision.visits().len()), (Some(0), 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Mcts<G> {
    game: G,
    random: Rng,
    exploration: f64,
    cut_off: CutOff,
}

impl<G: Game> Mcts<G> {
    /// Returns the strategy for `game`, with a seed of zero.
    pub fn new(game: G) -> Self {
        let (exploration, cut_off) = (std::f64::consts::SQRT_2, CutOff::LONGEST);
        Self { game, random: Rng::with_seed(0), exploration, cut_off }
    }

    /// Sets the seed. The same seed and the same numbers of playouts give the same moves.
    pub fn seed(mut self, seed: u64) -> Self {
        self.random.seed(seed);
        self
    }

    /// Sets the exploration constant, for rewards from -1 to 1. It is √2 by default; a lower one
    /// searches deeper and narrower.
    ///
    /// # Panics
    ///
    /// If `constant` is negative or not finite.
    pub fn exploration(mut self, constant: f64) -> Self {
        assert!(constant.is_finite() && constant >= 0.0, "the exploration constant is {constant}");
        self.exploration = constant;
        self
    }

    /// Ends each playout `plies` beyond the tree, and rewards it with tanh([`Game::evaluate`] /
    /// `scale`). So `scale` is an advantage that mostly wins. With zero, only the sign counts.
    pub fn cut_off(mut self, plies: u32, scale: u32) -> Self {
        self.cut_off = CutOff { plies, scale: scale.into() };
        self
    }

    /// Keeps the tree from one move to the next, so that playouts already made still count.
    pub fn keep_tree(self) -> PersistentMcts<G> {
        PersistentMcts { settings: self, tree: Tree::new() }
    }

    /// Has `grow` work on `trees`, and reads the decision off them.
    pub(super) fn decide_by(
        &mut self,
        trees: &mut [Tree<G>],
        (history, state): (&[G::State], &G::State),
        limits: &Limits,
        grow: impl FnOnce(&Task<'_, G>, &mut [Tree<G>], &mut Rng, &mut Meter) -> Result<(), ErrorKind>,
    ) -> Result<Decision<G::Action>, SearchError> {
        let Self { game, random, exploration, cut_off } = self;
        let (game, exploration, cut_off) = (&*game, *exploration, *cut_off);
        let task =
            Task { game, history, state, exploration, cut_off, is_timed: limits.time.is_some() };
        decide_with(game, state, &bounded(limits), |_, decision, meter| {
            let ended = grow(&task, trees, random, meter);
            if let Some(chosen) = choose(game, trees) {
                *decision = chosen;
            }
            ended
        })
    }

    fn decide_in(
        &mut self,
        tree: &mut Tree<G>,
        position: (&[G::State], &G::State),
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        self.decide_by(slice::from_mut(tree), position, limits, |task, trees, random, meter| {
            task.grow(&mut trees[0], random, meter)
        })
    }
}

impl<G: Game> Strategy<G> for Mcts<G> {
    decide_without_history!();

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        self.decide_in(&mut Tree::new(), (history, state), limits)
    }
}

/// [`Mcts`] that keeps its tree between moves, as [`Mcts::keep_tree`] makes it.
///
/// It goes on from what it knows of a position up to four plies after the last one, and starts
/// afresh on any other.
#[must_use]
pub struct PersistentMcts<G: Game> {
    settings: Mcts<G>,
    tree: Tree<G>,
}

impl<G: Game> Strategy<G> for PersistentMcts<G> {
    decide_without_history!();

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        self.settings.decide_in(&mut self.tree, (history, state), limits)
    }
}

/// The copy has the same settings and an empty tree.
impl<G: Game + Clone> Clone for PersistentMcts<G> {
    fn clone(&self) -> Self {
        self.settings.clone().keep_tree()
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for PersistentMcts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PersistentMcts").field(&self.settings).finish_non_exhaustive()
    }
}
