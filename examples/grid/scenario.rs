//! Reads a Moving AI scenario: a `version` line, then one query a line.

use statewalk::grid::Cell;

use super::map::{Map, Terrain};

const FIELDS: &str = "bucket, map, width, height, start x, start y, goal x, goal y, length";

pub struct Query {
    pub start: Cell,
    pub goal: Cell,
    /// The least cost, according to the file.
    pub stated: f64,
    /// What rounding to two decimals may have changed. A spreadsheet drops a last zero.
    rounding: f64,
}

impl Query {
    /// Published lengths keep six significant digits, or in version 1.0 two decimals.
    pub fn agrees_with(&self, cost: f64) -> bool {
        (cost - self.stated).abs() <= self.rounding + 1e-5 * cost
    }
}

/// Gives each query, or a message on what is wrong with it, after the number of its line.
pub fn parse<'a>(
    text: &'a str,
    map: &'a Map,
) -> impl Iterator<Item = (usize, Result<Query, String>)> {
    let lines = (1..).zip(text.lines());
    let rows = lines.map(|(number, line)| (number, fields(line)));
    // Whatever stands above the version is a title.
    let titles = rows.clone().take_while(|(_, row)| row.len() < 9 || !is_number(row[0]));
    let first = titles.filter(|(_, row)| is_version(row)).map(|(number, _)| number).next();
    rows.filter(move |(number, row)| {
        let is_remark = row.first().is_none_or(|field| field.starts_with('#'));
        Some(*number) > first && !is_remark && !is_version(row)
    })
    .map(|(number, row)| (number, query(&row, map)))
}

/// A few commas are decimal marks, or part of a map's name.
fn fields(line: &str) -> Vec<&str> {
    let has_commas = line.matches(',').count() >= 4;
    line.split(|c: char| c.is_whitespace() || c == ';' || c == '|' || (c == ',' && has_commas))
        .map(|field| field.trim_matches('"'))
        .filter(|field| !field.is_empty())
        .collect()
}

fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok()
}

fn is_version(row: &[&str]) -> bool {
    row.len() <= 2 && row.first().is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

fn query(row: &[&str], map: &Map) -> Result<Query, String> {
    // The map's name may hold spaces, so the numbers are counted from the end.
    let &[_, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = row else {
        return Err(format!("expected 9 fields ({FIELDS}), found {}", row.len()));
    };
    let whole = |name: &str, field: &str| {
        let number = field.parse::<u64>();
        number.map_err(|_| format!("the {name} must be a whole number from 0 up, not {field:?}"))
    };
    let size = format!("{}x{}", map.width, map.height);
    if (whole("width", width)?, whole("height", height)?) != (map.width.into(), map.height.into()) {
        return Err(format!("the query is for a map of {width}x{height}, but this one is {size}"));
    }
    let cell = |name: &str, x: &str, y: &str| {
        let (x, y) = (whole(&format!("{name} x"), x)?, whole(&format!("{name} y"), y)?);
        if x >= map.width.into() || y >= map.height.into() {
            return Err(format!("the {name} ({x}, {y}) is outside the map of {size}"));
        }
        match map.terrain((x as i32, y as i32)) {
            Terrain::Blocked => Err(format!("the {name} ({x}, {y}) is a blocked cell")),
            _ => Ok((x as i32, y as i32)),
        }
    };
    let (start, goal) = (cell("start", start_x, start_y)?, cell("goal", goal_x, goal_y)?);
    let stated = length.replace(',', ".").parse().ok().filter(|stated: &f64| stated.is_finite());
    let stated = stated.ok_or_else(|| format!("the length must be a number, not {length:?}"))?;
    let decimals = length.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let rounding = if matches!(decimals, 1 | 2) { 0.005 } else { 0.0 };
    Ok(Query { start, goal, stated, rounding })
}
