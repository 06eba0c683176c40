//! Depth-first engines on many threads.

mod engines;
mod jobs;
mod scheduler;

pub use engines::{ParallelDfs, ParallelIdaStar};
