//! Connects every pair of processes: each calls those listed before it and answers the rest.
//!
//! Timely's own way to do so prints, waits for ever, and panics on a stray connection.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use super::channel::Channel;
use super::handshake::{Handshake, Progress};
use super::listener::Listener;
use super::{Hello, Key, Membership, explained, failure};
use crate::SearchError;
use crate::limits::Deadline;

const POLL: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// When a call that has had no answer is made anew.
const RING_FOR: Duration = Duration::from_secs(5);
/// How long a meeting that has failed goes on, so that the others learn the cause at first hand.
const LINGER: Duration = Duration::from_secs(1);
/// How many unfinished handshakes are kept beyond one for each process.
const STRAYS: usize = 64;
/// How many processes a message names.
const NAMED: usize = 4;

/// Returns a channel to each other process, by index, once all are there and agree.
pub(crate) fn meet(
    membership: &Membership,
    hello: &Hello,
    timeout: Duration,
    deadline: &Deadline,
) -> Result<Vec<Option<Channel>>, SearchError> {
    let start = Instant::now();
    let mut meeting = Rendezvous::open(membership, hello).map_err(|error| {
        failure(format!(
            "{} cannot listen at its address: {error}",
            membership.name(membership.process)
        ))
    })?;
    let mut failed_at = None;
    loop {
        meeting.call();
        meeting.answer();
        if meeting.absent().next().is_none() {
            return meeting.refusal.map_or(Ok(meeting.channels), |cause| Err(failure(cause)));
        }
        let (timed_out, limit) = (start.elapsed() >= timeout, deadline.reached());
        if let Some(cause) = meeting.refusal.clone().or_else(|| meeting.desertion()) {
            let lingered = failed_at.get_or_insert_with(Instant::now).elapsed() >= LINGER;
            if lingered || timed_out || limit.is_some() {
                return Err(failure(cause));
            }
        } else if let Some(kind) = limit {
            return Err(explained(kind, format!("still waiting for {}", meeting.absentees())));
        } else if timed_out {
            let absentees = meeting.absentees();
            return Err(failure(format!("no answer within {timeout:?} from {absentees}")));
        }
        thread::sleep(POLL);
    }
}

struct Rendezvous<'a> {
    membership: &'a Membership,
    hello: &'a Hello,
    encoded: Vec<u8>,
    listener: Listener,
    /// One for each process listed before this one.
    calls: Vec<Call>,
    /// The oldest first.
    callers: Vec<Handshake>,
    has_refused_key: bool,
    channels: Vec<Option<Channel>>,
    refusal: Option<String>,
}

struct Call {
    handshake: Option<Handshake>,
    attempts: u32,
    /// When to dial, or when the call under way was dialled.
    due: Instant,
    last_error: Option<io::Error>,
    was_key_refused: bool,
}

impl Call {
    fn new() -> Self {
        let due = Instant::now();
        Self { handshake: None, attempts: 0, due, last_error: None, was_key_refused: false }
    }

    /// Returns the channel and the hello that came over it, once the call is through.
    fn advance(&mut self, address: &str, key: &Key, hello: &[u8]) -> Option<(Channel, Vec<u8>)> {
        let handshake = match self.handshake.take() {
            // Once connected, the call is kept: the other side may already count on it.
            Some(handshake) if handshake.is_connected() || self.due.elapsed() < RING_FOR => {
                Ok(handshake)
            }
            Some(_) => Err(io::ErrorKind::TimedOut.into()),
            None if Instant::now() < self.due => return None,
            None => {
                let dialled = Handshake::dial(address, self.attempts as usize);
                self.due = Instant::now();
                dialled
            }
        };
        match handshake.and_then(|handshake| handshake.advance(key, hello)) {
            Ok(Progress::Done(channel, heard)) => return Some((*channel, heard)),
            Ok(Progress::Waiting(handshake)) => {
                self.handshake = Some(handshake);
                return None;
            }
            Ok(Progress::AnotherKey) => self.was_key_refused = true,
            Err(error) => self.last_error = Some(error),
        }
        self.attempts = self.attempts.wrapping_add(1);
        self.due = Instant::now() + (POLL * self.attempts).min(LONGEST_PAUSE);
        None
    }

    /// A refused key outranks later errors, which may only say that the other side gave up first.
    fn obstacle(&self) -> Option<String> {
        if self.was_key_refused {
            return Some("it says that this caller had another key".to_owned());
        }
        self.last_error.as_ref().map(ToString::to_string)
    }
}

impl<'a> Rendezvous<'a> {
    fn open(membership: &'a Membership, hello: &'a Hello) -> io::Result<Self> {
        let listener = Listener::bind(&membership.addresses[membership.process])?;
        Ok(Self {
            membership,
            hello,
            encoded: hello.encode(),
            listener,
            calls: (0..membership.process).map(|_| Call::new()).collect(),
            callers: Vec::new(),
            has_refused_key: false,
            channels: membership.addresses.iter().map(|_| None).collect(),
            refusal: None,
        })
    }

    fn call(&mut self) {
        for process in 0..self.calls.len() {
            if self.channels[process].is_some() {
                continue;
            }
            let Membership { addresses, key, .. } = self.membership;
            if let Some((channel, heard)) =
                self.calls[process].advance(&addresses[process], key, &self.encoded)
            {
                self.admit(channel, &heard, Some(process));
            }
        }
    }

    fn answer(&mut self) {
        let room = self.channels.len() + STRAYS;
        let arrivals = self.listener.arrivals().take(room);
        self.callers.extend(arrivals.filter_map(|socket| Handshake::answer(socket).ok()));
        // Silent callers push out only each other, and never a peer that is halfway through.
        let mut waiting = [Vec::new(), Vec::new()];
        for handshake in std::mem::take(&mut self.callers) {
            match handshake.advance(&self.membership.key, &self.encoded) {
                Ok(Progress::Done(channel, heard)) => self.admit(*channel, &heard, None),
                Ok(Progress::Waiting(handshake)) => {
                    waiting[usize::from(handshake.has_seen_key())].push(handshake);
                }
                Ok(Progress::AnotherKey) => self.has_refused_key = true,
                Err(_) => {} // Not one of us.
            }
        }
        for mut callers in waiting {
            self.callers.extend(callers.drain(callers.len().saturating_sub(room)..));
        }
    }

    /// Seats the sender of `heard`, and notes the first reason to refuse anyone.
    fn admit(&mut self, channel: Channel, heard: &[u8], called: Option<usize>) {
        let theirs = Hello::decode(heard);
        let process = called.or(theirs.as_ref().ok().map(|theirs| theirs.process));
        let seat = process.filter(|&process| {
            (called.is_some() || process > self.membership.process)
                && self.channels.get(process).is_some_and(Option::is_none)
        });
        let mismatch = match theirs {
            Err(mismatch) => Some(mismatch),
            Ok(theirs) => self.hello.mismatch(&theirs).or_else(|| {
                (seat != Some(theirs.process))
                    .then(|| "was started twice, or lists the addresses in another order".into())
            }),
        };
        if let Some(mismatch) = mismatch {
            let name = process.map_or("a process".into(), |process| self.membership.name(process));
            self.refusal.get_or_insert(format!("{name} {mismatch}"));
        }
        if let Some(seat) = seat {
            self.channels[seat] = Some(channel);
        }
    }

    fn absent(&self) -> impl Iterator<Item = usize> {
        (0..self.channels.len()).filter(|&process| {
            process != self.membership.process && self.channels[process].is_none()
        })
    }

    fn absentees(&self) -> String {
        let describe = |process| {
            let name = self.membership.name(process);
            match self.calls.get(process).and_then(|call| call.obstacle()) {
                Some(obstacle) => format!("{name}: {obstacle}"),
                None => name,
            }
        };
        let mut names: Vec<String> = self.absent().take(NAMED).map(describe).collect();
        let unnamed = self.absent().count() - names.len();
        names.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
        names.extend(self.has_refused_key.then(|| "a caller had another key".to_owned()));
        names.join("; ")
    }

    /// Tells of a process that came and has gone again.
    fn desertion(&self) -> Option<String> {
        let is_closed = |channel: &Channel| match channel.socket.peek(&mut [0]) {
            Ok(bytes) => bytes == 0,
            Err(error) => error.kind() != io::ErrorKind::WouldBlock,
        };
        let gone = self.channels.iter().position(|seat| seat.as_ref().is_some_and(is_closed))?;
        let name = self.membership.name(gone);
        Some(format!("{name} left while there was no answer from {}", self.absentees()))
    }
}
