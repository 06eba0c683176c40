//! Tic-tac-toe, and any m,n,k game of up to 64 cells.
//!
//! X is [`Player::First`](crate::game::Player::First). A move is a cell's number, counted from 0
//! row by row.
//!
//! ```
//! use statewalk::Limits;
//! use statewalk::game::{Minimax, Strategy};
//! use statewalk::puzzles::tictactoe::TicTacToe;
//!
//! let game = TicTacToe::default();
//! let board = game.parse("XO. .X. ...")?;
//! let decision = Minimax::new(&game).decide(&board, &Limits::new())?;
//! // O is lost, and holds out longest in the corner.
//! assert_eq!((decision.action(), decision.outcome()), (Some(&8), Some(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod error;
mod parse;
mod quickest;
mod rules;

pub use board::Board;
pub use error::BoardError;
pub use quickest::QuickestLine;
pub use rules::TicTacToe;
