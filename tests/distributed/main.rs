//! The feature `distributed`.

#[path = "../examples/runner.rs"]
mod runner;
#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod killed;
mod processes;
mod threads;
