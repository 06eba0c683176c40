//! What two processes tell each other before they search together.

use serde::{Deserialize, Serialize};

use super::Roster;

/// Every version starts its hello with this and its version, and pads it to [`Hello::BYTES`].
pub(super) const MAGIC: &[u8] = b"statewalk\0";
const VERSION: &str = env!("CARGO_PKG_VERSION");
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

    pub(crate) fn new(roster: &Roster, workers: usize, fingerprint: u64, label: &str) -> Self {
        Self {
            process: roster.process,
            processes: roster.addresses.len(),
            workers,
            fingerprint,
            label: label.chars().take(LABEL_SHOWN).collect(),
            label_checksum: crc32fast::hash(label.as_bytes()),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bincode::serialize_into(&mut bytes, &(VERSION, self)).expect("plain data serialises");
        bytes.resize(Self::BYTES, 0);
        bytes
    }

    /// Reads a whole hello, or says what is wrong with its sender.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let body = &bytes[MAGIC.len()..];
        match bincode::deserialize::<&str>(body) {
            Ok(version) if version != VERSION => {
                Err(format!("runs statewalk {version}, and this process {VERSION}"))
            }
            _ => bincode::deserialize::<(&str, Self)>(body)
                .map(|(_, hello)| hello)
                .map_err(|_| "runs another build of statewalk".to_owned()),
        }
    }

    /// Says why the sender of `theirs` cannot search with this process.
    pub(super) fn objection(&self, theirs: &Self) -> Option<String> {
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
