//! Pattern databases: building them, storing them, and those of the sliding-tile puzzle.

mod building;
mod files;
mod graph;
