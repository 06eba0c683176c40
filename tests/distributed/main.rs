//! The feature `distributed`.

#[path = "../registry/allocator.rs"]
#[allow(dead_code, reason = "only `measure` is needed here")]
mod allocator;
#[path = "../../examples/cluster/ports.rs"]
mod ports;
#[path = "../examples/runner.rs"]
mod runner;
#[path = "../support/mod.rs"]
mod support;

mod differences;
mod keys;
#[cfg(target_os = "linux")]
mod killed;
mod loopback;
mod processes;
mod threads;
