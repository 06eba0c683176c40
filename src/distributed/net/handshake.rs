//! One connection until both ends have proved that they hold the key, and said hello. Nothing here
//! blocks, but for looking up a name.
//!
//! Four messages cross in turn: the two of Noise, the caller's hello, and the answerer's. The first
//! could be a recording, so only its hello proves a caller. The answerer has the last word, so it
//! may drop any call that is still under way: the caller then tries again.
//!
//! All of them fit a new socket's buffer, so no write has to wait.

use std::io::{self, ErrorKind, Read};
use std::net::{TcpStream, ToSocketAddrs};

use snow::{Builder, HandshakeState};
use socket2::{Domain, Socket, Type};

use super::channel::{Channel, LENGTH_BYTES, TAG_BYTES, noise_error, send_message};
use super::hello::Hello;
use super::key::Key;

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// Keeps a handshake of another program with the same key from passing for one of these.
const PROLOGUE: &[u8] = b"statewalk";
/// Each of the two Noise messages is a public key and a tag.
const NOISE_BYTES: usize = 32 + TAG_BYTES;

pub(super) struct Handshake {
    stage: Stage,
    /// The part of the next message that has come.
    heard: Vec<u8>,
}

/// What a handshake waits for.
enum Stage {
    Connection(TcpStream),
    Call(TcpStream),
    Answer(TcpStream, Box<HandshakeState>),
    CallersHello(Box<Channel>),
    AnswerersHello(Box<Channel>),
}

pub(super) enum Progress {
    Waiting(Handshake),
    /// With the other side's hello.
    Done(Box<Channel>, Vec<u8>),
    AnotherKey,
}

impl Handshake {
    pub(super) fn answer(socket: TcpStream) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self::at(Stage::Call(socket)))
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
            _ => Ok(Self::at(Stage::Connection(socket.into()))),
        }
    }

    fn at(stage: Stage) -> Self {
        Self { stage, heard: Vec::new() }
    }

    pub(super) fn is_connected(&self) -> bool {
        !matches!(self.stage, Stage::Connection(_))
    }

    /// Tells whether the other side has sent anything that was made with the key.
    pub(super) fn has_seen_key(&self) -> bool {
        matches!(self.stage, Stage::CallersHello(_) | Stage::AnswerersHello(_))
    }

    /// Takes the next step, if what it needs has come.
    pub(super) fn advance(mut self, key: &Key, hello: &[u8]) -> io::Result<Progress> {
        match self.listen() {
            Err(error) if is_under_way(&error) => return Ok(Progress::Waiting(self)),
            outcome => outcome?,
        }
        let message = self.heard.get(LENGTH_BYTES..).unwrap_or_default();
        let next = match self.stage {
            Stage::Connection(socket) => {
                let mut noise = noise(key, Builder::build_initiator)?;
                send_message(&socket, NOISE_BYTES, |out| noise.write_message(&[], out))?;
                Stage::Answer(socket, Box::new(noise))
            }
            Stage::Call(socket) => {
                let mut noise = noise(key, Builder::build_responder)?;
                if noise.read_message(message, &mut []).is_err() {
                    // No key fits an answer of zeros, so the caller learns the cause too.
                    let _ = send_message(&socket, NOISE_BYTES, |_| Ok(NOISE_BYTES));
                    return Ok(Progress::AnotherKey);
                }
                send_message(&socket, NOISE_BYTES, |out| noise.write_message(&[], out))?;
                Stage::CallersHello(channel(socket, noise)?)
            }
            Stage::Answer(socket, mut noise) => {
                if noise.read_message(message, &mut []).is_err() {
                    return Ok(Progress::AnotherKey);
                }
                let channel = channel(socket, *noise)?;
                channel.send(hello)?;
                Stage::AnswerersHello(channel)
            }
            Stage::CallersHello(channel) => {
                let theirs = channel.decrypt(message)?;
                channel.send(hello)?;
                return Ok(Progress::Done(channel, theirs));
            }
            Stage::AnswerersHello(channel) => {
                let theirs = channel.decrypt(message)?;
                return Ok(Progress::Done(channel, theirs));
            }
        };
        Ok(Progress::Waiting(Self::at(next)))
    }

    /// Succeeds once what this stage waits for is there.
    fn listen(&mut self) -> io::Result<()> {
        let (socket, lengths) = match &self.stage {
            Stage::Connection(socket) => return check_connection(socket),
            Stage::Call(socket) | Stage::Answer(socket, _) => (socket, NOISE_BYTES..=NOISE_BYTES),
            Stage::CallersHello(channel) | Stage::AnswerersHello(channel) => {
                (&channel.socket, TAG_BYTES..=TAG_BYTES + Hello::MOST_BYTES)
            }
        };
        read_up_to(socket, &mut self.heard, LENGTH_BYTES)?;
        let length = usize::from(u16::from_be_bytes([self.heard[0], self.heard[1]]));
        if !lengths.contains(&length) {
            return Err(io::Error::other("another program or an older statewalk answers there"));
        }
        read_up_to(socket, &mut self.heard, LENGTH_BYTES + length)
    }
}

fn noise<'a>(
    key: &'a Key,
    build: fn(Builder<'a>) -> Result<HandshakeState, snow::Error>,
) -> io::Result<HandshakeState> {
    let start = || build(Builder::new(NOISE.parse()?).prologue(PROLOGUE)?.psk(0, key.bytes())?);
    start().map_err(noise_error)
}

fn channel(socket: TcpStream, noise: HandshakeState) -> io::Result<Box<Channel>> {
    let noise = noise.into_stateless_transport_mode().map_err(noise_error)?;
    Ok(Box::new(Channel::new(socket, noise)))
}

fn check_connection(socket: &TcpStream) -> io::Result<()> {
    if let Some(error) = socket.take_error()? {
        return Err(error);
    }
    // A call to a free port on this machine can be given that very port as its own end.
    if socket.peer_addr()? == socket.local_addr()? {
        return Err(ErrorKind::ConnectionRefused.into());
    }
    Ok(())
}

/// Reads until `heard` holds `length` bytes, and no further.
fn read_up_to(socket: &TcpStream, heard: &mut Vec<u8>, length: usize) -> io::Result<()> {
    socket.take(length.saturating_sub(heard.len()) as u64).read_to_end(heard)?;
    if heard.len() < length {
        return Err(io::Error::other("the connection was closed"));
    }
    Ok(())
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
