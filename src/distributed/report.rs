//! What a distributed search gives back.

use crate::Stats;

/// An answer, with the work and the traffic that it took. Every process gets the same.
#[derive(Clone, Debug)]
pub struct Report<T> {
    pub(super) answer: T,
    pub(super) stored: Vec<u64>,
    pub(super) bytes_sent: u64,
    pub(super) stats: Stats,
}

impl<T> Report<T> {
    /// Returns the answer.
    #[must_use]
    pub fn answer(&self) -> &T {
        &self.answer
    }

    /// Takes the answer.
    #[must_use]
    pub fn into_answer(self) -> T {
        self.answer
    }

    /// Returns the number of states that each process held.
    #[must_use]
    pub fn stored(&self) -> &[u64] {
        &self.stored
    }

    /// Returns the bytes that workers sent to other workers, without timely's own headers.
    #[must_use]
    pub fn bytes_sent(&self) -> u64 {
        self.bytes_sent
    }

    /// Returns the sums over all workers, and the time since this process was connected.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
