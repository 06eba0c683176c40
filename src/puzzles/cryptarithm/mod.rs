//! Cryptarithms: equations in which each letter stands for a different digit.
//!
//! A [`Cryptarithm`] is the puzzle. [`Smart`] and [`Naive`] are two ways to search it, both trees,
//! so [`Dfs`](crate::Dfs) is their engine.
//!
//! ```
//! use statewalk::puzzles::cryptarithm::{Cryptarithm, Smart};
//! use statewalk::{Dfs, Engine, Limits};
//!
//! let puzzle: Cryptarithm = "SEND + MORE = MONEY".parse()?;
//! let solution = Dfs::new().solve(Smart::new(&puzzle))?;
//! assert_eq!(puzzle.substitute(solution.goal()), "9567 + 1085 = 10652");
//!
//! let puzzle = Cryptarithm::with_base("AB * C = DE", 16)?;
//! assert_eq!(Dfs::new().search(Smart::new(&puzzle)).count_solutions(&Limits::new())?, 175);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arithmetic;
mod assignment;
mod columns;
mod error;
mod expression;
mod linear;
mod naive;
mod order;
mod parse;
mod plan;
mod puzzle;
mod smart;

pub use assignment::Assignment;
pub use error::{CryptarithmError, NumberTooLarge};
pub use naive::Naive;
pub use puzzle::Cryptarithm;
pub use smart::Smart;

const MAX_BASE: u32 = 36;
const MAX_NESTING: usize = 100;
const MAX_LENGTH: usize = 1_000_000;
const MAX_BITS: u64 = 65_536;
