//! Reads a file of positions that stand one a line, or as grids. `#` starts a comment.

use std::path::Path;

use bytesize::ByteSize;
use statewalk::puzzles::tictactoe::{Board, BoardError, TicTacToe};
use unicode_normalization::UnicodeNormalization;

use crate::common::input::{self, Task};

const MAX_INPUT: ByteSize = ByteSize::mib(16);

/// Rows of cells, each with its line.
type Rows<'a> = Vec<(usize, &'a str)>;

pub fn read(game: &TicTacToe, path: &Path) -> Vec<Task<Board>> {
    match input::read_text(path, MAX_INPUT).map(|text| parse(game, &text)) {
        Ok(tasks) if !tasks.is_empty() => tasks,
        Ok(_) => vec![(None, Err(format!("{} holds no position", input::name(path))))],
        Err(cause) => vec![(None, Err(cause))],
    }
}

pub fn parse(game: &TicTacToe, text: &str) -> Vec<Task<Board>> {
    let (mut tasks, mut blocks) = (Vec::new(), Vec::<Rows>::new());
    let mut is_after_gap = true;
    for (line, text) in (1..).zip(text.lines()) {
        let text = input::without_comment(text);
        if text.starts_with("```") || tasks.is_empty() && blocks.is_empty() && is_title(text) {
            continue;
        }
        match game.parse(text) {
            Err(BoardError::CellCount { found: 0, .. }) => is_after_gap |= text.trim().is_empty(),
            Err(BoardError::CellCount { found, .. }) if found == game.width() => {
                match blocks.last_mut() {
                    Some(rows) if !is_after_gap => rows.push((line, text)),
                    _ => blocks.push(vec![(line, text)]),
                }
                is_after_gap = false;
            }
            parsed => {
                tasks.extend(join(game, std::mem::take(&mut blocks)));
                let parsed = parsed.map_err(|error| match error {
                    BoardError::Symbol { symbol, column, .. } => {
                        BoardError::Symbol { symbol, line, column }.to_string()
                    }
                    _ => error.to_string(),
                });
                tasks.push((Some(line), parsed));
            }
        }
    }
    tasks.extend(join(game, blocks));
    tasks
}

/// Words, rather than marks with a slip among them or a remark beside them.
fn is_title(line: &str) -> bool {
    let is_mark = |symbol: char| "XxOo0.-_".contains(symbol);
    let line: String = line.nfkc().collect();
    let letters = line.matches(|it: char| it.is_alphabetic() && !is_mark(it)).count();
    let mut words = line.split([' ', '\t', ',', ';', '|', '"']).filter(|word| !word.is_empty());
    letters > line.matches(is_mark).count() + 1
        && !line.contains('#')
        && !words.any(|word| word.chars().all(is_mark))
}

/// An empty line ends a grid, unless the rows on both sides of it fit into one.
fn join(game: &TicTacToe, blocks: Vec<Rows>) -> Vec<Task<Board>> {
    let mut joined: Vec<Rows> = Vec::new();
    for block in blocks {
        match joined.last_mut() {
            Some(rows) if rows.len() + block.len() <= game.height() => rows.extend(block),
            _ => joined.push(block),
        }
    }
    joined.into_iter().flat_map(|rows| grids(game, rows)).collect()
}

/// Cuts a run of rows into boards. If some are left over, nothing tells where a board starts.
fn grids(game: &TicTacToe, mut rows: Rows) -> Vec<Task<Board>> {
    // Where empty cells are written out, `,,` is a spreadsheet's empty line and not three cells.
    if rows.iter().any(|(_, row)| row.contains(['.', '-', '_'])) {
        rows.retain(|(_, row)| row.contains(|symbol| !",;\t ".contains(symbol)));
    }
    if !rows.len().is_multiple_of(game.height()) {
        let cause = format!("the grid has {} rows, not {}", rows.len(), game.height());
        return vec![(Some(rows[0].0), Err(cause))];
    }
    let board = |grid: &[(usize, &str)]| {
        let text: Vec<&str> = grid.iter().map(|&(_, row)| row).collect();
        (Some(grid[0].0), game.parse(&text.join("\n")).map_err(|error| error.to_string()))
    };
    rows.chunks(game.height()).map(board).collect()
}
