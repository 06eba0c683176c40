//! Moves, boards and the computer's thoughts as text.

use statewalk::game::{Decision, Game, Player};

use crate::rules::{Board, Othello, PASS};

/// A longer line would not fit the screen.
const MOVES_SHOWN: usize = 10;

pub fn colour(player: Player) -> &'static str {
    if player == Player::First { "Black" } else { "White" }
}

pub fn name(square: u8) -> String {
    if square == PASS {
        "pass".to_owned()
    } else {
        format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)
    }
}

/// The rows of the board. `draw` gets each square and its mark, and fills two columns.
pub fn picture(board: &Board, draw: impl Fn(u8, char) -> String) -> Vec<String> {
    let marks = [
        (board.discs(Player::First), 'X'),
        (board.discs(Player::Second), 'O'),
        (board.moves(), '*'),
    ];
    let mark = |square: u8| {
        marks.iter().find(|(squares, _)| squares >> square & 1 == 1).map_or('.', |it| it.1)
    };
    let row = |row: u8| {
        (8 * row..8 * row + 8)
            .fold((row + 1).to_string(), |text, square| text + &draw(square, mark(square)))
    };
    ["  a b c d e f g h".to_owned()].into_iter().chain((0..8).map(row)).collect()
}

/// The discs of each side, and the result once there is one.
pub fn standing(board: &Board) -> String {
    let [black, white] =
        [Player::First, Player::Second].map(|player| board.discs(player).count_ones());
    let result =
        Othello.outcome(board).map_or(String::new(), |outcome| format!(": {}", verdict(outcome)));
    format!("Black (X) {black}, White (O) {white}{result}")
}

fn verdict(outcome: i32) -> &'static str {
    ["White wins", "a draw", "Black wins"][(outcome + 1) as usize]
}

pub fn thoughts(decision: &Decision<u8>) -> String {
    let line: Vec<String> = decision.line().iter().take(MOVES_SHOWN).copied().map(name).collect();
    let (depth, line) = (decision.depth().unwrap_or(0), line.join(" "));
    match (decision.outcome(), decision.estimate()) {
        (Some(outcome), _) if depth == 0 => format!("the game is over: {}", verdict(outcome)),
        (Some(outcome), _) => format!("depth {depth}, proved {}, line {line}", verdict(outcome)),
        (None, Some(i32::MAX)) => format!("depth {depth}, {}, line {line}", verdict(1)),
        (None, Some(i32::MIN)) => format!("depth {depth}, {}, line {line}", verdict(-1)),
        (None, Some(estimate)) => {
            format!("depth {depth}, estimate {estimate:+} for Black, line {line}")
        }
        (None, None) => format!("no time to think, line {line}"),
    }
}
