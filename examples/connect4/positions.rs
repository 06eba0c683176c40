//! Reads a file of positions: on each line the columns played, and then anything.

use unicode_normalization::UnicodeNormalization;

use crate::common::input::without_comment;
use crate::rules::Board;

/// A line's number and text.
type Line<'a> = (usize, &'a str);

/// Returns the titles above the first position, and the lines from there on.
pub fn lines(text: &str) -> Result<(Vec<Line<'_>>, Vec<Line<'_>>), String> {
    let mut titles: Vec<Line> = (1..)
        .zip(text.lines().map(|line| without_comment(line).trim()))
        .filter(|(_, line)| !line.starts_with("```") && !line.chars().all(is_separator))
        .collect();
    let lines = titles.split_off(titles.iter().take_while(|(_, line)| is_title(line)).count());
    if let Some((number, header)) = titles.last()
        && header
            .split([',', ';', '\t'])
            .skip(1)
            .any(|name| name.trim_matches(is_separator).eq_ignore_ascii_case("moves"))
    {
        return Err(format!("line {number}: the moves must be the first column"));
    }
    Ok((titles, lines))
}

/// Words, and nothing that could be a position.
fn is_title(line: &str) -> bool {
    !first_field(line).contains(|it: char| it.is_numeric() || it == '#')
        && !fields(line).any(|field| field.len() > 1 && field.parse::<Board>().is_ok())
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
    if line.starts_with([',', ';']) {
        return Err("the first column, which holds the moves, is empty".to_owned());
    }
    let is_move = |field: &&str| matches!(field.as_bytes(), [b'1'..=b'7']);
    if fields(line).take_while(is_move).count() > 2 {
        return Err("write the columns with nothing between them, as in 4453".to_owned());
    }
    // A spreadsheet may save the moves as a number.
    let moves: String = first_field(line).nfkc().collect();
    moves.strip_suffix(".0").unwrap_or(&moves).parse()
}
