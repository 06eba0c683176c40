//! The number of paths in a graph without loops.

use std::hash::Hash;

use crate::compat::table::Table;

/// Counts the paths from `start` to nodes for which `success` holds. A path ends at the first such
/// node, and a successor that is given twice counts twice.
///
/// # Panics
///
/// If it meets a loop, or if the count does not fit a `usize`.
pub fn count_paths<T, FN, IN, FS>(start: T, mut successors: FN, mut success: FS) -> usize
where
    T: Eq + Hash,
    FN: FnMut(&T) -> IN,
    IN: IntoIterator<Item = T>,
    FS: FnMut(&T) -> bool,
{
    if success(&start) {
        return 1;
    }
    // A node on the current path has no count yet.
    let (mut counts, mut ancestors) = (Table::new(), Vec::with_capacity(16));
    let (mut id, _) = counts.insert(start, None);
    let (mut children, mut paths) = (successors(counts.state(id)).into_iter(), 0_usize);
    loop {
        let more = match children.next().map(|child| counts.insert(child, None)) {
            Some((child, false)) => counts[child].expect("the graph has a loop"),
            Some((child, true)) if success(counts.state(child)) => *counts[child].insert(1),
            Some((child, true)) => {
                ancestors.push((id, children, paths));
                (id, children, paths) = (child, successors(counts.state(child)).into_iter(), 0);
                continue;
            }
            None => {
                let Some(parent) = ancestors.pop() else { return paths };
                let count = *counts[id].insert(paths);
                (id, children, paths) = parent;
                count
            }
        };
        paths = paths.checked_add(more).expect("the number of paths overflows `usize`");
    }
}
