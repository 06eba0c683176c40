//! The game on the screen.

use std::io;
use std::time::Duration;

use crossterm::style::{Color, Stylize};
use fastrand::Rng;
use statewalk::Limits;
use statewalk::game::{Expectimax, StochasticGame, Turn};

use crate::common::terminal::{Key, Terminal};
use crate::rules::{Board, Direction, Move, Rules};

const RULES: Rules = Rules { goal: None };
const KEYS: &str = "arrows: slide   h: hint   a: autoplay   u: undo   r: restart   q: quit";

/// The rows of the board. `paint` is given each cell's text and its tile.
pub fn picture(board: Board, paint: impl Fn(String, u32) -> String) -> Vec<String> {
    let text = |tile: u32| if tile == 0 { ".".to_owned() } else { tile.to_string() };
    let row = |row: &[u32]| row.iter().map(|&it| paint(format!("{:>6} ", text(it)), it)).collect();
    board.tiles().chunks(4).map(row).collect()
}

/// Places the tiles that are due.
fn settled(mut board: Board, dice: &mut Rng) -> Board {
    while RULES.turn(&board) == Turn::Chance {
        let (mut chances, mut rest) = (Vec::new(), dice.f64());
        RULES.chances(&board, &mut chances);
        let drawn = chances.iter().find(|(_, probability)| {
            rest -= probability;
            rest < 0.0
        });
        board = RULES.apply(&board, &drawn.unwrap_or(&chances[0]).0);
    }
    board
}

fn frame(board: Board, moves: usize, remark: &str) -> Vec<String> {
    const COLOURS: [Color; 6] =
        [Color::Grey, Color::Yellow, Color::Green, Color::Cyan, Color::Magenta, Color::Red];
    let paint = |text: String, tile: u32| match tile.checked_ilog2() {
        Some(exponent) => text.black().on(COLOURS[(exponent as usize - 1) % 6]).to_string(),
        None => text,
    };
    let status = match RULES.turn(&board) {
        Turn::Over => "No move is left.",
        _ if remark.is_empty() && board.highest() >= 2048 => "You have made 2048. Play on!",
        _ => remark,
    };
    let mut lines = vec![format!("2048: move {moves}"), String::new()];
    lines.extend(picture(board, paint).into_iter().flat_map(|row| [row, String::new()]));
    lines.extend([status, "", KEYS].map(str::to_owned));
    lines
}

pub fn play(seed: u64, limits: &Limits) -> io::Result<()> {
    let (mut terminal, mut computer) = (Terminal::open()?, Expectimax::new(RULES));
    let (mut dice, mut earlier) = (Rng::with_seed(seed), Vec::new());
    let mut board = settled(Board::EMPTY, &mut dice);
    let (mut is_automatic, mut wants_hint, mut remark) = (false, false, String::new());
    loop {
        terminal.draw(&frame(board, earlier.len(), &std::mem::take(&mut remark)))?;
        is_automatic &= RULES.turn(&board) != Turn::Over;
        let mut slide = None;
        let key = if is_automatic || wants_hint {
            let think = |cancel| computer.decide(&board, &limits.clone().cancel(cancel));
            let (decision, key) = terminal.run(think, |_| true)?;
            if let Some(&Move::Slide(best)) = decision.map_err(io::Error::other)?.action() {
                if is_automatic {
                    (slide, remark) = (Some(best), "Any key stops.".to_owned());
                } else {
                    remark = format!("Try {}.", format!("{best:?}").to_lowercase());
                }
            }
            key.map_or_else(|| terminal.key_within(Duration::ZERO), |key| Ok(Some(key)))?
        } else {
            Some(terminal.key()?)
        };
        wants_hint = false;
        match key {
            None | Some(Key::Resize) => {}
            Some(Key::Quit) => return Ok(()),
            Some(_) if is_automatic => (is_automatic, slide, remark) = Default::default(),
            Some(Key::Left) => slide = Some(Direction::Left),
            Some(Key::Up) => slide = Some(Direction::Up),
            Some(Key::Right) => slide = Some(Direction::Right),
            Some(Key::Down) => slide = Some(Direction::Down),
            Some(Key::Char('h')) => wants_hint = true,
            Some(Key::Char('a')) => is_automatic = true,
            Some(Key::Char('u') | Key::Backspace) => board = earlier.pop().unwrap_or(board),
            Some(Key::Char('r')) => {
                (board, earlier) = (settled(Board::EMPTY, &mut dice), Vec::new())
            }
            Some(_) => {}
        }
        if let Some(direction) = slide.filter(|&direction| board.can_slide(direction)) {
            earlier.push(board);
            board = settled(RULES.apply(&board, &Move::Slide(direction)), &mut dice);
        }
    }
}
