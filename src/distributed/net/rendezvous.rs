//! Connects every pair of processes: each calls those listed before it and answers the rest.
//!
//! Timely's own way to do so prints, waits for ever, and panics on a stray connection.

use std::collections::VecDeque;
use std::io;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::handshake::Handshake;
use super::{Hello, Membership, explained, failure};
use crate::SearchError;
use crate::meter::Deadline;

const POLL: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// When a call that has had no answer is made anew.
const RING_FOR: Duration = Duration::from_secs(5);
/// How long a meeting that has failed goes on, so that the others learn the cause at first hand.
const LINGER: Duration = Duration::from_secs(1);
/// How many silent connections are kept beyond one for each process.
const STRAYS: usize = 64;
/// How many processes a message names.
const NAMED: usize = 4;

/// Returns a socket to each other process, by index, once all are there and agree.
pub(crate) fn meet(
    membership: &Membership,
    hello: &Hello,
    timeout: Duration,
    deadline: &Deadline,
) -> Result<Vec<Option<TcpStream>>, SearchError> {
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
            return meeting.refusal.map_or(Ok(meeting.sockets), |cause| Err(failure(cause)));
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
    listener: TcpListener,
    /// One for each process listed before this one.
    calls: Vec<Call>,
    callers: VecDeque<Handshake>,
    sockets: Vec<Option<TcpStream>>,
    refusal: Option<String>,
}

struct Call {
    handshake: Option<Handshake>,
    attempts: u32,
    due: Instant,
    last_error: Option<io::Error>,
}

impl Call {
    /// Returns the socket and the hello that came over it, once the call is through.
    fn advance(&mut self, address: &str, hello: &[u8]) -> io::Result<Option<(TcpStream, Vec<u8>)>> {
        let mut handshake = match self.handshake.take() {
            Some(handshake) => handshake,
            None if Instant::now() < self.due => return Ok(None),
            None => Handshake::dial(address, self.attempts as usize)?,
        };
        if let Some(heard) = handshake.advance(hello)?.map(<[u8]>::to_vec) {
            return Ok(Some((handshake.socket, heard)));
        }
        // Once connected, the call is kept: the other side may already count on it.
        if handshake.since.elapsed() >= RING_FOR && handshake.socket.peer_addr().is_err() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.handshake = Some(handshake);
        Ok(None)
    }

    fn put_off(&mut self, error: io::Error) {
        self.attempts = self.attempts.wrapping_add(1);
        self.due = Instant::now() + (POLL * self.attempts).min(LONGEST_PAUSE);
        self.last_error = Some(error);
    }
}

impl<'a> Rendezvous<'a> {
    fn open(membership: &'a Membership, hello: &'a Hello) -> io::Result<Self> {
        let listener = TcpListener::bind(&membership.addresses[membership.process])?;
        listener.set_nonblocking(true)?;
        let call = |_| Call { handshake: None, attempts: 0, due: Instant::now(), last_error: None };
        Ok(Self {
            membership,
            hello,
            encoded: hello.encode(),
            listener,
            calls: (0..membership.process).map(call).collect(),
            callers: VecDeque::new(),
            sockets: membership.addresses.iter().map(|_| None).collect(),
            refusal: None,
        })
    }

    fn call(&mut self) {
        for process in 0..self.calls.len() {
            if self.sockets[process].is_some() {
                continue;
            }
            match self.calls[process].advance(&self.membership.addresses[process], &self.encoded) {
                Ok(Some((socket, heard))) => self.admit(socket, &heard, Some(process)),
                Ok(None) => {}
                Err(error) => self.calls[process].put_off(error),
            }
        }
    }

    fn answer(&mut self) {
        let room = self.sockets.len() + STRAYS;
        let arrivals = self.listener.incoming().take(room).map_while(Result::ok);
        self.callers.extend(arrivals.filter_map(|socket| Handshake::new(socket).ok()));
        for mut handshake in std::mem::take(&mut self.callers) {
            match handshake.advance(&self.encoded).map(|heard| heard.map(<[u8]>::to_vec)) {
                Ok(Some(heard)) => self.admit(handshake.socket, &heard, None),
                Ok(None) => self.callers.push_back(handshake),
                Err(_) => {} // Not one of us.
            }
        }
        self.callers.drain(..self.callers.len().saturating_sub(room));
    }

    /// Seats the sender of `heard`, and notes the first reason to refuse anyone.
    fn admit(&mut self, socket: TcpStream, heard: &[u8], called: Option<usize>) {
        let theirs = Hello::decode(heard);
        let process = called.or(theirs.as_ref().ok().map(|theirs| theirs.process));
        let seat = process.filter(|&process| {
            (called.is_some() || process > self.membership.process)
                && self.sockets.get(process).is_some_and(Option::is_none)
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
            self.sockets[seat] = Some(socket);
        }
    }

    fn absent(&self) -> impl Iterator<Item = usize> {
        (0..self.sockets.len()).filter(|&process| {
            process != self.membership.process && self.sockets[process].is_none()
        })
    }

    fn absentees(&self) -> String {
        let describe = |process| {
            let name = self.membership.name(process);
            match self.calls.get(process).and_then(|call| call.last_error.as_ref()) {
                Some(error) => format!("{name}: {error}"),
                None => name,
            }
        };
        let mut names: Vec<String> = self.absent().take(NAMED).map(describe).collect();
        let unnamed = self.absent().count() - names.len();
        names.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
        names.join("; ")
    }

    /// Tells of a process that came and has gone again.
    fn desertion(&self) -> Option<String> {
        let is_closed = |socket: &TcpStream| match socket.peek(&mut [0]) {
            Ok(bytes) => bytes == 0,
            Err(error) => error.kind() != io::ErrorKind::WouldBlock,
        };
        let gone = self.sockets.iter().position(|socket| socket.as_ref().is_some_and(is_closed))?;
        let name = self.membership.name(gone);
        Some(format!("{name} left while there was no answer from {}", self.absentees()))
    }
}
