//! Lets a hot loop be compiled once for each of the common tables, with no test of which is in use.

use std::hash::Hash;

use super::{Registry, StateInfo, Table};
use crate::{Cost, ErrorKind};

/// What a loop knows about the registry's table when it is compiled.
pub(crate) trait Access {
    /// `None` if it may be any.
    const TABLE: Option<Table>;
    const IS_GENERAL: bool = Self::TABLE.is_none();
}

pub(crate) struct General;
struct ByArray;
struct ByBits;
struct ByFlatTable;

impl Access for General {
    const TABLE: Option<Table> = None;
}

impl Access for ByArray {
    const TABLE: Option<Table> = Some(Table::Array);
}

impl Access for ByBits {
    const TABLE: Option<Table> = Some(Table::Bits);
}

impl Access for ByFlatTable {
    const TABLE: Option<Table> = Some(Table::Flat);
}

/// Why a loop has stopped early.
///
/// The alignment keeps it from sharing a word with an offer, which would cost shifts in each loop.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(crate) enum Interrupt {
    Error(ErrorKind),
    /// The table may be another one now. Nothing else has changed, and the loop is run again.
    Regrown,
}

impl From<ErrorKind> for Interrupt {
    #[inline(always)]
    fn from(kind: ErrorKind) -> Self {
        Self::Error(kind)
    }
}

/// A loop that offers candidates to a registry, and can go on after any interrupt.
pub(crate) trait RegistryLoop<S: Clone + Eq + Hash, C: Cost>: Sized {
    type Output;

    /// Whether its registry's lookup is `Membership` rather than `Keyed`.
    const USES_BITS: bool;

    /// The registry, or `None` while only the general loop will do.
    fn registry(&self) -> Option<&Registry<S, C>>;

    /// Any one state of the search.
    fn sample(&self) -> Option<&S>;

    fn run<A: Access>(&mut self) -> Result<Self::Output, Interrupt>;

    /// Runs the loop as it was compiled for the table in use.
    #[inline(always)]
    fn run_specialised(mut self, info: &impl StateInfo<S>) -> Result<Self::Output, ErrorKind> {
        loop {
            let registry = self.registry().filter(|registry| registry.room > 0);
            // Without an index the compiler sees that no array is used, and leaves its loop out.
            let has_indexes = self.sample().is_some_and(|state| info.index_of(state).is_some());
            let table = registry.map_or(Table::None, |registry| match registry.table {
                Table::Array | Table::Bits if !has_indexes => Table::None,
                table => table,
            });
            let outcome = if !Self::USES_BITS && table == Table::Array {
                self.run::<ByArray>()
            } else if Self::USES_BITS && table == Table::Bits {
                self.run::<ByBits>()
            } else if !Registry::<S, C>::KEEPS_HASHES && table == Table::Flat {
                self.run::<ByFlatTable>()
            } else {
                self.run::<General>()
            };
            match outcome {
                Ok(output) => return Ok(output),
                Err(Interrupt::Error(kind)) => return Err(kind),
                Err(Interrupt::Regrown) => {}
            }
        }
    }
}

impl<S: Eq + Hash, C: Cost> Registry<S, C> {
    #[inline(always)]
    pub(super) fn uses<A: Access>(&self, table: Table) -> bool {
        A::TABLE.unwrap_or(self.table) == table
    }
}
