//! Loopback ports for the processes of one cluster.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use socket2::{Domain, Socket, Type};

/// Free ports. On Linux the system hands them to nobody else while this lives.
pub struct Ports {
    pub addresses: Vec<String>,
    _reservations: Vec<Socket>,
}

impl Ports {
    pub fn reserve(count: usize) -> io::Result<Self> {
        // All are held at once, so that they differ.
        let (addresses, mut reservations): (_, Vec<_>) =
            (0..count).map(|_| bind_free_port()).collect::<io::Result<_>>()?;
        // Only Linux lets a process listen at a port that an idle socket is bound to.
        if !cfg!(target_os = "linux") {
            reservations.clear();
        }
        Ok(Self { addresses, _reservations: reservations })
    }
}

fn bind_free_port() -> io::Result<(String, Socket)> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.set_reuse_address(true)?;
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into())?;
    let address = socket.local_addr()?.as_socket().expect("it is IPv4");
    Ok((address.to_string(), socket))
}
