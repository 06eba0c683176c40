//! Reads a file of positions that stand one a line, or as grids. `#` starts a comment.

use std::path::Path;

use bytesize::ByteSize;
use statewalk::puzzles::tictactoe::{Board, BoardError, TicTacToe};

use crate::common::input;

const MAX_INPUT: ByteSize = ByteSize::mib(16);

/// A position, or what is wrong with it, and its line if it was read from a file.
pub type Task = (Option<usize>, Result<Board, String>);

/// Rows of cells, each with its line.
type Rows<'a> = Vec<(usize, &'a str)>;

pub fn read(game: &TicTacToe, path: &Path) -> Vec<Task> {
    let text = match input::read_text(path, MAX_INPUT) {
        Ok(text) => text.replace("\r\n", "\n").replace('\r', "\n"),
        Err(cause) => return vec![(None, Err(cause))],
    };
    let (mut tasks, mut blocks) = (Vec::new(), Vec::<Rows>::new());
    let mut is_after_gap = true;
    for (line, text) in (1..).zip(text.lines()) {
        let text = text.split('#').next().unwrap_or(text);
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
    if tasks.is_empty() {
        tasks.push((None, Err(format!("{} holds no position", input::name(path)))));
    }
    tasks
}

/// An empty line ends a grid, unless the rows on both sides of it fit into one.
fn join(game: &TicTacToe, blocks: Vec<Rows>) -> Vec<Task> {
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
fn grids(game: &TicTacToe, mut rows: Rows) -> Vec<Task> {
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
