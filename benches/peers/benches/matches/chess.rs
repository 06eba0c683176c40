//! Chess on the `cozy-chess` crate, evaluated by material and by where the pieces stand.

use std::hash::{Hash, Hasher};

use cozy_chess::{BitBoard, Board, Color, Move, Piece, PieceMoves};
use statewalk::game::{Game, Player};

const VALUES: [i32; 6] = [100, 320, 330, 500, 900, 0];
/// What each kind of piece gains by a step towards the centre.
const CENTRE_WEIGHTS: [i32; 6] = [3, 10, 6, 2, 2, -4];
const PAWN_ADVANCE: i32 = 6;

/// The move counters are left out, so that a position can repeat.
#[derive(Clone, Debug)]
pub struct Position(Board);

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.0.hash() == other.0.hash()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash());
    }
}

#[derive(Clone, Copy)]
pub struct Chess;

impl Game for Chess {
    type State = Position;
    type Action = Move;

    fn initial(&self) -> Position {
        Position(Board::default())
    }

    fn to_move(&self, position: &Position) -> Player {
        if position.0.side_to_move() == Color::White { Player::First } else { Player::Second }
    }

    /// Captures come first, of the most valuable victim.
    fn actions(&self, Position(board): &Position, out: &mut Vec<Move>) {
        let (victims, mut captures) = (board.colors(!board.side_to_move()), 0);
        board.generate_moves(|moves| {
            for capture in (PieceMoves { to: moves.to & victims, ..moves }) {
                out.push(capture);
                let last = out.len() - 1;
                out.swap(captures, last);
                captures += 1;
            }
            out.extend(PieceMoves { to: moves.to & !victims, ..moves });
            false
        });
        out[..captures].sort_by_key(|capture| std::cmp::Reverse(board.piece_on(capture.to)));
    }

    fn apply(&self, position: &Position, action: &Move) -> Position {
        let mut board = position.0.clone();
        board.play_unchecked(*action);
        Position(board)
    }

    fn outcome(&self, Position(board): &Position) -> Option<i32> {
        let winner = if board.side_to_move() == Color::White { -1 } else { 1 };
        (!board.generate_moves(|_| true))
            .then(|| if board.checkers() == BitBoard::EMPTY { 0 } else { winner })
    }

    fn evaluate(&self, Position(board): &Position) -> i32 {
        let worth = |color: Color| -> i32 {
            let pieces = Piece::ALL.into_iter().flat_map(|piece| {
                board.colored_pieces(color, piece).into_iter().map(move |square| (piece, square))
            });
            pieces
                .map(|(piece, square)| {
                    let (file, rank) =
                        (square.file() as i32, square.rank().relative_to(color) as i32);
                    let advance = if piece == Piece::Pawn { PAWN_ADVANCE * rank } else { 0 };
                    let centrality = file.min(7 - file) + rank.min(7 - rank);
                    VALUES[piece as usize] + CENTRE_WEIGHTS[piece as usize] * centrality + advance
                })
                .sum()
        };
        worth(Color::White) - worth(Color::Black)
    }

    fn max_margin(&self) -> u32 {
        1
    }
}

pub fn table_index(action: Move) -> u16 {
    64 * action.from as u16 + action.to as u16
}
