//! Turns a user's text into short, printable lines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::Cost;

pub(super) const LABEL_COLUMNS: usize = 40;
pub(super) const CAPTION_COLUMNS: usize = 80;
const MOST_LINES: usize = 16;

/// Splits `text` into lines of at most `columns`. An ellipsis stands for what is cut.
#[inline]
pub(super) fn lines(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<_> = text.lines().take(MOST_LINES + 1).map(|it| line(it, columns)).collect();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES - 1.., ["…".to_owned()]);
    }
    lines
}

#[inline]
pub(super) fn line(text: &str, columns: usize) -> String {
    let (mut line, mut width) = (String::new(), 0);
    let mut fits_with_ellipsis = 0;
    let shown = text.chars().flat_map(|it| {
        let escape = is_unprintable(it).then(|| it.escape_default());
        let plain = escape.is_none().then_some(it);
        escape.into_iter().flatten().chain(plain)
    });
    for (count, character) in shown.enumerate() {
        width += character.width().unwrap_or(1);
        // Combining marks have no width, so they need a limit of their own.
        if width > columns || count >= 4 * columns {
            line.truncate(fits_with_ellipsis);
            return line + "…";
        }
        line.push(character);
        if width < columns {
            fits_with_ellipsis = line.len();
        }
    }
    line
}

/// What XML forbids, and what would break or reorder a line.
#[inline]
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The columns of the widest line.
pub(super) fn width<'a>(lines: impl IntoIterator<Item = &'a String>) -> usize {
    lines.into_iter().map(|line| line.width()).max().unwrap_or(0)
}

/// Writes a cost. The fraction of a float is rounded at the sixth significant digit.
pub(super) fn cost<C: Cost>(cost: C) -> String {
    let text = match cost.to_number().filter(|_| C::ROUNDING > 0.0) {
        _ if cost >= C::MAX => "∞".to_owned(),
        Some(number) if (1e5..1e15).contains(&number) => format!("{number:.0}"),
        Some(number) => {
            let rounded = format!("{number:.5e}").parse().unwrap_or(number);
            format!("{rounded:?}").trim_end_matches(".0").to_owned()
        }
        None => format!("{cost:?}"),
    };
    line(&text, LABEL_COLUMNS)
}
