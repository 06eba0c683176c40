//! Yen's algorithm for the k cheapest paths.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::hash::Hash;

use crate::compat::cost::{PathCost, checked_sum, overflow};
use crate::compat::dijkstra_search::Dijkstra;
use crate::compat::table::NONE;
use crate::compat::tree::Label;

/// Returns the `k` cheapest loopless paths from `start` to nodes for which `success` holds, with
/// their costs, the cheapest first. There are fewer if no more exist.
///
/// A path is a sequence of nodes, and takes the cheapest of parallel edges.
///
/// `pathfinding` can stop before it has seen a path that is cheaper than one that it returns. This
/// function makes the same calls, and then looks for such a path. If there is none, the two return
/// the same.
///
/// # Panics
///
/// If a step costs less than zero, or if there are fewer than `k` paths unless the cost of one
/// overflows.
pub fn yen<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS, k: usize) -> Vec<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    if k == 0 {
        return Vec::new();
    }
    let (routes, candidates) = (Vec::new(), BinaryHeap::new());
    let mut yen = Yen { successors, success, routes, candidates, has_overflowed: false };
    yen.add_candidate(std::slice::from_ref(start), C::zero(), None);
    yen.accept_cheapest(k);
    let mut branched = 0;
    while branched < yen.routes.len() && yen.routes.len() < k {
        yen.branch(branched, None);
        yen.accept_cheapest(k);
        branched += 1;
    }
    if yen.routes.len() == k {
        yen.accept_overlooked(branched);
    } else if yen.has_overflowed {
        overflow::<C>();
    }
    // Unstable, as in `pathfinding`: a stable sort would put equal routes in another order.
    yen.routes.sort_unstable();
    yen.routes.into_iter().take(k).map(|route| (route.nodes, route.cost)).collect()
}

struct Yen<N, C, FN, FS> {
    successors: FN,
    success: FS,
    routes: Vec<Route<N, C>>,
    candidates: BinaryHeap<Reverse<Route<N, C>>>,
    /// Whether a candidate may be missing because its cost does not fit.
    has_overflowed: bool,
}

impl<N, C, FN, IN, FS> Yen<N, C, FN, FS>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    /// Makes routes of all the candidates of least cost, up to `k` routes in all.
    fn accept_cheapest(&mut self, k: usize) {
        let least = self.candidates.peek().map(|best| best.0.cost);
        while self.routes.len() < k
            && self.candidates.peek().map(|best| best.0.cost) == least
            && let Some(Reverse(route)) = self.candidates.pop()
        {
            self.routes.push(route);
        }
    }

    /// Routes that tie are accepted together and branched one by one, so a dear route can get in
    /// ahead of a cheap one. This adds routes until the cheapest of them, as many as there were,
    /// are the cheapest of all.
    fn accept_overlooked(&mut self, mut branched: usize) {
        let mut costs: BinaryHeap<C> = self.routes.iter().map(|route| route.cost).collect();
        while let Some(dearest) = costs.pop() {
            while branched < self.routes.len() {
                if self.routes[branched].cost < dearest {
                    self.branch(branched, Some(dearest));
                }
                branched += 1;
            }
            let Some(Reverse(route)) = self.candidates.pop().filter(|best| best.0.cost < dearest)
            else {
                return;
            };
            costs.push(route.cost);
            self.routes.push(route);
        }
    }

    /// Adds a candidate for each node at which a path can leave this route. By Lawler's rule, the
    /// nodes before its own spur are left to the route that it came from, so no path comes twice.
    fn branch(&mut self, route: usize, ceiling: Option<C>) {
        let (nodes, first_spur) = (self.routes[route].nodes.clone(), self.routes[route].spur);
        let mut costs = Vec::with_capacity(nodes.len());
        let mut g = Some(C::zero());
        for pair in nodes.windows(2) {
            costs.extend(g);
            let parallel = (self.successors)(&pair[0]).into_iter().filter(|step| step.0 == pair[1]);
            let step = parallel.map(|step| step.1).min().unwrap_or_else(C::zero);
            g = g.and_then(|g| checked_sum(g, step));
        }
        for (spur, &cost) in costs.iter().enumerate().skip(first_spur) {
            self.add_candidate(&nodes[..=spur], cost, ceiling);
        }
    }

    /// Adds the cheapest path that begins with `root` and then takes a step that no route does, if
    /// it costs less than `ceiling`.
    fn add_candidate(&mut self, root: &[N], root_cost: C, ceiling: Option<C>) {
        let spur = root.len() - 1;
        let mut search = Dijkstra::new(&root[spur]);
        // No path beats a cost of zero, so none comes back to the root.
        for node in &root[..spur] {
            search.tree.nodes.insert(node.clone(), Label { parent: NONE, g: C::zero() });
        }
        let rests = self.routes.iter().filter_map(|route| route.nodes.strip_prefix(root));
        let taken: Vec<&N> = rests.filter_map(<[N]>::first).collect();
        let mut taken = &taken[..];
        let successors = |node: &N| {
            // Only the first expansion is of the spur.
            let taken = std::mem::take(&mut taken);
            (self.successors)(node).into_iter().filter(move |step| !taken.contains(&&step.0))
        };
        let mut is_too_dear = false;
        let stop = |node: &N, g: C| {
            is_too_dear =
                ceiling.is_some_and(|it| checked_sum(root_cost, g).is_none_or(|g| g >= it));
            is_too_dear || (self.success)(node)
        };
        let Some(end) = search.run(successors, stop).filter(|_| !is_too_dear) else {
            self.has_overflowed |= search.tree.has_lost_a_node();
            return;
        };
        let (rest, g) = search.tree.path(end);
        let nodes = root[..spur].iter().cloned().chain(rest).collect();
        match checked_sum(root_cost, g) {
            Some(cost) => self.candidates.push(Reverse(Route { nodes, cost, spur })),
            None => self.has_overflowed = true,
        }
    }
}

/// Ordered by cost, and then by length.
struct Route<N, C> {
    nodes: Vec<N>,
    cost: C,
    /// The place of the last node that it shares with the route that it came from.
    spur: usize,
}

impl<N, C: Ord> Ord for Route<N, C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cost.cmp(&other.cost).then(self.nodes.len().cmp(&other.nodes.len()))
    }
}

crate::store::order_by_cmp!([N, C: Ord] Route<N, C>);
