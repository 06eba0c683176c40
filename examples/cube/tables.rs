//! Korf's pattern databases: the fewest turns that solve the corners, and six of the edges.

use std::path::Path;

use statewalk::Limits;
use statewalk::heuristic::{CompactDatabase, TableBuilder, TableError};

use crate::coordinates::{CORNER_STATES, EDGE_STATES, MoveTables};
use crate::turn::Turn;

pub struct Tables {
    pub moves: MoveTables,
    pub corners: CompactDatabase,
    pub edges: CompactDatabase,
}

impl Tables {
    pub const BYTES: usize = MoveTables::BYTES + (CORNER_STATES + EDGE_STATES) / 2;

    /// Loads each table from `directory`, or builds it and saves it there.
    pub fn open(
        directory: Option<&Path>,
        limits: &Limits,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, TableError> {
        let (mut builder, moves) = (TableBuilder::new(limits), MoveTables::new());
        // Every turn can be undone, so a state's predecessors are its successors.
        let turns = |&corners: &u32| moves.turn_corners(corners).into_iter().map(|next| (next, 1));
        let mut report = |share: f64| progress(share * 2.0 / 3.0);
        let corners = open(&mut builder, directory, "corners", CORNER_STATES, turns, &mut report)?;

        let move_tables = &moves;
        let turns =
            |&edges: &u32| Turn::all().map(move |turn| (move_tables.turn_edges(edges, turn), 1));
        let mut report = |share: f64| progress((2.0 + share) / 3.0);
        let edges = open(&mut builder, directory, "six-edges", EDGE_STATES, turns, &mut report)?;
        Ok(Self { moves, corners, edges })
    }
}

/// Loads a table whose goal is entry 0, or builds it and saves it.
pub fn open<I: IntoIterator<Item = (u32, u32)>>(
    builder: &mut TableBuilder,
    directory: Option<&Path>,
    pieces: &str,
    entries: usize,
    turns: impl Fn(&u32) -> I + Sync,
    progress: &mut dyn FnMut(f64),
) -> Result<CompactDatabase, TableError> {
    let label = format!("cube-{pieces}");
    let path = directory.map(|directory| directory.join(format!("{label}.pdb")));
    if let Some(path) = path.as_ref().filter(|path| path.exists()) {
        return builder.load_compact(path, &label, entries, progress);
    }
    let table = builder.build_from_fn(entries, [0], turns, |&state| state as usize, progress)?;
    let table = builder.compact(table)?;
    if let Some(path) = path {
        table.save(path, &label)?;
    }
    Ok(table)
}
