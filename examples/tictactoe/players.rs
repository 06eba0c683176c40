//! Who can play.

use clap::ValueEnum;
use statewalk::game::{AlphaBeta, Decision, Game, Mcts, Minimax, MonteCarlo, Player, Strategy};
use statewalk::puzzles::tictactoe::{Board, TicTacToe};
use statewalk::{Limits, SearchError};

pub type Computer = Box<dyn Strategy<TicTacToe> + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Side {
    X,
    O,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub enum Kind {
    #[value(alias = "alpha-beta")]
    AlphaBeta,
    Minimax,
    Mcts,
    #[value(alias = "monte-carlo")]
    MonteCarlo,
    Random,
    Human,
}

impl Kind {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn next(self) -> Self {
        let all = Self::value_variants();
        all[(self as usize + 1) % all.len()]
    }

    /// Returns `None` for a human.
    pub fn computer(self, game: &TicTacToe, seed: u64, playouts: u64) -> Option<Computer> {
        let game = game.clone();
        Some(match self {
            Self::AlphaBeta => Box::new(AlphaBeta::new(game)),
            Self::Minimax => Box::new(Minimax::new(game)),
            Self::Mcts => Box::new(Capped(Mcts::new(game).seed(seed), playouts)),
            Self::MonteCarlo => Box::new(Capped(MonteCarlo::new(game).seed(seed), playouts)),
            Self::Random => Box::new(Random(game, fastrand::Rng::with_seed(seed))),
            Self::Human => return None,
        })
    }
}

pub fn letter(player: Player) -> &'static str {
    if player == Player::First { "X" } else { "O" }
}

/// A sampling strategy that stops after so many playouts, rather than use all its time.
struct Capped<S>(S, u64);

impl<S: Strategy<TicTacToe>> Strategy<TicTacToe> for Capped<S> {
    fn decide(&mut self, board: &Board, limits: &Limits) -> Result<Decision<usize>, SearchError> {
        self.0.decide(board, &limits.clone().expansions(self.1))
    }
}

struct Random(TicTacToe, fastrand::Rng);

impl Strategy<TicTacToe> for Random {
    fn decide(&mut self, board: &Board, _: &Limits) -> Result<Decision<usize>, SearchError> {
        let mut cells = Vec::new();
        self.0.actions(board, &mut cells);
        Ok(Decision::new(self.1.choice(cells)))
    }
}
