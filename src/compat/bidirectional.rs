//! Searches from both ends.

use std::hash::Hash;

use super::NodeRefs;
use super::cost::{Carrier, PathCost, with_carrier};
use super::run::{Steps, first_solution, or_panic, weighted};
use crate::engine::Starts;
use crate::meter::Meter;
use crate::store::{Lookup, NoInfo, NodeId, Registry};
use crate::{Bidirectional, Problem, Reversible, Successors};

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
    let (mut successors, mut predecessors) = (successors_fn, predecessors_fn);
    let (mut forwards, mut backwards) = (Tree::new(&start.into()), Tree::new(&end.into()));
    let roots = (0..forwards.nodes.len()).map(|id| (id, &forwards.nodes[id].state));
    let mut meeting =
        roots.into_iter().find_map(|(id, root)| Some((id, backwards.nodes.find(root, &NoInfo)?)));
    while meeting.is_none() && forwards.frontier().min(backwards.frontier()) > 0 {
        meeting = match forwards.frontier() <= backwards.frontier() {
            true => forwards.add_layer(&mut successors, &backwards),
            false => {
                backwards.add_layer(&mut predecessors, &forwards).map(|(far, near)| (near, far))
            }
        };
    }
    let (near, far) = meeting?;
    let mut path = forwards.nodes.path_states(near).ok()?;
    path.extend(backwards.nodes.ancestry(far).skip(1).map(|id| backwards.nodes[id].state.clone()));
    Some(path)
}

/// One side's breadth-first search. With no costs, actions or limits it needs only the registry,
/// whose nodes are the queue.
struct Tree<N> {
    nodes: Registry<N, u8>,
    expanded: NodeId,
    meter: Meter,
}

impl<N: Eq + Hash + Clone> Tree<N> {
    #[inline]
    fn new(roots: &[&N]) -> Self {
        let mut tree =
            Self { nodes: Registry::new(Lookup::Keyed), expanded: 0, meter: Meter::unlimited() };
        for &root in roots {
            or_panic(tree.nodes.intern(root.clone(), &NoInfo, &mut tree.meter));
        }
        tree
    }

    fn frontier(&self) -> NodeId {
        self.nodes.len() - self.expanded
    }

    /// Expands the frontier, up to a node that `other` has too. Returns its id here and there.
    fn add_layer<IN: IntoIterator<Item = N>>(
        &mut self,
        mut steps: impl FnMut(&N) -> IN,
        other: &Self,
    ) -> Option<(NodeId, NodeId)> {
        for parent in std::mem::replace(&mut self.expanded, self.nodes.len())..self.nodes.len() {
            for next in steps(&self.nodes[parent].state) {
                let (id, is_new) =
                    or_panic(self.nodes.intern_under(Some(parent), next, &NoInfo, &mut self.meter));
                if is_new && let Some(other_id) = other.nodes.find(&self.nodes[id].state, &NoInfo) {
                    return Some((id, other_id));
                }
            }
        }
        None
    }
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
    let problem = BothWays { forwards, backwards, end };
    let solution =
        first_solution(Bidirectional::least_cost(), &problem, Starts::one(start.clone()))?;
    let cost = solution.cost().restore()?;
    Some((solution.into_states(), cost))
}

struct BothWays<'a, F: Problem, B> {
    forwards: F,
    backwards: B,
    end: &'a F::State,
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
        vec![self.end.clone()]
    }

    #[inline(always)]
    fn predecessors(&self, node: &F::State, out: &mut impl Successors<Self>) {
        self.backwards.successors(node, out);
    }
}
