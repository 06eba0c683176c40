//! What the benches share.

// Each bench uses only a part.
#![allow(dead_code)]

pub mod data;
pub mod duel;
pub mod settings;
