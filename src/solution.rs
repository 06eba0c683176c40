//! A path from a start to a goal.

use std::hash::{Hash, Hasher};

use crate::Stats;

/// A path from a start to a goal: action `i` leads from state `i` to state `i + 1`.
///
/// Two are equal if their paths and costs are, whatever work it took to find them.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Unchecked<S, A, C>")
)]
pub struct Solution<S, A, C> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
    stats: Stats,
}

impl<S, A, C: Copy> Solution<S, A, C> {
    pub(crate) fn new(states: Vec<S>, actions: Vec<A>, cost: C) -> Self {
        debug_assert_eq!(states.len(), actions.len() + 1);
        Self { states, actions, cost, stats: Stats::default() }
    }

    pub(crate) fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    pub(crate) fn map_states<T>(self, map: impl FnMut(S) -> T) -> Solution<T, A, C> {
        let Self { states, actions, cost, stats } = self;
        Solution { states: states.into_iter().map(map).collect(), actions, cost, stats }
    }

    /// Returns the states from the start to the goal, both included.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Returns the actions in order, one fewer than the states.
    #[must_use]
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// Returns the sum of the steps' costs.
    #[must_use]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Returns the last state.
    #[must_use]
    pub fn goal(&self) -> &S {
        &self.states[self.actions.len()]
    }

    /// Returns the work done up to this solution.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Returns each step: the state before, the action, and the state after.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (&S, &A, &S)> + DoubleEndedIterator {
        self.states.windows(2).zip(&self.actions).map(|(ends, action)| (&ends[0], action, &ends[1]))
    }

    /// Takes the states, the actions and the cost.
    #[must_use]
    pub fn into_parts(self) -> (Vec<S>, Vec<A>, C) {
        (self.states, self.actions, self.cost)
    }

    /// Takes the states.
    #[must_use]
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// Takes the actions.
    #[must_use]
    pub fn into_actions(self) -> Vec<A> {
        self.actions
    }
}

impl<S: PartialEq, A: PartialEq, C: PartialEq> PartialEq for Solution<S, A, C> {
    fn eq(&self, other: &Self) -> bool {
        (&self.cost, &self.states, &self.actions) == (&other.cost, &other.states, &other.actions)
    }
}

impl<S: Eq, A: Eq, C: Eq> Eq for Solution<S, A, C> {}

impl<S: Hash, A: Hash, C: Hash> Hash for Solution<S, A, C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.cost, &self.states, &self.actions).hash(hasher);
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Solution")]
struct Unchecked<S, A, C> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
    #[serde(default)]
    stats: Stats,
}

#[cfg(feature = "serde")]
impl<S, A, C> TryFrom<Unchecked<S, A, C>> for Solution<S, A, C> {
    type Error = &'static str;

    fn try_from(
        Unchecked { states, actions, cost, stats }: Unchecked<S, A, C>,
    ) -> Result<Self, &'static str> {
        let is_path = states.len() == actions.len() + 1;
        is_path
            .then_some(Self { states, actions, cost, stats })
            .ok_or("a solution has one more state than actions")
    }
}
