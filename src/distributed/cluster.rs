//! Who takes part in a distributed search.

use std::time::Duration;

use super::net::{self, Hello, Key, Link, Membership};
use crate::limits::Deadline;
use crate::{Limits, SearchError};

/// Timely keeps a channel for each pair of workers in a process.
const MOST_WORKERS: usize = 1024;

/// The workers that share a search: threads of this process, or of several processes.
///
/// Every process makes the same calls on the same problem, and each gets the answer. Connections
/// are made for each call. They are encrypted, and only a process with the [`Key`] is let in.
///
/// ```no_run
/// use std::fs;
/// use std::time::Duration;
/// use statewalk::distributed::{Cluster, Key};
///
/// let here = Cluster::local(4);
///
/// let key = Key::new(fs::read_to_string("cluster.key")?.trim())?;
/// let maze = fs::read_to_string("maze.txt")?;
/// let second_of_two = Cluster::join(["127.0.0.1:2101", "127.0.0.1:2102"], 1, &key, &maze)
///     .workers(4)
///     .connect_timeout(Duration::from_secs(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a cluster does nothing until it is given a search"]
pub struct Cluster {
    /// `None` for a cluster within this process.
    membership: Option<Membership>,
    workers: usize,
    connect_timeout: Duration,
}

impl Cluster {
    /// Returns a cluster of `workers` threads in this process, which opens no socket.
    pub fn local(workers: usize) -> Self {
        let connect_timeout = Duration::from_secs(60);
        Self { membership: None, workers, connect_timeout }
    }

    /// Returns the cluster of one process at each `host:port` of `addresses`, of which this is
    /// number `process`, counted from 0. It listens at its own address only.
    ///
    /// All processes must list the addresses in the same order. They may start in any order.
    ///
    /// All must have the same `key`, and give the same text as `input`. That text stands for all
    /// that the problem was built from: the input itself, or its checksum, and the settings.
    /// Processes also compare a sample of their expansions, but a sample can miss a difference.
    pub fn join(
        addresses: impl IntoIterator<Item = impl Into<String>>,
        process: usize,
        key: &Key,
        input: impl Into<String>,
    ) -> Self {
        let addresses = addresses.into_iter().map(Into::into).collect();
        let membership = Membership { addresses, process, key: key.clone(), input: input.into() };
        Self { membership: Some(membership), ..Self::local(1) }
    }

    /// Sets the number of workers in each process: from 1, the default, to 1024.
    ///
    /// With any other number, or one that differs between processes, a search ends in
    /// [`ErrorKind::Cluster`](crate::ErrorKind::Cluster).
    pub fn workers(mut self, count: usize) -> Self {
        self.workers = count;
        self
    }

    /// Sets how long a search waits for the other processes to start. The default is 60 seconds.
    pub fn connect_timeout(mut self, timeout: Duration) -> Self {
        self.connect_timeout = timeout;
        self
    }

    pub(super) fn workers_in_each(&self) -> usize {
        self.workers
    }

    /// Meets the other processes, runs `work` on each local worker and returns the first's result.
    pub(super) fn run<T: Send>(
        &self,
        fingerprint: u64,
        limits: &Limits,
        work: impl Fn(&mut Link) -> Result<T, SearchError> + Sync,
    ) -> Result<T, SearchError> {
        if !(1..=MOST_WORKERS).contains(&self.workers) {
            let count = self.workers;
            return Err(net::failure(format!(
                "a process takes from 1 to {MOST_WORKERS} workers, not {count}"
            )));
        }
        let deadline = Deadline::from_now(limits);
        let channels = match &self.membership {
            Some(membership) => {
                membership.check()?;
                let hello = Hello::new(membership, self.workers, fingerprint);
                net::meet(membership, &hello, self.connect_timeout, &deadline)?
            }
            None => Vec::new(),
        };
        net::run_workers(self.membership.as_ref(), channels, self.workers, &deadline, work)
    }
}
