//! Counts a search's work, and holds it to its limit on expansions.

use crate::ErrorKind;

#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) stored: u64,
    pub(crate) solutions: u64,
    /// The value of `expanded` at which the call in progress must stop.
    pub(super) most_expanded: u64,
}

impl Counts {
    /// Lowers the call's limit to `count` more expansions.
    pub(crate) fn allow_only(&mut self, count: u64) {
        self.most_expanded = self.most_expanded.min(self.expanded.saturating_add(count));
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn spare_expansions(&self) -> u64 {
        self.most_expanded - self.expanded
    }

    /// Checks that one more state may be expanded.
    #[inline]
    pub(super) fn check(&self) -> Result<(), ErrorKind> {
        if self.expanded >= self.most_expanded { Err(ErrorKind::ExpansionLimit) } else { Ok(()) }
    }
}
