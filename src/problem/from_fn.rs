//! A problem made of closures.

use std::fmt;
use std::hash::Hash;

use crate::{Cost, Problem, Reversible, Successors};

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
    FromFn { start, successors, is_goal, heuristic: None, heap_bytes: (), backward: () }
}

/// Like [`from_fn`], for successors without costs. Every step costs 1.
///
/// ```
/// use statewalk::{Bfs, Engine, from_fn_unweighted};
///
/// let problem = from_fn_unweighted(1_u64, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Bfs::new().solve(problem)?.states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[allow(clippy::type_complexity, reason = "an alias would be one more public name")]
pub fn from_fn_unweighted<S, I, F, G>(
    start: S,
    successors: F,
    is_goal: G,
) -> FromFn<S, Unweighted<F>, G, fn(&S) -> u32>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    let successors = Unweighted(successors);
    FromFn { start, successors, is_goal, heuristic: None, heap_bytes: (), backward: () }
}

/// The [`Problem`] that [`from_fn`] and [`from_fn_unweighted`] make. Its settings go in any order.
#[derive(Clone)]
#[must_use]
pub struct FromFn<S, F, G, H, B = (), R = ()> {
    start: S,
    successors: F,
    is_goal: G,
    heuristic: Option<H>,
    heap_bytes: B,
    /// The goals and the function of predecessors, once they are set.
    backward: R,
}

impl<S, F, G, H, B, R> FromFn<S, F, G, H, B, R> {
    /// Sets what [`Problem::heuristic`] returns.
    pub fn with_heuristic<C, E>(self, heuristic: E) -> FromFn<S, F, G, E, B, R>
    where
        H: Fn(&S) -> C,
        E: Fn(&S) -> C,
    {
        let Self { start, successors, is_goal, heap_bytes, backward, .. } = self;
        FromFn { start, successors, is_goal, heuristic: Some(heuristic), heap_bytes, backward }
    }

    /// Sets what [`Problem::heap_bytes`] returns.
    pub fn with_heap_bytes<E: Fn(&S) -> usize>(self, heap_bytes: E) -> FromFn<S, F, G, H, E, R> {
        let Self { start, successors, is_goal, heuristic, backward, .. } = self;
        FromFn { start, successors, is_goal, heuristic, heap_bytes, backward }
    }

    /// Makes the problem [`Reversible`]. `goals` are all the states that pass its test for goals.
    /// `predecessors` lists the states one step before a state, with costs if successors have them.
    ///
    /// ```
    /// use statewalk::{Bidirectional, Engine, from_fn_unweighted};
    ///
    /// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
    /// let walk = from_fn_unweighted((0, 0), steps, |&at| at == (4, 6));
    /// let both_ways = walk.with_predecessors([(4, 6)], steps);
    /// assert_eq!(Bidirectional::fewest_actions().solve(both_ways)?.cost(), 10);
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn with_predecessors<I, E>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: E,
    ) -> FromFn<S, F, G, H, B, Backward<S, E>>
    where
        F: Steps<S>,
        I: IntoIterator<Item = F::Step>,
        E: Fn(&S) -> I,
    {
        let Self { start, successors, is_goal, heuristic, heap_bytes, .. } = self;
        let backward = (goals.into_iter().collect(), predecessors);
        FromFn { start, successors, is_goal, heuristic, heap_bytes, backward }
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

impl<S, F, G, H, B, R> Problem for FromFn<S, F, G, H, B, R>
where
    S: Clone + Eq + Hash,
    F: Steps<S>,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> F::Cost,
    B: HeapBytes<S>,
{
    type State = S;
    type Action = ();
    type Cost = F::Cost;

    fn initial(&self) -> S {
        self.start.clone()
    }

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut impl Successors<Self>) {
        for step in self.successors.list(state) {
            let (next, cost) = F::with_cost(step);
            out.push((), next, cost);
        }
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn heuristic(&self, state: &S) -> F::Cost {
        self.heuristic.as_ref().map_or(F::Cost::ZERO, |heuristic| heuristic(state))
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        self.heap_bytes.of(state)
    }
}

impl<S, F, G, H, B, I, E> Reversible for FromFn<S, F, G, H, B, Backward<S, E>>
where
    Self: Problem<State = S, Action = (), Cost = F::Cost>,
    S: Clone,
    F: Steps<S>,
    I: IntoIterator<Item = F::Step>,
    E: Fn(&S) -> I,
{
    fn goals(&self) -> Vec<S> {
        self.backward.0.clone()
    }

    #[inline(always)]
    fn predecessors(&self, state: &S, out: &mut impl Successors<Self>) {
        for step in (self.backward.1)(state) {
            let (earlier, cost) = F::with_cost(step);
            out.push((), earlier, cost);
        }
    }
}

impl<S: fmt::Debug, F, G, H, B, R> fmt::Debug for FromFn<S, F, G, H, B, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").field("start", &self.start).finish_non_exhaustive()
    }
}

type Backward<S, E> = (Vec<S>, E);

/// The function of successors that [`from_fn_unweighted`] was given.
#[derive(Clone, Debug)]
pub struct Unweighted<F>(F);

/// A function of successors, with or without costs.
pub trait Steps<S> {
    type Step;
    type List: IntoIterator<Item = Self::Step>;
    type Cost: Cost;

    fn list(&self, state: &S) -> Self::List;
    fn with_cost(step: Self::Step) -> (S, Self::Cost);
}

impl<S, C: Cost, I: IntoIterator<Item = (S, C)>, F: Fn(&S) -> I> Steps<S> for F {
    type Step = (S, C);
    type List = I;
    type Cost = C;

    #[inline(always)]
    fn list(&self, state: &S) -> I {
        self(state)
    }

    #[inline(always)]
    fn with_cost(step: (S, C)) -> (S, C) {
        step
    }
}

impl<S, I: IntoIterator<Item = S>, F: Fn(&S) -> I> Steps<S> for Unweighted<F> {
    type Step = S;
    type List = I;
    type Cost = u32;

    #[inline(always)]
    fn list(&self, state: &S) -> I {
        (self.0)(state)
    }

    #[inline(always)]
    fn with_cost(state: S) -> (S, u32) {
        (state, 1)
    }
}

/// A function, or `()` for none. Unlike an `Option`, that leaves nothing to test for each state.
pub trait HeapBytes<S> {
    fn of(&self, _state: &S) -> usize {
        0
    }
}

impl<S> HeapBytes<S> for () {}

impl<S, B: Fn(&S) -> usize> HeapBytes<S> for B {
    fn of(&self, state: &S) -> usize {
        self(state)
    }
}

/// The [`Problem`] that [`FromFn::with_index`] makes.
#[derive(Clone)]
#[must_use]
pub struct WithIndex<P, X> {
    problem: P,
    index: X,
}

#[allow(clippy::type_complexity, reason = "an alias would be one more public name")]
impl<S, F, G, H, B, R, X> WithIndex<FromFn<S, F, G, H, B, R>, X> {
    /// See [`FromFn::with_heuristic`].
    pub fn with_heuristic<C, E>(self, heuristic: E) -> WithIndex<FromFn<S, F, G, E, B, R>, X>
    where
        H: Fn(&S) -> C,
        E: Fn(&S) -> C,
    {
        WithIndex { problem: self.problem.with_heuristic(heuristic), index: self.index }
    }

    /// See [`FromFn::with_heap_bytes`].
    pub fn with_heap_bytes<E>(self, heap_bytes: E) -> WithIndex<FromFn<S, F, G, H, E, R>, X>
    where
        E: Fn(&S) -> usize,
    {
        WithIndex { problem: self.problem.with_heap_bytes(heap_bytes), index: self.index }
    }

    /// See [`FromFn::with_predecessors`].
    pub fn with_predecessors<I, E>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: E,
    ) -> WithIndex<FromFn<S, F, G, H, B, Backward<S, E>>, X>
    where
        F: Steps<S>,
        I: IntoIterator<Item = F::Step>,
        E: Fn(&S) -> I,
    {
        WithIndex {
            problem: self.problem.with_predecessors(goals, predecessors),
            index: self.index,
        }
    }
}

impl<P: Problem, X: Fn(&P::State) -> usize> Problem for WithIndex<P, X> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn initial(&self) -> P::State {
        self.problem.initial()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<Self>) {
        self.problem.successors(state, out);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.problem.heuristic(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }

    #[inline]
    fn state_index(&self, state: &P::State) -> Option<usize> {
        Some((self.index)(state))
    }
}

impl<P: Reversible, X: Fn(&P::State) -> usize> Reversible for WithIndex<P, X> {
    super::reversible::forward_reversible!(P, self => self.problem);
}

impl<P: fmt::Debug, X> fmt::Debug for WithIndex<P, X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithIndex").field("problem", &self.problem).finish_non_exhaustive()
    }
}
