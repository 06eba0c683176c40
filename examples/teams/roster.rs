//! Reads players and their ratings.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::common::input::without_comment;

/// Ratings are held as whole millionths, so that sums are exact.
const UNIT: i64 = 1_000_000;
const MAX_PLAYERS: usize = 1_000;
const RATING_HEADS: [&str; 8] =
    ["rating", "elo", "mmr", "skill", "score", "strength", "level", "points"];

pub struct Player {
    pub name: String,
    pub rating: i64,
}

/// Writes a rating, or a sum of ratings, in decimal.
pub fn show(rating: i64) -> String {
    let sign = if rating < 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:06}", rating.abs() / UNIT, rating.abs() % UNIT);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Reads a name and a rating from each line, or from the columns that a header names.
pub fn parse(text: &str) -> Result<Vec<Player>, String> {
    let lines: Vec<(usize, &str)> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| {
            line.contains(char::is_alphanumeric) && !without_comment(line.trim()).is_empty()
        })
        .collect();
    if lines.len() > 2 * MAX_PLAYERS {
        return Err(format!("more than the limit of {MAX_PLAYERS} players"));
    }
    if let Some((line, _)) = lines
        .iter()
        .find(|(_, line)| line.trim().starts_with('"') && line.matches('"').count() == 1)
    {
        return Err(format!("line {line}: a quoted field runs past the end of its line"));
    }
    let is_in_most = |&mark: &u8| {
        2 * lines.iter().filter(|(_, line)| line.trim().contains(mark as char)).count()
            > lines.len()
    };
    let delimiter = b"\t;|,:".iter().copied().find(is_in_most);
    let rows: Vec<_> = lines.iter().map(|&(at, line)| (at, fields(line, delimiter))).collect();
    let header = rows.iter().enumerate().find_map(|(at, (_, row))| Some((at, columns(row)?)));
    let mut players = Vec::new();
    let body = &rows[header.map_or(0, |(at, _)| at + 1)..];
    for (line, row) in body {
        let player = read_player(row, header.map(|(_, columns)| columns), players.len() + 1);
        players.push(player.map_err(|cause| format!("line {line}: {cause}"))?);
    }
    if players.len() > MAX_PLAYERS {
        return Err(format!("more than the limit of {MAX_PLAYERS} players"));
    }
    if header.is_none() && delimiter == Some(b',') && commas_split_numbers(&players) {
        return Err("the commas may be inside the ratings: remove them, or add a header".into());
    }
    if delimiter == Some(b';') {
        check_points(body)?;
    }
    Ok(players)
}

fn fields(line: &str, delimiter: Option<u8>) -> Vec<String> {
    let line = line.trim_matches(' ');
    let Some(delimiter) = delimiter else {
        let (name, rating) = line.trim().rsplit_once(char::is_whitespace).unwrap_or(("", line));
        return vec![name.trim().to_owned(), rating.trim().to_owned()];
    };
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader.delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record.iter().map(|field| field.trim().to_owned()).collect()
}

/// Returns the columns of the name and the rating, if `row` is a header.
fn columns(row: &[String]) -> Option<(usize, usize)> {
    if row.iter().any(|field| is_number(field)) {
        return None;
    }
    let find = |heads: &[&str]| {
        heads.iter().find_map(|head| row.iter().position(|field| field.eq_ignore_ascii_case(head)))
    };
    let rating = find(&RATING_HEADS)?;
    Some((find(&["name", "player"]).unwrap_or(usize::from(rating == 0)), rating))
}

fn read_player(
    row: &[String],
    columns: Option<(usize, usize)>,
    number: usize,
) -> Result<Player, String> {
    let field = |index: usize| row.get(index).map_or("", String::as_str);
    let filled: Vec<&str> = row.iter().map(String::as_str).filter(|f| !f.is_empty()).collect();
    let (name, rating) = match (columns, filled.as_slice()) {
        (Some((name, rating)), _) => (field(name), field(rating)),
        (None, &[rating]) => ("", rating),
        (None, &[rating, name]) if is_number(rating) && !is_number(name) => (name, rating),
        (None, &[name, rating]) => (name, rating),
        _ => return Err("more than two columns need a header with `name` and `rating`".into()),
    };
    if ["total", "sum", "average"].iter().any(|word| name.eq_ignore_ascii_case(word)) {
        return Err(format!("{name:?} looks like a summary: remove the row, or rename the player"));
    }
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err("the name is not UTF-8: save the file in that encoding".into());
    }
    let name = if name.is_empty() { format!("player {number}") } else { name.to_owned() };
    Ok(Player { name, rating: read_rating(&rating.nfkc().collect::<String>())? })
}

fn is_number(field: &str) -> bool {
    field.replace(',', ".").parse().is_ok_and(f64::is_finite)
}

fn read_rating(field: &str) -> Result<i64, String> {
    if field.rsplit_once(',').is_some_and(|(_, tail)| tail.len() == 3) {
        return Err(format!("{field:?} may mean thousands or decimals: write it with no comma"));
    }
    let rating: f64 = field.replace(',', ".").parse().map_err(|_| {
        format!("expected a rating, found {field:?}; a line that is no player starts with #")
    })?;
    let millionths = (rating * UNIT as f64).round();
    let decimals = field.split_once(['.', ',']).map_or("", |(_, rest)| rest.trim_end_matches('0'));
    let is_short = decimals.len() <= 6 || decimals.contains(['e', 'E']);
    if is_short && rating.abs() <= 1e9 && millionths / UNIT as f64 == rating {
        Ok(millionths as i64)
    } else {
        Err(format!("the rating {field:?} is not within ±1000000000 with at most 6 decimals"))
    }
}

/// Where spreadsheets part fields by semicolons, they write 1500 as `1.500`. Only a number such as
/// `1.5` or `0.125` shows that the points are decimal.
fn check_points(rows: &[(usize, Vec<String>)]) -> Result<(), String> {
    let fields = rows.iter().flat_map(|(line, row)| row.iter().map(move |field| (line, field)));
    let mut pointed = fields.filter(|(_, field)| field.contains('.') && is_number(field));
    let may_be_grouped = |field: &str| {
        let (whole, tail) =
            field.trim_start_matches(['-', '+']).split_once('.').unwrap_or_default();
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && tail.len() == 3
    };
    match pointed.clone().next().filter(|_| pointed.all(|(_, field)| may_be_grouped(field))) {
        Some((line, field)) => Err(format!(
            "line {line}: {field:?} may mean thousands or decimals: write it with no point, or \
             with a fourth decimal"
        )),
        None => Ok(()),
    }
}

/// `Ann 1,500` and `Player 1,500` look alike, but numbered names do not repeat their numbers.
fn commas_split_numbers(players: &[Player]) -> bool {
    let endings = players.iter().map(|player| player.name.rsplit(' ').next()?.parse::<u32>().ok());
    endings.collect::<Option<BTreeSet<u32>>>().is_some_and(|set| set.len() < players.len())
}
