//! Iterative-deepening depth-first search.

/// Returns a path of the fewest steps from `start` to a node for which `success` holds, by
/// depth-first searches to ever greater depths.
pub fn iddfs<N, FN, IN, FS>(start: N, mut successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let (mut path, mut untried) = (Vec::with_capacity(16), Vec::with_capacity(16));
    path.push(start);
    for most_nodes in 1.. {
        if success(&path[0]) {
            return Some(path);
        }
        let (mut children, mut was_cut) = (successors(&path[0]).into_iter(), false);
        loop {
            let Some(child) = children.next() else {
                let Some(siblings) = untried.pop() else { break };
                children = siblings;
                path.pop();
                continue;
            };
            // A step back is the likeliest repeat, so the scan starts at the end.
            let is_new = || !path.iter().rev().any(|node| *node == child);
            if path.len() == most_nodes {
                was_cut = was_cut || is_new();
            } else if is_new() {
                if success(&child) {
                    path.push(child);
                    return Some(path);
                }
                untried.push(std::mem::replace(&mut children, successors(&child).into_iter()));
                path.push(child);
            }
        }
        if !was_cut {
            break;
        }
    }
    None
}
