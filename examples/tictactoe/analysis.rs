//! The value of a position, and of each move in it.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Decision, Game, Player};
use statewalk::puzzles::tictactoe::{Board, TicTacToe};

use crate::common::report::{Report, Status};
use crate::players::letter;

pub const LEGEND: &str = "W5 wins and L5 loses in 5 moves of both sides, = draws, ? is not proved";

/// What a move is worth to the player who makes it. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    Loss(u32),
    Draw,
    Unproved,
    Win(Reverse<u32>),
}

impl Worth {
    fn of(decision: &Decision<usize>, mover: Player) -> Self {
        match decision.outcome().zip(decision.plies()) {
            None => Self::Unproved,
            Some((0, _)) => Self::Draw,
            Some((outcome, plies)) if (outcome > 0) == (mover == Player::First) => {
                Self::Win(Reverse(plies))
            }
            Some((_, plies)) => Self::Loss(plies),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Loss(plies) => format!("L{plies}"),
            Self::Draw => "=".into(),
            Self::Unproved => "?".into(),
            Self::Win(plies) => format!("W{}", plies.0),
        }
    }
}

/// Returns the worth of each cell that can be played.
pub fn worths(game: &TicTacToe, board: &Board, moves: &[Decision<usize>]) -> Vec<Option<Worth>> {
    let worth = |cell: usize| {
        let decision = moves.iter().find(|decision| decision.action() == Some(&cell))?;
        Some(Worth::of(decision, game.to_move(board)))
    };
    (0..game.width() * game.height()).map(worth).collect()
}

pub fn verdict(outcome: i32) -> &'static str {
    match outcome {
        0 => "a draw",
        1.. => "a win for X",
        _ => "a win for O",
    }
}

pub fn analyse(game: &TicTacToe, board: &Board, limits: &Limits) -> Report {
    let started = Instant::now();
    match AlphaBeta::new(game).action_values(board, limits) {
        Ok(moves) => describe(game, board, moves, started.elapsed()),
        Err(error) => Report::invalid(error),
    }
}

fn describe(
    game: &TicTacToe,
    board: &Board,
    mut moves: Vec<Decision<usize>>,
    elapsed: Duration,
) -> Report {
    moves.sort_by_key(|decision| decision.action().copied());
    let (mover, worths) = (game.to_move(board), worths(game, board, &moves));
    let is_proved = !worths.contains(&Some(Worth::Unproved));
    let top = worths.iter().flatten().max().copied();
    let best: Vec<_> =
        moves.iter().filter(|it| is_proved && Some(Worth::of(it, mover)) == top).collect();
    let cells: Vec<usize> = best.iter().filter_map(|it| it.action().copied()).collect();
    let (outcome, plies) = match best.first() {
        Some(best) => (best.outcome(), best.plies()),
        None => game.outcome(board).map(|outcome| (outcome, 0)).unzip(),
    };
    let summary = match outcome.zip(plies) {
        Some((outcome, 0)) => format!("the game is over: {}", verdict(outcome)),
        Some((outcome, plies)) => format!(
            "{} to move: {} in {plies}; best cells, from 0: {cells:?}",
            letter(mover),
            verdict(outcome)
        ),
        None => format!("{} to move: a limit came before every move was proved", letter(mover)),
    };
    let show = |cell: usize| match (board.get(cell), worths[cell]) {
        (Some(player), _) => format!("{:>4}", letter(player)),
        (None, worth) => format!("{:>4}", worth.map_or(".".into(), Worth::label)),
    };
    let texts: Vec<String> = (0..worths.len()).map(show).collect();
    let mut lines = vec![summary];
    lines.extend(texts.chunks(game.width()).map(<[String]>::concat));
    lines.extend(top.map(|_| LEGEND.to_owned()));
    let to_json = |it: &Decision<usize>| json!({ "cell": it.action(), "value": it.outcome(), "plies": it.plies() });
    Report::new(if is_proved { Status::Solved } else { Status::Limit }, elapsed, lines.join("\n"))
        .field("board", board.to_string())
        .field("to_move", letter(mover))
        .field("value", outcome)
        .field("plies", plies)
        .field("best_moves", cells)
        .field("moves", moves.iter().map(to_json).collect::<Value>())
}
