//! Keeps the rounding that is forgiven at each step from adding up along a path.

use super::graph::{Graph, Vertex};
use crate::limits::Meter;
use crate::problem::cost::{larger, rounding_of, saturating_sum, total_order, with_rounding};
use crate::store::{Budgeted, filled};
use crate::{Cost, ErrorKind};

/// The steps that reach their state within rounding of its least cost. Only floats have any.
pub(super) struct NearTies<C>(Vec<(Vertex, Vertex, C)>);

impl<C: Cost> NearTies<C> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub(super) fn note(
        &mut self,
        from: Vertex,
        to: Vertex,
        step: C,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if C::ROUNDING == 0.0 {
            Ok(())
        } else {
            self.0.push_within((from, to, step), &mut meter.memory)
        }
    }

    /// Returns `graph` if its dearest path to a goal is within rounding of the `least` cost.
    /// Otherwise only the steps stay that are within their own rounding.
    pub(super) fn confirm(
        mut self,
        graph: Graph,
        cost_of: impl Fn(Vertex) -> C,
        is_goal: &[bool],
        least: C,
        meter: &mut Meter,
    ) -> Result<Graph, ErrorKind> {
        if self.0.is_empty() {
            return Ok(graph);
        }
        self.0.sort_unstable_by(|a, b| total_order(cost_of(a.0), cost_of(b.0)).then(a.0.cmp(&b.0)));
        let mut dearest = filled(is_goal.len(), C::ZERO, meter)?;
        for &(from, to, step) in &self.0 {
            meter.deadline.poll()?;
            let cost = saturating_sum(larger(dearest[from as usize], cost_of(from)), step);
            dearest[to as usize] = larger(dearest[to as usize], cost);
        }
        let is_too_dear = |(&cost, &is_goal): (&C, &bool)| is_goal && cost > with_rounding(least);
        let adds_up = dearest.iter().zip(is_goal).any(is_too_dear);
        let graph = if adds_up { self.strict_graph(graph.len(), cost_of, meter)? } else { graph };
        dearest.free(&mut meter.memory);
        self.0.free(&mut meter.memory);
        Ok(graph)
    }

    fn strict_graph(
        &mut self,
        len: usize,
        cost_of: impl Fn(Vertex) -> C,
        meter: &mut Meter,
    ) -> Result<Graph, ErrorKind> {
        self.0.retain(|&(from, to, step)| {
            saturating_sum(cost_of(from), step) <= saturating_sum(cost_of(to), rounding_of(step))
        });
        self.0.sort_unstable_by_key(|step| step.0);
        let (mut graph, mut steps, mut targets) =
            (Graph::default(), self.0.iter().peekable(), Vec::new());
        for vertex in 0..len as Vertex {
            targets.extend(std::iter::from_fn(|| Some(steps.next_if(|step| step.0 == vertex)?.1)));
            graph.push(&mut targets, meter)?;
        }
        Ok(graph)
    }
}
