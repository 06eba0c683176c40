//! What the puzzles' readers share.

use std::borrow::Cow;

/// How the errors that spreadsheets leave in cells begin, after the `#`. They are no comments.
const CELL_ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];

/// Returns `text` with no byte order mark, `\n` for each line end, and every character [`narrow`].
/// Lines and columns keep their numbers.
#[inline]
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text.trim_start_matches('\u{feff}'));
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if !text.is_ascii() {
        text = text.chars().map(narrow).collect();
    }
    text
}

/// Returns the ASCII character for one that an East Asian keyboard types in full width.
#[inline]
pub(super) fn narrow(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from(b'!' + (u32::from(symbol) - u32::from('！')) as u8),
        '\u{3000}' => ' ',
        _ => symbol,
    }
}

/// Returns what stands before a `#` comment.
#[inline]
pub(super) fn without_comment(text: &str) -> &str {
    let is_comment = |at: &usize| !CELL_ERRORS.iter().any(|name| text[at + 1..].starts_with(name));
    text.match_indices('#').map(|(at, _)| at).find(is_comment).map_or(text, |at| &text[..at])
}
