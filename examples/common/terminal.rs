//! The full screen, for the games: frames, keys, and thinking that a key can interrupt.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue, style};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    /// Enter or the space bar.
    Enter,
    Backspace,
    /// In lower case.
    Char(char),
    /// `q`, Escape, Ctrl-C or Ctrl-D.
    Quit,
    /// The window changed size, so the frame needs drawing again.
    Resize,
}

/// Holds the terminal in raw mode, and gives it back when dropped, on a panic or on a signal.
#[derive(Debug)]
pub struct Terminal {
    /// What Escape counts as: [`Key::Quit`], unless a game has something to back out of.
    pub escape: Key,
}

impl Terminal {
    /// Tells whether there is a keyboard and a screen to play on.
    pub fn is_available() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub fn open() -> io::Result<Self> {
        // The message of a panic would vanish with the alternate screen, so leave that first.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        #[cfg(unix)]
        restore_on_signal()?;
        // A signal waits for this lock, so it never finds the terminal half taken.
        let mut out = io::stdout().lock();
        terminal::enable_raw_mode()?;
        IS_OPEN.store(true, Ordering::SeqCst);
        let guard = Self { escape: Key::Quit };
        execute!(out, terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(guard)
    }

    /// The columns and the rows of the window.
    pub fn size(&self) -> io::Result<(usize, usize)> {
        terminal::size().map(|(columns, rows)| (columns.into(), rows.into()))
    }

    /// Replaces the screen with `lines`, which may be styled. What does not fit is cut off.
    pub fn draw(&mut self, lines: &[String]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if !IS_OPEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("another thread panicked"));
        }
        // One write that paints over the last frame does not flicker, as clearing first would.
        let mut frame = Vec::new();
        let (_, height) = terminal::size()?;
        for row in 0..height {
            let line = lines.get(usize::from(row)).map_or("", String::as_str);
            let rest = Clear(ClearType::UntilNewLine);
            queue!(frame, cursor::MoveTo(0, row), style::Print(line), rest)?;
        }
        out.write_all(&frame)?;
        out.flush()
    }

    /// Waits for a key.
    pub fn key(&mut self) -> io::Result<Key> {
        loop {
            if let Some(key) = translate(&event::read()?, self.escape) {
                return Ok(key);
            }
        }
    }

    /// Waits for a key, but no longer than `patience`.
    pub fn key_within(&mut self, patience: Duration) -> io::Result<Option<Key>> {
        Ok(if event::poll(patience)? { translate(&event::read()?, self.escape) } else { None })
    }

    /// Runs `job` on a thread. It gets a flag for `Limits::cancel`, which is set by [`Key::Quit`]
    /// or a key that `interrupts` accepts; that key comes back with the job's result. Other keys
    /// are dropped, except during a job so quick that they were surely meant for after it.
    pub fn run<T: Send>(
        &mut self,
        job: impl FnOnce(Arc<AtomicBool>) -> T + Send,
        mut interrupts: impl FnMut(Key) -> bool,
    ) -> io::Result<(T, Option<Key>)> {
        const QUICK: Duration = Duration::from_millis(50);
        const POLL: Duration = Duration::from_millis(10);
        let cancel = Arc::new(AtomicBool::new(false));
        let (running, ended) = std::sync::mpsc::channel::<()>();
        thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let _running = running;
                job(Arc::clone(&cancel))
            });
            let mut patience = QUICK;
            let mut key = Ok(None);
            while matches!(key, Ok(None))
                && ended.recv_timeout(patience) == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
            {
                patience = Duration::ZERO;
                let pressed = self.key_within(POLL);
                key = pressed.map(|key| key.filter(|&key| key == Key::Quit || interrupts(key)));
            }
            cancel.store(true, Ordering::Relaxed);
            let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            Ok((result, key?))
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_OPEN.swap(false, Ordering::SeqCst) {
        // If the terminal is gone, there is nothing to restore and nobody to tell.
        let leave = terminal::LeaveAlternateScreen;
        let _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, leave);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
fn restore_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for signal in &mut signals {
            // No frame may be drawn between here and the end of the process.
            let _out = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

fn translate(event: &Event, escape: Key) -> Option<Key> {
    let key = match event {
        Event::Resize(..) => return Some(Key::Resize),
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        _ => return None,
    };
    if key.modifiers == KeyModifiers::CONTROL {
        return matches!(key.code, KeyCode::Char('c' | 'd')).then_some(Key::Quit);
    }
    Some(match key.code {
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter | KeyCode::Char(' ') => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Esc => escape,
        KeyCode::Char('q' | 'Q') => Key::Quit,
        KeyCode::Char(letter) => Key::Char(letter.to_ascii_lowercase()),
        _ => return None,
    })
}
