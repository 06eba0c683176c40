//! A channel that never fails, as timely's threads need: they panic on any error.
//!
//! A broken connection is recorded as a departure, and shown to timely as an orderly end. After
//! timely's own last message, each side says how far it got and why it leaves.

use std::io::{self, Cursor, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use timely::communication::allocator::zero_copy::stream::Stream;

use super::channel::{Channel, Incoming};
use super::departures::{Departure, Departures};

/// Timely's `MessageHeader` is six big-endian `u64`s. A length of zero ends the stream.
const HEADER_BYTES: usize = 48;
const LENGTH_AT: usize = 32;

pub(super) struct Wire {
    peer: Arc<Peer>,
    incoming: Incoming,
    /// The message being handed to timely. It gets only whole ones, so an end can follow any.
    message: Cursor<Vec<u8>>,
    ended: bool,
}

struct Peer {
    name: String,
    channel: Arc<Channel>,
    departures: Arc<Departures>,
    /// Dropped with the last clone of the wire, when timely's threads are done with it.
    _in_use: Sender<()>,
}

impl Wire {
    pub(super) fn new(
        name: String,
        channel: Arc<Channel>,
        departures: Arc<Departures>,
        in_use: Sender<()>,
    ) -> io::Result<Self> {
        channel.socket.set_nonblocking(false)?;
        channel.socket.set_nodelay(true)?;
        notice_silence(&channel.socket)?;
        Ok(Self::to(Arc::new(Peer { name, channel, departures, _in_use: in_use })))
    }

    fn to(peer: Arc<Peer>) -> Self {
        let incoming = Incoming::new(Arc::clone(&peer.channel));
        Self { peer, incoming, message: Cursor::default(), ended: false }
    }

    /// Reads the next message, or else the peer's departure.
    fn fetch(&mut self) -> io::Result<Option<Departure>> {
        let message = self.message.get_mut();
        message.resize(HEADER_BYTES, 0);
        self.incoming.read_exact(message)?;
        let length = u64::from_be_bytes(std::array::from_fn(|at| message[LENGTH_AT + at]));
        if length == 0 {
            let mut last_message = Vec::new();
            // The stream always ends in an error; decoding tells whether the departure is whole.
            let _ = self.incoming.read_to_end(&mut last_message);
            let departure = postcard::from_bytes(&last_message);
            return departure.map(Some).map_err(|_| io::ErrorKind::UnexpectedEof.into());
        }
        (&mut self.incoming).take(length).read_to_end(message)?;
        Ok(None)
    }

    fn loss(&self, error: &io::Error) -> Departure {
        let cause = match error.kind() {
            io::ErrorKind::UnexpectedEof => "the connection was closed".to_owned(),
            _ => error.to_string(),
        };
        Departure::fault(0, format!("lost {}: {cause}", self.peer.name))
    }
}

impl Read for Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.ended && self.message.position() == self.message.get_ref().len() as u64 {
            self.message.set_position(0);
            if let Some(departure) = self.fetch().unwrap_or_else(|error| Some(self.loss(&error))) {
                self.peer.departures.record(departure);
                self.message = Cursor::new(vec![0; HEADER_BYTES]);
                self.ended = true;
            }
        }
        self.message.read(buffer)
    }
}

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.peer.channel.send(bytes).is_err() {
            // The reading side reports it, unless it finds that the peer had left in order.
            let _ = self.peer.channel.socket.shutdown(Shutdown::Both);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Wire {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::to(Arc::clone(&self.peer)))
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// Timely calls this after its last message, when all local workers have left.
    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        if let Some(Ok(last_message)) =
            self.peer.departures.earliest().as_ref().map(postcard::to_stdvec)
        {
            let _ = self.peer.channel.send(&last_message);
        }
        let _ = self.peer.channel.socket.shutdown(how);
        Ok(())
    }
}

/// Has the system break an idle connection when the peer's machine is silent for ten seconds.
///
/// `TCP_USER_TIMEOUT` would cover data under way too, but it also fires when a live peer stops
/// reading, as a suspended process does.
fn notice_silence(socket: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(socket);
    let keepalive = TcpKeepalive::new().with_time(Duration::from_secs(2));
    #[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd", windows))]
    let keepalive = keepalive.with_interval(Duration::from_secs(1)).with_retries(8);
    socket.set_tcp_keepalive(&keepalive)
}

#[cfg(test)]
mod tests {
    use timely::communication::networking::MessageHeader;

    use super::*;

    #[test]
    fn the_offsets_are_those_of_timely() {
        let length = 0x0102_0304;
        let header = MessageHeader {
            channel: 1,
            source: 2,
            target_lower: 3,
            target_upper: 4,
            length,
            seqno: 5,
        };
        let mut bytes = Vec::new();
        header.write_to(&mut bytes).unwrap();
        assert_eq!(bytes.len(), HEADER_BYTES);
        assert_eq!(bytes[LENGTH_AT..][..8], (length as u64).to_be_bytes());
    }
}
