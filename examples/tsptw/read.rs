//! Reads the number of places, the matrix of travel times, and a window for each place.

use rust_decimal::Decimal;

use crate::common::input::without_any_comment;
use crate::instance::{Instance, Window};

pub const MOST_PLACES: usize = 1024;
/// A float from 10⁻⁷ up is printed with no more decimals. Further ones are rounded away.
const MOST_DECIMALS: u32 = 24;
const LATEST_TIME: i64 = 10_i64.pow(18);
/// Beside `inf` and numbers from `i64::MAX` up, these stand for no leg, or for no end to a window.
const NEVER: [&str; 9] = ["∞", "+∞", ".inf", "infinite", "none", "null", "-", "—", "x"];

/// A time, or `None` for infinity.
type Time = Option<Decimal>;
/// A line's number and its fields.
type Row<'a> = (usize, Vec<&'a str>);

pub fn parse(text: &str) -> Result<Instance, String> {
    let (places, rows) = rows(text)?;
    let fields = rows.iter().flat_map(|(line, fields)| fields.iter().map(move |it| (*line, *it)));
    let fields: Vec<(usize, &str)> = fields.skip(1).collect();
    // Files fill the diagonal with whatever stands for "never".
    let is_diagonal = |at: usize| at < places * places && at.is_multiple_of(places + 1);
    let read = |(at, &field)| if is_diagonal(at) { Ok(Some(Decimal::ZERO)) } else { time(field) };
    let mut times: Vec<Time> = fields.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    check_shape(places, &rows, times.len())?;

    let (travel, windows) = times.split_at_mut(places * places);
    for (place, window) in windows.chunks(2).enumerate() {
        let line = fields[travel.len() + 2 * place].0;
        if window[0].is_none_or(|opens| window[1].is_some_and(|closes| closes < opens)) {
            return Err(format!("line {line}: the window of place {place} closes before it opens"));
        }
        // A leg that ends after its place has closed is as good as none.
        for leg in travel.iter_mut().skip(place).step_by(places) {
            *leg = leg.filter(|&leg| window[1].is_none_or(|closes| leg <= closes));
        }
    }
    if let Some(at) = times.iter().position(|time| *time > Some(LATEST_TIME.into())) {
        let (line, field) = fields[at];
        return Err(format!("line {line}: {field} is too large: a time is up to 1e18, or inf"));
    }
    in_whole_units(places, &times)
}

fn in_whole_units(places: usize, times: &[Time]) -> Result<Instance, String> {
    let decimals = times.iter().flatten().map(Decimal::scale).max().unwrap_or(0);
    let whole = |time: &Time| {
        let time = time.as_ref()?;
        Some(time.mantissa().unsigned_abs().saturating_mul(10_u128.pow(decimals - time.scale())))
    };
    let (travel, windows) = times.split_at(places * places);
    // No tour ends after the last opening and the longest leg from each place.
    let last_opening = windows.iter().step_by(2).filter_map(whole).max().unwrap_or(0);
    let longest = travel.chunks(places).filter_map(|row| row.iter().filter_map(whole).max());
    let horizon = longest.fold(last_opening, u128::saturating_add);
    let window = |times: &[Time]| {
        let [earliest, latest] = [0, 1].map(|at| whole(&times[at]).unwrap_or(horizon).min(horizon));
        Window { earliest, latest }
    };
    let windows: Vec<_> = windows.chunks(2).map(window).collect();
    let never = windows.iter().map(|it| it.latest.saturating_add(1)).max().unwrap_or(0);
    let row = |row: &[Time]| row.iter().map(|leg| whole(leg).unwrap_or(never)).collect();
    let instance = Instance { travel: travel.chunks(places).map(row).collect(), windows, decimals };
    match instance.largest_sum() {
        Some(_) => Ok(instance),
        None => Err(format!("the times are too large to add exactly at {decimals} decimals")),
    }
}

/// Returns the number of places, and the rows from the one that states it.
fn rows(text: &str) -> Result<(usize, Vec<Row<'_>>), String> {
    let is_separator = |it: char| it.is_whitespace() || ",;[]()".contains(it);
    let lines = (1..).zip(text.lines()).map(|(number, line)| {
        let fields = without_any_comment(line).split(is_separator);
        (
            number,
            fields.map(|it| it.trim_matches('"')).filter(|it| !it.is_empty()).collect::<Vec<_>>(),
        )
    });
    let is_title = |(_, fields): &Row| {
        let is_number = |field: &str| field.parse::<f64>().is_ok();
        !is_number(fields[0]) || fields.iter().any(|it| !is_number(it) && !is_never(it))
    };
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

fn is_never(field: &str) -> bool {
    NEVER.iter().any(|word| field.eq_ignore_ascii_case(word))
        || field.parse().is_ok_and(|number: f64| number >= i64::MAX as f64)
}

fn time((line, field): (usize, &str)) -> Result<Time, String> {
    if is_never(field) {
        return Ok(None);
    }
    let exact = Decimal::from_str_exact(field).or_else(|_| Decimal::from_scientific(field)).ok();
    // What has too many decimals for that, such as 6.123233995736766e-17, is a float.
    let number = exact.or_else(|| Decimal::from_f64_retain(field.parse().ok()?));
    match number.filter(|time| *time >= Decimal::ZERO) {
        Some(time) => Ok(Some(time.round_dp(MOST_DECIMALS).normalize())),
        None => Err(format!("line {line}: expected a time from 0 up, or inf, not {field:?}")),
    }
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
