//! Draws the map as text, with a path over the explored cells or over a flow field.

use statewalk::analysis::Distances;

use super::map::{Cell, Map, STEPS, Terrain, moved};
use super::route::Route;

/// One for each of `STEPS`.
const ARROWS: [char; 8] = ['→', '↓', '←', '↑', '↘', '↙', '↖', '↗'];

pub fn explored(route: Route, is_explored: &[bool], path: &[Cell], columns: u16) -> String {
    let dot = |cell| is_explored[route.map.position(cell)].then_some('.');
    draw(route, path, columns, dot, ". explored")
}

pub fn flow_field(route: Route, field: &Distances<Route>, path: &[Cell], columns: u16) -> String {
    let arrow = |cell| {
        let next = *field.next_step(&cell)?;
        STEPS.iter().position(|&step| moved(cell, step) == next).map(|number| ARROWS[number])
    };
    draw(route, path, columns, arrow, "→ next step")
}

/// A map wider than `columns` is shrunk, so that a character stands for a square of cells.
fn draw(
    Route { map, start, goal }: Route,
    path: &[Cell],
    columns: u16,
    mark: impl Fn(Cell) -> Option<char>,
    legend: &str,
) -> String {
    let scale = map.width.div_ceil(columns);
    let corners = |side: u16| (0..side).step_by(scale.into());
    let mut rows: Vec<Vec<char>> = corners(map.height)
        .map(|y| corners(map.width).map(|x| commonest(map, (x, y), scale, &mark)).collect())
        .collect();
    for ((x, y), symbol) in path.iter().map(|&cell| (cell, '*')).chain([(start, 'S'), (goal, 'G')])
    {
        rows[usize::from(y / scale)][usize::from(x / scale)] = symbol;
    }
    let lines: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    format!("{}\nS start, G goal, * path, {legend}, # blocked, ~ water", lines.join("\n"))
}

/// The symbol for most cells of the square whose top left is given. Marked cells count as one
/// kind, and the last of them stands for all.
fn commonest(map: &Map, (left, top): Cell, side: u16, mark: impl Fn(Cell) -> Option<char>) -> char {
    let mut counts = [(0_u32, ' '); 4];
    for y in (top..map.height).take(side.into()) {
        for x in (left..map.width).take(side.into()) {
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
