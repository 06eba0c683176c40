//! An encrypted connection. On the socket, each Noise message follows two bytes for its length.

use std::io::{self, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use snow::StatelessTransportState;

pub(super) const LENGTH_BYTES: usize = 2;
/// What encryption adds to a message.
pub(super) const TAG_BYTES: usize = 16;
const LONGEST_MESSAGE: usize = u16::MAX as usize;

/// A socket, and the keys that its handshake gave. One thread may send while another receives.
pub(crate) struct Channel {
    pub(super) socket: TcpStream,
    noise: StatelessTransportState,
    /// The messages so far in each direction. They are the nonces, so none is used twice.
    sent: AtomicU64,
    received: AtomicU64,
}

impl Channel {
    pub(super) fn new(socket: TcpStream, noise: StatelessTransportState) -> Self {
        Self { socket, noise, sent: AtomicU64::new(0), received: AtomicU64::new(0) }
    }

    /// Encrypts and sends all of `bytes`. After an error the channel is of no more use.
    pub(super) fn send(&self, bytes: &[u8]) -> io::Result<()> {
        bytes.chunks(LONGEST_MESSAGE - TAG_BYTES).try_for_each(|plain| {
            let nonce = self.sent.fetch_add(1, Ordering::Relaxed);
            send_message(&self.socket, plain.len() + TAG_BYTES, |message| {
                self.noise.write_message(nonce, plain, message)
            })
        })
    }

    /// Decrypts the next message from the peer. It fails on any other.
    pub(super) fn decrypt(&self, message: &[u8]) -> io::Result<Vec<u8>> {
        let nonce = self.received.fetch_add(1, Ordering::Relaxed);
        let mut plain = vec![0; message.len().saturating_sub(TAG_BYTES)];
        match self.noise.read_message(nonce, message, &mut plain) {
            Ok(_) => Ok(plain),
            Err(_) => Err(io::Error::other("a message was changed on its way")),
        }
    }
}

/// Sends the message of `length` bytes that `write` makes.
pub(super) fn send_message(
    mut socket: &TcpStream,
    length: usize,
    write: impl FnOnce(&mut [u8]) -> Result<usize, snow::Error>,
) -> io::Result<()> {
    let mut frame = vec![0; LENGTH_BYTES + length];
    let (prefix, message) = frame.split_at_mut(LENGTH_BYTES);
    prefix.copy_from_slice(&u16::try_from(length).map_err(io::Error::other)?.to_be_bytes());
    write(message).map_err(noise_error)?;
    socket.write_all(&frame)
}

pub(super) fn noise_error(error: snow::Error) -> io::Error {
    io::Error::other(format!("encryption failed: {error}"))
}

/// What the peer sends over a channel, decrypted.
pub(super) struct Incoming {
    socket: BufReader<Socket>,
    message: Vec<u8>,
    plain: Cursor<Vec<u8>>,
}

struct Socket(Arc<Channel>);

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0.socket).read(buffer)
    }
}

impl Incoming {
    pub(super) fn new(channel: Arc<Channel>) -> Self {
        let socket = BufReader::with_capacity(LONGEST_MESSAGE, Socket(channel));
        Self { socket, message: Vec::new(), plain: Cursor::default() }
    }
}

impl Read for Incoming {
    /// Anyone on the way can close a connection, so its end is an error like any other.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.plain.position() == self.plain.get_ref().len() as u64 {
            let mut length = [0; LENGTH_BYTES];
            self.socket.read_exact(&mut length)?;
            self.message.resize(u16::from_be_bytes(length).into(), 0);
            self.socket.read_exact(&mut self.message)?;
            self.plain = Cursor::new(self.socket.get_ref().0.decrypt(&self.message)?);
        }
        self.plain.read(buffer)
    }
}
