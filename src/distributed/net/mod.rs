//! Rounds of parcels between workers. Timely carries them; this opens its sockets, and turns what
//! would be a panic or an endless wait there into an error.

mod crew;
mod departures;
mod greeting;
mod hello;
mod kinds;
mod link;
mod meeting;
mod patience;
mod roster;
#[cfg(test)]
mod tests;
mod wire;

pub(super) use crew::run_workers;
pub(super) use hello::Hello;
pub(super) use kinds::SentKind;
pub(super) use link::Link;
pub(super) use meeting::meet;
pub(super) use patience::Patience;
pub(super) use roster::Roster;

use crate::{ErrorKind, SearchError, Stats};

/// Makes an error of kind [`ErrorKind::Cluster`].
pub(super) fn failure(cause: String) -> SearchError {
    explained(ErrorKind::Cluster, cause)
}

fn explained(kind: ErrorKind, cause: String) -> SearchError {
    let source = Box::<dyn std::error::Error + Send + Sync>::from(cause);
    SearchError::new(kind, Stats::default(), Some(source.into()))
}
