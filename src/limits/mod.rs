//! What holds a search to its limits: the deadline, the counts and the memory ledger, each by
//! itself. A [`Meter`] carries them together with the search's faults.

mod budget;
mod clock;
mod counts;
mod deadline;
mod faults;
mod heap_estimate;
mod kept_heap;
mod ledger;
mod meter;
#[cfg(feature = "parallel")]
mod quota;
mod settings;
pub(crate) mod threads;
mod timer;

pub use budget::Budget;
pub use settings::Limits;

#[cfg(feature = "parallel")]
pub(crate) use clock::Instant;
pub(crate) use deadline::Deadline;
pub(crate) use faults::Faults;
pub(crate) use heap_estimate::{HeapEstimate, guess};
pub(crate) use kept_heap::KeptHeap;
pub(crate) use ledger::{Ledger, is_undeclared};
pub(crate) use meter::Meter;
