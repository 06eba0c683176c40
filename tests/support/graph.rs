//! A problem given as a table of edges.

use super::erased::Action;
use statewalk::{Cost, Problem, Reversible, Successors};

pub type Node = u32;

/// Names for the nodes of graphs written by hand: `S` is the start and `G` the goal.
pub const S: Node = 0;
pub const A: Node = 1;
pub const B: Node = 2;
pub const C: Node = 3;
pub const G: Node = 4;

/// An action is the index of its edge, and a node lists its edges in the table's order.
#[derive(Clone, Debug)]
pub struct Graph<K> {
    pub edges: Vec<(Node, Node, K)>,
    /// For `search_from`; `initial` is the first.
    pub starts: Vec<Node>,
    pub goals: Vec<Node>,
    /// The heuristic, which is zero for nodes not listed.
    pub estimates: Vec<(Node, K)>,
    pub is_tree: bool,
}

impl<K: Cost> Graph<K> {
    /// A graph searched from `S` for `G`.
    pub fn new(edges: &[(Node, Node, K)]) -> Self {
        Self {
            edges: edges.to_vec(),
            starts: vec![S],
            goals: vec![G],
            estimates: Vec::new(),
            is_tree: false,
        }
    }

    pub fn goals(self, goals: &[Node]) -> Self {
        Self { goals: goals.to_vec(), ..self }
    }

    pub fn estimates(self, estimates: &[(Node, K)]) -> Self {
        Self { estimates: estimates.to_vec(), ..self }
    }

    /// The edges that can be taken: one of cost `MAX` or more is no step.
    pub fn steps(&self) -> impl Iterator<Item = (Node, Node, K)> {
        self.edges.iter().copied().filter(|edge| edge.2 < K::MAX)
    }

    /// The same graph without the edges that lead back to a node of lower or equal number.
    pub fn acyclic(&self) -> Self {
        let mut graph = self.clone();
        graph.edges.retain(|&(from, to, _)| from < to);
        graph
    }
}

impl<K: Cost> Problem for Graph<K> {
    type State = Node;
    type Action = Action;
    type Cost = K;

    fn initial(&self) -> Node {
        self.starts[0]
    }

    fn successors(&self, state: &Node, out: &mut impl Successors<Self>) {
        for (action, &(from, to, cost)) in (0..).zip(&self.edges) {
            if from == *state {
                out.push(action, to, cost);
            }
        }
    }

    fn is_goal(&self, state: &Node) -> bool {
        self.goals.contains(state)
    }

    fn heuristic(&self, state: &Node) -> K {
        let listed = self.estimates.iter().find(|(node, _)| node == state);
        listed.map_or(K::ZERO, |&(_, estimate)| estimate)
    }

    fn is_tree(&self) -> bool {
        self.is_tree
    }
}

impl<K: Cost> Reversible for Graph<K> {
    fn goals(&self) -> Vec<Node> {
        self.goals.clone()
    }

    fn predecessors(&self, state: &Node, out: &mut impl Successors<Self>) {
        for (action, &(from, to, cost)) in (0..).zip(&self.edges) {
            if to == *state {
                out.push(action, from, cost);
            }
        }
    }
}
