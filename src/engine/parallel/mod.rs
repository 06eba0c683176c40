//! Depth-first engines on many threads.

mod dfs;
mod ida_star;
mod job;
mod job_queue;
mod scheduler;
mod worker_pool;

pub use dfs::ParallelDfs;
pub use ida_star::ParallelIdaStar;
