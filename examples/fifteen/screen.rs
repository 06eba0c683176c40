//! Draws the game as large as the window allows, and scrolls a board that does not fit at all.

use std::ops::Range;

use crossterm::style::Stylize;
use statewalk::puzzles::npuzzle::Move;

use crate::game::Game;
use crate::plan::count;
use crate::play::{Mode, Session};

/// The status always has this many rows, so that the board stays still as it changes.
const STATUS_ROWS: usize = 3;
const FEWEST_BOARD_ROWS: usize = 4;

pub fn frame(session: &Session, (columns, rows): (usize, usize)) -> Vec<String> {
    let game = &session.game;
    // A margin on each side: a line that touches the right edge loses its last character.
    let columns = columns.saturating_sub(2).max(1);
    let size = game.board.size();
    let title = format!("Fifteen {}×{}   Moves: {}", size.width(), size.height(), game.moves.len());
    let mut status: Vec<String> =
        status(session).iter().flat_map(|text| wrap(text.split(' '), " ", columns)).collect();
    status.resize(status.len().max(STATUS_ROWS), String::new());
    if game.is_won() {
        status[0] = status[0].clone().green().bold().reverse().to_string();
    }
    let keys = wrap(keys(session).split(", "), "   ", columns);
    // In a low window the keys give way first, and then the status.
    let room = rows.saturating_sub(1 + status.len() + keys.len());
    let room = room.max(FEWEST_BOARD_ROWS.min(rows.saturating_sub(2))).max(1);
    let hinted = game.advised_tile().filter(|_| matches!(session.mode, Mode::Hinting));

    let mut lines = vec![title.bold().to_string()];
    lines.extend(board(game, hinted, columns, room));
    lines.extend(status);
    lines.extend(keys.into_iter().map(|line| line.dim().to_string()));
    lines.iter().map(|line| format!(" {line}")).collect()
}

fn status(session: &Session) -> Vec<String> {
    let game = &session.game;
    let plan = game.plan();
    let length = plan.map_or(0, |plan| plan.moves.len());
    let about_plan = plan.map(ToString::to_string).unwrap_or_default();
    match (&session.mode, game.advice().zip(game.advised_tile())) {
        (Mode::Telling(message), _) => vec![message.clone()],
        _ if game.is_won() => vec![verdict(game), about_plan],
        (Mode::Thinking(task, _), _) => vec![task.progress().to_string()],
        (Mode::Replaying, _) => vec![format!("Move {} of {length}.", game.followed), about_plan],
        (Mode::Hinting, Some((step, tile))) => {
            let arrow = arrow(if session.arrows_move_blank { step } else { step.opposite() });
            let left = count(length - game.followed, "move");
            vec![format!("Hint: press {arrow} to slide {tile}. {left} to go."), about_plan]
        }
        _ if game.moves.is_empty() => vec!["Put the tiles in order, with the gap last.".into()],
        _ => Vec::new(),
    }
}

fn verdict(game: &Game) -> String {
    let (moves, seconds) = (count(game.moves.len(), "move"), game.duration.as_secs());
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    match game.hints {
        _ if game.moves.is_empty() => "This board is already solved.".into(),
        _ if game.used_solver => format!("★ Solved in {moves}, with the solver. ★"),
        0 => format!("★ You win! Solved in {moves} and {time}. ★"),
        hints => {
            format!("★ You win! Solved in {moves} and {time}, with {}. ★", count(hints, "hint"))
        }
    }
}

fn keys(session: &Session) -> String {
    let slide = if session.arrows_move_blank { "move the gap" } else { "slide a tile" };
    match session.mode {
        _ if session.game.is_won() => "n new game, r restart, u undo, +/- size, q quit".into(),
        Mode::Thinking(..) => "Esc cancel, Enter take a quick solution, q quit".into(),
        Mode::Replaying => "Esc pause, Enter skip to the end, q quit".into(),
        _ => format!(
            "arrows {slide}, h hint, s solve, u undo, q quit, n new shuffle, r restart, \
             +/- size, i invert arrows"
        ),
    }
}

fn arrow(towards: Move) -> char {
    match towards {
        Move::Up => '↑',
        Move::Down => '↓',
        Move::Left => '←',
        Move::Right => '→',
    }
}

fn board(game: &Game, hinted: Option<u8>, columns: usize, rows: usize) -> Vec<String> {
    let size = game.board.size();
    let (width, height) = (size.width(), size.height());
    let digits = (size.cells() - 1).to_string().len();
    let is_ruled = width * (digits + 3) < columns && 2 * height < rows;
    let face = |cell: usize| {
        let tile = game.board.tiles()[cell];
        let text = match (tile, is_ruled) {
            (0, true) => " ".repeat(digits + 2),
            (0, false) => format!("{:>digits$}", "·"),
            (_, true) => format!(" {tile:>digits$} "),
            (_, false) => format!("{tile:>digits$}"),
        };
        let text = if usize::from(tile) == cell + 1 { text.green() } else { text.stylize() };
        if hinted == Some(tile) { text.yellow().reverse() } else { text.bold() }.to_string()
    };
    let faces = |row: usize, shown: Range<usize>| -> Vec<String> {
        shown.map(|column| face(row * width + column)).collect()
    };
    if is_ruled {
        let rule = |left: &str, cross: &str, right: &str| {
            format!("{left}{}{right}", vec!["─".repeat(digits + 2); width].join(cross))
        };
        let mut lines = Vec::new();
        for row in 0..height {
            lines.push(if row == 0 {
                rule("┌", "┬", "┐")
            } else {
                rule("├", "┼", "┤")
            });
            lines.push(format!("│{}│", faces(row, 0..width).join("│")));
        }
        lines.push(rule("└", "┴", "┘"));
        return lines;
    }
    let across = around(game.blank() % width, (columns + 1) / (digits + 1), width);
    let is_whole = across.len() == width && height <= rows;
    let down = around(game.blank() / width, rows - usize::from(!is_whole), height);
    let mut lines: Vec<_> = down.clone().map(|row| faces(row, across.clone()).join(" ")).collect();
    if !is_whole {
        let span = |range: Range<usize>| format!("{}–{}", range.start + 1, range.end);
        lines.push(format!("rows {}, columns {}", span(down), span(across)).dim().to_string());
    }
    lines
}

/// Up to `room` of the numbers below `total`, with `centre` as near their middle as can be.
fn around(centre: usize, room: usize, total: usize) -> Range<usize> {
    let shown = room.clamp(1, total);
    let first = centre.saturating_sub(shown / 2).min(total - shown);
    first..first + shown
}

fn wrap<'a>(items: impl Iterator<Item = &'a str>, gap: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.chars().count() + gap.len() + item.chars().count() <= columns => {
                line.extend([gap, item]);
            }
            _ => lines.push(item.to_owned()),
        }
    }
    lines
}
