//! What the examples share: flags, input, progress, reports and exit statuses.

// Each example uses only a part.
#![allow(dead_code)]

pub mod args;
pub mod batch;
#[cfg(feature = "puzzles")]
pub mod board_run;
#[cfg(feature = "puzzles")]
pub mod boards;
pub mod input;
pub mod progress;
pub mod report;
pub mod terminal;
