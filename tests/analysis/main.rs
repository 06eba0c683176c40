//! Questions about a whole space.

#[allow(dead_code, reason = "only `read` is needed")]
#[path = "../../benches/common/data.rs"]
mod data;
#[path = "../support/mod.rs"]
mod support;

mod cheapest;
mod flow_field;
mod grid;
mod landmarks;
mod limits;
mod network;
mod spaces;
