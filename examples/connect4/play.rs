//! The game on the screen, and the computer against itself where there is no screen.

use std::io;
use std::time::{Duration, Instant};

use crossterm::style::Stylize;
use statewalk::game::{AlphaBeta, Decision, Game, Player, Strategy, play};

use crate::common::args::SearchArgs;
use crate::common::progress::with_spinner;
use crate::common::report::{Report, Reporter, Status};
use crate::common::terminal::{Key, Terminal};
use crate::rules::{Board, COLUMNS, ConnectFour, ROWS};

const KEYS: [&str; 2] = [
    "1-7, or arrows and Enter: drop a stone",
    "h: hint   u: undo   r: restart   s: swap sides   q: quit",
];

fn letter(player: Player) -> char {
    if player == Player::First { 'X' } else { 'O' }
}

fn winner(outcome: i32) -> Option<Player> {
    (outcome != 0).then_some(if outcome > 0 { Player::First } else { Player::Second })
}

/// The board after `moves`, top row first. `stone` is told whose it is and whether it fell last.
fn picture(moves: &[u8], stone: impl Fn(Player, bool) -> String) -> Vec<String> {
    let mut columns = vec![Vec::new(); COLUMNS.into()];
    for (number, &column) in moves.iter().enumerate() {
        let player = if number % 2 == 0 { Player::First } else { Player::Second };
        columns[usize::from(column)].push(stone(player, number + 1 == moves.len()));
    }
    let row = |row: usize| {
        let cells = columns.iter().map(|column| column.get(row).map_or(".", String::as_str));
        format!("| {} |", cells.collect::<Vec<_>>().join(" "))
    };
    (0..ROWS.into()).rev().map(row).chain(["  1 2 3 4 5 6 7".to_owned()]).collect()
}

pub fn against_itself(args: &SearchArgs, out: &mut Reporter) -> io::Result<()> {
    let (started, limits) = (Instant::now(), args.limits_or(Duration::from_millis(50)));
    let (mut first, mut second) = (AlphaBeta::new(ConnectFour), AlphaBeta::new(ConnectFour));
    let played = with_spinner("playing", || {
        play(&ConnectFour, &Board::default(), &mut first, &mut second, &limits)
    })
    .map_err(io::Error::other)?;
    out.say(picture(played.actions(), |player, _| letter(player).into()).join("\n"))?;
    let moves: String = played.actions().iter().map(|column| (column + 1).to_string()).collect();
    let end = winner(played.outcome()).map_or("a draw".into(), |it| format!("{} wins", letter(it)));
    let report = Report::new(Status::Solved, started.elapsed(), format!("{moves}: {end}"));
    out.report(report.field("moves", moves).field("outcome", played.outcome()))
}

struct Table {
    moves: Vec<u8>,
    human: Player,
    cursor: u8,
    /// What the last search proved.
    remark: String,
}

pub fn against_human(args: &SearchArgs) -> io::Result<()> {
    let (mut terminal, mut computer) = (Terminal::open()?, AlphaBeta::new(ConnectFour));
    let limits = args.limits_or(Duration::from_secs(1));
    let mut table =
        Table { moves: Vec::new(), human: Player::First, cursor: 3, remark: String::new() };
    let mut wants_hint = false;
    loop {
        let board = table.board();
        let is_open = ConnectFour.outcome(&board).is_none();
        let computer_moves = is_open && ConnectFour.to_move(&board) != table.human;
        let thinks = computer_moves || (is_open && std::mem::take(&mut wants_hint));
        terminal.draw(&table.frame(thinks))?;
        let key = if thinks {
            let think = |cancel| computer.decide(&board, &limits.clone().cancel(cancel));
            let (decision, key) =
                terminal.run(think, |key| matches!(key, Key::Char('u' | 'r' | 's')))?;
            let Some(key) = key else {
                table.follow(&decision.map_err(io::Error::other)?, computer_moves);
                continue;
            };
            key
        } else {
            terminal.key()?
        };
        match key {
            Key::Quit => return Ok(()),
            Key::Char('h') => wants_hint = is_open,
            key => table.press(key),
        }
    }
}

impl Table {
    fn board(&self) -> Board {
        self.moves.iter().fold(Board::default(), |board, column| ConnectFour.apply(&board, column))
    }

    /// Plays the computer's move, or points at the one that it would play in the human's place.
    fn follow(&mut self, decision: &Decision<u8>, is_computer: bool) {
        let Some(&column) = decision.action() else { return };
        let plies =
            decision.plies().unwrap_or(0) - u32::from(is_computer && decision.plies().is_some());
        self.remark = match decision.outcome().map(winner) {
            Some(Some(player)) if plies > 0 => {
                format!("With best play {} wins in {plies}.", letter(player))
            }
            Some(None) if plies > 0 => "With best play it is a draw.".to_owned(),
            _ => String::new(),
        };
        if is_computer {
            self.moves.push(column);
        } else {
            self.cursor = column;
            self.remark = format!("Try column {}. {}", column + 1, self.remark);
        }
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Left => self.cursor = (self.cursor + COLUMNS - 1) % COLUMNS,
            Key::Right => self.cursor = (self.cursor + 1) % COLUMNS,
            Key::Enter | Key::Down => self.drop_stone(),
            Key::Char(digit @ '1'..='7') => {
                self.cursor = digit as u8 - b'1';
                self.drop_stone();
            }
            Key::Char('u') | Key::Backspace => {
                while self.moves.pop().is_some() && ConnectFour.to_move(&self.board()) != self.human
                {
                }
                self.remark.clear();
            }
            Key::Char('r') => (self.moves, self.remark) = Default::default(),
            Key::Char('s') => self.human = self.human.opponent(),
            _ => {}
        }
    }

    fn drop_stone(&mut self) {
        let board = self.board();
        if ConnectFour.outcome(&board).is_some() {
            return;
        }
        self.remark.clear();
        match board.has_room(self.cursor) {
            true => self.moves.push(self.cursor),
            false => self.remark = format!("Column {} is full.", self.cursor + 1),
        }
    }

    fn frame(&self, thinks: bool) -> Vec<String> {
        let status = match ConnectFour.outcome(&self.board()).map(winner) {
            None if thinks => "Thinking...",
            None => "Your move.",
            Some(None) => "A draw.",
            Some(Some(player)) if player == self.human => "You win!",
            Some(Some(_)) => "The computer wins.",
        };
        let stone = |player, is_last| {
            let stone = if player == Player::First { 'X'.red() } else { 'O'.yellow() };
            if is_last { stone.reverse() } else { stone }.to_string()
        };
        let mut lines =
            vec![format!("Connect Four: you are {}", letter(self.human)), String::new()];
        lines.push(format!("{}v", "  ".repeat(usize::from(self.cursor) + 1)));
        lines.extend(picture(&self.moves, stone));
        lines.extend([String::new(), format!("{status} {}", self.remark), String::new()]);
        lines.extend(KEYS.map(str::to_owned));
        lines
    }
}
