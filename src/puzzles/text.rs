//! What the puzzles' readers share.

use std::borrow::Cow;

/// Returns `text` with no byte order mark, `\n` for each line end, and every character [`narrow`].
/// Lines and columns keep their numbers.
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
pub(super) fn narrow(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from(b'!' + (u32::from(symbol) - u32::from('！')) as u8),
        '\u{3000}' => ' ',
        _ => symbol,
    }
}
