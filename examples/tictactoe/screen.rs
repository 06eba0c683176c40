//! Draws the game. The largest square board fits 80×24.

use crossterm::style::Stylize;
use statewalk::game::{Game, Player};
use statewalk::puzzles::tictactoe::Board;

use crate::analysis::{LEGEND, Worth, verdict};
use crate::players::{Kind, letter};
use crate::table::Table;

pub fn frame(table: &Table, is_thinking: bool) -> Vec<String> {
    let (game, board) = (&table.game, table.board());
    let players = match table.opponent {
        Kind::Human => "Two players".to_owned(),
        opponent => format!("You are {} against {}", letter(table.side), opponent.name()),
    };
    let title = format!("{}×{}, {} in a row. {players}.", game.width(), game.height(), game.k());
    let winning = game.winning_cells(&board);
    let cells: Vec<String> =
        (0..table.cells()).map(|at| cell(table, &board, at, winning.contains(&at))).collect();
    let rule = |left: &str, cross: &str, right: &str| {
        format!("{left}{}{right}", vec!["─────"; game.width()].join(cross))
    };
    let mut lines = vec![title.bold().to_string(), rule("┌", "┬", "┐")];
    for (index, row) in cells.chunks(game.width()).enumerate() {
        if index > 0 && game.height() <= 8 {
            lines.push(rule("├", "┼", "┤"));
        }
        lines.push(format!("│{}│", row.join("│")));
    }
    let last = table
        .moves
        .last()
        .map(|cell| format!("{} played {}. ", letter(game.to_move(&board).opponent()), cell + 1));
    let status = match game.outcome(&board) {
        Some(outcome) => format!("The game is {}. Press r to play again.", verdict(outcome)),
        None if is_thinking => "Thinking…".to_owned(),
        None => format!("{} to move.", letter(game.to_move(&board))),
    };
    let by_number = if table.cells() <= 9 { "a digit" } else { "a number and Enter" };
    lines.extend([
        rule("└", "┴", "┘"),
        format!("{}{}", last.unwrap_or_default(), status.bold()),
        if table.wants_hints { LEGEND.to_owned() } else { String::new() },
        format!("Play with the arrows and Enter, or {by_number}."),
        "h hints   c computer moves for you   u undo   r reset".to_owned(),
        "s swap sides   o next opponent   b next board   q quit".to_owned(),
    ]);
    lines.iter().map(|line| format!(" {line}")).collect()
}

fn cell(table: &Table, board: &Board, at: usize, is_winning: bool) -> String {
    let centred = |text: &str| format!("{text:^3}");
    let face = match (board.get(at), table.current_hints().and_then(|hints| hints[at])) {
        (Some(Player::First), _) => centred("X").cyan().bold(),
        (Some(Player::Second), _) => centred("O").yellow().bold(),
        (None, Some(worth @ Worth::Win(_))) => centred(&worth.label()).green(),
        (None, Some(worth @ Worth::Loss(_))) => centred(&worth.label()).red(),
        (None, Some(worth)) => centred(&worth.label()).stylize(),
        (None, None) => centred(&(at + 1).to_string()).dim(),
    };
    let face = if is_winning { face.reverse() } else { face };
    if at == table.cursor { format!("[{face}]") } else { format!(" {face} ") }
}
