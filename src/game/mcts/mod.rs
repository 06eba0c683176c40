//! Monte Carlo tree search with UCT. Endings that the tree proves are passed up as such.

mod choice;
mod edge;
mod sampler;
mod tree;

use std::fmt;

use fastrand::Rng;

use self::choice::choose;
use self::sampler::Task;
use self::tree::Tree;
use crate::game::playout::{CutOff, bounded, checked_exploration};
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
#[must_use]
pub struct Mcts<G: Game> {
    game: G,
    random: Rng,
    exploration: f64,
    cut_off: CutOff,
    keeps_trees: bool,
    /// Only the method that sets this knows that the game is `Sync`.
    threads: Option<(usize, GrowOnThreads<G>)>,
    trees: Vec<Tree<G>>,
}

type GrowOnThreads<G> =
    fn(&Task<'_, G>, usize, &mut Vec<Tree<G>>, &mut Rng, &mut Meter) -> Result<(), ErrorKind>;

impl<G: Game> Mcts<G> {
    /// Returns the strategy for `game`, with a seed of zero.
    pub fn new(game: G) -> Self {
        let (exploration, cut_off) = (std::f64::consts::SQRT_2, CutOff::LONGEST);
        let (random, trees) = (Rng::with_seed(0), Vec::new());
        Self { game, random, exploration, cut_off, keeps_trees: false, threads: None, trees }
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
        self.exploration = checked_exploration(constant);
        self
    }

    /// Ends each playout `plies` beyond the tree, and rewards it with tanh([`Game::evaluate`] /
    /// `scale`). So `scale` is an advantage that mostly wins. With zero, only the sign counts.
    pub fn cut_off(mut self, plies: u32, scale: u32) -> Self {
        self.cut_off = CutOff { plies, scale: scale.into() };
        self
    }

    /// Keeps the tree from one move to the next, so that playouts already made still count.
    ///
    /// It goes on from what it knows of a position up to four plies after the last one, and starts
    /// afresh on any other.
    pub fn keep_tree(mut self) -> Self {
        self.keeps_trees = true;
        self
    }

    /// Samples on `count` threads; zero means as many as the current rayon pool has.
    ///
    /// The threads share the limits. Each grows a tree of its own, and keeps it between moves.
    #[cfg(feature = "parallel")]
    pub fn threads(mut self, count: usize) -> Self
    where
        G: Game<State: Send + Sync, Action: Send> + Sync,
    {
        self.threads = Some((count, |task, count, trees, random, meter| {
            trees.resize_with(crate::limits::threads::wanted(count), Tree::new);
            let workers = trees.iter_mut().map(|tree| (tree, random.fork())).collect();
            let grow = |(tree, mut random), meter: &mut Meter| task.grow(tree, &mut random, meter);
            let ends = meter.split_among(workers, grow);
            meter.counts.stored = trees.iter().map(|tree| tree.edges.len() as u64).sum();
            meter.faults.check().and(ends.into_iter().collect())
        }));
        self.keep_tree()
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
        let Self { ref game, ref mut random, exploration, cut_off, ref mut trees, .. } = *self;
        let task =
            Task { game, history, state, exploration, cut_off, is_timed: limits.time.is_some() };
        let decision = decide_with(game, state, &bounded(limits), |_, decision, meter| {
            let ended = if let Some((count, grow)) = self.threads {
                grow(&task, count, trees, random, meter)
            } else {
                trees.resize_with(1, Tree::new);
                task.grow(&mut trees[0], random, meter)
            };
            if let Some(chosen) = choose(game, trees) {
                *decision = chosen;
            }
            ended
        });
        if !self.keeps_trees {
            trees.clear();
        }
        decision
    }
}

/// The copy has the same settings and no tree.
impl<G: Game + Clone> Clone for Mcts<G> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), random: self.random.clone(), trees: Vec::new(), ..*self }
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Mcts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mcts")
            .field("game", &self.game)
            .field("exploration", &self.exploration)
            .field("cut_off", &self.cut_off)
            .field("keep_tree", &self.keeps_trees)
            .field("threads", &self.threads.map_or(1, |(count, _)| count))
            .finish_non_exhaustive()
    }
}
