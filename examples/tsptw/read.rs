//! Reads the number of places, the matrix of travel times, and a window for each place.

use rust_decimal::Decimal;

use crate::instance::{Instance, Window};

pub const MOST_PLACES: usize = 1024;

/// A line's number and its fields.
type Row<'a> = (usize, Vec<&'a str>);

pub fn parse(text: &str) -> Result<Instance, String> {
    let (places, rows) = rows(text)?;
    let fields = rows.iter().flat_map(|(line, fields)| fields.iter().map(move |it| (*line, *it)));
    let times: Vec<_> = fields.skip(1).map(time).collect::<Result<_, _>>()?;
    check_shape(places, &rows, times.len())?;

    let decimals = times.iter().map(|(_, time)| time.scale()).max().unwrap_or(0);
    let most = u128::from(u64::MAX) / (2 * places as u128 + 2);
    let whole = |&(line, time): &(usize, Decimal)| {
        let units =
            time.mantissa().unsigned_abs().checked_mul(10_u128.pow(decimals - time.scale()));
        units.filter(|&units| units <= most).map(|units| units as u64).ok_or_else(|| {
            format!(
                "line {line}: {time} is too large to add exactly at the file's {decimals} decimals"
            )
        })
    };
    let units: Vec<u64> = times.iter().map(whole).collect::<Result<_, _>>()?;
    let (travel, windows) = units.split_at(places * places);
    let windows: Vec<_> =
        windows.chunks(2).map(|it| Window { earliest: it[0], latest: it[1] }).collect();
    if let Some(place) = windows.iter().position(|window| window.earliest > window.latest) {
        let line = times[travel.len() + 2 * place].0;
        return Err(format!("line {line}: the window of place {place} closes before it opens"));
    }
    Ok(Instance { travel: travel.chunks(places).map(Vec::from).collect(), windows, decimals })
}

/// Returns the number of places, and the rows from the one that states it.
fn rows(text: &str) -> Result<(usize, Vec<Row<'_>>), String> {
    let is_separator = |it: char| it.is_whitespace() || it == ',' || it == ';';
    let lines = (1..).zip(text.lines()).map(|(number, line)| {
        let fields = crate::common::input::without_comment(line).split(is_separator);
        (
            number,
            fields.map(|it| it.trim_matches('"')).filter(|it| !it.is_empty()).collect::<Vec<_>>(),
        )
    });
    let is_title = |(_, fields): &Row| fields.iter().any(|it| it.parse::<f64>().is_err());
    let mut lines = lines.filter(|(_, fields)| !fields.is_empty()).skip_while(is_title).peekable();
    let (line, first) = lines.peek().ok_or("no line gives the number of places")?;
    let Some(places @ 1..=MOST_PLACES) = first[0].parse().ok() else {
        let found = first[0];
        return Err(format!(
            "line {line}: the number of places must be 1 to {MOST_PLACES}, not {found}"
        ));
    };
    // Enough to tell what is wrong with a file that holds too much.
    let mut room = 2 * (places + 2) * places + 2;
    let rows = lines.take_while(|(_, fields)| {
        let has_room = room > 0;
        room = room.saturating_sub(fields.len());
        has_room
    });
    Ok((places, rows.collect()))
}

fn time((line, field): (usize, &str)) -> Result<(usize, Decimal), String> {
    let number = Decimal::from_str_exact(field).or_else(|_| Decimal::from_scientific(field)).ok();
    let time = number.filter(|it| *it >= Decimal::ZERO).map(|it| (line, it.normalize()));
    time.ok_or_else(|| format!("line {line}: expected a time from 0 up, not {field:?}"))
}

/// Lines may break anywhere, but where there is one for each row, each must be a whole row.
fn check_shape(places: usize, rows: &[Row], count: usize) -> Result<(), String> {
    let needed = places * (places + 2);
    if count == needed && rows.len() != 1 + 2 * places {
        return Ok(());
    }
    let widths =
        [1].into_iter().chain((0..2 * places).map(|row| if row < places { places } else { 2 }));
    match rows.iter().zip(widths).find(|((_, fields), width)| fields.len() != *width) {
        Some(((line, fields), width)) => Err(format!(
            "line {line}: expected {width} numbers, found {} (the file gives the number of places, \
             a row of travel times for each, then a window for each; decimals take a point)",
            fields.len()
        )),
        None if count < needed => {
            let line = rows.last().map_or(0, |row| row.0);
            Err(format!(
                "line {line}: the file ends after {count} of the {needed} times of {places} places"
            ))
        }
        None => rows.get(1 + 2 * places).map_or(Ok(()), |(line, _)| {
            Err(format!("line {line}: numbers follow the last of the {places} windows"))
        }),
    }
}
