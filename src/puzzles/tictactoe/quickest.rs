//! The game as a search problem.

use super::board::cells_of;
use super::{Board, TicTacToe};
use crate::game::{Game, Player};
use crate::{Problem, Successors};

/// The shortest line of play to a given outcome, with both sides working towards it.
///
/// ```
/// use statewalk::game::{Game, Player};
/// use statewalk::puzzles::tictactoe::{QuickestLine, TicTacToe};
/// use statewalk::{AStar, Engine};
///
/// let game = TicTacToe::default();
/// let o_wins = QuickestLine::new(&game, game.initial(), Some(Player::Second));
/// assert_eq!(AStar::new().solve(o_wins)?.cost(), 6);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct QuickestLine {
    game: TicTacToe,
    start: Board,
    winner: Option<Player>,
}

impl QuickestLine {
    /// Returns the problem of playing from `start` until `winner` wins, or to a draw for `None`.
    /// `start` must be a board of `game`.
    #[must_use]
    pub fn new(game: &TicTacToe, start: Board, winner: Option<Player>) -> Self {
        Self { game: game.clone(), start, winner }
    }
}

impl Problem for QuickestLine {
    type State = Board;
    type Action = usize;
    type Cost = u32;

    fn initial(&self) -> Board {
        self.start
    }

    fn successors(&self, board: &Board, out: &mut impl Successors<Self>) {
        if !board.is_won {
            for cell in cells_of(board.empty_cells()) {
                out.push(cell, self.game.apply(board, &cell), 1);
            }
        }
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        match self.winner {
            Some(winner) => board.is_won && board.turn() != winner,
            None => self.game.outcome(board) == Some(0),
        }
    }

    /// The turns that the winner needs to fill its fullest open line. A draw fills the board.
    #[inline]
    fn heuristic(&self, board: &Board) -> u32 {
        if board.is_won {
            return if self.is_goal(board) { 0 } else { u32::MAX };
        }
        let Some(winner) = self.winner else { return (board.cells - board.marks).into() };
        let fewest = self.game.open_lines(board, winner).min();
        fewest.and_then(|gaps| board.plies_to_fill(gaps, winner)).unwrap_or(u32::MAX)
    }
}
