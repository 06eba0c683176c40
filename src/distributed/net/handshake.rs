//! One connection until hellos have crossed it. Nothing here blocks, but for looking up a name.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Instant;

use socket2::{Domain, Socket, Type};

use super::hello::{Hello, MAGIC};

pub(super) struct Handshake {
    pub(super) socket: TcpStream,
    pub(super) since: Instant,
    sent: usize,
    heard: Vec<u8>,
}

impl Handshake {
    pub(super) fn new(socket: TcpStream) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self { socket, since: Instant::now(), sent: 0, heard: Vec::new() })
    }

    /// Starts to connect. Successive attempts take a name's addresses in turn.
    pub(super) fn dial(address: &str, attempt: usize) -> io::Result<Self> {
        let targets: Vec<_> = address.to_socket_addrs()?.collect();
        let target =
            *targets.get(attempt % targets.len().max(1)).ok_or(ErrorKind::AddrNotAvailable)?;
        let socket = Socket::new(Domain::for_address(target), Type::STREAM, None)?;
        // The port that the system picks for this end may be one that a peer is about to listen on.
        #[cfg(unix)]
        socket.set_reuse_address(true)?;
        socket.set_nonblocking(true)?;
        match socket.connect(&target.into()) {
            Err(error) if is_unreachable(&error) => Err(error),
            // "In progress" has no stable `ErrorKind`. Any other failure ends as an unanswered
            // call.
            _ => Self::new(socket.into()),
        }
    }

    /// Goes on as far as it can, and returns the other side's hello once both are through.
    pub(super) fn advance(&mut self, hello: &[u8]) -> io::Result<Option<&[u8]>> {
        if let Some(error) = self.socket.take_error()? {
            return Err(error);
        }
        match self.exchange(hello) {
            Ok(()) => Ok(Some(&self.heard)),
            Err(error) if is_under_way(&error) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn exchange(&mut self, hello: &[u8]) -> io::Result<()> {
        // A call to a free port on this machine can be given that very port as its own end.
        if self.socket.peer_addr()? == self.socket.local_addr()? {
            return Err(ErrorKind::ConnectionRefused.into());
        }
        while self.sent < hello.len() {
            self.sent += self.socket.write(&hello[self.sent..])?;
        }
        let missing = Hello::BYTES - self.heard.len();
        let read = (&self.socket).take(missing as u64).read_to_end(&mut self.heard);
        if self.heard.iter().zip(MAGIC).any(|(heard, expected)| heard != expected) {
            return Err(io::Error::other("another program answers there"));
        }
        read?;
        if self.heard.len() < Hello::BYTES {
            return Err(io::Error::other("the connection was closed"));
        }
        Ok(())
    }
}

fn is_under_way(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::NotConnected | ErrorKind::Interrupted)
}

fn is_unreachable(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionRefused, HostUnreachable, NetworkUnreachable, PermissionDenied};
    matches!(
        error.kind(),
        ConnectionRefused | HostUnreachable | NetworkUnreachable | PermissionDenied
    )
}
