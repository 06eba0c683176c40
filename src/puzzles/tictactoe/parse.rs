//! Reads a position, and refuses one that play cannot reach.

use super::{Board, BoardError, TicTacToe};
use crate::game::{Game, Player};
use crate::puzzles::text::plain;

/// Between two of these, nothing at all is an empty cell.
const DIVIDERS: [char; 4] = ['|', ',', ';', '\t'];

type Cell = Option<Player>;

impl TicTacToe {
    /// Reads a position, row by row, on one line or as a grid.
    ///
    /// Marks are `X` and `O` (or `0`) in either case, and an empty cell is `.`, `-` or `_`. Rows
    /// may end in `/` or a line break. Spaces, quotes, brackets and ruled lines are skipped. In
    /// a row divided by `|`, `,`, `;` or tabs, an empty cell may be left blank.
    ///
    /// # Errors
    ///
    /// If the text is no board of this size, or no game can reach it.
    #[inline]
    pub fn parse(&self, text: &str) -> Result<Board, BoardError> {
        let mut rows = Vec::new();
        for (index, line) in plain(text).lines().enumerate() {
            if self.is_ruled(line) {
                continue;
            }
            let is_stray = |symbol: char| read_cell(symbol).is_none() && !is_spacing(symbol);
            if let Some((at, found)) = line.chars().enumerate().find(|&(_, it)| is_stray(it)) {
                return Err(BoardError::Symbol { symbol: found, line: index + 1, column: at + 1 });
            }
            rows.extend(line.split('/').map(|row| self.read_row(row)).filter(|it| !it.is_empty()));
        }
        let expected = self.width();
        if rows.len() > 1
            && let Some(at) = rows.iter().position(|row| row.len() != expected)
        {
            return Err(BoardError::RowLength { row: at + 1, found: rows[at].len(), expected });
        }
        self.reach(&rows.concat())
    }

    /// Tells `---+---` and `-----` from a row, or a board, of empty cells.
    #[inline]
    fn is_ruled(&self, line: &str) -> bool {
        let dashes = line.matches('-').count();
        let is_unbroken = !line.contains(DIVIDERS) || line.contains("--");
        let could_be_cells = dashes == self.width() || dashes == self.width() * self.height();
        line.chars().all(|symbol| "-+=|".contains(symbol) || symbol.is_whitespace())
            && (line.contains(['+', '='])
                || is_unbroken && dashes > self.width() && !could_be_cells)
    }

    #[inline]
    fn read_row(&self, row: &str) -> Vec<Cell> {
        let cells = |text: &str| text.chars().filter_map(read_cell).collect::<Vec<_>>();
        let fits = |count: usize| count == self.width() || count == self.width() * self.height();
        let unframed = row.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        let divided = [Some(row), unframed].into_iter().flatten().find(|row| {
            row.contains(DIVIDERS)
                && fits(row.split(DIVIDERS).count())
                && row.split(DIVIDERS).all(|field| cells(field).len() <= 1)
        });
        match divided {
            Some(row) => {
                row.split(DIVIDERS).map(|field| field.chars().find_map(read_cell)?).collect()
            }
            None => cells(row),
        }
    }

    #[inline]
    fn reach(&self, cells: &[Cell]) -> Result<Board, BoardError> {
        let expected = self.width() * self.height();
        if cells.len() != expected {
            return Err(BoardError::CellCount { found: cells.len(), expected });
        }
        let marks_of = |player: Player| {
            cells.iter().rfold(0, |bits: u64, &cell| bits << 1 | u64::from(cell == Some(player)))
        };
        let (crosses, noughts) = (marks_of(Player::First), marks_of(Player::Second));
        let (x, o) = (crosses.count_ones() as usize, noughts.count_ones() as usize);
        if x != o && x != o + 1 {
            return Err(BoardError::MarkCounts { x, o });
        }
        let (mover, waiter) = if x == o { (crosses, noughts) } else { (noughts, crosses) };
        let board = Board { mover, waiter, marks: (x + o) as u8, ..self.initial() };
        // The winning move is in every line that the winner has.
        let last_moves = |marks: u64| self.lines_within(marks).reduce(|shared, line| shared & line);
        match (last_moves(mover), last_moves(waiter)) {
            (Some(_), Some(_)) => Err(BoardError::TwoWinners),
            (Some(_), None) => Err(BoardError::PlayAfterWin { winner: board.turn() }),
            (None, Some(0)) => Err(BoardError::PlayAfterWin { winner: board.turn().opponent() }),
            (None, last) => Ok(Board { is_won: last.is_some(), ..board }),
        }
    }
}

#[inline]
fn read_cell(symbol: char) -> Option<Cell> {
    match symbol {
        'X' | 'x' | '×' => Some(Some(Player::First)),
        'O' | 'o' | '0' => Some(Some(Player::Second)),
        '.' | '-' | '_' | '·' => Some(None),
        _ => None,
    }
}

#[inline]
fn is_spacing(symbol: char) -> bool {
    symbol.is_whitespace() || DIVIDERS.contains(&symbol) || "/\"'[]".contains(symbol)
}
