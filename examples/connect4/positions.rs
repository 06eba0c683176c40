//! Reads a file of positions: on each line the columns played, and then perhaps a score.

use unicode_normalization::UnicodeNormalization;

use crate::common::input::without_any_comment;
use crate::rules::{Board, CELLS};

/// What to do about text after a position.
pub const FIX: &str = "write the columns with nothing between them, as in 4453, and a note after #";
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A line's number and text.
type Line<'a> = (usize, &'a str);

pub struct Position {
    pub board: Board,
    /// A number after the moves, such as `12`, that is either the score or more moves.
    pub doubtful_score: Option<i32>,
}

/// Returns the titles above the first position, and the lines from there on.
pub fn lines(text: &str) -> Result<(Vec<Line<'_>>, Vec<Line<'_>>), String> {
    let mut titles: Vec<Line> = (1..)
        .zip(text.lines().map(|line| without_any_comment(line).trim()))
        .filter(|(_, line)| !line.starts_with("```") && !line.chars().all(is_separator))
        .collect();
    let lines = titles.split_off(titles.iter().take_while(|(_, line)| is_title(line)).count());
    if let Some((number, header)) = titles.last()
        && header
            .split(DELIMITERS)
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

/// Tells whether `title` names the columns of a table, the first of which holds the moves.
pub fn is_header(title: &str) -> bool {
    let names = ["moves", "position", "positions", "sequence", "game"];
    title.split_once(DELIMITERS).is_some_and(|(first, _)| {
        names.iter().any(|name| first.trim_matches(is_separator).eq_ignore_ascii_case(name))
    })
}

/// Reads the moves. Nothing after them may be more moves, except in a column that a header names.
pub fn read(line: &str, has_header: bool) -> Result<Position, String> {
    if line.starts_with([',', ';']) {
        return Err("the first column, which holds the moves, is empty".to_owned());
    }
    let line: String = line.nfkc().collect();
    let line = line.split_once(DELIMITERS).filter(|_| has_header).map_or(&*line, |cells| cells.0);
    // A spreadsheet may save the moves as a number.
    let mut fields = fields(line).map(|field| field.strip_suffix(".0").unwrap_or(field)).peekable();
    let board = fields.next().unwrap_or_default().parse()?;

    let as_score = |field: &str| {
        let score = field.replace('−', "-").parse::<i32>().ok();
        score.filter(|score| score.unsigned_abs() <= CELLS / 2)
    };
    let score = fields.next_if(|field| as_score(field).is_some());
    let is_stray = |field: &&str| match score {
        Some(_) => field.split(|it: char| !it.is_alphanumeric()).any(may_be_moves),
        None => field.contains(char::is_numeric),
    };
    match fields.find(is_stray) {
        Some(field) => Err(format!("{field:?} follows the position and is not its score: {FIX}")),
        None => {
            let doubtful_score = score.filter(|score| may_be_moves(score)).and_then(as_score);
            Ok(Position { board, doubtful_score })
        }
    }
}

fn may_be_moves(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|digit| matches!(digit, b'1'..=b'7'))
}
