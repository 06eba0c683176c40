//! The four forms that benchmark collections use, told apart by their first lines.

use super::ReadError;
use super::draft::Draft;
use super::row::{Row, number};
use crate::puzzles::knapsack::Decimal;

#[inline]
pub(super) fn read(rows: &[Row]) -> Vec<Result<Draft, ReadError>> {
    let starts_block = |pair: &[Row]| pair[0].starts_with("n") && pair[1].starts_with("c");
    if rows.windows(2).any(starts_block) {
        let blocks = rows.split(Row::is_rule).filter(|block| !block.is_empty());
        return blocks.map(pisinger_block).collect();
    }
    let title = rows.iter().take_while(|row| !row.is_numeric()).count();
    vec![match &rows[title..] {
        [] => Err(ReadError::new(
            rows.first().map_or(1, |row| row.line),
            "no knapsack found: expected `n capacity`, or a header that names value and weight",
        )),
        [head, rest @ ..] => counted_list(head, rest),
    }]
}

#[inline]
fn counted_list(head: &Row, rest: &[Row]) -> Result<Draft, ReadError> {
    let width = |row: &Row| row.fields().count();
    match rest {
        [second, rows @ ..] if width(head) == 1 && width(second) == 1 => {
            let [count] = head.exactly("n")?;
            draft(head, count, lone_capacity(second)?, rows, pair)
        }
        [rows @ .., last] if width(head) == 1 && width(&rest[0]) == 3 => {
            let [count] = head.exactly("n")?;
            draft(head, count, lone_capacity(last)?, rows, |row| {
                row.exactly("id value weight").map(|[_, value, weight]| [value, weight])
            })
        }
        _ => {
            let [count, capacity] = head.exactly("n capacity")?;
            let rows = match rest {
                [rows @ .., last] if count.parse() == Ok(rows.len()) && marks(last, rows.len()) => {
                    rows
                }
                _ => rest,
            };
            draft(head, count, (head.line, capacity), rows, pair)
        }
    }
}

#[inline]
fn pisinger_block(rows: &[Row]) -> Result<Draft, ReadError> {
    let (heading, items) = rows.split_at(rows.iter().take_while(|row| !row.is_numeric()).count());
    let labelled = |label: &str| {
        let row = heading.iter().rfind(|row| row.starts_with(label));
        let row = row.ok_or_else(|| ReadError::new(rows[0].line, format!("no `{label}` line")))?;
        row.exactly(&format!("{label} NUMBER")).map(|[_, field]| (row.line, field))
    };
    let ((_, count), capacity) = (labelled("n")?, labelled("c")?);
    draft(&rows[0], count, capacity, items, |row| {
        row.exactly("id,value,weight,chosen").map(|[_, value, weight, _]| [value, weight])
    })
}

fn pair<'a>(row: &Row<'a>) -> Result<[&'a str; 2], ReadError> {
    row.exactly("value weight")
}

#[inline]
fn lone_capacity<'a>(row: &Row<'a>) -> Result<(usize, &'a str), ReadError> {
    let [capacity] = row.exactly("capacity")?;
    Ok((row.line, capacity))
}

/// Tells whether `row` marks a selection among `count` items.
#[inline]
fn marks(row: &Row, count: usize) -> bool {
    row.fields().count() == count && row.fields().all(|field| matches!(field, "0" | "1"))
}

fn draft<'a>(
    head: &Row,
    count: &str,
    (capacity_line, capacity): (usize, &str),
    rows: &[Row<'a>],
    value_and_weight: impl Fn(&Row<'a>) -> Result<[&'a str; 2], ReadError>,
) -> Result<Draft, ReadError> {
    let count = number(head.line, "number of items", count)?;
    let mut draft = Draft::new(head.line);
    draft.set_capacity(capacity_line, capacity)?;
    for row in rows {
        let [value, weight] = value_and_weight(row)?;
        draft.add_item(row.line, value, weight)?;
    }
    if count != Decimal::new(rows.len() as u64, 0) {
        let cause = format!("the number of items is given as {count}, but {} follow", rows.len());
        return Err(ReadError::new(head.line, cause));
    }
    Ok(draft)
}
