//! Searches from both ends.

use std::hash::Hash;

use super::NodeRefs;
use super::cost::{Carrier, PathCost, with_carrier};
use super::run::{Steps, first_solution, unweighted, weighted};
use crate::engine::Starts;
use crate::{Bidirectional, Problem, Reversible, Solution, Successors};

/// Returns a path of the fewest steps from `start` to `end`, searching from both. Each is a
/// reference to a node, or [`NodeRefs`] for several.
pub fn bfs_bidirectional<'a, N, S, E, FNS, FNP, IN>(
    start: S,
    end: E,
    successors_fn: FNS,
    predecessors_fn: FNP,
) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    E: Into<NodeRefs<'a, N>>,
    S: Into<NodeRefs<'a, N>>,
    FNS: FnMut(&N) -> IN,
    FNP: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let (starts, ends) = (start.into(), end.into());
    let is_end = ends.membership_test();
    if let Some(&both) = starts.iter().find(|start| is_end(start)) {
        return Some(vec![both.clone()]);
    }
    let forwards = unweighted((*starts.first()?).clone(), successors_fn, &is_end);
    let backwards = unweighted((*ends.first()?).clone(), predecessors_fn, |_| false);
    let problem = BothWays { forwards, backwards, ends: &ends };
    first_solution(Bidirectional::fewest_actions(), &problem, starts.cloned())
        .map(Solution::into_states)
}

/// Returns a cheapest path from `start` to `end` and its cost, searching from both. `predecessors`
/// must give each edge the cost that `successors` does.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn dijkstra_bidirectional<N, C, FS, IS, FP, IP>(
    start: &N,
    end: &N,
    successors: FS,
    predecessors: FP,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FS: FnMut(&N) -> IS,
    IS: IntoIterator<Item = (N, C)>,
    FP: FnMut(&N) -> IP,
    IP: IntoIterator<Item = (N, C)>,
{
    if start == end {
        return Some((vec![start.clone()], C::zero()));
    }
    with_carrier!(cheapest_path::<C>(start, end, successors, predecessors))
}

fn cheapest_path<K, N, C, IN>(
    start: &N,
    end: &N,
    successors: impl FnMut(&N) -> IN,
    mut predecessors: impl Steps<N, C>,
) -> Option<(Vec<N>, C)>
where
    K: Carrier<C>,
    N: Eq + Hash + Clone,
    C: PathCost,
    IN: IntoIterator<Item = (N, C)>,
{
    let forwards = weighted::<K, _, _, _>(start, successors, |_| C::zero(), |node| node == end);
    let backwards =
        weighted::<K, _, _, _>(end, |node| predecessors.steps(node), |_| C::zero(), |_| false);
    let problem = BothWays { forwards, backwards, ends: &[end] };
    let solution =
        first_solution(Bidirectional::least_cost(), &problem, Starts::one(start.clone()))?;
    let cost = solution.cost().restore()?;
    Some((solution.into_states(), cost))
}

struct BothWays<'a, F: Problem, B> {
    forwards: F,
    backwards: B,
    ends: &'a [&'a F::State],
}

impl<F: Problem, B> Problem for BothWays<'_, F, B> {
    type State = F::State;
    type Action = F::Action;
    type Cost = F::Cost;

    fn initial(&self) -> F::State {
        self.forwards.initial()
    }

    #[inline(always)]
    fn successors(&self, node: &F::State, out: &mut impl Successors<Self>) {
        self.forwards.successors(node, out);
    }

    fn is_goal(&self, node: &F::State) -> bool {
        self.forwards.is_goal(node)
    }
}

impl<F, B> Reversible for BothWays<'_, F, B>
where
    F: Problem,
    B: Problem<State = F::State, Action = F::Action, Cost = F::Cost>,
{
    fn goals(&self) -> Vec<F::State> {
        self.ends.iter().map(|&end| end.clone()).collect()
    }

    #[inline(always)]
    fn predecessors(&self, node: &F::State, out: &mut impl Successors<Self>) {
        self.backwards.successors(node, out);
    }
}
