//! A graph whose edges are stored, and Dijkstra's algorithm backwards over it.

use crate::limits::{Ledger, Meter};
use crate::store::{Budgeted, NodeId, OpenList, Priority};
use crate::{Cost, ErrorKind};

/// Ends a list of edges.
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Vertex<C> {
    /// The cost to go: given by the owner, or found by [`ExplicitGraph::find_costs_to_go`].
    pub(crate) to_go: Option<C>,
    /// How many edges lead from here to a cost that was given.
    pub(crate) steps: u32,
    is_settled: bool,
    last_in: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge<C> {
    from: NodeId,
    pub(crate) to: NodeId,
    pub(crate) cost: C,
    /// The edge before this one into the same vertex.
    previous_in: u32,
}

/// Vertices and edges are numbered in the order in which they are added.
pub(crate) struct ExplicitGraph<C> {
    pub(crate) vertices: Vec<Vertex<C>>,
    pub(crate) edges: Vec<Edge<C>>,
}

impl<C: Cost> ExplicitGraph<C> {
    pub(crate) fn new() -> Self {
        Self { vertices: Vec::new(), edges: Vec::new() }
    }

    #[inline]
    pub(crate) fn add_vertex(
        &mut self,
        to_go: Option<C>,
        memory: &mut Ledger,
    ) -> Result<(), ErrorKind> {
        self.vertices
            .push_within(Vertex { to_go, steps: 0, is_settled: false, last_in: END }, memory)
    }

    #[inline]
    pub(crate) fn add_edge(
        &mut self,
        from: NodeId,
        to: NodeId,
        cost: C,
        memory: &mut Ledger,
    ) -> Result<(), ErrorKind> {
        let (number, last_in) = (self.edges.len() as u32, &mut self.vertices[to as usize].last_in);
        if number == END {
            return Err(ErrorKind::MemoryLimit);
        }
        self.edges.push_within(Edge { from, to, cost, previous_in: *last_in }, memory)?;
        *last_in = number;
        Ok(())
    }

    /// Sets each cost to go to the least cost of a path to some vertex, plus what is `given` for
    /// that one. `given` also gets the vertex's cost so far. A path whose cost overflows is no path.
    pub(crate) fn find_costs_to_go(
        &mut self,
        given: impl Fn(usize, Option<C>) -> Option<C>,
        open: &mut OpenList<C>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let priority = |key| Priority { key, tie: C::ZERO };
        open.clear();
        for (id, vertex) in self.vertices.iter_mut().enumerate() {
            meter.deadline.poll()?;
            *vertex =
                Vertex { to_go: given(id, vertex.to_go), steps: 0, is_settled: false, ..*vertex };
            if let Some(to_go) = vertex.to_go {
                open.push_within(priority(to_go), id as NodeId, &mut meter.memory)?;
            }
        }
        while let Some(id) = open.pop(meter)? {
            meter.deadline.poll()?;
            let Vertex { to_go: Some(to_go), steps, is_settled: false, last_in } =
                self.vertices[id as usize]
            else {
                continue;
            };
            self.vertices[id as usize].is_settled = true;
            let mut next = last_in;
            while let Some(&Edge { from, cost, previous_in, .. }) = self.edges.get(next as usize) {
                meter.deadline.poll()?;
                let before = &mut self.vertices[from as usize];
                if let Some(sum) = meter.faults.sum(to_go, cost)
                    && sum >= to_go
                    && before.to_go.is_none_or(|known| sum < known)
                {
                    (before.to_go, before.steps) = (Some(sum), steps + 1);
                    open.push_within(priority(sum), from, &mut meter.memory)?;
                }
                next = previous_in;
            }
        }
        Ok(())
    }
}
