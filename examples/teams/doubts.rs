//! Refuses a roster that reads well but may mean something else.

use std::collections::BTreeSet;

use num_integer::gcd;
use unicode_normalization::UnicodeNormalization;

/// Ratings are held as whole millionths, so that sums are exact.
pub const UNIT: i64 = 1_000_000;

const SUMMARIES: &str = "total totals subtotal sum average avg mean median overall summe gesamt \
                         durchschnitt mittelwert totaal totale totalt somme moyenne suma promedio \
                         итого всего 合計 合计 总计 平均";
/// Words that may stand beside those.
const QUALIFIERS: &str = "grand sub team club all of the players rating ratings elo points score";
/// Numbers as small and round as 100, 200 and 300 add up by chance. A total must be this many
/// times the ratings' greatest common divisor to be taken for one.
const LEAST_ODDS: i64 = 20;

/// A player as a line gave it.
pub struct Entry {
    pub line: usize,
    pub name: String,
    pub is_quoted: bool,
    pub is_named: bool,
    pub rating: i64,
}

pub fn is_number(field: &str) -> bool {
    field.nfkc().collect::<String>().replace(',', ".").parse().is_ok_and(f64::is_finite)
}

/// Refuses a row that is named as a summary, or that ends the roster with the sum of the others.
pub fn check_totals(entries: &[Entry]) -> Result<(), String> {
    if let Some(Entry { line, name, .. }) = entries.iter().find(|it| is_summary(&it.name)) {
        return Err(format!(
            "line {line}: {name:?} looks like a summary: remove the row, or rename the player"
        ));
    }
    let [others @ .., last] = entries else { return Ok(()) };
    let ratings = others.iter().map(|entry| entry.rating);
    let is_sum = others.len() > 1
        && ratings.clone().all(|rating| rating > 0)
        && ratings.clone().sum::<i64>() == last.rating;
    if is_sum
        && (last.rating / ratings.fold(0, gcd) >= LEAST_ODDS
            || (!last.is_named && others.iter().all(|entry| entry.is_named)))
    {
        return Err(format!(
            "line {}: this rating is the sum of the others, and may be their total: remove the row \
             or, if it is a player, move it up",
            last.line
        ));
    }
    Ok(())
}

fn is_summary(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = || name.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    words().any(|word| is_in(SUMMARIES, word))
        && words().all(|word| is_in(SUMMARIES, word) || is_in(QUALIFIERS, word))
}

/// In `Ann 1500 12` either number could be the rating. A `delimiter` shows where a name ends, unless
/// most names hold such a number.
pub fn check_numbers_in_names(entries: &[Entry], delimiter: Option<u8>) -> Result<(), String> {
    let names: Vec<Vec<&str>> =
        entries.iter().map(|entry| entry.name.split_whitespace().collect()).collect();
    let small = |word: &str| {
        let number = word.trim_end_matches(['.', ')']).parse::<usize>().ok();
        number.filter(|&number| number <= entries.len().max(99))
    };
    let ranks: Option<Vec<usize>> = names.iter().map(|name| small(name.first()?)).collect();
    let is_ranked = ranks.is_some_and(|ranks| {
        ranks.is_sorted() && ranks.first() <= Some(&1) && ranks.first() < ranks.last()
    });
    // `Player 1` and `Player 2`: names that differ only in a small number.
    let is_numbered = |name: &[&str]| {
        let [stem @ .., last] = name else { return false };
        let alike = names.iter().filter_map(|it| it.split_last()).filter(|it| it.1 == stem);
        let numbers: Vec<&str> = alike.map(|(number, _)| *number).collect();
        let is_common = matches!(stem, [word] if word.eq_ignore_ascii_case("player"));
        let is_series = !stem.is_empty() && numbers.len() > 1 && small(last).is_some();
        (is_common || is_series) && BTreeSet::from_iter(&numbers).len() == numbers.len()
    };
    let doubtful = entries.iter().zip(&names).filter(|(entry, _)| !entry.is_quoted);
    let doubtful = doubtful.filter_map(|(entry, name)| {
        let end = name.len() - usize::from(is_numbered(name));
        let words = name.get(usize::from(is_ranked)..end)?;
        let parts = words.iter().flat_map(|word| word.split([';', ':', '|', '/', '(', '[']));
        Some((entry, parts.filter_map(number_in).max_by(|a, b| a.abs().total_cmp(&b.abs()))?))
    });
    let mut doubtful: Vec<(&Entry, f64)> = doubtful.collect();

    // Beside `Bob 1400`, the rating in `Agent 47 1500` is plain: only the last number is like it.
    let is_clear = |entry: &&Entry| doubtful.iter().all(|(other, _)| other.line != entry.line);
    let clear = entries.iter().filter(is_clear).map(|entry| entry.rating);
    if let Some((least, most)) = clear.clone().min().zip(clear.max()) {
        doubtful.retain(|(entry, number)| {
            let is_far_below = 10.0 * number.abs() * (UNIT as f64) < least as f64;
            !(is_far_below && (least / 2..=2 * most).contains(&entry.rating))
        });
    }
    let Some((Entry { line, .. }, number)) = doubtful.first() else { return Ok(()) };
    let question =
        format!("line {line}: two columns of numbers: which is the rating, {number} or the last?");
    match delimiter {
        Some(_) if 2 * doubtful.len() <= entries.len() => Ok(()),
        Some(b',') => Err(format!(
            "{question} If the commas are inside the ratings, remove them; otherwise add a header \
             with `name` and `rating`"
        )),
        _ => Err(format!(
            "{question} Add a header that names each column, such as `name rating games`; put a \
             note after #, and a name that holds a number in quotes"
        )),
    }
}

/// The number in `1500`, `1500?` or `1500pts`, but not in a name such as `2Pac`.
fn number_in(word: &str) -> Option<f64> {
    let word: String = word.nfkc().collect();
    let digits = word.trim_end_matches(|it: char| !it.is_ascii_digit());
    let is_name = digits.len() < 3 && word[digits.len()..].contains(char::is_alphabetic);
    digits.replace(',', ".").parse().ok().filter(|_| !is_name)
}
