//! A* on the explored graph, from the end of a fixed root path.

use super::graph::ExploredGraph;
use crate::engine::Edge;
use crate::limits::Meter;
use crate::store::{Budgeted, NodeId, OpenList, Priority};
use crate::{Cost, ErrorKind, Problem};

const LEAST_WORK_TO_TIGHTEN: usize = 32;

/// Each node of a path, with the cost up to it.
pub(super) type Path<C> = Vec<(NodeId, C)>;

#[derive(Clone, Copy)]
struct Label<C> {
    /// The search that wrote it. Older labels count as none, so nothing needs clearing.
    search: u64,
    g: C,
    parent: NodeId,
    is_closed: bool,
}

pub(super) struct SpurSearch<C> {
    labels: Vec<Label<C>>,
    open: OpenList<C>,
    search: u64,
    /// The graph's edges and the steps generated, when its estimates were last tightened.
    last_tightening: (usize, u64),
}

impl<C: Cost> SpurSearch<C> {
    pub(super) fn new() -> Self {
        Self { labels: Vec::new(), open: OpenList::new(), search: 0, last_tightening: (0, 0) }
    }

    /// Returns the cheapest loopless path to a goal that begins with `root` and does not then go to
    /// any of `excluded`. Its memory is booked.
    pub(super) fn run<P: Problem<Cost = C>>(
        &mut self,
        graph: &mut ExploredGraph<P>,
        root: &[(NodeId, C)],
        excluded: &[NodeId],
        meter: &mut Meter,
    ) -> Result<Option<Path<C>>, ErrorKind> {
        let (spur, spur_cost) = root[root.len() - 1];
        // It pays once the searches have done more work than it takes, on a graph that has changed.
        let (size, (tightened_size, tightened_at)) =
            (graph.known.edges.len(), self.last_tightening);
        if size > tightened_size
            && meter.counts.generated - tightened_at > (size + LEAST_WORK_TO_TIGHTEN) as u64
        {
            graph.tighten_estimates(&mut self.open, meter)?;
            self.last_tightening = (size, meter.counts.generated);
        }
        self.open.clear();
        self.search += 1;
        self.add_labels(graph.known.vertices.len(), meter)?;
        // No path beats a cost of zero, so none comes back to the root.
        for &(id, _) in root {
            self.labels[id as usize] =
                Label { search: self.search, g: C::ZERO, parent: id, is_closed: true };
        }
        let (mut id, mut g, mut excluded) = (spur, spur_cost, excluded);
        while !graph.test_goal(id) {
            let edges = graph.expand(id, meter)?;
            self.add_labels(graph.known.vertices.len(), meter)?;
            for &Edge { to: next, cost: step, .. } in
                graph.known.edges[edges].iter().filter(|edge| !excluded.contains(&edge.to))
            {
                let (label, estimate) =
                    (&mut self.labels[next as usize], graph.known.vertices[next as usize].to_go);
                if let Some((g, h)) = meter.faults.sum(g, step).zip(estimate)
                    && (label.search != self.search || g < label.g)
                    && let Some(f) = meter.faults.sum(g, h)
                {
                    *label = Label { search: self.search, g, parent: id, is_closed: false };
                    self.open.push_within(Priority { key: f, tie: h }, next, &mut meter.memory)?;
                }
            }
            let Some(next) = self.pop(meter)? else { return Ok(None) };
            (id, g, excluded) = (next, self.labels[next as usize].g, &[]);
        }
        let back = || {
            std::iter::successors(Some(id), |&id| Some(self.labels[id as usize].parent))
                .take_while(|&id| id != spur)
        };
        let mut path = Vec::new();
        path.make_exact_room(root.len() + back().count(), &mut meter.memory)?;
        path.extend_from_slice(root);
        path.extend(back().map(|id| (id, self.labels[id as usize].g)));
        path[root.len()..].reverse();
        Ok(Some(path))
    }

    #[inline]
    fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        while let Some(id) = self.open.pop(meter)? {
            if !std::mem::replace(&mut self.labels[id as usize].is_closed, true) {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    #[inline]
    fn add_labels(&mut self, count: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        if count > self.labels.len() {
            self.labels.make_room(count - self.labels.len(), &mut meter.memory)?;
            self.labels.resize(count, Label { search: 0, g: C::ZERO, parent: 0, is_closed: false });
        }
        Ok(())
    }
}
