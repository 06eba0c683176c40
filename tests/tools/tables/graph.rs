//! An abstraction given as a list of steps, whose goal is node 0.

use statewalk::heuristic::{Abstraction, Factored};
use statewalk::{Problem, Reversible, Successors};

#[derive(Debug, Default)]
pub struct Graph {
    pub nodes: usize,
    /// From, to and cost.
    pub steps: Vec<(usize, usize, i32)>,
    /// For building in two coordinates: by step, the earlier column for each later one.
    pub maps: Vec<Option<Vec<u16>>>,
    pub columns: usize,
}

impl Graph {
    /// Each node is one step further from the goal.
    pub fn line(nodes: usize) -> Self {
        let steps = (1..nodes).map(|node| (node, node - 1, 1)).collect();
        Self { nodes, steps, maps: vec![None; nodes], columns: 1 }
    }

    /// Bellman and Ford's algorithm, with costs as a table gives them.
    pub fn costs(&self) -> Vec<u32> {
        let mut costs = vec![u32::MAX; self.nodes];
        costs[0] = 0;
        loop {
            let before = costs.clone();
            for &(from, to, cost) in self.steps.iter().filter(|step| before[step.1] != u32::MAX) {
                costs[from] = costs[from].min((costs[to] + cost as u32).min(254));
            }
            if costs == before {
                return costs;
            }
        }
    }
}

impl Problem for Graph {
    type State = usize;
    type Action = usize;
    type Cost = i32;

    fn initial(&self) -> usize {
        self.nodes - 1
    }

    fn is_goal(&self, node: &usize) -> bool {
        *node == 0
    }

    fn successors(&self, node: &usize, out: &mut impl Successors<Self>) {
        let steps = self.steps.iter().enumerate().filter(|(_, step)| step.0 == *node);
        steps.for_each(|(number, &(_, to, cost))| out.push(number, to, cost));
    }
}

impl Abstraction for Graph {
    fn entries(&self) -> usize {
        self.nodes
    }

    fn index(&self, node: &usize) -> usize {
        *node
    }
}

impl Reversible for Graph {
    fn goals(&self) -> Vec<usize> {
        vec![0]
    }

    fn predecessors(&self, node: &usize, out: &mut impl Successors<Self>) {
        let steps = self.steps.iter().enumerate().filter(|(_, step)| step.1 == *node);
        steps.for_each(|(number, &(from, _, cost))| out.push(number, from, cost));
    }
}

impl Factored for Graph {
    fn columns(&self) -> usize {
        self.columns
    }

    fn column_map(&self, step: &usize) -> Option<&[u16]> {
        self.maps[*step].as_deref()
    }
}
