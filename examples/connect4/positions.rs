//! Reads a file of positions: on each line the columns played, and then anything.

use crate::rules::Board;

/// A line's number and text.
type Line<'a> = (usize, &'a str);

/// Returns the title, if there is one, and the lines that hold a position.
pub fn lines(text: &str) -> (Option<Line<'_>>, Vec<Line<'_>>) {
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.starts_with('#') && !line.chars().all(is_separator))
        .peekable();
    let title = lines.next_if(|(_, line)| first_field(line).chars().all(char::is_alphabetic));
    (title, lines.collect())
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;\"".contains(letter)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

fn first_field(line: &str) -> &str {
    fields(line).next().unwrap_or_default()
}

/// What follows the moves is ignored, so `4 4 5` must not pass for the one move `4`.
pub fn read(line: &str) -> Result<Board, String> {
    let is_move = |field: &&str| matches!(field.as_bytes(), [b'1'..=b'7']);
    if fields(line).take_while(is_move).count() > 2 {
        return Err("write the columns with nothing between them, as in 4453".to_owned());
    }
    first_field(line).parse()
}
