//! Turns lines into rows of numbers, leaving out titles, comments and decoration.

use super::table::TilesColumn;
use crate::puzzles::text::without_comment;

/// Holds the place of a word among a row's numbers.
const WORD: u32 = u32::MAX;

/// A line that is a board, part of one, or stray text.
pub(super) struct Row {
    pub line: usize,
    pub numbers: Vec<u32>,
    pub first_word: Option<String>,
    /// The width of the rows within the line, as in `1 2 3 / 4 5 0` or `[[1, 2], [3, 0]]`.
    pub inner_width: Option<usize>,
    /// Whether the line is known to be a whole board.
    pub stands_alone: bool,
    pub follows_gap: bool,
}

#[inline]
pub(super) fn read_rows(text: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut title = None;
    let mut column: Option<TilesColumn<'_>> = None;
    let mut follows_gap = false;
    for (line, text) in (1..).zip(text.lines()) {
        if is_decoration(text) || column.as_ref().is_some_and(|column| column.is_header(text)) {
            follows_gap = true;
            continue;
        }
        let tiles = column.as_mut().map_or(text.into(), |column| column.tiles(text));
        let mut row = Row::new(line, without_label(without_comment(&tiles)));
        row.follows_gap = std::mem::take(&mut follows_gap);
        row.stands_alone |= column.is_some();
        if rows.is_empty() && column.is_none() && row.is_text() {
            column = TilesColumn::find(text);
            title.get_or_insert(row);
        } else {
            rows.push(row);
        }
    }
    // Text with no board under it is no title.
    if rows.is_empty() && column.is_none() {
        rows.extend(title);
    }
    rows
}

impl Row {
    #[inline]
    fn new(line: usize, text: &str) -> Self {
        let mut numbers = Vec::new();
        let mut first_word = None;
        for token in tokens(text) {
            numbers.push(number(token).unwrap_or_else(|| {
                first_word.get_or_insert_with(|| token.to_owned());
                WORD
            }));
        }
        let mut inner_width = inner_width(text);
        if numbers.len() == 1
            && let Some(digits) = tokens(text).next().and_then(run_of_nine)
        {
            (numbers, first_word, inner_width) = (digits, None, Some(3));
        }
        Self {
            line,
            numbers,
            first_word,
            inner_width,
            stands_alone: inner_width.is_some(),
            follows_gap: false,
        }
    }

    /// Whether this is prose rather than tiles with a slip among them.
    #[inline]
    pub(super) fn is_text(&self) -> bool {
        2 * self.numbers.iter().filter(|&&number| number == WORD).count() >= self.numbers.len()
    }
}

#[inline]
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    // A slash parts tiles, but not a word such as `N/A`.
    let parts = text.split(is_separator).flat_map(|part| {
        let is_word = part.starts_with(|c: char| c.is_alphabetic() || c == '#');
        part.split(move |c| c == '/' && !is_word)
    });
    parts.filter(|token| !token.is_empty())
}

#[inline]
fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}')
        || matches!(c, '"' | '\'' | '`' | '‘'..='”' | '─'..='╿' | '\u{feff}' | '\u{200b}')
}

#[inline]
fn number(token: &str) -> Option<u32> {
    match token {
        "_" | "__" => Some(0),
        // Spreadsheets may save 7 as 7.0 or 7E+00.
        _ => {
            let value: f64 = token.parse().ok()?;
            let whole = value as u32;
            (f64::from(whole) == value).then_some(whole)
        }
    }
}

/// An 8-puzzle without separators, such as `867254301`.
#[inline]
fn run_of_nine(token: &str) -> Option<Vec<u32>> {
    let digits = token.chars().map(|c| if c == '_' { Some(0) } else { c.to_digit(10) });
    (token.len() == 9).then(|| digits.collect())?
}

#[inline]
fn inner_width(text: &str) -> Option<usize> {
    let parts = text.split(['/', ';', ']', ')', '}']);
    let mut widths = parts.map(|part| tokens(part).count()).filter(|&width| width > 0);
    let width = widths.next()?;
    (width > 1 && widths.next()? == width && widths.all(|other| other == width)).then_some(width)
}

/// Drops the name from `easy: 1 2 3 0`, but not from a title such as `Boards: 3`.
#[inline]
fn without_label(text: &str) -> &str {
    match text.split_once(": ") {
        Some((label, tiles)) if tokens(label).count() < 4 && tokens(tiles).count() >= 4 => tiles,
        _ => text,
    }
}

/// An empty line, a comment, a ruled line, or a caption such as `Board 2:`.
#[inline]
fn is_decoration(text: &str) -> bool {
    let text = without_comment(text).trim_end();
    let is_rule =
        |token: &str| token.chars().all(|c| "-=+:*~_".contains(c)) && number(token).is_none();
    tokens(text).all(is_rule) || (text.ends_with(':') && Row::new(0, text).is_text())
}
