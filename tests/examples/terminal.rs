//! The games on a pseudo-terminal.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::ptr::{null, null_mut};

use crate::runner::executable;

/// Returns the end that shows the screen, and the end that a program runs on.
#[allow(unsafe_code)]
fn open_terminal() -> (File, File) {
    let size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    let (mut screen, mut device) = (0, 0);
    // SAFETY: the pointers are valid or null as `openpty` allows, and its descriptors are new.
    unsafe {
        assert_eq!(libc::openpty(&mut screen, &mut device, null_mut(), null(), &size), 0);
        (File::from_raw_fd(screen), File::from_raw_fd(device))
    }
}

#[test]
fn a_terminated_game_gives_the_terminal_back() {
    let program = executable("tictactoe");
    let (screen, device) = open_terminal();
    let end = || device.try_clone().unwrap();
    let settings = || Command::new("stty").arg("-g").stdin(end()).output().unwrap().stdout;
    let before = settings();
    let mut game = Command::new(program).stdin(end()).stdout(end()).spawn().unwrap();
    let mut screen = BufReader::new(screen);
    screen.skip_until(b'X').unwrap();
    assert_ne!(settings(), before);

    Command::new("sh").args(["-c", &format!("kill {}", game.id())]).status().unwrap();
    assert_eq!(game.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert_eq!(settings(), before);
}
