//! A problem made of closures.

use std::fmt;
use std::hash::Hash;

use crate::{Cost, Problem, Successors};

/// Makes a [`Problem`] of a start, a function from a state to its successors with their costs, and
/// a test for goals. Its actions are `()`.
///
/// ```
/// use statewalk::{AStar, Engine, from_fn};
///
/// let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 2), ((x, y + 1), 2), ((x + 1, y + 1), 3)];
/// let walk = from_fn((0, 0), steps, |&at| at == (4, 6));
/// assert_eq!(AStar::new().solve(&walk)?.cost(), 16);
///
/// let guided = walk.with_heuristic(|&(x, y)| 2 * x.abs_diff(4).max(y.abs_diff(6)));
/// assert_eq!(AStar::new().solve(guided)?.cost(), 16);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub fn from_fn<S, C, I, F, G>(start: S, successors: F, is_goal: G) -> FromFn<S, F, G, fn(&S) -> C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    FromFn { start, successors, is_goal, heuristic: None }
}

/// The [`Problem`] that [`from_fn`] makes.
#[derive(Clone)]
#[must_use]
pub struct FromFn<S, F, G, H> {
    start: S,
    successors: F,
    is_goal: G,
    heuristic: Option<H>,
}

impl<S, F, G, H> FromFn<S, F, G, H> {
    /// Sets what [`Problem::heuristic`] returns.
    pub fn with_heuristic<C, E>(self, heuristic: E) -> FromFn<S, F, G, E>
    where
        H: Fn(&S) -> C,
        E: Fn(&S) -> C,
    {
        let Self { start, successors, is_goal, .. } = self;
        FromFn { start, successors, is_goal, heuristic: Some(heuristic) }
    }

    /// Sets what [`Problem::state_index`] returns: a small number that no other state has.
    ///
    /// ```
    /// use statewalk::{AStar, Engine, from_fn};
    ///
    /// let steps = |&(x, y): &(usize, usize)| [(((x + 1) % 8, y), 2), ((x, (y + 1) % 8), 3)];
    /// let walk = from_fn((0, 0), steps, |&at| at == (4, 6)).with_index(|&(x, y)| y * 8 + x);
    /// assert_eq!(AStar::new().solve(walk)?.cost(), 26);
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn with_index<X: Fn(&S) -> usize>(self, index: X) -> WithIndex<Self, X> {
        WithIndex { problem: self, index }
    }
}

impl<S, C, I, F, G, H> Problem for FromFn<S, F, G, H>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> C,
{
    type State = S;
    type Action = ();
    type Cost = C;

    fn initial(&self) -> S {
        self.start.clone()
    }

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut impl Successors<Self>) {
        for (next, cost) in (self.successors)(state) {
            out.push((), next, cost);
        }
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn heuristic(&self, state: &S) -> C {
        self.heuristic.as_ref().map_or(C::ZERO, |heuristic| heuristic(state))
    }
}

impl<S: fmt::Debug, F, G, H> fmt::Debug for FromFn<S, F, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").field("start", &self.start).finish_non_exhaustive()
    }
}

/// The [`Problem`] that [`FromFn::with_index`] makes.
#[derive(Clone)]
#[must_use]
pub struct WithIndex<P, X> {
    problem: P,
    index: X,
}

impl<S, F, G, H, X> WithIndex<FromFn<S, F, G, H>, X> {
    /// Sets what [`Problem::heuristic`] returns.
    pub fn with_heuristic<C, E>(self, heuristic: E) -> WithIndex<FromFn<S, F, G, E>, X>
    where
        H: Fn(&S) -> C,
        E: Fn(&S) -> C,
    {
        WithIndex { problem: self.problem.with_heuristic(heuristic), index: self.index }
    }
}

impl<S, C, I, F, G, H, X> Problem for WithIndex<FromFn<S, F, G, H>, X>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> C,
    X: Fn(&S) -> usize,
{
    type State = S;
    type Action = ();
    type Cost = C;

    fn initial(&self) -> S {
        self.problem.initial()
    }

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut impl Successors<Self>) {
        self.problem.successors(state, out);
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn heuristic(&self, state: &S) -> C {
        self.problem.heuristic(state)
    }

    #[inline]
    fn state_index(&self, state: &S) -> Option<usize> {
        Some((self.index)(state))
    }
}

impl<P: fmt::Debug, X> fmt::Debug for WithIndex<P, X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithIndex").field("problem", &self.problem).finish_non_exhaustive()
    }
}
