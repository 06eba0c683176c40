//! Tells what one line of text is.

use super::super::{GridError, Size};
use crate::puzzles::text::without_comment;

/// A word this long is meant as a whole grid, whatever is wrong with it.
const LONG: usize = 41;

pub(super) enum Line {
    Empty,
    /// A rule or a comment.
    Decoration,
    Title,
    Whole(Result<Vec<u8>, GridError>),
    Row(Result<Vec<u8>, GridError>),
}

#[inline]
pub(super) fn classify(number: usize, text: &str) -> Line {
    let full = text.trim_start_matches('\u{feff}');
    let text = without_comment(full).split("//").next().unwrap_or_default();
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let fields = fields(text);
    if full.trim().is_empty() && fields.is_none() {
        return Line::Empty;
    }
    let is_cells = |word: &&str| word.chars().all(|symbol| digit(symbol).is_some());
    if text.trim_start().starts_with("```") {
        return Line::Title;
    }
    let has_rule =
        text.contains(['-', '=', '─', '━', '═']) && !text.contains(char::is_alphanumeric);
    if fields.is_none() && (words().next().is_none() || has_rule && !is_dotted_row(text)) {
        return Line::Decoration;
    }
    let symbols = |word: &str| word.chars().filter_map(digit).collect::<Vec<u8>>();
    let long = words()
        .filter(|word| word.len() >= LONG && symbols(word).len() * 10 >= word.len() * 9)
        // The puzzle may stand before or after its solution.
        .min_by_key(|word| !symbols(word).contains(&0));
    if let Some(word) = long {
        return Line::Whole(check_symbols(number, text, word).map(|()| symbols(word)));
    }
    // A `#` that starts no comment starts a spreadsheet's error, which may stand for a puzzle.
    if let Some(at) = text.find('#') {
        return Line::Row(Err(GridError::Symbol {
            line: number,
            column: text[..at].chars().count() + 1,
            symbol: '#',
        }));
    }
    // One word among several cells is a slip in a row, not a title.
    let is_row = words().filter(|word| word.len() == 1 && is_cells(word)).count() >= 3
        && words().filter(|word| is_prose(word)).count() == 1
        && text.matches([',', ';', '\t']).count() >= 8;
    if !is_row && words().any(is_prose) {
        let small = words().find(|word| word.len() == 16 && is_cells(word));
        return small.map_or(Line::Title, |word| Line::Row(Ok(symbols(word))));
    }
    if let Err(error) = check_symbols(number, text, text) {
        return Line::Row(Err(error));
    }
    // A 4×4 puzzle may be followed by its solution or a rating.
    let first = words().next().filter(|word| word.len() == 16 && symbols(text).len() != 256);
    let numbers = || words().map(field).collect::<Option<Vec<u8>>>();
    let cells = (first.map(symbols).or(fields))
        .or_else(|| numbers().filter(|cells| matches!(cells.len(), 4 | 9 | 16 | 81 | 256)))
        .unwrap_or_else(|| symbols(text));
    match cells.len() {
        LONG.. => Line::Whole(Ok(cells)),
        side if Size::from_side(side).is_some() => Line::Row(Ok(cells)),
        found => Line::Row(Err(GridError::LineLength { line: number, found })),
    }
}

/// Frames have dots only at their joints.
#[inline]
fn is_dotted_row(text: &str) -> bool {
    text.matches(['.', '_']).count() > text.matches(['-', '=']).count()
}

#[inline]
fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;:|!+\"'[](){}".contains(symbol) || ('─'..='╿').contains(&symbol)
}

#[inline]
fn is_prose(word: &str) -> bool {
    let letters = || word.chars().filter(|symbol| symbol.is_alphabetic());
    let foreign = letters().filter(|&letter| digit(letter).is_none()).count();
    foreign >= 2 || foreign == 1 && letters().count() * 2 > word.chars().count().max(2)
}

#[inline]
fn digit(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '_' | '-' | '*' | '?' | '·' | 'x' | 'X' => Some(0),
        _ => symbol.to_digit(17).map(|digit| digit as u8),
    }
}

/// One cell, as a symbol or a number. Spreadsheets may write 4 as `4.0` or `4.0E+00`.
#[inline]
fn field(text: &str) -> Option<u8> {
    let text = text.trim_matches(is_separator);
    let mut symbols = text.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(0),
        (Some(symbol), None) => digit(symbol),
        _ => {
            // More digits before any point are several cells, such as the box `0012`.
            let digits = text.bytes().take_while(u8::is_ascii_digit).count();
            let rest = &text[digits..];
            let is_number =
                (1..=2).contains(&digits) && (matches!(rest, "" | ".0") || rest.contains('+'));
            let value: f64 = text.parse().ok().filter(|_| is_number)?;
            (value.fract() == 0.0 && value < 100.0).then_some(value as u8)
        }
    }
}

/// The cells of a spreadsheet's row, where an empty field is a blank.
#[inline]
fn fields(text: &str) -> Option<Vec<u8>> {
    [',', ';', '\t'].into_iter().find_map(|delimiter| {
        let fields = || text.split(delimiter);
        let count = fields().count();
        let ends_in_delimiter = fields().next_back().is_some_and(|last| last.trim().is_empty());
        let side = [4, 9, 16, 81, 256]
            .into_iter()
            .find(|&side| count == side || ends_in_delimiter && count == side + 1)?;
        fields().take(side).map(field).collect()
    })
}

/// `part` is a slice of `text`.
#[inline]
fn check_symbols(line: usize, text: &str, part: &str) -> Result<(), GridError> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    match part.char_indices().find(|&(_, symbol)| digit(symbol).is_none() && !is_separator(symbol))
    {
        Some((at, symbol)) => {
            Err(GridError::Symbol { line, column: text[..start + at].chars().count() + 1, symbol })
        }
        None => Ok(()),
    }
}
