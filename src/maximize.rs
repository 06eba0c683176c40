//! Turns a problem of rewards into one of costs.
//!
//! A step costs its regret: how much it lowers the reward so far plus the upper bound on the rest.
//! A bound that would rise along a path is held down to its parent's, as in pathmax, so that no
//! regret is negative.

use std::cmp::Ordering;
use std::error::Error;
use std::hash::{Hash, Hasher};
use std::ops::Sub;

use crate::cost::{larger, rounding_of, saturating_sum};
use crate::{Cost, Dominance, Problem, Sink, Solution, SolutionOf, Successors};

/// Seeks the greatest total reward in a problem, with any engine that finds the least cost.
///
/// The problem inside gives each step's **reward** where a cost would stand, and its
/// [`heuristic`](Problem::heuristic) is an **upper bound** on what any path from a state can still
/// earn. A solution may end at any goal. With a signed type, rewards may be negative. A state
/// [dominates](Dominance) those that can earn no more.
///
/// ```
/// use statewalk::{AnytimeBeam, Engine, Maximize, from_fn};
///
/// // Pick numbers, but no two neighbours.
/// let numbers = [3_u32, 8, 4, 1, 9];
/// let steps = |&at: &usize| numbers.get(at).map(|&n| [(at + 2, n), (at + 1, 0)]);
/// let picks = from_fn(0, |at| steps(at).into_iter().flatten(), |&at| at >= 5);
/// let picks = Maximize::new(picks.with_heuristic(|&at| numbers.iter().skip(at).sum()));
///
/// let best = picks.rewarded(&AnytimeBeam::new().solve(&picks)?);
/// assert_eq!((best.cost(), best.states()), (17, &[0, 1, 3, 4, 6][..]));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Maximize<P>(P);

/// A state of [`Maximize`].
#[derive(Clone, Debug, PartialEq)]
pub struct Bounded<S, C> {
    state: S,
    /// The most that can still be earned. It is `None` once the solution has ended.
    upper_bound: Option<C>,
}

impl<S: Eq, C: PartialEq> Eq for Bounded<S, C> {}

impl<S: Hash, C> Hash for Bounded<S, C> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl<P: Problem<Cost: Sub<Output = P::Cost>>> Maximize<P> {
    /// Wraps a problem of rewards.
    pub fn new(problem: P) -> Self {
        Self(problem)
    }

    /// Returns the problem inside.
    pub fn inner(&self) -> &P {
        &self.0
    }

    /// Returns the reward that a cost stands for. A [lower bound](crate::Search::lower_bound) on
    /// the cost gives an upper bound on the reward.
    pub fn reward(&self, cost: P::Cost) -> P::Cost {
        difference(self.0.heuristic(&self.0.initial()), cost).unwrap_or(P::Cost::ZERO)
    }

    #[cold]
    fn is_rounding(&self, shortfall: P::Cost) -> bool {
        let whole = larger(self.0.heuristic(&self.0.initial()), P::Cost::ZERO);
        saturating_sum(shortfall, rounding_of(whole)) >= P::Cost::ZERO
    }

    /// Returns a solution in the terms of the problem inside: its `cost` is the total reward.
    pub fn rewarded(&self, solution: &SolutionOf<Self>) -> SolutionOf<P> {
        let actions: Vec<_> = solution.actions().iter().flatten().cloned().collect();
        let states = solution.states()[..=actions.len()].iter().map(|it| it.state.clone());
        let unearned = solution.goal().upper_bound.unwrap_or(P::Cost::ZERO);
        let reward = self.reward(saturating_sum(solution.cost(), unearned));
        Solution::new(states.collect(), actions, reward).with_stats(solution.stats())
    }
}

impl<P: Problem<Cost: Sub<Output = P::Cost>>> Problem for Maximize<P> {
    type State = Bounded<P::State, P::Cost>;
    /// The last action of a solution is `None`, which ends it.
    type Action = Option<P::Action>;
    type Cost = P::Cost;

    fn initial(&self) -> Self::State {
        let state = self.0.initial();
        Bounded { upper_bound: Some(self.0.heuristic(&state)), state }
    }

    #[inline]
    fn successors(&self, parent: &Self::State, out: &mut impl Successors<Self>) {
        let Some(upper_bound) = parent.upper_bound else { return };
        if upper_bound.partial_cmp(&P::Cost::MAX).is_none_or(Ordering::is_ge) {
            return out.fail("the upper bound must be a number below the type's greatest".into());
        }
        if self.0.is_goal(&parent.state) {
            // Sums of floats can leave the last of the bound a rounding below zero.
            if upper_bound < P::Cost::ZERO && !self.is_rounding(upper_bound) {
                return out.fail(TOO_LOW.into());
            }
            let upper_bound = larger(upper_bound, P::Cost::ZERO);
            let end = Bounded { state: parent.state.clone(), upper_bound: None };
            out.push(None, end, upper_bound);
        }
        self.0.successors(&parent.state, &mut RegretSink { problem: &self.0, upper_bound, out });
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        state.upper_bound.is_none()
    }

    fn is_tree(&self) -> bool {
        self.0.is_tree()
    }

    #[inline]
    fn heap_bytes(&self, state: &Self::State) -> usize {
        self.0.heap_bytes(&state.state)
    }

    #[inline(always)]
    fn on_expand(&self, state: &Self::State) {
        self.0.on_expand(&state.state);
    }
}

impl<P: Dominance<Cost: Sub<Output = P::Cost>>> Dominance for Maximize<P> {
    type Group = Option<P::Group>;

    #[inline]
    fn group(&self, state: &Self::State) -> Self::Group {
        state.upper_bound.map(|_| self.0.group(&state.state))
    }

    #[inline]
    fn dominates(&self, better: &Self::State, worse: &Self::State) -> bool {
        better.upper_bound.is_none() || self.0.dominates(&better.state, &worse.state)
    }

    #[inline]
    fn usage(&self, state: &Self::State) -> Option<u64> {
        state.upper_bound.and_then(|_| self.0.usage(&state.state))
    }

    /// This is lower where the reward so far is higher, whatever the bounds.
    #[inline]
    fn compared_cost(&self, state: &Self::State, regret: P::Cost) -> P::Cost {
        saturating_sum(regret, state.upper_bound.unwrap_or(P::Cost::ZERO))
    }
}

const TOO_LOW: &str = "a path earns more than `heuristic` allows, which must be an upper bound";

struct RegretSink<'a, P: Problem, O> {
    problem: &'a P,
    upper_bound: P::Cost,
    out: &'a mut O,
}

impl<P, O> Sink<P::Action, P::State, P::Cost> for RegretSink<'_, P, O>
where
    P: Problem<Cost: Sub<Output = P::Cost>>,
    O: Sink<Option<P::Action>, Bounded<P::State, P::Cost>, P::Cost>,
{
    #[inline]
    fn push(&mut self, action: P::Action, state: P::State, reward: P::Cost) {
        let (zero, own) = (P::Cost::ZERO, self.problem.heuristic(&state));
        let Some(left) = difference(self.upper_bound, reward) else {
            return self.fail(TOO_LOW.into());
        };
        // Only the rounding of this reward is forgiven, so that it cannot add up along a path.
        let is_rounding = own <= saturating_sum(left, rounding_of(larger(reward, zero)));
        let upper_bound = if own > left && !is_rounding { left } else { own };
        let regret = difference(left, upper_bound).map_or(P::Cost::MAX, |it| larger(it, zero));
        self.out.push(Some(action), Bounded { state, upper_bound: Some(upper_bound) }, regret);
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.out.fail(error);
    }
}

/// `None` if it does not fit the type.
#[inline]
fn difference<C: Cost + Sub<Output = C>>(from: C, amount: C) -> Option<C> {
    if C::ZERO.exact_difference(C::ZERO).is_some() {
        return from.exact_difference(amount);
    }
    (C::ROUNDING > 0.0 || amount <= from).then(|| from - amount)
}
