//! The game's loop, and what each key does.

use std::io;
use std::time::Duration;

use statewalk::puzzles::npuzzle::{Board, Move, Size};

use crate::background::{Background, SolveTask};
use crate::common::args::SearchArgs;
use crate::common::terminal::{Key, Terminal};
use crate::game::Game;
use crate::plan::Purpose;
use crate::{Dealer, screen};

const FRAME: Duration = Duration::from_millis(30);
const SLOWEST_STEP: Duration = Duration::from_millis(180);
/// Long solutions are replayed faster, to end in about this time.
const LONGEST_REPLAY: Duration = Duration::from_secs(20);
const CANCEL: Key = Key::Char('c');

pub enum Mode {
    Playing,
    /// Playing, with the plan's next move shown.
    Hinting,
    /// Playing, with a message.
    Telling(String),
    Thinking(SolveTask, Purpose),
    Replaying,
}

pub struct Session {
    pub game: Game,
    pub mode: Mode,
    pub arrows_move_blank: bool,
    dealer: Dealer,
    background: Background,
}

pub fn play(board: Board, dealer: Dealer, args: &SearchArgs) -> io::Result<()> {
    let mut terminal = Terminal::open()?;
    let mut session = Session {
        background: Background::new(board.size(), args),
        game: Game::new(board),
        mode: Mode::Playing,
        arrows_move_blank: false,
        dealer,
    };
    loop {
        terminal.draw(&screen::frame(&session, terminal.size()?))?;
        let pause = session.pause();
        terminal.escape = if pause.is_some() { CANCEL } else { Key::Quit };
        let key = match pause {
            Some(pause) => terminal.key_within(pause)?,
            None => Some(terminal.key()?),
        };
        match key {
            Some(Key::Quit) => return Ok(()),
            Some(key) => session.press(key),
            None => session.tick(),
        }
    }
}

impl Session {
    /// How long until the next tick, or `None` if nothing happens without a key.
    fn pause(&self) -> Option<Duration> {
        match (&self.mode, self.game.plan()) {
            (Mode::Thinking(..), _) => Some(FRAME),
            (Mode::Replaying, Some(plan)) => {
                Some(SLOWEST_STEP.min(LONGEST_REPLAY / plan.moves.len().max(1) as u32))
            }
            _ => None,
        }
    }

    fn tick(&mut self) {
        match &mut self.mode {
            Mode::Thinking(task, purpose) => match task.result_within(Duration::ZERO) {
                Some(Ok(plan)) => {
                    let purpose = *purpose;
                    self.game.adopt(plan);
                    self.use_plan(purpose);
                }
                Some(Err(stop)) => self.mode = Mode::Telling(format!("No plan: {}.", stop.kind())),
                None => {}
            },
            Mode::Replaying => match self.game.advice() {
                Some(step) => self.game.step(step),
                None => self.mode = Mode::Playing,
            },
            _ => {}
        }
    }

    fn press(&mut self, key: Key) {
        match (&self.mode, key) {
            (_, Key::Resize) => {}
            // A key that is held down neither restarts nor holds up the work that it asked for.
            (Mode::Thinking(_, Purpose::Hint), Key::Char('h'))
            | (Mode::Thinking(_, Purpose::Solve) | Mode::Replaying, Key::Char('s')) => self.tick(),
            (Mode::Thinking(task, _), Key::Enter) => task.settle(),
            (Mode::Thinking(..), CANCEL) => self.mode = Mode::Telling("Cancelled.".into()),
            (Mode::Replaying, CANCEL) => self.mode = Mode::Telling("Paused: s goes on.".into()),
            (Mode::Replaying, Key::Enter) => {
                while matches!(self.mode, Mode::Replaying) {
                    self.tick();
                }
            }
            (Mode::Hinting, Key::Char('h')) => {}
            _ => self.command(key),
        }
    }

    /// Does what `key` asks, in place of any thinking or replay.
    fn command(&mut self, key: Key) {
        self.mode = Mode::Playing;
        match key {
            Key::Char('u') | Key::Backspace => self.game.undo(),
            Key::Char('r') => self.game = Game::new(self.game.start),
            Key::Char('n') => self.grow(0),
            Key::Char('+' | '=') => self.grow(1),
            Key::Char('-') => self.grow(-1),
            Key::Char('i') => self.arrows_move_blank = !self.arrows_move_blank,
            _ if self.game.is_won() => {}
            Key::Up => self.slide(Move::Up),
            Key::Down => self.slide(Move::Down),
            Key::Left => self.slide(Move::Left),
            Key::Right => self.slide(Move::Right),
            Key::Char('h') => self.ask(Purpose::Hint),
            Key::Char('s') => self.ask(Purpose::Solve),
            _ => {}
        }
    }

    fn slide(&mut self, arrow: Move) {
        self.game.step(if self.arrows_move_blank { arrow } else { arrow.opposite() });
    }

    /// Shuffles a board with `by` more rows and columns.
    fn grow(&mut self, by: isize) {
        let old = self.game.board.size();
        let side = |side: usize| side.saturating_add_signed(by).max(side.min(2));
        match Size::new(side(old.width()), side(old.height())) {
            Ok(size) if size == old && by != 0 => {
                self.mode = Mode::Telling("The board cannot be smaller.".into());
            }
            Ok(size) => {
                self.background.prepare(size);
                self.game = Game::new(self.dealer.deal(size));
            }
            Err(_) => self.mode = Mode::Telling("The board cannot be larger.".into()),
        }
    }

    fn ask(&mut self, purpose: Purpose) {
        // A quick plan made for a hint had less time than solving is given.
        let will_do = self.game.plan().is_some_and(|plan| {
            plan.is_shortest || purpose == Purpose::Hint || plan.purpose == Purpose::Solve
        });
        if will_do {
            self.use_plan(purpose);
        } else {
            self.mode = Mode::Thinking(self.background.think(&self.game.board, purpose), purpose);
        }
    }

    fn use_plan(&mut self, purpose: Purpose) {
        match purpose {
            Purpose::Hint => (self.mode, self.game.hints) = (Mode::Hinting, self.game.hints + 1),
            Purpose::Solve => (self.mode, self.game.used_solver) = (Mode::Replaying, true),
        }
    }
}
