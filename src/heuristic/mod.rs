//! Tools for heuristics: [`audit()`] checks one, and [`Landmarks`] or pattern databases make one.
//!
//! A pattern database is a table of exact costs in a smaller problem, read as a heuristic. Describe
//! the smaller problem by closures or as an [`Abstraction`], and a [`TableBuilder`] turns it into a
//! [`PatternDatabase`], or a [`CompactDatabase`] of half the size. [`max_of`] and [`sum_of`]
//! combine tables. The manual's page on pattern databases has a whole program and the file format.

mod abstraction;
mod audit;
mod backward;
mod builder;
mod coarse;
mod collisions;
mod columns;
mod compact;
mod database;
mod dijkstra;
mod error;
mod factored;
mod file;
mod frontier;
mod landmarks;
mod table_meter;

pub use abstraction::{Abstraction, Factored};
pub use audit::{Audit, Fault, Finding, Witness, audit, audit_with_dominance};
pub use builder::TableBuilder;
pub use compact::CompactDatabase;
pub use database::{PatternDatabase, max_of, sum_of};
pub use error::TableError;
pub use landmarks::{Guided, Landmarks};
