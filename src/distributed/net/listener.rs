//! The socket at which a process waits for the others.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};

use socket2::SockRef;

/// How many connections the system queues. Past that it drops them, and a peer loses a second.
const BACKLOG: i32 = 4096;

pub(super) struct Listener(TcpListener);

impl Listener {
    pub(super) fn bind(address: &str) -> io::Result<Self> {
        let listener = Self(TcpListener::bind(address)?);
        listener.0.set_nonblocking(true)?;
        SockRef::from(&listener.0).listen(BACKLOG)?;
        Ok(listener)
    }

    /// Returns the connections that have come, without waiting for more.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = TcpStream> {
        self.0.incoming().map_while(Result::ok)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // A program that another thread is starting holds a copy of every socket for a moment.
        // Closing ours alone would leave the address in use for the next search.
        let _ = SockRef::from(&self.0).shutdown(Shutdown::Both);
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::Listener;
    use crate::distributed::net::ports::Ports;

    #[test]
    fn a_copy_of_a_closed_listener_does_not_keep_its_address() {
        let ports = Ports::reserve(1).unwrap();
        let first = Listener::bind(&ports.addresses[0]).unwrap();
        let _copy = first.0.try_clone().unwrap();
        assert!(Listener::bind(&ports.addresses[0]).is_err());
        drop(first);
        Listener::bind(&ports.addresses[0]).unwrap();
    }
}
