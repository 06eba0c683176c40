//! The processes of a cluster, and what they must have in common.

use super::{Key, failure};
use crate::SearchError;
use crate::store::FastSet;

#[derive(Clone, Debug)]
pub(crate) struct Membership {
    pub(crate) addresses: Vec<String>,
    /// The index of this process.
    pub(crate) process: usize,
    pub(crate) key: Key,
    /// The user's description of the input.
    pub(crate) input: String,
}

impl Membership {
    /// Refuses a list that no amount of waiting could make work.
    pub(crate) fn check(&self) -> Result<(), SearchError> {
        let (process, count) = (self.process, self.addresses.len());
        if process >= count {
            return Err(failure(format!(
                "there is no process {process} among {count} addresses: they count from 0"
            )));
        }
        let mut seen = FastSet::default();
        for address in &self.addresses {
            let well_formed = address.rsplit_once(':').is_some_and(|(host, port)| {
                !host.is_empty() && port.parse::<u16>().is_ok_and(|port| port != 0)
            });
            if !well_formed {
                return Err(failure(format!(
                    "the address {address:?} is not host:port, with a port from 1 to 65535"
                )));
            }
            if !seen.insert(address) {
                return Err(failure(format!("the address {address} is listed twice")));
            }
        }
        Ok(())
    }

    /// Returns what messages call a process.
    pub(super) fn name(&self, process: usize) -> String {
        match self.addresses.get(process) {
            Some(address) => format!("process {process} ({address})"),
            None => format!("process {process}"),
        }
    }
}
