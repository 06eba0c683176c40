//! The rules: k in a row, column or diagonal wins.

use std::cmp::Reverse;

use super::board::{MAX_CELLS, cells_of};
use super::{Board, BoardError};
use crate::game::{Game, Player};

/// The m,n,k game. The default is tic-tac-toe: 3×3, with three in a row.
///
/// [`Game::apply`] panics on a cell that is taken or off the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    width: usize,
    height: usize,
    k: usize,
    /// Every run of `k` cells.
    lines: Vec<u64>,
    lines_through: Vec<Vec<u64>>,
    /// Cells grouped by how many lines cross them, the most first.
    tiers: Vec<u64>,
}

impl TicTacToe {
    /// The most cells that a board may have: 64.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// Returns the game in which `k` in a row wins on a board of `width` by `height` cells.
    ///
    /// # Errors
    ///
    /// If the board has no cells or more than [`Self::MAX_CELLS`], or no line of `k` fits on it.
    #[inline]
    pub fn new(width: usize, height: usize, k: usize) -> Result<Self, BoardError> {
        let cells = width.saturating_mul(height);
        if !(1..=Self::MAX_CELLS).contains(&cells) {
            return Err(BoardError::Size { width, height });
        }
        let longest = width.max(height);
        if !(1..=longest).contains(&k) {
            return Err(BoardError::WinLength { k, longest });
        }
        let lines = all_lines(width, height, k);
        let lines_through: Vec<Vec<u64>> = (0..cells)
            .map(|cell| lines.iter().copied().filter(|line| line >> cell & 1 == 1).collect())
            .collect();
        let mut order: Vec<usize> = (0..cells).collect();
        order.sort_by_key(|&cell| Reverse(lines_through[cell].len()));
        let tiers = order
            .chunk_by(|&a, &b| lines_through[a].len() == lines_through[b].len())
            .map(|tier| tier.iter().map(|cell| 1 << cell).sum())
            .collect();
        Ok(Self { width, height, k, lines, lines_through, tiers })
    }

    /// Returns the number of columns.
    #[must_use]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Returns how many marks in a row win.
    #[must_use]
    pub fn k(&self) -> usize {
        self.k
    }

    /// Returns the cells of the winner's lines in ascending order, and none if nobody has won.
    #[must_use]
    #[inline]
    pub fn winning_cells(&self, board: &Board) -> Vec<usize> {
        cells_of(self.lines_within(board.waiter).fold(0, |all, line| all | line)).collect()
    }

    #[inline]
    pub(super) fn lines_within(&self, marks: u64) -> impl Iterator<Item = u64> {
        self.lines.iter().copied().filter(move |line| line & !marks == 0)
    }

    /// The number of empty cells in each line that `player` can still complete.
    #[inline]
    pub(super) fn open_lines(&self, board: &Board, player: Player) -> impl Iterator<Item = u32> {
        let (own, other) = (board.marks_of(player), board.marks_of(player.opponent()));
        let open = self.lines.iter().filter(move |&line| line & other == 0);
        open.map(move |line| (line & !own).count_ones())
    }

    #[inline]
    fn push_by_tier(&self, cells: u64, out: &mut Vec<usize>) {
        for tier in &self.tiers {
            cells_of(tier & cells).for_each(|cell| out.push(cell));
        }
    }

    /// The empty cells that complete a line: for the side to move, and for the other.
    #[inline]
    fn threats(&self, board: &Board) -> (u64, u64) {
        let alone = |gap: u64| if gap & gap.wrapping_sub(1) == 0 { gap } else { 0 };
        let (wins, losses) = self.lines.iter().fold((0, 0), |(wins, losses), line| {
            (wins | alone(line & !board.mover), losses | alone(line & !board.waiter))
        });
        (wins & board.empty_cells(), losses & board.empty_cells())
    }
}

#[inline]
fn all_lines(width: usize, height: usize, k: usize) -> Vec<u64> {
    let line_from = |start: usize, (right, down): (isize, usize)| {
        (0..k).try_fold(0, |line: u64, step| {
            let column = (start % width).checked_add_signed(right * step as isize)?;
            let row = start / width + down * step;
            (column < width && row < height).then(|| line | 1 << (row * width + column))
        })
    };
    let mut lines: Vec<u64> = (0..width * height)
        .flat_map(|start| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|way| line_from(start, way)))
        .flatten()
        .collect();
    // A line of one cell is the same in all four directions.
    lines.dedup();
    lines
}

impl Default for TicTacToe {
    #[inline]
    fn default() -> Self {
        Self::new(3, 3, 3).expect("3,3,3 is a game")
    }
}

impl Game for TicTacToe {
    type State = Board;
    type Action = usize;

    #[inline]
    fn initial(&self) -> Board {
        let (width, cells) = (self.width as u8, (self.width * self.height) as u8);
        Board { mover: 0, waiter: 0, marks: 0, is_won: false, width, cells }
    }

    #[inline]
    fn to_move(&self, board: &Board) -> Player {
        board.turn()
    }

    /// Wins come first, then blocks, then the cells that most lines cross.
    #[inline]
    fn actions(&self, board: &Board, out: &mut Vec<usize>) {
        if board.is_won {
            return;
        }
        let (wins, losses) = self.threats(board);
        let quiet = board.empty_cells() & !(wins | losses);
        cells_of(wins).for_each(|cell| out.push(cell));
        cells_of(losses & !wins).for_each(|cell| out.push(cell));
        self.push_by_tier(quiet, out);
    }

    #[inline]
    fn apply(&self, board: &Board, &cell: &usize) -> Board {
        assert!(
            cell < self.lines_through.len() && (board.mover | board.waiter) >> cell & 1 == 0,
            "cell {cell} is taken or off the board"
        );
        let marks = board.mover | 1 << cell;
        let is_won = self.lines_through[cell].iter().any(|line| line & !marks == 0);
        Board { mover: board.waiter, waiter: marks, marks: board.marks + 1, is_won, ..*board }
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<i32> {
        if board.is_won {
            return Some(if board.turn() == Player::First { -1 } else { 1 });
        }
        (board.marks == board.cells).then_some(0)
    }

    /// Weighs the lines that only one side has marks in. Each further mark counts four times.
    #[inline]
    fn evaluate(&self, board: &Board) -> i32 {
        // Long lines are scaled down, so that the sum cannot overflow.
        let unweighed = self.k.saturating_sub(10) as u32;
        let weight = |marks: u64| 1_i32 << (2 * marks.count_ones().saturating_sub(unweighed));
        let (x, o) = (board.marks_of(Player::First), board.marks_of(Player::Second));
        let worth = |line: &u64| match (line & x, line & o) {
            (0, 0) => 0,
            (own, 0) => weight(own),
            (0, own) => -weight(own),
            _ => 0,
        };
        self.lines.iter().map(worth).sum()
    }

    #[inline]
    fn max_margin(&self) -> u32 {
        1
    }

    #[inline]
    fn can_repeat(&self) -> bool {
        false
    }

    /// By Erdős and Selfridge, a defender who moves next can block every line if the sum of
    /// 2^-gaps over the open lines is below 1. One who moves second needs it below 1/2.
    #[inline]
    fn earliest_win(&self, board: &Board, player: Player) -> Option<u32> {
        const ONE: u64 = 1 << 32;
        let (mut fewest, mut danger) = (u32::MAX, 0);
        for gaps in self.open_lines(board, player) {
            fewest = fewest.min(gaps);
            danger += ONE >> gaps.min(32);
        }
        let safe_below = if board.turn() == player { ONE / 2 } else { ONE };
        if danger < safe_below { None } else { board.plies_to_fill(fewest, player) }
    }

    /// Nothing beats a win, and any move but a block loses at once.
    #[inline]
    fn promising_actions(&self, board: &Board, out: &mut Vec<usize>) {
        match self.threats(board) {
            (0, 0) => self.push_by_tier(board.empty_cells(), out),
            (0, forced) | (forced, _) => out.push(forced.trailing_zeros() as usize),
        }
    }
}
