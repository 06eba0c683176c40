//! The audit: planted faults, random graphs, limits and the bundled puzzles.

mod costs;
mod limits;
mod optimisers;
mod planted;
#[cfg(feature = "puzzles")]
mod puzzles;
mod random_graphs;
mod state_index;
mod torus;

use statewalk::heuristic::{Audit, Fault, Finding};

fn faults<S, A>(report: &Audit<S, A>) -> Vec<Fault> {
    report.findings().iter().map(Finding::fault).collect()
}
