//! Reads a TSPLIB file.

use std::collections::BTreeMap;

use crate::common::input::without_any_comment;
use crate::distances::Distances;
use crate::metric::{self, Map, Point};

const MAX_CITIES: usize = 5_000;
const KEYS: [&str; 4] = ["TYPE", "DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT"];
/// Any other section, such as that of fixed edges, could change the answer.
const SECTIONS: [&str; 4] =
    ["NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION", "TOUR_SECTION"];

/// The parts of a file, by their names in upper case.
#[derive(Default)]
struct File<'a> {
    values: BTreeMap<String, String>,
    sections: BTreeMap<String, Vec<Line<'a>>>,
}

/// A line's number and text.
type Line<'a> = (usize, &'a str);

pub struct Instance {
    pub distances: Distances,
    /// Where the distances come from, unless the file lists them.
    pub map: Option<Map>,
}

/// Returns `None` if the distances would take more than `memory` bytes.
pub fn parse(text: &str, memory: usize) -> Result<Option<Instance>, String> {
    let file = File::split(text)?;
    if let Ok(kind) = file.value("TYPE")
        && !matches!(kind, "TSP" | "ATSP")
    {
        return Err(format!("TYPE {kind} is not supported, only TSP and ATSP"));
    }
    if let Some(section) = file.sections.keys().find(|name| !SECTIONS.contains(&name.as_str())) {
        return Err(format!("{} is not supported", section.escape_debug()));
    }
    let dimension = file.value("DIMENSION")?;
    let cities = dimension.parse().ok().filter(|cities| (1..=MAX_CITIES).contains(cities));
    let cities = cities
        .ok_or_else(|| format!("DIMENSION must be from 1 to {MAX_CITIES}, not {dimension:?}"))?;
    match file.value("EDGE_WEIGHT_TYPE")? {
        _ if Distances::bytes_for(cities) > memory => Ok(None),
        "EXPLICIT" => Ok(Some(Instance { distances: read_matrix(&file, cities)?, map: None })),
        kind => measure_points(&file, cities, kind).map(Some),
    }
}

impl<'a> File<'a> {
    fn split(text: &'a str) -> Result<Self, String> {
        let mut file = Self::default();
        let mut section: Option<&mut Vec<Line>> = None;
        let mut end = None;
        for (number, line) in (1..).zip(text.lines()) {
            let line = without_any_comment(line).trim();
            if fields(line).next().is_none() {
                continue;
            }
            let (key, rest) = line.split_once([':', '=', ' ', '\t']).unwrap_or((line, ""));
            let rest = rest.trim_start_matches([':', '=', ' ', '\t']);
            let key = key.to_ascii_uppercase();
            let (is_value, is_section) = (KEYS.contains(&&*key), key.ends_with("_SECTION"));
            if let Some(end) = end {
                if is_value || is_section {
                    return Err(format!("line {number}: {key} after the EOF on line {end}"));
                }
            } else if key == "EOF" {
                end = Some(number);
            } else if is_value {
                let value = fields(rest).next().unwrap_or_default().to_ascii_uppercase();
                if file.values.insert(key.clone(), value).is_some() {
                    return Err(format!("line {number}: a second {key}"));
                }
            } else if is_section {
                let lines = file.sections.entry(key).or_default();
                lines.extend((!rest.is_empty()).then_some((number, rest)));
                section = Some(lines);
            } else if let Some(lines) = &mut section
                && !matches!(&*key, "NAME" | "COMMENT" | "DISPLAY_DATA_TYPE" | "NODE_COORD_TYPE")
            {
                lines.push((number, line));
            }
        }
        Ok(file)
    }

    fn value(&self, key: &str) -> Result<&str, String> {
        self.values.get(key).map(String::as_str).ok_or_else(|| missing(key))
    }

    fn section(&self, key: &str) -> Result<&[Line<'a>], String> {
        self.sections.get(key).map(Vec::as_slice).ok_or_else(|| missing(key))
    }
}

fn missing(key: &str) -> String {
    format!("expected a TSPLIB file, but found no {key}")
}

/// A comma at the edge of a field is a separator; one inside may be a decimal mark, and stays.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let fields = line.split(|symbol: char| symbol.is_whitespace() || symbol == ';');
    fields.map(|field| field.trim_matches(',')).filter(|field| !field.is_empty())
}

fn read_number(line: usize, field: &str) -> Result<f64, String> {
    let number = field.parse().ok().filter(|number: &f64| number.abs() < 1e100);
    number.ok_or_else(|| format!("line {line}: expected a number, found {field:?}"))
}

fn whole(distance: f64) -> Result<u32, String> {
    let whole = distance as u32;
    if f64::from(whole) == distance {
        Ok(whole)
    } else {
        Err(format!("the distance {distance} is not a whole number from 0 to {}", u32::MAX))
    }
}

fn read_matrix(file: &File, cities: usize) -> Result<Distances, String> {
    let format = file.value("EDGE_WEIGHT_FORMAT")?;
    // A triangle read by columns is the opposite triangle read by rows.
    let columns: fn(usize, usize) -> std::ops::Range<usize> = match format {
        "FULL_MATRIX" => |_, cities| 0..cities,
        "UPPER_ROW" | "LOWER_COL" => |row, cities| row + 1..cities,
        "LOWER_ROW" | "UPPER_COL" => |row, _| 0..row,
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => |row, cities| row..cities,
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => |row, _| 0..row + 1,
        _ => return Err(format!("EDGE_WEIGHT_FORMAT {format} is not supported")),
    };
    let lines = file.section("EDGE_WEIGHT_SECTION")?.iter();
    let entries = lines.flat_map(|&(line, text)| {
        fields(text).flat_map(|field| field.split(',')).map(move |field| (line, field))
    });
    let cells = (0..cities).flat_map(|row| columns(row, cities).map(move |column| (row, column)));
    let (needed, found) = (cells.clone().count(), entries.clone().count());
    if needed != found {
        return Err(format!("{format} for {cities} cities takes {needed} distances, not {found}"));
    }
    let mut distances = Distances::new(cities);
    for ((from, to), (line, field)) in cells.zip(entries) {
        // Files fill the diagonal with whatever stands for "never".
        if from != to {
            let number = read_number(line, field)?;
            let distance = whole(number).map_err(|cause| format!("line {line}: {cause}"))?;
            distances.set(from, to, distance);
            if format != "FULL_MATRIX" {
                distances.set(to, from, distance);
            }
        }
    }
    Ok(distances)
}

fn measure_points(file: &File, cities: usize, kind: &str) -> Result<Instance, String> {
    let metric =
        metric::named(kind).ok_or_else(|| format!("EDGE_WEIGHT_TYPE {kind} is not supported"))?;
    let points = read_points(file.section("NODE_COORD_SECTION")?, cities, metric.axes)?;
    let (lines, points): (Vec<usize>, _) = points.into_iter().unzip();
    let map = Map { points, metric };
    let (mut distances, mut is_crowded) = (Distances::new(cities), vec![false; cities]);
    for from in 0..cities {
        for to in 0..from {
            let exact = map.distance(from, to);
            let distance = whole((metric.round)(exact))
                .map_err(|cause| format!("lines {} and {}: {cause}", lines[to], lines[from]))?;
            distances.set(from, to, distance);
            distances.set(to, from, distance);
            if exact < 1.0 - 1e-9 && map.points[from] != map.points[to] {
                (is_crowded[from], is_crowded[to]) = (true, true);
            }
        }
    }
    // Three cities have only one tour.
    let crowded = is_crowded.iter().filter(|&&is_crowded| is_crowded).count();
    if cities > 3 && 2 * crowded > cities {
        let fix = match kind {
            "GEO" => "list the distances in metres, as EXPLICIT",
            _ => "scale the coordinates up, such as by 1000",
        };
        return Err(format!(
            "{kind} rounds each distance to a whole number, and {crowded} of the {cities} cities \
             are less than 1 from another, so rounding would choose the tour: {fix}"
        ));
    }
    Ok(Instance { distances, map: Some(map) })
}

/// Returns each city's line and point, in the order of the cities' numbers.
fn read_points(lines: &[Line], cities: usize, axes: usize) -> Result<Vec<(usize, Point)>, String> {
    let mut points = BTreeMap::new();
    for &(line, text) in lines {
        let mut row: Vec<&str> = fields(text).collect();
        if let [commas] = row[..] {
            row = commas.split(',').collect();
        }
        let numbers = row.iter().map(|field| read_number(line, field));
        let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
        let city = row.first().and_then(|city| city.parse::<usize>().ok());
        let Some(city) = city.filter(|_| numbers.len() == 1 + axes) else {
            return Err(format!("line {line}: expected a city's number and {axes} coordinates"));
        };
        let mut point = Point::default();
        point[..axes].copy_from_slice(&numbers[1..]);
        if let Some((first, _)) = points.insert(city, (line, point)) {
            return Err(format!("line {line}: city {city} is already on line {first}"));
        }
    }
    if points.len() != cities {
        return Err(format!("DIMENSION is {cities}, but {} cities are listed", points.len()));
    }
    Ok(points.into_values().collect())
}
