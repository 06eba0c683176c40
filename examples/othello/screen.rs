//! The game on the screen.

use std::io;
use std::time::Duration;

use crossterm::style::Stylize;
use statewalk::game::{AlphaBeta, Game, Player, Strategy};

use crate::common::args::SearchArgs;
use crate::common::terminal::{Key, Terminal};
use crate::rules::{Board, Othello, PASS};
use crate::text;

const KEYS: [&str; 2] = [
    "type a move such as d3, or use the arrows and Enter, on a square marked *",
    "?: hint   u: undo   r: restart   s: swap sides   q: quit",
];

struct Screen {
    moves: Vec<u8>,
    human: Player,
    cursor: u8,
    /// The column of a move that is half typed.
    column: Option<u8>,
    /// An Enter after a typed move is only a habit.
    is_just_typed: bool,
    remark: String,
}

pub fn play(mut computer: AlphaBeta<Othello>, args: &SearchArgs) -> io::Result<()> {
    let (mut terminal, limits) = (Terminal::open()?, args.limits_or(Duration::from_secs(1)));
    let mut screen = Screen {
        moves: Vec::new(),
        human: Player::First,
        cursor: 19,
        column: None,
        is_just_typed: false,
        remark: String::new(),
    };
    let mut wants_hint = false;
    loop {
        let board = screen.board();
        let is_open = Othello.outcome(&board).is_none();
        let computer_moves = is_open && Othello.to_move(&board) != screen.human;
        let thinks = computer_moves || (is_open && std::mem::take(&mut wants_hint));
        terminal.draw(&screen.frame(thinks))?;
        let key = if thinks {
            let think = |cancel| computer.decide(&board, &limits.clone().cancel(cancel));
            let (decision, key) =
                terminal.run(think, |key| matches!(key, Key::Char('u' | 'r' | 's')))?;
            let decision = decision.map_err(io::Error::other)?;
            if let (None, Some(&square)) = (key, decision.action()) {
                let speaker = if computer_moves { "Computer" } else { "Hint" };
                screen.remark = format!("{speaker}: {}", text::thoughts(&decision));
                if computer_moves {
                    screen.moves.push(square);
                } else if square != PASS {
                    screen.cursor = square;
                }
            }
            key
        } else {
            Some(terminal.key()?)
        };
        match key {
            Some(Key::Quit) => return Ok(()),
            Some(Key::Char('?')) => wants_hint = is_open,
            Some(key) => screen.press(key),
            None => {}
        }
    }
}

impl Screen {
    fn board(&self) -> Board {
        self.moves.iter().fold(Othello.initial(), |board, square| Othello.apply(&board, square))
    }

    fn press(&mut self, key: Key) {
        let (board, row, column) = (self.board(), self.cursor / 8, self.cursor % 8);
        let is_just_typed = std::mem::take(&mut self.is_just_typed);
        let typed = if key == Key::Resize { None } else { self.column.take() };
        match key {
            Key::Char(letter @ 'a'..='h') => self.column = Some(letter as u8 - b'a'),
            Key::Char(digit @ '1'..='8') => {
                if let Some(column) = typed {
                    self.cursor = 8 * (digit as u8 - b'1') + column;
                    self.press(Key::Enter);
                    self.is_just_typed = true;
                }
            }
            Key::Backspace if typed.is_some() => {}
            Key::Enter if is_just_typed && board.moves() != 0 => {}
            Key::Up => self.cursor = (self.cursor + 56) % 64,
            Key::Down => self.cursor = (self.cursor + 8) % 64,
            Key::Left => self.cursor = 8 * row + (column + 7) % 8,
            Key::Right => self.cursor = 8 * row + (column + 1) % 8,
            Key::Enter if Othello.outcome(&board).is_some() => {}
            Key::Enter if board.moves() == 0 => self.moves.push(PASS),
            Key::Enter if board.moves() >> self.cursor & 1 == 1 => self.moves.push(self.cursor),
            Key::Enter => self.remark = format!("You cannot play {}.", text::name(self.cursor)),
            Key::Char('u') | Key::Backspace => {
                while self.moves.pop().is_some() && Othello.to_move(&self.board()) != self.human {}
                self.remark.clear();
            }
            Key::Char('r') => (self.moves, self.remark) = Default::default(),
            Key::Char('s') => self.human = self.human.opponent(),
            _ => {}
        }
    }

    fn frame(&self, thinks: bool) -> Vec<String> {
        let board = self.board();
        let status = match Othello.outcome(&board) {
            Some(_) => "The game is over.",
            None if thinks => "Thinking...",
            None if board.moves() == 0 => "You have no move: press Enter to pass.",
            None => "Your move.",
        };
        let draw = |square: u8, mark: char| {
            let styled = match mark {
                'X' => mark.cyan().bold(),
                'O' => mark.yellow().bold(),
                '*' if !thinks => mark.green(),
                _ => '.'.dim(),
            };
            let styled = if self.moves.last() == Some(&square) { styled.reverse() } else { styled };
            format!("{}{styled}", if square == self.cursor { '>' } else { ' ' })
        };
        let mut lines =
            vec![format!("Othello: you are {}", text::colour(self.human)), String::new()];
        lines.extend(text::picture(&board, draw));
        lines.extend([
            String::new(),
            text::standing(&board),
            match self.column {
                Some(column) => format!("{status} {}_", char::from(b'a' + column)),
                None => status.to_owned(),
            },
            self.remark.clone(),
            String::new(),
        ]);
        lines.extend(KEYS.map(str::to_owned));
        lines
    }
}
