//! The secret that admits a process to a cluster.

use std::fmt;

use snow::params::HashChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};

use super::failure;
use crate::SearchError;

const SHORTEST_SECRET: usize = 32;

/// The secret that all processes of a cluster share. Whoever has it is believed.
///
/// `Debug` does not show it.
///
/// ```
/// use statewalk::distributed::Key;
///
/// assert!(Key::new("").is_err());
/// assert!(Key::new("a password").is_err());
/// ```
#[derive(Clone)]
pub struct Key([u8; 32]);

impl Key {
    /// Makes a key from every byte of `secret`, such as the output of `openssl rand -hex 32`.
    ///
    /// The secret must be random: whoever records a handshake can test guesses against it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Cluster`](crate::ErrorKind::Cluster) if `secret` is shorter than 32 bytes.
    pub fn new(secret: impl AsRef<[u8]>) -> Result<Self, SearchError> {
        let secret = secret.as_ref();
        if secret.len() < SHORTEST_SECRET {
            return Err(failure(format!(
                "a key needs a secret of at least {SHORTEST_SECRET} random bytes, not {}",
                secret.len()
            )));
        }
        Ok(Self(digest(secret)))
    }

    pub(super) fn bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

/// Returns the BLAKE2s hash of `bytes`.
pub(super) fn digest(bytes: &[u8]) -> [u8; 32] {
    let mut hash = DefaultResolver.resolve_hash(&HashChoice::Blake2s).expect("it is compiled in");
    let mut digest = [0; 32];
    hash.input(bytes);
    hash.result(&mut digest);
    digest
}
