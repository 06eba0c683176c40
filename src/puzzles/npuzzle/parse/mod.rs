//! Text into boards: lines become rows, rows are grouped, and each group is checked as a board.

mod group;
mod numbered;
mod row;
mod table;

use std::str::FromStr;

use super::{Board, BoardError, Move, Size};
use crate::puzzles::text::plain;
use group::{mean_width, nearby_side};
use row::Row;

/// One board of a batch, or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where the board starts, counted from 1.
    pub line: usize,
    /// The board.
    pub board: Result<Board, BoardError>,
}

/// Reads every board in `text`. A bad board gives one error and does not hide the others.
///
/// A board is one line or a grid, with `0` or `_` for the blank. Spaces, tabs, commas,
/// semicolons, brackets, quotes and ruled lines separate tiles. `#` comments and a title above
/// the first board are skipped. Under a header that names a `tiles` column, only that is read.
/// A line may have the board's number first and its optimal length last, as Korf's do.
///
/// With a `size`, every board must have it. Without one, a grid has the shape in which it is
/// written, and a plain list on one line must make a square.
///
/// ```
/// use statewalk::puzzles::npuzzle::read_boards;
///
/// let entries = read_boards("1 2 3\n4 _ 5\n\n1,2,2,0\n", None);
/// assert_eq!(entries[0].board.as_ref().unwrap().size().to_string(), "3x2");
/// assert_eq!(entries[1].line, 4);
/// let error = entries[1].board.as_ref().unwrap_err();
/// assert_eq!(error.to_string(), "tile 2 is repeated, and tile 3 is missing");
/// ```
#[must_use]
#[inline]
pub fn read_boards(text: &str, size: Option<Size>) -> Vec<Entry> {
    let text = plain(text);
    if let Some(line) = table::line_with_goal_column(&text) {
        return vec![Entry { line, board: Err(BoardError::GoalColumn) }];
    }
    let mut rows = row::read_rows(&text);
    numbered::strip_numbers(&mut rows, size);
    let groups = group::into_boards(&rows, size);
    let entries = groups.iter().enumerate().filter_map(|(index, group)| {
        let is_heading = groups.get(index + 1).is_some_and(|next| states_side_of(group, next));
        (!is_heading).then(|| Entry { line: group[0].line, board: to_board(group, size) })
    });
    entries.collect()
}

/// Many puzzle files put a square grid's side on a line above it.
#[inline]
fn states_side_of(group: &[Row], grid: &[Row]) -> bool {
    let side = grid.len();
    matches!(group, [row] if row.numbers == [side as u32]) && side > 1 && mean_width(grid) == side
}

#[inline]
fn to_board(rows: &[Row], size: Option<Size>) -> Result<Board, BoardError> {
    if let Some(word) = rows.iter().find_map(|row| row.first_word.as_deref()) {
        return Err(BoardError::NotATile { text: excerpt(word) });
    }
    let numbers: Vec<u32> = rows.iter().flat_map(|row| &row.numbers).copied().collect();
    let size = match (written_size(rows)?, size) {
        (Some(found), Some(expected)) if found != expected => {
            return Err(BoardError::WrongSize { found, expected });
        }
        (Some(size), _) | (_, Some(size)) => size,
        // Nine numbers in a column may be 1×9 or 3×3, and the answers differ.
        (None, None) if rows.len() > 1 => {
            return Err(BoardError::UnknownSize { found: numbers.len() });
        }
        (None, None) => square_size(&numbers)?,
    };
    Board::from_numbers(size, &numbers)
}

/// The size that the layout shows, or `None` for a plain list.
#[inline]
fn written_size(rows: &[Row]) -> Result<Option<Size>, BoardError> {
    if let [row] = rows {
        return row
            .inner_width
            .map(|width| Size::new(width, row.numbers.len() / width))
            .transpose();
    }
    let expected = mean_width(rows);
    if let Some(row) = rows.iter().find(|row| row.numbers.len() != expected) {
        return Err(BoardError::RowLength { line: row.line, found: row.numbers.len(), expected });
    }
    (expected > 1).then(|| Size::new(expected, rows.len())).transpose()
}

/// The square that a list fills, or misses by one number.
#[inline]
fn square_size(numbers: &[u32]) -> Result<Size, BoardError> {
    let found = numbers.len();
    let as_line = Size::new(found, 1)?;
    match nearby_side(found) {
        Some(side) if side * side == found || Board::from_numbers(as_line, numbers).is_err() => {
            Size::new(side, side)
        }
        _ => Err(BoardError::UnknownSize { found }),
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

impl FromStr for Board {
    type Err = BoardError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut entries = read_boards(text, None).into_iter();
        let board = entries.next().ok_or(BoardError::Empty)?.board?;
        match entries.next() {
            None => Ok(board),
            Some(Entry { line, board }) => board.and(Err(BoardError::SeveralBoards { line })),
        }
    }
}

impl FromStr for Move {
    type Err = BoardError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let is_named = |towards: &Self| towards.to_string().eq_ignore_ascii_case(text.trim());
        let found = Self::ALL.into_iter().find(is_named);
        found.ok_or_else(|| BoardError::NotAMove { text: excerpt(text) })
    }
}

impl FromStr for Size {
    type Err = BoardError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let plain = plain(text);
        let sides = plain.split_once(['x', 'X', '×']);
        match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
            Some((Ok(width), Ok(height))) => Self::new(width, height),
            _ => Err(BoardError::NotASize { text: excerpt(text) }),
        }
    }
}
