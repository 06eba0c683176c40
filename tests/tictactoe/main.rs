//! Tic-tac-toe against a plain reference and published tables.

#[path = "../../benches/common/data.rs"]
#[allow(dead_code, reason = "only `read` is needed")]
mod data;
mod positions;
mod reference;
mod strategies;
#[path = "../support/mod.rs"]
mod support;
