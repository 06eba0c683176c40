//! What the engines' tests share: problems, plain references and the list of engine settings.
#![allow(dead_code, reason = "each test binary uses a part of this module")]

mod check;
pub mod costs;
pub mod engines;
pub mod erased;
pub mod graph;
pub mod reference;
pub mod space;
pub mod strategies;
