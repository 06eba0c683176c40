//! The feature `distributed`.

#[path = "../support/mod.rs"]
mod support;

mod threads;
