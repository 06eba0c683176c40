//! What two processes tell each other before they search together.

use serde::{Deserialize, Serialize};

use super::Membership;

/// Every version starts its hello with this, eight bytes for the length of its version and that
/// version, and pads it to [`Hello::BYTES`].
pub(super) const MAGIC: &[u8] = b"statewalk\0";
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (protocol 2)");
/// How many characters of a label are sent for messages; its checksum stands for the rest.
const LABEL_SHOWN: usize = 200;

#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(super) process: usize,
    processes: usize,
    workers: usize,
    fingerprint: u64,
    label: String,
    label_checksum: u32,
}

impl Hello {
    pub(super) const BYTES: usize = 1024;

    pub(crate) fn new(
        membership: &Membership,
        workers: usize,
        fingerprint: u64,
        label: &str,
    ) -> Self {
        Self {
            process: membership.process,
            processes: membership.addresses.len(),
            workers,
            fingerprint,
            label: label.chars().take(LABEL_SHOWN).collect(),
            label_checksum: crc32fast::hash(label.as_bytes()),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("plain data serialises");
        let mut bytes =
            [MAGIC, &(VERSION.len() as u64).to_le_bytes(), VERSION.as_bytes(), &body].concat();
        bytes.resize(Self::BYTES, 0);
        bytes
    }

    /// Reads a whole hello, or says what is wrong with its sender.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let parts = bytes[MAGIC.len()..].split_first_chunk().and_then(|(&length, rest)| {
            rest.split_at_checked(u64::from_le_bytes(length).try_into().ok()?)
        });
        if let Some((version, _)) = parts.filter(|(version, _)| *version != VERSION.as_bytes()) {
            let version = String::from_utf8_lossy(version);
            return Err(format!("runs statewalk {version}, and this process {VERSION}"));
        }
        let hello = parts.and_then(|(_, body)| postcard::from_bytes(body).ok());
        hello.ok_or_else(|| "runs another build of statewalk".to_owned())
    }

    /// Says why the sender of `theirs` cannot search with this process.
    pub(super) fn mismatch(&self, theirs: &Self) -> Option<String> {
        if theirs.processes != self.processes {
            Some(format!("lists {} processes, and this one {}", theirs.processes, self.processes))
        } else if theirs.workers != self.workers {
            Some(format!("has {} workers, and this process {}", theirs.workers, self.workers))
        } else if (&theirs.label, theirs.label_checksum) != (&self.label, self.label_checksum) {
            Some(format!(
                "was started on a different problem: {:?} there, {:?} here",
                theirs.label, self.label
            ))
        } else if theirs.fingerprint != self.fingerprint {
            Some("was started on a different problem or search".to_owned())
        } else {
            None
        }
    }
}
