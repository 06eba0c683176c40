//! Stored states: indexes, workspaces, flow fields, hashing, reopening and paths.

#[path = "../support/mod.rs"]
mod support;

mod allocator;
mod map;
mod method;
mod query;

mod analysis;
mod hashing;
mod heap_states;
mod indexes;
mod step_costs;
mod unit_actions;
mod weighted;
mod workspace_memory;
mod workspace_reuse;
