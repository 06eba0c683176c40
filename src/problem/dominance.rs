//! States that make others not worth searching.

use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use crate::Problem;

/// A problem in which one state can be plainly as good as another.
///
/// An engine that was told `with_dominance` drops a state if it has already taken one of the same
/// [group](Self::group) that [dominates](Self::dominates) it and was reached at no more cost. The
/// least cost is still found, but dominated goals are not reported.
///
/// ```
/// use statewalk::{AStar, Dominance, Engine, Problem, Successors};
///
/// /// Each leg of a trip has a dear, quick way and a cheap, slow one. Arrive within 12 hours.
/// struct Trip(Vec<[(u32, u64); 2]>);
///
/// impl Problem for Trip {
///     type State = (usize, u64); // legs done, hours spent
///     type Action = ();
///     type Cost = u32;
///
///     fn initial(&self) -> (usize, u64) { (0, 0) }
///     fn is_goal(&self, state: &(usize, u64)) -> bool { state.0 == self.0.len() }
///
///     fn successors(&self, &(leg, spent): &(usize, u64), out: &mut impl Successors<Self>) {
///         for &(price, hours) in self.0.get(leg).into_iter().flatten() {
///             if spent + hours <= 12 {
///                 out.push((), (leg + 1, spent + hours), price);
///             }
///         }
///     }
/// }
///
/// impl Dominance for Trip {
///     type Group = usize;
///
///     fn group(&self, state: &(usize, u64)) -> usize { state.0 }
///     fn dominates(&self, better: &(usize, u64), worse: &(usize, u64)) -> bool { better.1 <= worse.1 }
/// }
///
/// let trip = Trip(vec![[(9, 1), (2, 6)], [(8, 2), (1, 7)], [(5, 1), (4, 3)]]);
/// assert_eq!(AStar::new().with_dominance().solve(trip)?.cost(), 14);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say which states dominate others",
    label = "`with_dominance` needs `impl statewalk::Dominance`, with `group` and `dominates`"
)]
pub trait Dominance: Problem {
    /// What two states must share to be compared at all.
    type Group: Clone + Eq + Hash;

    /// Returns the group of `state`. Small groups make the comparisons few. Engines do not store
    /// it, and ask again when they need it, so it should be cheap to make.
    fn group(&self, state: &Self::State) -> Self::Group;

    /// Tells whether each way from `worse` to a goal is matched by one from `better` that costs no
    /// more and takes no more actions. Both are of one group. A wrong `true` loses solutions.
    fn dominates(&self, better: &Self::State, worse: &Self::State) -> bool;

    /// If a state dominates exactly those of its group that have used at least as much of one
    /// resource, returns how much `state` has used.
    ///
    /// In a large group a check is then a binary search instead of a scan. A small one is still
    /// scanned. For a float that is not negative, return its [`to_bits`](f64::to_bits), which keeps
    /// the order.
    fn usage(&self, _state: &Self::State) -> Option<u64> {
        None
    }
}

/// Writes the items of an implementation that hands them all to a problem inside.
macro_rules! forward_dominance {
    ($problem:ident, $self:ident => $inner:expr) => {
        type Group = $problem::Group;

        #[inline]
        fn group(&$self, state: &$problem::State) -> $problem::Group {
            $inner.group(state)
        }

        #[inline]
        fn dominates(&$self, better: &$problem::State, worse: &$problem::State) -> bool {
            $inner.dominates(better, worse)
        }

        #[inline]
        fn usage(&$self, state: &$problem::State) -> Option<u64> {
            $inner.usage(state)
        }
    };
}
pub(crate) use forward_dominance;

macro_rules! forward_to_pointee {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<P: Dominance + ?Sized> Dominance for $pointer {
            forward_dominance!(P, self => **self);
        }
    )*};
}

forward_to_pointee!(&P, Box<P>, Rc<P>, Arc<P>);
