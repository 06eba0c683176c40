//! Connect Four on bitboards: seven bits to a column, lowest first, and the seventh always clear.

use std::str::FromStr;

use statewalk::game::{Game, Player};

pub const COLUMNS: u8 = 7;
pub const ROWS: u8 = 6;
pub const CELLS: u32 = COLUMNS as u32 * ROWS as u32;

const STRIDE: u8 = ROWS + 1;
const BOTTOM: u64 = ((1 << (STRIDE * COLUMNS)) - 1) / ((1 << STRIDE) - 1);
const BOARD: u64 = BOTTOM * ((1 << ROWS) - 1);
/// The shifts to a neighbour across and on each diagonal.
const SIDEWAYS: [u8; 3] = [STRIDE, STRIDE - 1, STRIDE + 1];
const CENTRE_FIRST: [u8; COLUMNS as usize] = [3, 2, 4, 1, 5, 0, 6];

/// The rules. A move is a column, from 0.
#[derive(Clone, Copy, Debug)]
pub struct ConnectFour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// The stones of the side to move.
    mover: u64,
    waiter: u64,
}

impl Board {
    pub fn stones(&self) -> u32 {
        (self.mover | self.waiter).count_ones()
    }

    pub fn has_room(&self, column: u8) -> bool {
        column < COLUMNS && self.playable() & cells_of(column) != 0
    }

    /// The lowest empty cell of each column.
    fn playable(&self) -> u64 {
        ((self.mover | self.waiter) + BOTTOM) & BOARD
    }

    fn empty(&self) -> u64 {
        BOARD & !(self.mover | self.waiter)
    }

    #[inline(always)]
    fn winning_moves(&self) -> u64 {
        completing(self.mover) & self.playable()
    }

    /// Tells whether the mover might force four with the next two stones. It errs only towards yes.
    #[inline(always)]
    fn may_win_in_two(&self) -> bool {
        let own = self.mover;
        let playable = self.playable();
        let within_reach = (playable | playable << 1 | playable << 2) & self.empty();
        let fours = |step: u8| {
            let run = |cells: u64| [0, 1, 2, 3].map(|nth| cells >> (nth * step));
            let ([a, b, c, d], [e, f, g, h]) = (run(own), run(own | within_reach));
            (a & b | c & d | (a | b) & (c | d)) & e & f & g & h
        };
        // Upright fours alone force nothing: a move makes at most one, and one move blocks it.
        SIDEWAYS.into_iter().fold(0, |all, step| all | fours(step)) != 0
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe_moves(&self) -> u64 {
        let threats = completing(self.waiter) & self.empty();
        let forced = threats & self.playable();
        let moves = if forced == 0 { self.playable() } else { forced };
        let has_two_threats = forced & forced.wrapping_sub(1) != 0;
        if has_two_threats { 0 } else { moves & !(threats >> 1) }
    }
}

fn cells_of(column: u8) -> u64 {
    ((1 << ROWS) - 1) << (column * STRIDE)
}

fn has_four(stones: u64) -> bool {
    let fours = |step: u8| {
        let pairs = stones & stones >> step;
        pairs & pairs >> (2 * step)
    };
    SIDEWAYS.into_iter().fold(fours(1), |all, step| all | fours(step)) != 0
}

/// The cells, taken or not, that would make four in a row with `stones`.
#[inline(always)]
fn completing(stones: u64) -> u64 {
    SIDEWAYS.into_iter().fold(stones << 1 & stones << 2 & stones << 3, |cells, step| {
        let two_before = stones << step & stones << (2 * step);
        let two_after = stones >> step & stones >> (2 * step);
        cells
            | two_before & (stones << (3 * step) | stones >> step)
            | two_after & (stones >> (3 * step) | stones << step)
    })
}

impl Game for ConnectFour {
    type State = Board;
    type Action = u8;

    fn initial(&self) -> Board {
        Board::default()
    }

    #[inline]
    fn to_move(&self, board: &Board) -> Player {
        if board.stones().is_multiple_of(2) { Player::First } else { Player::Second }
    }

    #[inline]
    fn actions(&self, board: &Board, out: &mut Vec<u8>) {
        out.extend(CENTRE_FIRST.into_iter().filter(|&column| board.has_room(column)));
    }

    #[inline]
    fn apply(&self, board: &Board, &column: &u8) -> Board {
        Board { mover: board.waiter, waiter: board.mover | board.playable() & cells_of(column) }
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<i32> {
        if has_four(board.waiter) {
            return Some(if self.to_move(board) == Player::First { -1 } else { 1 });
        }
        (board.empty() == 0).then_some(0)
    }

    /// Counts the cells that would complete a four, and stones near the centre.
    fn evaluate(&self, board: &Board) -> i32 {
        let worth = |stones: u64| {
            let threats = (completing(stones) & board.empty()).count_ones();
            let central = (stones & (cells_of(2) | cells_of(4))).count_ones();
            (4 * threats + 2 * (stones & cells_of(3)).count_ones() + central) as i32
        };
        let lead = worth(board.mover) - worth(board.waiter);
        if self.to_move(board) == Player::First { lead } else { -lead }
    }

    fn max_margin(&self) -> u32 {
        1
    }

    fn can_repeat(&self) -> bool {
        false
    }

    #[inline(always)]
    fn earliest_win(&self, board: &Board, player: Player) -> Option<u32> {
        let plies = match player == self.to_move(board) {
            true if board.winning_moves() != 0 => 1,
            true if board.may_win_in_two() => 3,
            true => 5,
            false if board.safe_moves() == 0 => 2,
            false => 4,
        };
        (board.stones() + plies <= CELLS).then_some(plies)
    }

    /// A win if there is one, and else the safe moves, those that make most threats first.
    #[inline(always)]
    fn promising_actions(&self, board: &Board, out: &mut Vec<u8>) {
        let any_of = |cells: u64| cells.trailing_zeros() as u8 / STRIDE;
        let (wins, safe) = (board.winning_moves(), board.safe_moves());
        if wins != 0 {
            return out.push(any_of(wins));
        } else if safe == 0 {
            return out.push(any_of(board.playable()));
        } else if safe.is_power_of_two() {
            return out.push(any_of(safe));
        }
        let (mut ranked, mut count) = ([(0, 0); COLUMNS as usize], 0);
        for column in CENTRE_FIRST {
            let cell = safe & cells_of(column);
            if cell != 0 {
                let threats = (completing(board.mover | cell) & board.empty()).count_ones();
                let mut place = count;
                while place > 0 && ranked[place - 1].0 < threats {
                    ranked[place] = ranked[place - 1];
                    place -= 1;
                }
                (ranked[place], count) = ((threats, column), count + 1);
            }
        }
        out.extend(ranked[..count].iter().map(|&(_, column)| column));
    }
}

/// Reads the columns played, 1 to 7.
impl FromStr for Board {
    type Err = String;

    fn from_str(moves: &str) -> Result<Self, String> {
        moves.chars().zip(1..).try_fold(Self::default(), |board, (digit, number)| {
            let column = match digit.to_digit(10) {
                Some(column @ 1..=7) => column as u8 - 1,
                _ => return Err(format!("move {number} is {digit:?}, not a column from 1 to 7")),
            };
            if ConnectFour.outcome(&board).is_some() {
                Err(format!("move {number} comes after the end of the game"))
            } else if board.has_room(column) {
                Ok(ConnectFour.apply(&board, &column))
            } else {
                Err(format!("move {number} is in column {digit}, which is full"))
            }
        })
    }
}
