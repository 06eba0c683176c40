//! A game in progress, and what each key does to it.

use std::io;

use statewalk::game::{AlphaBeta, Game, Player, Strategy};
use statewalk::puzzles::tictactoe::{Board, TicTacToe};

use crate::analysis::{Worth, worths};
use crate::common::terminal::{Key, Terminal};
use crate::players::{Computer, Kind, Side};
use crate::{Args, MOVE_TIME, screen};

const BOARDS: [(usize, usize, usize); 6] =
    [(3, 3, 3), (4, 4, 3), (4, 4, 4), (5, 5, 4), (6, 5, 4), (8, 8, 5)];

pub struct Table<'a> {
    args: &'a Args,
    pub game: TicTacToe,
    pub moves: Vec<usize>,
    pub side: Player,
    pub opponent: Kind,
    pub cursor: usize,
    pub wants_hints: bool,
    /// The hints, and the position that they are for.
    pub hints: Option<(Board, Vec<Option<Worth>>)>,
    /// The cell number typed so far.
    typed: usize,
    computer: Option<Computer>,
    adviser: AlphaBeta<TicTacToe>,
}

pub fn play(args: &Args) -> io::Result<()> {
    let side = if args.side == Side::X { Player::First } else { Player::Second };
    let mut table = Table::new(args, args.board.clone(), side, args.opponent);
    let mut terminal = Terminal::open()?;
    let mut pending = None;
    loop {
        let board = table.board();
        let is_open = table.game.outcome(&board).is_none();
        pending = match pending {
            Some(Key::Quit) => return Ok(()),
            Some(Key::Char('c')) if is_open => table.move_by_computer(&mut terminal)?,
            Some(key) => {
                table.press(key);
                None
            }
            None if is_open && table.is_computers_turn() => {
                table.move_by_computer(&mut terminal)?
            }
            None if is_open && table.wants_hints && table.current_hints().is_none() => {
                table.find_hints(&mut terminal)?
            }
            None => {
                terminal.draw(&screen::frame(&table, false))?;
                Some(terminal.key()?)
            }
        };
    }
}

impl<'a> Table<'a> {
    fn new(args: &'a Args, game: TicTacToe, side: Player, opponent: Kind) -> Self {
        Self {
            args,
            moves: Vec::new(),
            side,
            opponent,
            cursor: game.height() / 2 * game.width() + game.width() / 2,
            wants_hints: false,
            hints: None,
            typed: 0,
            computer: opponent.computer(&game, args.seed, args.playouts),
            adviser: AlphaBeta::new(game.clone()),
            game,
        }
    }

    pub fn board(&self) -> Board {
        self.moves.iter().fold(self.game.initial(), |board, cell| self.game.apply(&board, cell))
    }

    pub fn cells(&self) -> usize {
        self.game.width() * self.game.height()
    }

    pub fn current_hints(&self) -> Option<&[Option<Worth>]> {
        let (board, hints) = self.hints.as_ref()?;
        (self.wants_hints && *board == self.board()).then_some(hints)
    }

    fn is_computers_turn(&self) -> bool {
        self.computer.is_some() && self.game.to_move(&self.board()) != self.side
    }

    fn press(&mut self, key: Key) {
        let (width, cells) = (self.game.width(), self.cells());
        let row_start = self.cursor - self.cursor % width;
        let typed = std::mem::take(&mut self.typed);
        match key {
            Key::Up => self.cursor = (self.cursor + cells - width) % cells,
            Key::Down => self.cursor = (self.cursor + width) % cells,
            Key::Left => self.cursor = row_start + (self.cursor + width - 1) % width,
            Key::Right => self.cursor = row_start + (self.cursor + 1) % width,
            Key::Enter => self.mark(),
            Key::Char(digit @ '0'..='9') => self.type_digit(typed, digit as usize - '0' as usize),
            Key::Char('u') | Key::Backspace => self.undo(),
            Key::Char('r') => self.moves.clear(),
            Key::Char('h') => self.wants_hints = !self.wants_hints,
            Key::Char('s') => self.side = self.side.opponent(),
            Key::Char('o') => {
                self.opponent = self.opponent.next();
                self.computer =
                    self.opponent.computer(&self.game, self.args.seed, self.args.playouts);
            }
            Key::Char('b') => self.change_board(),
            _ => {}
        }
    }

    fn mark(&mut self) {
        let board = self.board();
        let is_free = board.get(self.cursor).is_none() && self.game.outcome(&board).is_none();
        if is_free && !self.is_computers_turn() {
            self.moves.push(self.cursor);
        }
    }

    /// Where numbers can have two digits, they only move the cursor.
    fn type_digit(&mut self, typed: usize, digit: usize) {
        let numbers = [typed * 10 + digit, digit];
        if let Some(number) = numbers.into_iter().find(|it| (1..=self.cells()).contains(it)) {
            (self.typed, self.cursor) = (number, number - 1);
            if self.cells() <= 9 {
                self.mark();
            }
        }
    }

    /// Goes back to the last position in which it was a person's turn.
    fn undo(&mut self) {
        while self.moves.pop().is_some() && self.is_computers_turn() {}
    }

    fn change_board(&mut self) {
        let size = (self.game.width(), self.game.height(), self.game.k());
        let next = BOARDS.iter().position(|&it| it == size).map_or(0, |at| at + 1);
        let (width, height, k) = BOARDS[next % BOARDS.len()];
        let game = TicTacToe::new(width, height, k).expect("a listed size");
        let fresh = Self::new(self.args, game, self.side, self.opponent);
        *self = Self { wants_hints: self.wants_hints, ..fresh };
    }

    /// Returns the key that interrupted it, in which case no move is made.
    fn move_by_computer(&mut self, terminal: &mut Terminal) -> io::Result<Option<Key>> {
        terminal.draw(&screen::frame(self, true))?;
        let (board, limits) = (self.board(), self.args.search.limits_or(MOVE_TIME));
        let is_opponents_turn = self.is_computers_turn();
        let strategy: &mut (dyn Strategy<TicTacToe> + Send) = match &mut self.computer {
            Some(computer) if is_opponents_turn => computer,
            _ => &mut self.adviser,
        };
        let (decision, key) = terminal.run(
            |cancel| strategy.decide(&board, &limits.cancel(cancel)),
            |key| matches!(key, Key::Char('u' | 'r' | 's' | 'o' | 'b') | Key::Backspace),
        )?;
        if key.is_none() {
            self.moves.extend(decision.map_err(io::Error::other)?.action());
        }
        Ok(key)
    }

    /// Any key cuts it short, and leaves the hints proved so far.
    fn find_hints(&mut self, terminal: &mut Terminal) -> io::Result<Option<Key>> {
        terminal.draw(&screen::frame(self, true))?;
        let (board, limits) = (self.board(), self.args.search.limits_or(MOVE_TIME));
        let adviser = &mut self.adviser;
        let (moves, key) = terminal
            .run(|cancel| adviser.action_values(&board, &limits.cancel(cancel)), |_| true)?;
        self.hints = Some((board, worths(&self.game, &board, &moves.map_err(io::Error::other)?)));
        Ok(key)
    }
}
