//! The loop and the explicit stack that all depth-first engines share.

mod cycle_check;
mod sink;
mod stack;
mod visitor;

pub(super) use self::stack::DfsStack;
#[cfg(feature = "parallel")]
pub(super) use self::visitor::Divisible;
pub(super) use self::visitor::{Estimate, Step, Verdict, Visit, Visitor};
