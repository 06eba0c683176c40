//! Draws the map as text, with a path and its corners, or with a path over a flow field.

use statewalk::grid::Cell;

use super::answer::{Field, Found};
use super::map::{Map, Terrain};

/// By the row and the column of the next cell.
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];

pub fn route(map: &Map, ends: (Cell, Cell), path: Option<&Found>, columns: u16) -> String {
    draw(map, ends, path, columns, |_| None, "+ corner")
}

pub fn flow_field(
    map: &Map,
    ends: (Cell, Cell),
    path: Option<&Found>,
    field: &Field,
    columns: u16,
) -> String {
    let arrow = |(x, y): Cell| {
        let next = field.next_step(&(x, y))?;
        Some(ARROWS[(next.1 - y + 1) as usize][(next.0 - x + 1) as usize])
    };
    draw(map, ends, path, columns, arrow, "→ next step")
}

/// A map wider than `columns` is shrunk, so that a character stands for a square of cells.
fn draw(
    map: &Map,
    (start, goal): (Cell, Cell),
    path: Option<&Found>,
    columns: u16,
    mark: impl Fn(Cell) -> Option<char>,
    legend: &str,
) -> String {
    let scale = map.width.div_ceil(columns);
    let edges = |side: u16| (0..i32::from(side)).step_by(scale.into());
    let mut rows: Vec<Vec<char>> = edges(map.height)
        .map(|y| edges(map.width).map(|x| commonest(map, (x, y), scale, &mark)).collect())
        .collect();
    let (cells, corners) = path.map_or((&[][..], &[][..]), |path| (&path.cells, &path.corners));
    for (cells, symbol) in [(cells, '*'), (corners, '+'), (&[start], 'S'), (&[goal], 'G')] {
        for &(x, y) in cells {
            rows[y as usize / usize::from(scale)][x as usize / usize::from(scale)] = symbol;
        }
    }
    let lines: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    format!("{}\nS start, G goal, * path, {legend}, # blocked, ~ water", lines.join("\n"))
}

/// The symbol for most cells of the square whose top left is given. Marked cells count as one
/// kind, and the last of them stands for all.
fn commonest(map: &Map, (left, top): Cell, side: u16, mark: impl Fn(Cell) -> Option<char>) -> char {
    let mut counts = [(0_u32, ' '); 4];
    for y in (top..map.height.into()).take(side.into()) {
        for x in (left..map.width.into()).take(side.into()) {
            let (kind, symbol) = match (map.terrain((x, y)), mark((x, y))) {
                (Terrain::Blocked, _) => (3, '#'),
                (_, Some(mark)) => (2, mark),
                (Terrain::Water, None) => (1, '~'),
                (Terrain::Land, None) => (0, ' '),
            };
            counts[kind] = (counts[kind].0 + 1, symbol);
        }
    }
    counts.into_iter().max_by_key(|&(count, _)| count).map_or(' ', |(_, symbol)| symbol)
}
