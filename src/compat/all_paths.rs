//! The k cheapest paths, and the number of all.

use std::hash::Hash;

use super::cost::{Carrier, PathCost, with_carrier};
use super::run::{or_panic, weighted};
use crate::ErrorKind;
use crate::analysis::{Cycles, Yen, count_from};
use crate::meter::Meter;
use crate::store::NoInfo;

/// Returns the `k` cheapest loopless paths from `start` to nodes for which `success` holds, with
/// their costs, the cheapest first. There are fewer if no more exist.
///
/// A path is a sequence of nodes, and takes the cheapest of parallel edges. `successors` is called
/// once at most for each node.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn yen<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS, k: usize) -> Vec<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    with_carrier!(cheapest_paths::<C>(start, successors, success, k))
}

fn cheapest_paths<K, N, C, IN>(
    start: &N,
    successors: impl FnMut(&N) -> IN,
    success: impl FnMut(&N) -> bool,
    k: usize,
) -> Vec<(Vec<N>, C)>
where
    K: Carrier<C>,
    N: Eq + Hash + Clone,
    C: PathCost,
    IN: IntoIterator<Item = (N, C)>,
{
    let problem = weighted::<K, _, _, _>(start, successors, |_| C::zero(), success);
    let (mut search, meter) = (Yen::new(problem), &mut Meter::unlimited());
    let paths = std::iter::from_fn(|| or_panic(search.next_path(meter)));
    paths.take(k).map_while(|(path, cost)| Some((path, cost.restore()?))).collect()
}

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
    let expand = |node: &T, children: &mut Vec<T>, _: &mut Meter| {
        let is_goal = success(node);
        if !is_goal {
            children.extend(successors(node));
        }
        Ok(is_goal)
    };
    let count = count_from(start, expand, Cycles::Refused, &NoInfo, &mut Meter::unlimited());
    match count.and_then(|count| count.try_into().or(Err(ErrorKind::CountOverflow))) {
        Err(ErrorKind::CountOverflow) => {
            panic!("the graph has a loop, or more paths than fit a usize")
        }
        count => or_panic(count),
    }
}
