//! A `petgraph` graph as a problem.

use std::fmt;
use std::hash::Hash;

use petgraph::Incoming;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable};

use crate::{Cost, Problem, Reversible, Successors};

/// Makes a [`Problem`] of a reference to a `petgraph` graph. Its states are the nodes, its actions
/// the edges' ids, and the graph's indexes serve as [`Problem::state_index`]. A start that is not
/// in the graph has no edges.
///
/// It is [`Reversible`] if the graph can list a node's incoming edges. Listing the goals then asks
/// `is_goal` about every node.
///
/// ```
/// use petgraph::graph::DiGraph;
/// use statewalk::{AStar, Engine, from_graph};
///
/// let roads = DiGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 3), (0, 2, 9)]);
/// let trip = from_graph(&roads, 0.into(), |town| town.index() == 2, |road| *road.weight());
/// let solution = AStar::new().solve(trip)?;
/// assert_eq!((solution.cost(), roads[solution.actions()[0]]), (7, 4));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[allow(clippy::type_complexity, reason = "an alias would be one more public name")]
pub fn from_graph<G, C, T, W>(
    graph: G,
    start: G::NodeId,
    is_goal: T,
    edge_cost: W,
) -> FromGraph<G, T, W, fn(G::NodeId) -> C>
where
    G: IntoEdges + NodeIndexable,
    C: Cost,
    T: Fn(G::NodeId) -> bool,
    W: Fn(G::EdgeRef) -> C,
{
    // A `GraphMap` panics if asked for the index of a node that it lacks, and no trait tells it
    // apart. It hashes to find an index, so nothing is lost.
    let has_indexes = !std::any::type_name::<G>().contains("GraphMap");
    FromGraph { graph, start, has_indexes, is_goal, edge_cost, heuristic: None }
}

/// The [`Problem`] that [`from_graph`] makes.
#[derive(Clone)]
#[must_use]
pub struct FromGraph<G: IntoEdges, T, W, H> {
    graph: G,
    start: G::NodeId,
    has_indexes: bool,
    is_goal: T,
    edge_cost: W,
    heuristic: Option<H>,
}

impl<G: IntoEdges, T, W, H> FromGraph<G, T, W, H> {
    /// Sets what [`Problem::heuristic`] returns.
    pub fn with_heuristic<C, E>(self, heuristic: E) -> FromGraph<G, T, W, E>
    where
        H: Fn(G::NodeId) -> C,
        E: Fn(G::NodeId) -> C,
    {
        let Self { graph, start, has_indexes, is_goal, edge_cost, .. } = self;
        FromGraph { graph, start, has_indexes, is_goal, edge_cost, heuristic: Some(heuristic) }
    }
}

impl<G: IntoEdges + NodeIndexable, T, W, H> FromGraph<G, T, W, H> {
    fn is_out_of_range(&self, node: G::NodeId) -> bool {
        self.has_indexes && self.graph.to_index(node) >= self.graph.node_bound()
    }
}

impl<G, C, T, W, H> Problem for FromGraph<G, T, W, H>
where
    G: IntoEdges<NodeId: Eq + Hash> + NodeIndexable,
    C: Cost,
    T: Fn(G::NodeId) -> bool,
    W: Fn(G::EdgeRef) -> C,
    H: Fn(G::NodeId) -> C,
{
    type State = G::NodeId;
    type Action = G::EdgeId;
    type Cost = C;

    fn initial(&self) -> G::NodeId {
        self.start
    }

    #[inline]
    fn successors(&self, &node: &G::NodeId, out: &mut impl Successors<Self>) {
        if self.is_out_of_range(node) {
            return;
        }
        self.graph
            .edges(node)
            .for_each(|edge| out.push(edge.id(), edge.target(), (self.edge_cost)(edge)));
    }

    #[inline]
    fn is_goal(&self, &node: &G::NodeId) -> bool {
        (self.is_goal)(node)
    }

    #[inline]
    fn heuristic(&self, &node: &G::NodeId) -> C {
        self.heuristic.as_ref().map_or(C::ZERO, |heuristic| heuristic(node))
    }

    #[inline]
    fn state_index(&self, &node: &G::NodeId) -> Option<usize> {
        self.has_indexes.then(|| self.graph.to_index(node))
    }
}

impl<G, C, T, W, H> Reversible for FromGraph<G, T, W, H>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash> + IntoNodeIdentifiers + NodeIndexable,
    C: Cost,
    T: Fn(G::NodeId) -> bool,
    W: Fn(G::EdgeRef) -> C,
    H: Fn(G::NodeId) -> C,
{
    fn goals(&self) -> Vec<G::NodeId> {
        self.graph.node_identifiers().filter(|&node| (self.is_goal)(node)).collect()
    }

    #[inline]
    fn predecessors(&self, &node: &G::NodeId, out: &mut impl Successors<Self>) {
        if self.is_out_of_range(node) {
            return;
        }
        for edge in self.graph.edges_directed(node, Incoming) {
            // Kinds of graph differ in which end of an incoming edge they call its source.
            let earlier = if edge.source() == node { edge.target() } else { edge.source() };
            out.push(edge.id(), earlier, (self.edge_cost)(edge));
        }
    }
}

impl<G: IntoEdges<NodeId: fmt::Debug>, T, W, H> fmt::Debug for FromGraph<G, T, W, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromGraph").field("start", &self.start).finish_non_exhaustive()
    }
}
