//! One model, heuristic and dominance rule, as `rpid` takes them.

use std::cmp::Ordering;

use statewalk::Dominance;

/// A problem that can also list its steps as an iterator, so that the peer collects nothing.
pub trait Model: Dominance<Action = usize, Cost = u64, State: Send + Sync> + Sync {
    fn steps(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, u64, usize)>;
}

pub struct Peer<'a, M>(pub &'a M);

impl<M: Model> rpid::Dp for Peer<'_, M> {
    type State = M::State;
    type CostType = i64;
    type Label = usize;

    fn get_target(&self) -> M::State {
        self.0.initial()
    }

    fn get_successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::State, i64, usize)> {
        self.0.steps(state).map(|(next, cost, label)| (next, cost as i64, label))
    }

    fn get_base_cost(&self, state: &M::State) -> Option<i64> {
        self.0.is_goal(state).then_some(0)
    }
}

impl<M: Model> rpid::Dominance for Peer<'_, M> {
    type State = M::State;
    type Key = M::Group;

    fn get_key(&self, state: &M::State) -> M::Group {
        self.0.group(state)
    }

    fn compare(&self, a: &M::State, b: &M::State) -> Option<Ordering> {
        Some(self.0.usage(b).cmp(&self.0.usage(a)))
    }
}

impl<M: Model> rpid::Bound for Peer<'_, M> {
    type State = M::State;
    type CostType = i64;

    fn get_dual_bound(&self, state: &M::State) -> Option<i64> {
        self.0.heuristic(state).try_into().ok()
    }
}
