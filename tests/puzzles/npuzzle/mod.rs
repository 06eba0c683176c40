//! The sliding-tile puzzle.

mod goals;
mod parse;
mod printing;
mod quick;
mod rules;
mod tables;
