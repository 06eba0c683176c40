//! Kinds of error as they travel between workers.

use serde::{Deserialize, Serialize};

use crate::ErrorKind;

/// The kinds that other workers repeat as their own. The first stands for all the rest.
const KINDS: [ErrorKind; 8] = [
    ErrorKind::Cluster,
    ErrorKind::TimeLimit,
    ErrorKind::ExpansionLimit,
    ErrorKind::MemoryLimit,
    ErrorKind::Cancelled,
    ErrorKind::Problem,
    ErrorKind::CostOverflow,
    ErrorKind::InvalidCost,
];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SentKind(u8);

impl SentKind {
    pub(crate) fn new(kind: ErrorKind) -> Self {
        Self(KINDS.iter().position(|&known| known == kind).unwrap_or(0) as u8)
    }

    pub(crate) fn get(self) -> ErrorKind {
        *KINDS.get(usize::from(self.0)).unwrap_or(&KINDS[0])
    }
}
