//! CSV with a header that names the value and weight columns.

use csv::StringRecord;

use super::ReadError;
use super::draft::Draft;
use super::extras::{Extras, check_setting};
use super::row::{Row, number};
use super::totals::Label;
use crate::puzzles::delimited::records;
use crate::puzzles::text::without_comment;

/// How far down the header may be, below titles and blank lines.
const HEADER_LINES: usize = 100;

const VALUE: &[&str] = &["value", "values", "profit", "profits"];
const WEIGHT: &[&str] = &["weight", "weights"];
const CAPACITY: &[&str] = &["capacity"];

/// Returns `None` if no line is such a header.
#[inline]
pub(super) fn read(text: &str) -> Option<Result<Draft, ReadError>> {
    let lines = (1..).zip(text.lines()).take(HEADER_LINES);
    let mut headers = lines
        .clone()
        .filter(|(_, text)| !text.starts_with('#'))
        .filter(|(_, text)| text.to_ascii_lowercase().contains("weight"));
    let (line, delimiter, header) = headers.find_map(|(line, text)| {
        b",;\t| "
            .iter()
            .find_map(|&delimiter| {
                let (_, header) = records(text, delimiter).next()?;
                let names_both =
                    [VALUE, WEIGHT].iter().all(|names| !columns(&header, names).is_empty());
                names_both.then_some((line, delimiter, header))
            })
            .filter(|(line, delimiter, header)| {
                *delimiter != b' ' || is_aligned(lines.clone(), *line, header)
            })
    })?;
    Some(table(text, line, delimiter, &header))
}

/// Tells a header parted by spaces from a title that uses both words: the next line is as wide.
fn is_aligned<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    line: usize,
    header: &StringRecord,
) -> bool {
    let below = lines.skip(line).find_map(|(_, text)| records(text, b' ').next());
    below.is_some_and(|(_, record)| record.len() == header.len())
}

#[inline]
fn table(
    text: &str,
    line: usize,
    delimiter: u8,
    header: &StringRecord,
) -> Result<Draft, ReadError> {
    let column = |names: &[&str]| match columns(header, names)[..] {
        [] => Ok(None),
        [column] => Ok(Some(column)),
        _ => Err(ReadError::new(line, format!("more than one column could be the {}", names[0]))),
    };
    let (value, weight, capacity) = (column(VALUE)?, column(WEIGHT)?, column(CAPACITY)?);
    let mut draft = Draft::new(line);
    draft.marks.suggests_commas = delimiter == b';';
    let mut start = 0;
    for (at, text) in (1..line).zip(text.split_inclusive('\n')) {
        start += text.len();
        let fields =
            Row::new(at, text.trim_start_matches('#')).into_iter().flat_map(|row| row.fields());
        check_setting(at, text)?;
        if let [label, amount] = fields.take(3).collect::<Vec<_>>()[..]
            && is_named(label, CAPACITY)
        {
            draft.set_capacity(at, amount)?;
        }
    }
    let mut extras = Extras::new(header, [value, weight, capacity]);
    for (offset, record) in records(&text[start..], delimiter).skip(1) {
        let at = line + offset;
        let field = |column: Option<usize>| column.and_then(|at| record.get(at)).unwrap_or("");
        let filled: Vec<&str> = record.iter().filter(|field| !field.is_empty()).collect();
        let is_item =
            || [value, weight].iter().all(|&column| number(at, "", field(column)).is_ok());
        let texts = (0..record.len()).filter(|&at| ![value, weight, capacity].contains(&Some(at)));
        let label = Label::of(texts.map(|at| &record[at]));
        match filled[..] {
            [label, amount] if is_named(label, CAPACITY) => {
                draft.set_capacity(at, amount)?;
            }
            [first, ..] if is_remark(first) && (!is_item() || is_commented_out(first)) => {}
            [first, ..]
                if first
                    .strip_prefix('#')
                    .is_some_and(|it| it.starts_with(char::is_alphabetic))
                    && is_item() =>
            {
                let cause =
                    "this may be an item or a comment: remove the #, or put a space after it";
                return Err(ReadError::new(at, cause));
            }
            _ if label == Label::Summary && !is_item() => {
                return Err(ReadError::new(at, "this may be a row of totals: remove or rename it"));
            }
            _ if record.iter().skip(header.len()).any(|field| !field.is_empty()) => {
                return Err(ReadError::new(at, "the row has more fields than the header"));
            }
            _ => {
                draft.add_item(at, field(value), field(weight))?;
                draft.labels.push(label);
                if label != Label::Summary {
                    extras.note(&record);
                }
                if !field(capacity).is_empty() {
                    draft.set_capacity(at, field(capacity))?;
                }
            }
        }
    }
    extras.check(line).map(|()| draft)
}

/// Returns the columns that one of `names` heads, or failing that is a word in the heading of.
#[inline]
fn columns(header: &StringRecord, names: &[&str]) -> Vec<usize> {
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..header.len()).filter(|&column| test(&header[column])).collect()
    };
    let exact = matching(&|field| is_named(field, names));
    if !exact.is_empty() {
        return exact;
    }
    matching(&|field| {
        let words = || field.split(|c: char| !c.is_alphanumeric());
        let kinds = [VALUE, WEIGHT, CAPACITY].map(|kind| words().any(|word| is_named(word, kind)));
        kinds.iter().filter(|&&is_kind| is_kind).count() == 1
            && words().any(|word| is_named(word, names))
    })
}

/// A comment, or the fence of a Markdown block.
fn is_remark(field: &str) -> bool {
    without_comment(field).is_empty() || field.starts_with('`') || is_commented_out(field)
}

/// A name may start with `#`, as `#2` does, but not with one of these.
fn is_commented_out(field: &str) -> bool {
    ["# ", "##", "//", "/*", "% ", "-- "].iter().any(|mark| field.starts_with(mark))
}

#[inline]
fn is_named(field: &str, names: &[&str]) -> bool {
    names.iter().any(|name| field.trim_end_matches(':').eq_ignore_ascii_case(name))
}
