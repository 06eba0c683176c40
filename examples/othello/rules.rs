//! Othello on bitboards: bit `8 * row + column`, from the top left. Black is `First`.

use statewalk::game::{Game, Player};

/// The move of a player who can flip nothing.
pub const PASS: u8 = 64;

const CORNERS: u64 = 0x8100_0000_0000_0081;
const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;
/// The step of each line through a square, and the squares that can lie inside such a line.
const LINES: [(u32, u64); 4] =
    [(1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, u64::MAX), (9, INNER_COLUMNS)];
/// Each corner, the edge squares beside it, and the square diagonally next to it.
const CORNER_REGIONS: [(u64, u64, u64); 4] = [
    (1, 1 << 1 | 1 << 8, 1 << 9),
    (1 << 7, 1 << 6 | 1 << 15, 1 << 14),
    (1 << 56, 1 << 57 | 1 << 48, 1 << 49),
    (1 << 63, 1 << 62 | 1 << 55, 1 << 54),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    mover: u64,
    opponent: u64,
    /// The squares where the mover may play. Every rule needs them.
    moves: u64,
    turn: Player,
}

impl Board {
    fn new(mover: u64, opponent: u64, turn: Player) -> Self {
        Self { mover, opponent, moves: legal_moves(mover, opponent), turn }
    }

    #[allow(dead_code, reason = "tests and benches use these rules without the reader")]
    pub fn with_discs(black: u64, white: u64, turn: Player) -> Self {
        if turn == Player::First {
            Self::new(black, white, turn)
        } else {
            Self::new(white, black, turn)
        }
    }

    pub fn discs(&self, player: Player) -> u64 {
        if player == self.turn { self.mover } else { self.opponent }
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }
}

/// The runs of `opponent` that start next to `from`, going one way.
#[inline]
fn run(from: u64, opponent: u64, step: impl Fn(u64) -> u64) -> u64 {
    (0..5).fold(step(from) & opponent, |run, _| run | (step(run) & opponent))
}

#[inline]
fn legal_moves(mover: u64, opponent: u64) -> u64 {
    let ends = LINES.iter().fold(0, |ends, &(step, inner)| {
        let up = run(mover, opponent & inner, |bits| bits >> step) >> step;
        ends | up | run(mover, opponent & inner, |bits| bits << step) << step
    });
    ends & !(mover | opponent)
}

#[inline]
fn flips(disc: u64, mover: u64, opponent: u64) -> u64 {
    LINES.iter().fold(0, |flips, &(step, inner)| {
        let up = run(disc, opponent & inner, |bits| bits >> step);
        let down = run(disc, opponent & inner, |bits| bits << step);
        let closed = |run: u64, end: u64| if end & mover == 0 { 0 } else { run };
        flips | closed(up, up >> step) | closed(down, down << step)
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Othello;

impl Game for Othello {
    type State = Board;
    type Action = u8;

    fn initial(&self) -> Board {
        Board::new(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, Player::First)
    }

    #[inline]
    fn to_move(&self, board: &Board) -> Player {
        board.turn
    }

    #[inline]
    fn actions(&self, board: &Board, out: &mut Vec<u8>) {
        if board.moves == 0 {
            out.push(PASS);
        }
        for mut squares in [board.moves & CORNERS, board.moves & !CORNERS] {
            while squares != 0 {
                out.push(squares.trailing_zeros() as u8);
                squares &= squares - 1;
            }
        }
    }

    #[inline]
    fn apply(&self, board: &Board, &square: &u8) -> Board {
        let disc = if square == PASS { 0 } else { 1 << square };
        let flips = flips(disc, board.mover, board.opponent);
        Board::new(board.opponent ^ flips, board.mover | flips | disc, board.turn.opponent())
    }

    /// A win is a win, by however many discs.
    #[inline]
    fn outcome(&self, board: &Board) -> Option<i32> {
        let discs = |player| board.discs(player).count_ones();
        let is_over = board.moves == 0 && legal_moves(board.opponent, board.mover) == 0;
        is_over.then(|| discs(Player::First).cmp(&discs(Player::Second)) as i32)
    }

    /// Mobility and corners are good, and squares that give an empty corner away are bad.
    #[inline]
    fn evaluate(&self, board: &Board) -> i32 {
        let lead = |squares: u64| {
            (board.mover & squares).count_ones() as i32
                - (board.opponent & squares).count_ones() as i32
        };
        let open = CORNER_REGIONS
            .iter()
            .filter(|(corner, ..)| (board.mover | board.opponent) & corner == 0);
        let (beside, diagonal) =
            open.fold((0, 0), |all, region| (all.0 | region.1, all.1 | region.2));
        let replies = legal_moves(board.opponent, board.mover);
        let mobility = board.moves.count_ones() as i32 - replies.count_ones() as i32;
        let for_mover =
            10 * mobility + 100 * lead(CORNERS) - 15 * lead(beside) - 45 * lead(diagonal);
        if board.turn == Player::First { for_mover } else { -for_mover }
    }

    fn max_margin(&self) -> u32 {
        1
    }

    fn can_repeat(&self) -> bool {
        false
    }
}
