//! Follows parents back to a start.

use std::hash::Hash;

use super::{NodeId, Nodes};
use crate::cost::larger;
use crate::solution::recover_actions;
use crate::{Cost, Problem, SearchError, SolutionOf};

impl<S: Clone + Eq + Hash, C: Cost> Nodes<S, C> {
    /// Returns `id`, its parent, and so on back to a start.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }

    /// Returns the states from node `id` back to its start.
    pub(crate) fn lineage(&self, id: NodeId) -> Result<Vec<S>, SearchError> {
        let ids = self.ancestry(id);
        // Only a `Cost` whose sums can shrink could make the parents run in a circle.
        let states: Vec<S> =
            ids.take(self.arena.len() + 1).map(|id| self[id].state.clone()).collect();
        if states.len() > self.arena.len() {
            return Err(SearchError::problem("adding a step made a path cheaper"));
        }
        Ok(states)
    }

    /// Builds the path from a start to node `id`.
    pub(crate) fn path<P>(&self, problem: &P, id: NodeId) -> Result<SolutionOf<P>, SearchError>
    where
        P: Problem<State = S>,
    {
        let mut states = self.lineage(id)?;
        states.reverse();
        recover_actions(problem, states)
    }

    /// Builds the path to the state of lowest heuristic, the cheapest among equals. `starts` may
    /// not be stored yet, and count too.
    pub(crate) fn closest<P>(&self, problem: &P, starts: &[S]) -> Option<SolutionOf<P>>
    where
        P: Problem<State = S>,
    {
        let stored =
            self.arena.iter().zip(0..).map(|(node, id)| (&node.state, node.cost, Some(id)));
        let waiting = starts.iter().map(|start| (start, C::ZERO, None));
        let ranked = stored.chain(waiting).map(|(state, cost, id)| {
            let heuristic = problem.heuristic(state);
            let (zero, most) = (P::Cost::ZERO, P::Cost::MAX);
            let estimate = if heuristic < most { larger(heuristic, zero) } else { most };
            ((estimate, cost), state, id)
        });
        match ranked.reduce(|best, other| if other.0 < best.0 { other } else { best })? {
            (_, _, Some(id)) => self.path(problem, id).ok(),
            (_, start, None) => recover_actions(problem, vec![start.clone()]).ok(),
        }
    }
}
