//! `--processes N`: this process is number 0, and starts the others as copies of itself.
//!
//! It makes a key, and hands it to each through a pipe, which no other user can read.

use std::io::{self, Write};
use std::process::{self, Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use statewalk::ErrorKind;
use statewalk::distributed::Key;

use crate::common::progress::Stopped;
use crate::common::report::Status;
use crate::ports::Ports;
use crate::secret;

const CHECK_EVERY: Duration = Duration::from_millis(100);
/// How long the search gets to notice by itself that a process has ended.
const NOTICE: Duration = Duration::from_secs(2);

/// Runs `search`, given the addresses, the key and a cancel flag, while the others run on `flags`.
pub fn lead<T>(
    processes: usize,
    flags: &[String],
    search: impl FnOnce(&[String], &Key, Arc<AtomicBool>) -> Result<T, Stopped>,
) -> Result<T, Stopped> {
    let failed = |message| Stopped { kind: ErrorKind::Cluster, message };
    let cannot_start = |error| failed(format!("cannot start the processes: {error}"));
    let ports = Ports::reserve(processes).map_err(cannot_start)?;
    let secret = secret::random().map_err(cannot_start)?;
    let key = Key::new(&secret).expect("the secret is long enough");
    let start = |process| Follower::start(process, &ports.addresses, &secret, flags);
    let followers = (1..processes).map(start).collect::<Result<_, _>>().map_err(cannot_start)?;

    let (cancel, (searching, done)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    thread::scope(|scope| {
        let watch = scope.spawn(|| watch(followers, done, &cancel));
        let outcome = search(&ports.addresses, &key, Arc::clone(&cancel));
        drop(searching);
        match (outcome, watch.join().expect("the watch does not panic")) {
            (Err(_), Some(cause)) => Err(failed(cause)),
            (outcome, _) => outcome,
        }
    })
}

/// Returns the launcher's key, and ends this process when the launcher ends, however that happens:
/// the pipe then closes.
pub fn follow() -> Key {
    let secret = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let Ok(key) = Key::new(secret) else { process::exit(Status::Invalid as i32) };
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(Status::Invalid as i32);
    });
    key
}

/// Cancels the search if a follower ends before it has joined, rather than wait out the timeout.
fn watch(mut followers: Vec<Follower>, done: Receiver<()>, cancel: &AtomicBool) -> Option<String> {
    let still_searching = |after| done.recv_timeout(after) == Err(RecvTimeoutError::Timeout);
    while still_searching(CHECK_EVERY) {
        if let Some(cause) = followers.iter_mut().find_map(Follower::fault) {
            return still_searching(NOTICE).then(|| {
                cancel.store(true, Ordering::Relaxed);
                cause
            });
        }
    }
    None
}

/// A launched process, which ends when this is dropped.
struct Follower {
    process: usize,
    child: Child,
}

impl Follower {
    fn start(
        process: usize,
        addresses: &[String],
        secret: &str,
        flags: &[String],
    ) -> io::Result<Self> {
        let child = Command::new(env::current_exe()?)
            .args(flags)
            .arg(format!("--launched-as={process}"))
            .arg(format!("--launched-among={}", addresses.join(",")))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        // A follower that has already ended is reported by `fault`, with its own words.
        let _ = writeln!(child.stdin.as_ref().expect("it is piped"), "{secret}");
        Ok(Self { process, child })
    }

    fn fault(&mut self) -> Option<String> {
        let status = self.child.try_wait().ok()?.filter(|status| !status.success())?;
        let said = io::read_to_string(self.child.stderr.take()?).unwrap_or_default();
        Some(format!("process {} ended ({status}) {said}", self.process).trim_end().to_owned())
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
