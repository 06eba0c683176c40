//! Searches across threads, processes and machines, on timely dataflow.
//!
//! Each state is stored by one worker, so a [`Cluster`] holds as many as all its machines together.
//! States must implement serde's `Serialize` and `Deserialize`.
//!
//! ```
//! use statewalk::distributed::Cluster;
//! use statewalk::{Limits, from_fn};
//!
//! let clock = from_fn(0_u32, |&n| [((n + 1) % 60, 1), (n * 2 % 60, 3)], |&n| n == 40);
//! let cluster = Cluster::local(2);
//! assert_eq!(cluster.layers(&clock, &Limits::new())?.answer().iter().sum::<u64>(), 60);
//! assert_eq!(cluster.least_cost(&clock, &Limits::new())?.answer().cost(), 14);
//! # Ok::<(), statewalk::SearchError>(())
//! ```

mod cluster;
mod comparison;
mod net;
mod order;
mod outbox;
mod owner;
mod parcel;
mod report;
mod rounds;
mod searches;
mod shard;
mod worker;

pub use cluster::Cluster;
pub use net::Key;
pub use report::Report;
