//! Turns a problem of rewards into one of costs.

use std::error::Error;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Sub;

use crate::problem::cost::smaller;
use crate::problem::reward::Reward;
use crate::{Cost, Dominance, Problem, Sink, Solution, SolutionOf, Successors};

/// Seeks the greatest total reward in a problem, with any engine that finds the least cost.
///
/// The problem inside gives each step's **reward** where a cost would stand, and its
/// [`heuristic`](Problem::heuristic) is an **upper bound** on what any path from a state can still
/// earn. A loose bound only makes the search slower. A path that is seen to earn more than its
/// bound is an error.
///
/// A solution may end at any goal. With a signed type, rewards may be negative. A state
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

/// A state of [`Maximize`]. Two are equal if the states inside are.
#[derive(Clone)]
pub struct Bounded<S, C> {
    state: S,
    has_ended: bool,
    /// The way by which this copy was reached. It checks the bounds and breaks ties, and never
    /// enters a cost.
    path: Path<C>,
}

#[derive(Clone, Copy, Debug)]
struct Path<C> {
    earned: C,
    /// The lowest total that a bound on the way has allowed.
    allowed: C,
    /// How far rounding may have moved those two apart.
    rounding: f64,
    steps: u32,
    /// The steps to the state whose bound that was.
    bounded_at: u32,
}

impl<C: Cost> Path<C> {
    #[cold]
    fn error(&self) -> Box<BoundTooLow> {
        let (allowed, earned) = (format!("{:?}", self.allowed), format!("{:?}", self.earned));
        Box::new(BoundTooLow { step: self.bounded_at, allowed, earned })
    }

    #[inline]
    fn is_over_bound(&self) -> bool {
        let excess = || Some(self.earned.to_number()? - self.allowed.to_number()?);
        self.earned > self.allowed
            && (C::ROUNDING == 0.0 || excess().is_none_or(|excess| excess > self.rounding))
    }
}

#[inline]
fn rounding_in<C: Cost>(amount: C) -> f64 {
    if C::ROUNDING == 0.0 { 0.0 } else { amount.to_number().unwrap_or(0.0).abs() * C::ROUNDING }
}

impl<S, C> Bounded<S, C> {
    /// Returns the state of the problem inside.
    pub fn state(&self) -> &S {
        &self.state
    }
}

/// It prints as the state inside.
impl<S: fmt::Debug, C> fmt::Debug for Bounded<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

impl<S: PartialEq, C> PartialEq for Bounded<S, C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.has_ended == other.has_ended && self.state == other.state
    }
}

impl<S: Eq, C> Eq for Bounded<S, C> {}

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
    /// the cost gives an upper bound on the reward, which is zero if there is no solution.
    pub fn reward(&self, cost: Reward<P::Cost>) -> P::Cost {
        let is_unbounded = cost == <Reward<P::Cost> as Cost>::ZERO;
        let at_first = || if is_unbounded { self.bound(&self.0.initial()) } else { P::Cost::ZERO };
        cost.amount().unwrap_or_else(at_first)
    }

    /// Returns a solution in the terms of the problem inside: its `cost` is the total reward.
    pub fn rewarded(&self, solution: &SolutionOf<Self>) -> SolutionOf<P> {
        let actions: Vec<_> = solution.actions().iter().flatten().cloned().collect();
        let states = solution.states()[..=actions.len()].iter().map(|it| it.state.clone());
        let reward = solution.cost().amount().unwrap_or(P::Cost::ZERO);
        Solution::new(states.collect(), actions, reward).with_stats(solution.stats())
    }

    #[inline]
    fn bound(&self, state: &P::State) -> P::Cost {
        smaller(self.0.heuristic(state), P::Cost::MAX)
    }
}

impl<P: Problem<Cost: Sub<Output = P::Cost>>> Problem for Maximize<P> {
    type State = Bounded<P::State, P::Cost>;
    /// The last action of a solution is `None`, which ends it.
    type Action = Option<P::Action>;
    type Cost = Reward<P::Cost>;

    fn initial(&self) -> Self::State {
        let state = self.0.initial();
        let allowed = self.bound(&state);
        let rounding = rounding_in(allowed);
        let path = Path { earned: P::Cost::ZERO, allowed, rounding, steps: 0, bounded_at: 0 };
        Bounded { state, has_ended: false, path }
    }

    #[inline]
    fn successors(&self, parent: &Self::State, out: &mut impl Successors<Self>) {
        if parent.has_ended {
            return;
        }
        let (bound, mut path) = (self.bound(&parent.state), parent.path);
        if let Some(total) = path.earned.checked_add(bound).filter(|&total| total < path.allowed) {
            (path.allowed, path.bounded_at) = (total, path.steps);
        }
        if self.0.is_goal(&parent.state) {
            if path.is_over_bound() {
                out.fail(path.error());
            }
            out.push(None, Bounded { has_ended: true, ..parent.clone() }, Reward::END);
        }
        self.0.successors(&parent.state, &mut RewardSink { path, bound, out });
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        state.has_ended
    }

    #[inline]
    fn heuristic(&self, Bounded { state, has_ended, path }: &Self::State) -> Self::Cost {
        if *has_ended {
            return Reward::ZERO;
        }
        let bound = self.bound(state);
        let has_risen = path.earned.checked_add(bound).is_none_or(|total| total > path.allowed);
        Reward::rest(bound, path.earned, has_risen.then_some(path.steps))
    }

    #[inline]
    fn guidance(&self, bounded: &Self::State, _: Self::Cost) -> Option<Self::Cost> {
        self.0.guidance(&bounded.state, bounded.path.earned).map(Reward::from)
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
        (!state.has_ended).then(|| self.0.group(&state.state))
    }

    #[inline]
    fn dominates(&self, better: &Self::State, worse: &Self::State) -> bool {
        better.has_ended || self.0.dominates(&better.state, &worse.state)
    }

    #[inline]
    fn usage(&self, state: &Self::State) -> Option<u64> {
        if state.has_ended { None } else { self.0.usage(&state.state) }
    }
}

/// A path has earned more than the bound of its state after `step` steps allows.
#[derive(Debug)]
pub(crate) struct BoundTooLow {
    pub(crate) step: u32,
    pub(crate) allowed: String,
    pub(crate) earned: String,
}

impl fmt::Display for BoundTooLow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path earns more than `heuristic` allows, which must be an upper bound")
    }
}

impl Error for BoundTooLow {}

struct RewardSink<'a, C, O> {
    path: Path<C>,
    bound: C,
    out: &'a mut O,
}

impl<A, S, C: Cost, O: Sink<Option<A>, Bounded<S, C>, Reward<C>>> Sink<A, S, C>
    for RewardSink<'_, C, O>
{
    #[inline]
    fn push(&mut self, action: A, state: S, reward: C) {
        let Path { earned: before, rounding, steps, .. } = self.path;
        // Engines take a path that overflows for a bad one, and this may be the best.
        let Some(earned) = before.checked_add(reward) else {
            return self.fail("a reward is not a number, or a sum of them overflows".into());
        };
        let rounding = rounding + rounding_in(before) + rounding_in(reward);
        let path = Path { earned, rounding, steps: steps.saturating_add(1), ..self.path };
        let may_lose = C::from_number(-1.0).is_some_and(|loss| loss < C::ZERO);
        if !may_lose && path.is_over_bound() {
            self.fail(path.error());
        }
        let child = Bounded { state, has_ended: false, path };
        self.out.push(Some(action), child, Reward::step(reward, self.bound));
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.out.fail(error);
    }
}
