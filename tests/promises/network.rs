//! A problem that every engine can take: it is `Sync` and `Reversible`.

use statewalk::{Cost, Problem, Reversible, Successors};

pub struct Network<C> {
    forward: Vec<Vec<(usize, C)>>,
    backward: Vec<Vec<(usize, C)>>,
    pub goal: usize,
    pub estimates: Vec<C>,
    /// Expanding this node is an error of the problem's.
    pub failing: Option<usize>,
}

impl<C: Cost> Network<C> {
    /// Searched from node 0 for the last of `nodes`.
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize, C)>) -> Self {
        let (mut forward, mut backward) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for (from, to, cost) in edges {
            forward[from].push((to, cost));
            backward[to].push((from, cost));
        }
        Self { forward, backward, goal: nodes - 1, estimates: vec![C::ZERO; nodes], failing: None }
    }

    fn push(&self, node: usize, edges: &[(usize, C)], out: &mut impl Successors<Self>) {
        if self.failing == Some(node) {
            out.fail("the disk is gone".into());
        }
        edges.iter().for_each(|&(to, cost)| out.push(to, to, cost));
    }
}

impl<C: Cost> Problem for Network<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn initial(&self) -> usize {
        0
    }
    fn successors(&self, &node: &usize, out: &mut impl Successors<Self>) {
        self.push(node, &self.forward[node], out);
    }
    fn is_goal(&self, &node: &usize) -> bool {
        node == self.goal
    }
    fn heuristic(&self, &node: &usize) -> C {
        self.estimates[node]
    }
}

impl<C: Cost> Reversible for Network<C> {
    fn goals(&self) -> Vec<usize> {
        vec![self.goal]
    }
    fn predecessors(&self, &node: &usize, out: &mut impl Successors<Self>) {
        self.push(node, &self.backward[node], out);
    }
}
