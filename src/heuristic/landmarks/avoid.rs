//! Chooses landmarks by Goldberg and Werneck's "avoid": each goes where the bounds so far are worst.

use super::graph::{Graph, Tree};
use super::table::Table;
use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::filled;

/// Roots that are tried for one landmark while each reaches less than half of the graph.
const MOST_ROOTS: usize = 4;

/// Chooses `count` landmarks, no more than there are nodes, and returns their distances.
/// `backward` is `None` for a symmetric graph.
pub(super) fn measure_landmarks(
    forward: &Graph,
    backward: Option<&Graph>,
    count: usize,
    meter: &mut Meter,
) -> Result<Table<f64>, ErrorKind> {
    let nodes = forward.len();
    let mut chooser = Chooser {
        forward,
        backward,
        table: Table::new(nodes, count, backward.is_none(), meter)?,
        tree: Tree::new(nodes, meter)?,
        is_landmark: filled(nodes, false, meter)?,
        subtrees: filled(nodes, Subtree::default(), meter)?,
        random: fastrand::Rng::with_seed(1),
    };
    for number in 0..count {
        let landmark = chooser.choose(number % 2 == 1, meter)?;
        chooser.add(number, landmark, meter)?;
    }
    Ok(chooser.table)
}

struct Chooser<'a> {
    forward: &'a Graph,
    backward: Option<&'a Graph>,
    table: Table<f64>,
    tree: Tree,
    is_landmark: Vec<bool>,
    subtrees: Vec<Subtree>,
    random: fastrand::Rng,
}

#[derive(Clone, Copy, Default)]
struct Subtree {
    /// By how much the bounds from the root fall short, summed over its nodes.
    shortfall: f64,
    has_landmark: bool,
    /// The greatest shortfall of a child, and the leaf that such children lead to.
    heaviest: Option<(f64, u32)>,
}

impl Chooser<'_> {
    fn add(&mut self, number: usize, landmark: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        let Self { table, tree, .. } = self;
        self.is_landmark[landmark] = true;
        tree.grow(self.forward, landmark, meter)?;
        let Some(backward) = self.backward else {
            return table.set_column(number, tree.distances.iter().copied(), meter);
        };
        table.set_column(2 * number, tree.distances.iter().map(|from| -from), meter)?;
        tree.grow(backward, landmark, meter)?;
        table.set_column(2 * number + 1, tree.distances.iter().copied(), meter)
    }

    /// Roots are random, so it does not matter where the problem starts.
    fn choose(&mut self, looks_back: bool, meter: &mut Meter) -> Result<usize, ErrorKind> {
        let (nodes, mut best) = (self.forward.len(), (-1.0, 0));
        for _ in 0..MOST_ROOTS {
            let drawn = self.random.u32(..nodes as u32) as usize;
            let root = (drawn..nodes).chain(0..drawn).find(|&node| !self.is_landmark[node]);
            let candidate = self.worst_served(root.unwrap_or(drawn), looks_back, meter)?;
            if candidate.0 > best.0 {
                best = candidate;
            }
            if self.tree.order.len() * 2 > nodes {
                break;
            }
        }
        Ok(best.1)
    }

    /// In the tree of `root`, finds the subtree without a landmark that has the greatest shortfall.
    /// Returns that shortfall, and the leaf at the end of its heaviest branch.
    fn worst_served(
        &mut self,
        root: usize,
        looks_back: bool,
        meter: &mut Meter,
    ) -> Result<(f64, usize), ErrorKind> {
        let Self { table, tree, subtrees, .. } = self;
        let backward = self.backward.filter(|_| looks_back);
        tree.grow(backward.unwrap_or(self.forward), root, meter)?;
        let mut worst = (0.0, root);
        for node in tree.order.iter().rev().map(|&node| node as usize) {
            meter.deadline.poll()?;
            let mut subtree = std::mem::take(&mut subtrees[node]);
            subtree.has_landmark |= self.is_landmark[node];
            let leaf = subtree.heaviest.map_or(node as u32, |(_, leaf)| leaf);
            if !subtree.has_landmark {
                let (from, to) = if backward.is_some() { (node, root) } else { (root, node) };
                subtree.shortfall += tree.distances[node] - table.between(from, to);
                if subtree.shortfall > worst.0 {
                    worst = (subtree.shortfall, leaf as usize);
                }
            }
            if node != root {
                let parent = &mut subtrees[tree.parents[node] as usize];
                parent.shortfall += subtree.shortfall;
                parent.has_landmark |= subtree.has_landmark;
                if parent.heaviest.is_none_or(|(shortfall, _)| subtree.shortfall > shortfall) {
                    parent.heaviest = Some((subtree.shortfall, leaf));
                }
            }
        }
        Ok(worst)
    }
}
