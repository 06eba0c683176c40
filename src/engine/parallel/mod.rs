//! Depth-first engines on many threads.

mod crew;
mod dfs;
mod ida_star;
mod job;
mod shift;
mod worksheet;

pub use dfs::ParallelDfs;
pub use ida_star::ParallelIdaStar;
