//! The loop and the explicit stack that all depth-first engines share.
//!
//! A state's children are written once, side by side, and are never moved. Each depth has a frame
//! that says where its siblings end and where to go on after them, so the next step is found
//! without a branch, however far the search backs up.

mod repeats;
mod schedule;
mod search;
mod sink;
#[cfg(feature = "parallel")]
mod split;
mod stack;
mod visitor;

pub(crate) use self::stack::{DfsStack, Repeats};
pub(crate) use self::visitor::{Cut, Estimate, Step, Visit, Visitor};
