//! Tic-tac-toe against a plain reference and published tables.

mod positions;
mod reference;
mod strategies;
