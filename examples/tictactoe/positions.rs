//! Reads a file of positions that stand one a line, or as grids. `#` starts a comment.

use std::path::Path;

use bytesize::ByteSize;
use statewalk::puzzles::tictactoe::{Board, PositionError, TicTacToe};

use crate::common::input;

const MAX_INPUT: ByteSize = ByteSize::mib(16);

/// A position, or what is wrong with it, and its line if it was read from a file.
pub type Task = (Option<usize>, Result<Board, String>);

pub fn read(game: &TicTacToe, path: &Path) -> Vec<Task> {
    let text = match input::read_text(path, MAX_INPUT) {
        Ok(text) => text.replace("\r\n", "\n").replace('\r', "\n"),
        Err(cause) => return vec![(None, Err(cause))],
    };
    let (mut tasks, mut rows) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(text.lines()) {
        let text = text.split('#').next().unwrap_or(text);
        match game.parse(text) {
            Err(PositionError::CellCount { found: 0, .. }) => {
                // An empty line ends a grid, unless the grid is double-spaced.
                let is_close = matches!(rows[..], [.., (above, _), (last, _)] if above + 1 == last);
                if text.trim().is_empty() && (is_close || rows.len() % game.height() == 0) {
                    tasks.extend(grids(game, std::mem::take(&mut rows)));
                }
            }
            Err(PositionError::CellCount { found, .. }) if found == game.width() => {
                rows.push((line, text));
            }
            parsed => {
                tasks.extend(grids(game, std::mem::take(&mut rows)));
                let parsed = parsed.map_err(|error| match error {
                    PositionError::Character { found, column, .. } => {
                        PositionError::Character { found, line, column }.to_string()
                    }
                    _ => error.to_string(),
                });
                tasks.push((Some(line), parsed));
            }
        }
    }
    tasks.extend(grids(game, rows));
    if tasks.is_empty() {
        tasks.push((None, Err(format!("{} holds no position", input::name(path)))));
    }
    tasks
}

/// Cuts a run of rows into boards. If some are left over, nothing tells where a board starts.
fn grids(game: &TicTacToe, mut rows: Vec<(usize, &str)>) -> Vec<Task> {
    // Where empty cells are written out, `,,` is a spreadsheet's empty line and not three cells.
    if rows.iter().any(|(_, row)| row.contains(['.', '-', '_'])) {
        rows.retain(|(_, row)| row.contains(|symbol| !",;\t ".contains(symbol)));
    }
    if rows.len() % game.height() != 0 {
        let cause = format!("the grid has {} rows, not {}", rows.len(), game.height());
        return vec![(Some(rows[0].0), Err(cause))];
    }
    let board = |grid: &[(usize, &str)]| {
        let text: Vec<&str> = grid.iter().map(|&(_, row)| row).collect();
        (Some(grid[0].0), game.parse(&text.join("\n")).map_err(|error| error.to_string()))
    };
    rows.chunks(game.height()).map(board).collect()
}
