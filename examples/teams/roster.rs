//! Reads players and their ratings.

use unicode_normalization::UnicodeNormalization;

use crate::common::input::{without_any_comment, without_comment};
use crate::doubts::{self, UNIT, is_number};

const MAX_PLAYERS: usize = 1_000;
const RATING_HEADS: [&str; 8] =
    ["rating", "elo", "mmr", "skill", "score", "strength", "level", "points"];
/// The first so many of those name a rating and nothing else.
const SURE_HEADS: usize = 3;
const NAME_HEADS: [&str; 2] = ["name", "player"];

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
        .zip(text.lines().map(without_remark))
        .filter(|(_, line)| line.contains(char::is_alphanumeric) && !line.starts_with("```"))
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
    let header = lines.iter().enumerate().find_map(|(at, &(line, text))| {
        let columns = columns(text, delimiter).transpose()?;
        Some(columns.map(|it| (at, it)).map_err(|cause| format!("line {line}: {cause}")))
    });
    let header = header.transpose()?;
    let columns = header.map(|(_, columns)| columns);
    let lines = &lines[header.map_or(0, |(at, _)| at + 1)..];
    let split = |line: &str| match delimiter {
        Some(delimiter) => fields(line, delimiter),
        None => spaced_fields(line, columns),
    };
    let body: Vec<_> = lines.iter().map(|&(at, line)| (at, split(line))).collect();
    let mut players = Vec::new();
    for (line, row) in &body {
        let player = read_player(row, columns, players.len() + 1);
        players.push(player.map_err(|cause| format!("line {line}: {cause}"))?);
    }
    if players.len() > MAX_PLAYERS {
        return Err(format!("more than the limit of {MAX_PLAYERS} players"));
    }
    let entry = |(player, &(line, text)): (&'_ Player, &(usize, &str))| doubts::Entry {
        line,
        name: player.name.clone(),
        is_quoted: text.contains(&format!("\"{}\"", player.name)) && !is_number(&player.name),
        is_named: text.contains(char::is_alphabetic),
        rating: player.rating,
    };
    let entries: Vec<_> = players.iter().zip(lines).map(entry).collect();
    doubts::check_totals(&entries)?;
    if header.is_none() || delimiter.is_none() {
        doubts::check_numbers_in_names(&entries, delimiter)?;
    }
    if delimiter == Some(b';') {
        check_points(&body)?;
    }
    Ok(players)
}

/// Drops a comment. A `#` may also be a part of a name, as in `Ann#1234` or `Player #2`, so it
/// starts a comment only first in the line, after a number, or with space on both sides.
fn without_remark(line: &str) -> &str {
    // In a table, a leading semicolon ends an empty cell.
    let is_prose = |text: &str| !text.contains(';') && text.contains(char::is_alphabetic);
    if line.trim_start().strip_prefix(';').is_some_and(is_prose) {
        return "";
    }
    let mut from = 0;
    // Going on from each mark is quadratic, and no name has many.
    for _ in 0..8 {
        let (before, rest) = line.split_at(from + without_any_comment(&line[from..]).len());
        let Some(after) = rest.get(1..) else { break };
        let last = before.trim_end().rsplit(|it: char| it.is_whitespace() || ",;|:".contains(it));
        let follows_number = last.into_iter().find(|it| !it.is_empty()).is_some_and(is_number);
        let is_apart = before.ends_with(char::is_whitespace)
            && after.trim_start_matches(['/', '*', '-']).starts_with(char::is_whitespace);
        let is_heading = before.trim().is_empty() && is_numbered_header(rest);
        let is_quoted = before.matches('"').count() % 2 == 1;
        if !is_quoted && !is_heading && (before.trim().is_empty() || follows_number || is_apart) {
            return before;
        }
        from = before.len() + 1;
    }
    line
}

/// Such as `#,name,rating`.
fn is_numbered_header(line: &str) -> bool {
    without_comment(line).is_empty()
        && line[1..].starts_with([',', ';', '\t'])
        && RATING_HEADS.iter().any(|head| line.to_lowercase().contains(head))
}

/// Splits at white space. The name takes the words that the other columns leave.
fn spaced_fields(line: &str, columns: Option<Columns>) -> Vec<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_rating_first = words.first().is_some_and(|word| is_number(word))
        && !words.last().is_some_and(|word| word.contains(char::is_numeric));
    let (name, count) = columns.map_or((is_rating_first.into(), 2), |it| (it.name, it.count));
    let (before, rest) = words.split_at(name.min(words.len()));
    let (name, after) = rest.split_at((words.len() + 1).saturating_sub(count).min(rest.len()));
    let name = name.join(" ");
    let name = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(&name);
    before.iter().chain([&name]).chain(after).map(|&field| field.to_owned()).collect()
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let line = line.trim_matches(' ');
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader.delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record.iter().map(|field| field.trim().to_owned()).collect()
}

/// What a header says.
#[derive(Clone, Copy)]
struct Columns {
    name: usize,
    rating: usize,
    count: usize,
}

/// Returns `None` if `line` is no header.
fn columns(line: &str, delimiter: Option<u8>) -> Result<Option<Columns>, String> {
    let line = line.to_lowercase();
    let mut row: Vec<String> = match delimiter {
        Some(delimiter) => fields(&line, delimiter),
        None => line.split_whitespace().map(str::to_owned).collect(),
    };
    let is_name = |head: &String| NAME_HEADS.contains(&head.as_str());
    if delimiter.is_none() {
        // `Player name` and `Elo rating` are one heading each.
        row.dedup_by(|next, head| {
            let is_one = (next == "name" && ["player", "first", "last", "full"].contains(&&**head))
                || (next == "rating" && RATING_HEADS.contains(&&**head));
            if is_one {
                head.clone_from(next);
            }
            is_one
        });
    }
    let is_title = delimiter.is_none() && row.len() > 2 && !row.iter().any(is_name);
    if is_title || row.iter().any(|field| is_number(field)) {
        return Ok(None);
    }
    let headed = |heads: &[&str]| -> Vec<usize> {
        (0..row.len()).filter(|&at| heads.contains(&row[at].as_str())).collect()
    };
    let tiers = [1, SURE_HEADS, RATING_HEADS.len()].map(|count| headed(&RATING_HEADS[..count]));
    let rating = match tiers.iter().map(Vec::as_slice).find(|found| !found.is_empty()) {
        Some(&[rating]) => rating,
        Some(&[first, second, ..]) => {
            let (first, second) = (&row[first], &row[second]);
            return Err(format!(
                "which column is the rating, `{first}` or `{second}`? Name only that one `rating`"
            ));
        }
        _ => return Ok(None),
    };
    let name = NAME_HEADS.iter().find_map(|head| headed(&[head]).first().copied());
    Ok(Some(Columns { name: name.unwrap_or(usize::from(rating == 0)), rating, count: row.len() }))
}

fn read_player(row: &[String], columns: Option<Columns>, number: usize) -> Result<Player, String> {
    let field = |index: usize| row.get(index).map_or("", String::as_str);
    let filled: Vec<&str> = row.iter().map(String::as_str).filter(|f| !f.is_empty()).collect();
    let (name, rating) = match (columns, filled.as_slice()) {
        (Some(Columns { name, rating, .. }), _) => (field(name), field(rating)),
        (None, &[rating]) => ("", rating),
        (None, &[rating, name]) if is_number(rating) && !is_number(name) => (name, rating),
        (None, &[name, rating]) => (name, rating),
        _ => return Err("which column is the rating? Add a header with `name` and `rating`".into()),
    };
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err("the name is not UTF-8: save the file in that encoding".into());
    }
    let name = if name.is_empty() { format!("player {number}") } else { name.to_owned() };
    Ok(Player { name, rating: read_rating(&rating.nfkc().collect::<String>())? })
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
