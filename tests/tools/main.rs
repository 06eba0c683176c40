//! What stands beside the engines: analyses, routes, the audit, tables, pictures and `compat`.

#[allow(dead_code, reason = "only `read` is needed")]
#[path = "../../benches/common/data.rs"]
mod data;
#[path = "../support/mod.rs"]
mod support;

mod analysis;
mod audit;
mod compat;
mod pictures;
mod tables;
mod tutorial;
