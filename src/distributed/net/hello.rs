//! What two processes tell each other before they search together.

use serde::{Deserialize, Serialize};

use super::Membership;
use super::key::digest;

/// Every version starts its hello with this.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (protocol 3)");
/// How many characters that describe the input are sent for messages. A digest stands for all.
const INPUT_SHOWN: usize = 200;

#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(super) process: usize,
    processes: usize,
    workers: usize,
    fingerprint: u64,
    input: String,
    input_digest: [u8; 32],
}

impl Hello {
    pub(super) const MOST_BYTES: usize = 1024;

    pub(crate) fn new(membership: &Membership, workers: usize, fingerprint: u64) -> Self {
        Self {
            process: membership.process,
            processes: membership.addresses.len(),
            workers,
            fingerprint,
            input: membership.input.chars().take(INPUT_SHOWN).collect(),
            input_digest: digest(membership.input.as_bytes()),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(&(VERSION, self)).expect("plain data serialises")
    }

    /// Reads a hello, or says what is wrong with its sender.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let unreadable = |_| "runs another build of statewalk".to_owned();
        let (version, rest) = postcard::take_from_bytes::<&str>(bytes).map_err(unreadable)?;
        if version != VERSION {
            return Err(format!("runs statewalk {version}, and this process {VERSION}"));
        }
        postcard::from_bytes(rest).map_err(unreadable)
    }

    /// Says why the sender of `theirs` cannot search with this process.
    pub(super) fn mismatch(&self, theirs: &Self) -> Option<String> {
        if theirs.processes != self.processes {
            Some(format!("lists {} processes, and this one {}", theirs.processes, self.processes))
        } else if theirs.workers != self.workers {
            Some(format!("has {} workers, and this process {}", theirs.workers, self.workers))
        } else if theirs.input_digest != self.input_digest {
            Some(format!(
                "was started on a different problem: {:?} there, {:?} here",
                theirs.input, self.input
            ))
        } else if theirs.fingerprint != self.fingerprint {
            Some("was started on a different problem or search".to_owned())
        } else {
            None
        }
    }
}
