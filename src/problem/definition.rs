//! The trait that a user implements, and the sink that takes its successors.

use std::error::Error;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use crate::{Cost, Solution};

/// A space to search: where it starts, how to move, and when to stop.
///
/// Three methods are required. [`heuristic`](Self::heuristic) guides the informed engines, and
/// the rest are hints that only make a search faster or its limits more exact.
/// [`audit`](crate::heuristic::audit) checks a problem against what the engines assume.
///
/// An engine may call any of these methods from inside `out.push`, and so while `successors` is
/// running. Do not hold a `RefCell` or a lock across a push if another method needs it.
///
/// A reference, `Box`, `Rc` or `Arc` to a problem is a problem. There is no `dyn Problem`, because
/// `successors` is compiled into each engine's loop; to choose at run time, use an enum or a
/// generic function.
///
/// ```
/// use statewalk::{Bfs, Engine, Problem, Successors};
///
/// /// From 1 to a target by adding one and doubling.
/// struct Reach(u64);
///
/// impl Problem for Reach {
///     type State = u64;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn initial(&self) -> u64 { 1 }
///     fn is_goal(&self, n: &u64) -> bool { *n == self.0 }
///
///     fn successors(&self, n: &u64, out: &mut impl Successors<Self>) {
///         out.push("double", n * 2, 1);
///         out.push("add one", n + 1, 1);
///     }
/// }
///
/// assert_eq!(Bfs::new().solve(Reach(10))?.states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    label = "needs `impl statewalk::Problem`",
    note = "an engine takes the problem, or a shared reference to it, and not one of its states",
    note = "`statewalk::from_fn(start, successors, is_goal)` makes a problem of closures"
)]
pub trait Problem {
    /// A position in the space. Equal states must have the same future.
    ///
    /// Keep in it only what changes, in one canonical form: a map belongs in the problem, and a set
    /// in a bit mask or a sorted list. A float is neither `Eq` nor `Hash`, so store a whole number
    /// of small units, or its [`to_bits`](f64::to_bits).
    type State: Clone + Eq + Hash;
    /// What leads from one state to the next. Use `()` if only the states matter.
    type Action: Clone;
    /// What a step costs: an integer, a float, a `Duration` or a [`Cost`] of your own.
    type Cost: Cost;

    /// Returns the state that a search starts from.
    fn initial(&self) -> Self::State;

    /// Pushes each step that can be taken from `state`, as `out.push(action, next_state, cost)`.
    ///
    /// It must be pure: an engine may call it again for a state, for instance to recover a
    /// path's actions.
    fn successors(&self, state: &Self::State, out: &mut impl Successors<Self>);

    /// Tells whether `state` ends a solution.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Estimates the cost from `state` to the nearest goal.
    ///
    /// A* and IDA* find the least cost if it never overestimates. [`Cost::MAX`] or infinity marks
    /// a dead end, and a negative value counts as zero. BFS and DFS never ask, so a dead end that
    /// `successors` leaves out is spared in more engines.
    fn heuristic(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// Ranks `state` among the others of its layer in a beam, if it was reached at `cost`. The
    /// lowest are kept. By default they are those of the lowest cost plus heuristic.
    ///
    /// It may be any guess, such as one that punishes a state with little slack left. It decides
    /// only what a full beam drops, never a bound or a proof. Under [`Maximize`](crate::Maximize)
    /// it is given the reward so far, and the highest are kept.
    #[inline]
    fn guidance(&self, _state: &Self::State, _cost: Self::Cost) -> Option<Self::Cost> {
        None
    }

    /// A hint that no state is reached twice, so engines may keep no visited set.
    ///
    /// It is believed: if it is false, a search may repeat work or never end.
    fn is_tree(&self) -> bool {
        false
    }

    /// Returns a small number that no other state has, so that engines can use arrays in place of
    /// a hash table: `y * width + x` on a map. It is `Some` for every state or for none.
    ///
    /// A search that meets two states with one index ends in
    /// [`ErrorKind::Problem`](crate::ErrorKind::Problem). Gaps do no harm. Where the indexes are very
    /// sparse, or an array would not fit the memory limit, the engine hashes.
    #[inline]
    fn state_index(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// Returns the bytes that `state` owns on the heap, for the memory limit.
    ///
    /// Count capacity, not length, and what the allocator adds: a `Vec` of five bytes commonly
    /// takes 32. Where this gives zero for a state that needs to be dropped, engines estimate.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Like [`successors`](Self::successors), for a state that `last` has just led to. It may
    /// leave out steps that are pointless after `last`, which is called move pruning:
    ///
    /// - a step that goes straight back;
    /// - one that could be joined with `last` into a single step that costs no more, such as a
    ///   second turn of one face of a cube;
    /// - of two steps that commute, one of the two orders, and always the same one.
    ///
    /// The rule is that each state must keep a cheapest path and a shortest path, each without a
    /// cycle. Every state is then still reached, at its least cost, and `NoSolution` is still a
    /// proof. Paths that take a step left out are neither reported nor counted.
    ///
    /// Depth-first engines call it where they remember only their path. With a visited set, a
    /// transposition table or dominance they call `successors`, since a state must then have one
    /// future however it was reached. So they do where two actions between the same states have
    /// been merged into one step.
    #[inline]
    fn successors_after(
        &self,
        state: &Self::State,
        _last: &Self::Action,
        out: &mut impl Successors<Self>,
    ) {
        self.successors(state, out);
    }

    /// Like [`successors`](Self::successors), for a state whose cheapest path so far comes from
    /// `parent`. It may leave out steps, and join several into one, as jump point search does.
    ///
    /// The rule is that a cheapest path to a goal remains, whichever of several equally cheap
    /// parents a state keeps. The first solution is then a cheapest one, and `NoSolution` is still a
    /// proof. Its states and actions are those of the joined steps.
    ///
    /// [`AStar`](crate::AStar) calls it for every state but a start, and again to recover a path's
    /// actions. With a weight or dominance it calls `successors`, as all other engines do.
    #[inline]
    fn successors_from(
        &self,
        state: &Self::State,
        _parent: &Self::State,
        out: &mut impl Successors<Self>,
    ) {
        self.successors(state, out);
    }

    /// Returns what [`heuristic`](Self::heuristic) returns for `state`, given that `action` leads
    /// to it from `parent`, whose heuristic is `estimate`.
    ///
    /// Depth-first engines call it, so that a heuristic can be updated instead of computed afresh.
    #[inline]
    fn heuristic_after(
        &self,
        _parent: &Self::State,
        _estimate: Self::Cost,
        _action: &Self::Action,
        state: &Self::State,
    ) -> Self::Cost {
        self.heuristic(state)
    }

    /// Is called once for each expansion that the statistics count, which the calls of
    /// [`successors`](Self::successors) are not. [`Watched`](crate::Watched) makes it a closure.
    #[inline(always)]
    fn on_expand(&self, _state: &Self::State) {}
}

/// The [`Solution`] of a problem `P`.
pub type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// Takes the steps out of one state: actions `A`, states `S` and costs `C`.
///
/// Engines bring their own. [`Collector`](crate::Collector) is one that tests can read.
pub trait Sink<A, S, C> {
    /// Adds a step: `action` leads to `state` at `cost`.
    fn push(&mut self, action: A, state: S, cost: C);

    /// Offers to leave out a step of `cost` to a state whose heuristic is at least `estimate`. If
    /// it returns `true`, the step is over the engine's bound and has been counted, so do not push
    /// it.
    ///
    /// This lets a heuristic that is the greatest of several stop at the first that is too high,
    /// and spares making the state. IDA* and branch and bound answer; other engines always want
    /// the step. For large tables, [`prefetch`](crate::prefetch) every child's entry in the first,
    /// offer each child here, and only then turn to the next table.
    #[inline(always)]
    #[must_use = "a step that was pruned must not be pushed, and any other must be"]
    fn try_prune(&mut self, _cost: C, _estimate: C) -> bool {
        false
    }

    /// Ends the search with [`ErrorKind::Problem`](crate::ErrorKind::Problem); `error` becomes
    /// its [`source`](Error::source).
    fn fail(&mut self, error: Box<dyn Error + Send + Sync>);
}

impl<A, S, C, T: Sink<A, S, C> + ?Sized> Sink<A, S, C> for &mut T {
    #[inline]
    fn push(&mut self, action: A, state: S, cost: C) {
        (**self).push(action, state, cost);
    }

    #[inline(always)]
    fn try_prune(&mut self, cost: C, estimate: C) -> bool {
        (**self).try_prune(cost, estimate)
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        (**self).fail(error);
    }
}

/// A [`Sink`] for the actions, states and costs of `P`.
///
/// It is only a name for that bound and every such sink has it, so a wrapper around a problem can
/// hand its `out` straight to the problem inside.
pub trait Successors<P: Problem + ?Sized>: Sink<P::Action, P::State, P::Cost> {}

impl<P: Problem + ?Sized, T: Sink<P::Action, P::State, P::Cost> + ?Sized> Successors<P> for T {}

/// Writes the items of an implementation that hands them all but `on_expand` to a problem inside.
macro_rules! forward_hooks {
    ($problem:ident, $self:ident => $inner:expr) => {
        type State = $problem::State;
        type Action = $problem::Action;
        type Cost = $problem::Cost;

        #[inline]
        fn initial(&$self) -> $problem::State {
            $inner.initial()
        }

        #[inline(always)]
        fn successors(&$self, state: &$problem::State, out: &mut impl $crate::Successors<Self>) {
            $inner.successors(state, out);
        }

        #[inline]
        fn is_goal(&$self, state: &$problem::State) -> bool {
            $inner.is_goal(state)
        }

        #[inline]
        fn heuristic(&$self, state: &$problem::State) -> $problem::Cost {
            $inner.heuristic(state)
        }

        #[inline]
        fn guidance(&$self, state: &$problem::State, cost: $problem::Cost) -> Option<$problem::Cost> {
            $inner.guidance(state, cost)
        }

        #[inline]
        fn is_tree(&$self) -> bool {
            $inner.is_tree()
        }

        #[inline]
        fn state_index(&$self, state: &$problem::State) -> Option<usize> {
            $inner.state_index(state)
        }

        #[inline]
        fn heap_bytes(&$self, state: &$problem::State) -> usize {
            $inner.heap_bytes(state)
        }

        #[inline(always)]
        fn successors_after(
            &$self,
            state: &$problem::State,
            last: &$problem::Action,
            out: &mut impl $crate::Successors<Self>,
        ) {
            $inner.successors_after(state, last, out);
        }

        #[inline(always)]
        fn successors_from(
            &$self,
            state: &$problem::State,
            parent: &$problem::State,
            out: &mut impl $crate::Successors<Self>,
        ) {
            $inner.successors_from(state, parent, out);
        }

        #[inline(always)]
        fn heuristic_after(
            &$self,
            parent: &$problem::State,
            estimate: $problem::Cost,
            action: &$problem::Action,
            state: &$problem::State,
        ) -> $problem::Cost {
            $inner.heuristic_after(parent, estimate, action, state)
        }
    };
}
pub(crate) use forward_hooks;

macro_rules! forward_to_pointee {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<P: Problem + ?Sized> Problem for $pointer {
            forward_hooks!(P, self => **self);

            #[inline(always)]
            fn on_expand(&self, state: &P::State) {
                (**self).on_expand(state);
            }
        }
    )*};
}

forward_to_pointee!(&P, Box<P>, Rc<P>, Arc<P>);
