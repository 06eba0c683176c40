//! Refuses what a table states beside values, weights and one capacity, where it could change the
//! answer.

use csv::StringRecord;

use super::ReadError;
use super::row::number;
use crate::puzzles::text::without_comment;

/// Words of headings that state a rule, whatever stands under them.
const RULES: &str = "quantity qty count copies stock available required mandatory must group \
                     requires excludes conflicts volume budget limit max maximum min minimum";
/// Words of headings whose numbers only name an item, or follow from the others.
const LABELS: &str = "id name item index no nr number label sku code row chosen selected \
                      solution x ratio density per note notes unnamed";
const COUNTS: &str = "quantity qty count copies stock available";
const FLAGS: &str = "yes no y n true false x";

/// What stands in the columns that the reader does not use.
pub(super) struct Extras<'a>(Vec<Column<'a>>);

struct Column<'a> {
    place: usize,
    heading: &'a str,
    is_filled: bool,
    has_only_amounts: bool,
    has_only_ones: bool,
}

impl<'a> Extras<'a> {
    #[inline]
    pub fn new(header: &'a StringRecord, used: [Option<usize>; 3]) -> Self {
        let is_label = |heading: &str| {
            let is_ratio = heading.contains('/') && has_word(heading, "value profit");
            is_ratio || has_word(heading, LABELS) || !heading.contains(char::is_alphabetic)
        };
        let columns = header.iter().enumerate().filter(|&(place, heading)| {
            !used.contains(&Some(place)) && (has_word(heading, RULES) || !is_label(heading))
        });
        let column = |(place, heading)| Column {
            place,
            heading,
            is_filled: false,
            has_only_amounts: true,
            has_only_ones: true,
        };
        Self(columns.map(column).collect())
    }

    #[inline]
    pub fn note(&mut self, record: &StringRecord) {
        for column in &mut self.0 {
            let Some(field) = record.get(column.place).filter(|it| !it.is_empty()) else {
                continue;
            };
            column.is_filled = true;
            column.has_only_ones &= field == "1";
            column.has_only_amounts = column.has_only_amounts
                && (is_one_of(field, FLAGS) || number(0, "", field).is_ok());
        }
    }

    /// `line` is the header's.
    #[inline]
    pub fn check(&self, line: usize) -> Result<(), ReadError> {
        let matters = |column: &&Column<'_>| {
            let counts_one_each = column.has_only_ones && has_word(column.heading, COUNTS);
            let states_a_rule = column.has_only_amounts || has_word(column.heading, RULES);
            column.is_filled && states_a_rule && !counts_one_each
        };
        self.0
            .iter()
            .find(matters)
            .map_or(Ok(()), |column| Err(unsupported(line, "the column", column.heading)))
    }
}

/// Refuses a line above the header such as `max items,3`.
#[inline]
pub(super) fn check_setting(line: usize, text: &str) -> Result<(), ReadError> {
    let is_delimiter = |c: char| ",;:=|\t".contains(c);
    let text = without_comment(text).trim_matches(|c: char| is_delimiter(c) || c.is_whitespace());
    let Some((label, amount)) = text.split_once(is_delimiter) else { return Ok(()) };
    let is_rule = has_word(label, RULES) && !has_word(label, "weight capacity");
    if is_rule && number(line, "", amount.trim()).is_ok() {
        return Err(unsupported(line, "the setting", label.trim()));
    }
    Ok(())
}

#[inline]
fn unsupported(line: usize, what: &str, name: &str) -> ReadError {
    let cause = format!(
        "{what} {name:?} could change the answer, and is not supported: each row is one item, \
         with a value and a weight, under one capacity; remove it"
    );
    ReadError::new(line, cause)
}

#[inline]
fn has_word(text: &str, words: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, words))
}

#[inline]
fn is_one_of(text: &str, words: &str) -> bool {
    words.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}
