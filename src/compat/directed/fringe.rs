//! Fringe search: IDA*'s thresholds, over a frontier that is kept between them.

use std::cmp::Ordering;
use std::hash::Hash;

use crate::compat::cost::{PathCost, estimated_total};
use crate::compat::tree::{START, Tree};

/// Returns a cheapest path and its cost as [`astar`](super::astar::astar) does, without a priority
/// queue.
///
/// # Panics
///
/// If a step costs less than zero, or if there is no path unless it is one whose cost overflows.
pub fn fringe<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let (mut tree, mut next_threshold) = (Tree::new(start), Some(heuristic(start)));
    let (mut now, mut later) = (Vec::with_capacity(32), Vec::with_capacity(32));
    now.push((START, C::zero()));
    while let Some(threshold) = next_threshold.take() {
        while let Some((id, g)) = now.pop() {
            if tree.is_stale(id, g) {
                continue;
            }
            let f = estimated_total(g, heuristic(tree.nodes.state(id)));
            if f > threshold {
                next_threshold = Some(next_threshold.map_or(f, |least| f.min(least)));
                later.push((id, g));
                continue;
            }
            if success(tree.nodes.state(id)) {
                return Some(tree.path(id));
            }
            for step in successors(tree.nodes.state(id)) {
                if let Some((id, g, Ordering::Less)) = tree.relax(id, g, step) {
                    now.push((id, g));
                }
            }
        }
        now.extend(later.drain(..).rev());
    }
    tree.assert_complete();
    None
}
