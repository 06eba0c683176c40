//! A reward in the role of a cost.
//!
//! Rewards are only ever added, never taken from a bound, so a loose bound loses none of them. A
//! path's g is what it has earned, and its f is the lowest total that any bound on the way allows,
//! as in pathmax. Every g is below every f, so no engine can cut a path off by its g.

use std::cmp::{Ordering, Reverse};
use std::fmt;
use std::ops::Sub;

use crate::Cost;
use crate::problem::cost::smaller;

/// The cost under [`Maximize`](crate::Maximize): **a greater reward is a lower cost**.
///
/// It prints as the reward and is equal to it. As a ceiling, `max_cost(Reward::from(10))` asks for
/// a reward of at least 10.
///
/// ```
/// use statewalk::{AStar, Engine, Maximize, from_fn};
///
/// let steps = |&n: &u32| (n < 3).then_some((n + 1, 5_u32));
/// let walk = from_fn(0, steps, |&n| n == 3).with_heuristic(|_| 100);
/// let reward = AStar::new().solve(Maximize::new(walk))?.cost();
/// assert_eq!((reward.amount(), reward.to_string()), (Some(15), "15".into()));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Reward<C>(Term<C>);

#[derive(Clone, Copy)]
enum Term<C> {
    Zero,
    /// A step, from a state with this `bound`.
    Step {
        reward: C,
        bound: C,
    },
    /// The g of a path.
    Path {
        earned: C,
        allowed: C,
    },
    /// The h of a state.
    Rest {
        bound: C,
        earned: C,
        turn: u32,
    },
    /// An f, or the reward of a solution.
    Total(C),
    /// What IDA* lowers the total that it asks for by.
    Slack(C),
    Never,
}

impl<C: Cost> Reward<C> {
    /// The step that ends a solution.
    pub(crate) const END: Self = Self(Term::Total(C::ZERO));

    #[inline]
    pub(crate) fn step(reward: C, bound: C) -> Self {
        Self(Term::Step { reward, bound })
    }

    /// The heuristic of a state, whose order breaks ties. Where the total has risen along a path,
    /// states are improved again and again. Taking those `by_steps`, as Bellman and Ford do, keeps
    /// that quadratic. Elsewhere the state that has earned most goes first.
    #[inline]
    pub(crate) fn rest(bound: C, earned: C, by_steps: Option<u32>) -> Self {
        let is_dead_end = bound.to_number() == Some(f64::NEG_INFINITY);
        let turn = by_steps.unwrap_or(u32::MAX);
        Self(if is_dead_end { Term::Never } else { Term::Rest { bound, earned, turn } })
    }

    /// Returns the reward of a solution, or the most that a bound allows. It is `None` for a bound
    /// that allows everything or nothing.
    #[must_use]
    #[inline]
    pub fn amount(self) -> Option<C> {
        match self.0 {
            Term::Step { reward: amount, .. }
            | Term::Path { earned: amount, .. }
            | Term::Rest { bound: amount, .. }
            | Term::Total(amount) => Some(amount),
            Term::Zero | Term::Slack(_) | Term::Never => None,
        }
    }

    #[inline]
    fn tier(self) -> u8 {
        match self.0 {
            // Zero is also the g of the start, which has earned nothing.
            Term::Zero | Term::Path { .. } => 0,
            Term::Step { .. } => 1,
            Term::Slack(_) => 2,
            Term::Rest { .. } | Term::Total(_) => 3,
            Term::Never => 4,
        }
    }
}

/// Tells a [`Reward`] from other costs: only it makes of a number a cost that is no number.
pub(crate) fn is_reward<C: Cost>() -> bool {
    C::ZERO.to_number().is_some()
        && C::from_number(1.0).is_some_and(|one| one.to_number().is_none())
}

/// What a path can come to. A bound may be too loose for the type.
#[inline]
fn total<C: Cost>(earned: C, bound: C) -> Option<C> {
    earned.checked_add(bound).or((bound > C::ZERO).then_some(C::MAX))
}

impl<C: Cost + Sub<Output = C>> Cost for Reward<C> {
    const ZERO: Self = Self(Term::Zero);
    const MAX: Self = Self(Term::Never);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        use Term::{Never, Path, Rest, Slack, Step, Total, Zero};
        Some(Self(match (self.0, other.0) {
            (Path { earned, allowed }, Step { reward, bound }) => Path {
                earned: earned.checked_add(reward)?,
                allowed: smaller(allowed, total(earned, bound)?),
            },
            (Path { earned, allowed }, Rest { bound, .. }) => {
                Total(smaller(allowed, total(earned, bound)?))
            }
            (Zero, Step { reward, bound }) => Path { earned: reward, allowed: bound },
            (Zero, Rest { bound, .. }) => Total(bound),
            (Zero, term) | (term, Zero) => term,
            (Path { earned, .. } | Step { reward: earned, .. }, Total(bound))
            | (Step { reward: earned, .. }, Rest { bound, .. }) => Total(total(earned, bound)?),
            (Slack(one), Slack(other)) => Slack(one.checked_add(other)?),
            (Total(amount) | Rest { bound: amount, .. }, Slack(slack)) if slack <= amount => {
                Total(amount - slack)
            }
            (Never, _) | (_, Never) => return None,
            (term, _) => term,
        }))
    }

    /// Only the difference of two totals has a meaning.
    fn to_number(self) -> Option<f64> {
        match self.0 {
            Term::Zero => Some(0.0),
            Term::Total(amount) => amount.to_number().map(|number| -number),
            _ => None,
        }
    }

    fn from_number(difference: f64) -> Option<Self> {
        Some(Self(if difference > 0.0 {
            Term::Slack(C::from_number(difference)?)
        } else {
            Term::Zero
        }))
    }
}

impl<C: Cost> PartialOrd for Reward<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.0, other.0) {
            (Term::Rest { turn, earned, .. }, Term::Rest { turn: next, earned: other, .. }) => {
                (turn, Reverse(earned)).partial_cmp(&(next, Reverse(other)))
            }
            (Term::Slack(one), Term::Slack(other)) => one.partial_cmp(&other),
            _ => {
                // NaN has no place in the order, which is how engines know it.
                let key = |it: &Self| {
                    let amount = it.amount().unwrap_or(C::ZERO);
                    amount.partial_cmp(&amount).map(|_| (it.tier(), Reverse(amount)))
                };
                key(self)?.partial_cmp(&key(other)?)
            }
        }
    }
}

impl<C: Cost> PartialEq for Reward<C> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<C: Cost> PartialEq<C> for Reward<C> {
    fn eq(&self, amount: &C) -> bool {
        self.amount() == Some(*amount)
    }
}

impl<C: Cost> From<C> for Reward<C> {
    fn from(amount: C) -> Self {
        Self(Term::Total(amount))
    }
}

impl<C: Cost + fmt::Display> fmt::Display for Reward<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.amount() {
            Some(amount) => fmt::Display::fmt(&amount, f),
            None => f.pad(if matches!(self.0, Term::Never) { "none" } else { "unknown" }),
        }
    }
}

impl<C: Cost> fmt::Debug for Reward<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.amount() {
            Some(amount) => f.debug_tuple("Reward").field(&amount).finish(),
            None => {
                f.pad(if matches!(self.0, Term::Never) { "Reward::MAX" } else { "Reward::ZERO" })
            }
        }
    }
}
