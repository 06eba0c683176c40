//! The 0/1 knapsack: choose the items of most value that fit a capacity.
//!
//! [`Solver`] is the fast way to an answer. [`Packing`] is the [`Problem`](crate::Problem) behind
//! it, for any engine, and [`read_knapsacks`] takes the common file forms.
//!
//! ```
//! use statewalk::Limits;
//! use statewalk::puzzles::knapsack::{Item, Knapsack, Solver};
//!
//! let items = [(9, 6), (5, 4), (5, 4), (20, 9)].map(|(value, weight)| Item { value, weight });
//! let best = Solver::new(&Knapsack::new(items, 8)?).solve_within(&Limits::new())?;
//! assert_eq!((best.value(), best.items()), (10, &[1, 2][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cardinality;
mod core;
mod decimal;
mod instance;
mod load;
mod packing;
mod problem;
mod read;
mod relaxation;
mod side;
mod solver;

pub use decimal::{Decimal, ParseDecimalError};
pub use instance::{Item, Knapsack, KnapsackError, Selection};
pub use load::{Choice, Load};
pub use packing::Packing;
pub use read::{Entry, Listing, ReadError, read_knapsacks};
pub use solver::Solver;
