//! Rounds of parcels between workers. Timely carries them; this opens and encrypts its sockets, and
//! turns what would be a panic or an endless wait there into an error.

mod channel;
mod departures;
mod handshake;
mod hello;
mod key;
mod kinds;
mod link;
mod listener;
mod membership;
#[cfg(test)]
#[path = "../../../examples/cluster/ports.rs"]
mod ports;
mod rendezvous;
#[cfg(test)]
mod tests;
mod wire;
mod workers;

pub(super) use hello::Hello;
pub use key::Key;
pub(super) use kinds::SentKind;
pub(super) use link::Link;
pub(super) use membership::Membership;
pub(super) use rendezvous::meet;
pub(super) use workers::run_workers;

use crate::{ErrorKind, SearchError, Stats};

/// Makes an error of kind [`ErrorKind::Cluster`].
pub(super) fn failure(cause: String) -> SearchError {
    explained(ErrorKind::Cluster, cause)
}

fn explained(kind: ErrorKind, cause: String) -> SearchError {
    let source = Box::<dyn std::error::Error + Send + Sync>::from(cause);
    SearchError::new(kind, Stats::default(), Some(source.into()))
}
