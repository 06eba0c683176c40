//! Problems that can also be searched backwards.

use std::rc::Rc;
use std::sync::Arc;

use crate::{Problem, Successors};

/// A problem whose goals can be listed and whose steps can be followed backwards, as
/// [`Bidirectional`](crate::Bidirectional) needs.
///
/// ```
/// use statewalk::{Bidirectional, Engine, Problem, Reversible, Successors};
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
/// impl Reversible for Reach {
///     fn goals(&self) -> Vec<u64> { vec![self.0] }
///
///     fn predecessors(&self, n: &u64, out: &mut impl Successors<Self>) {
///         if n % 2 == 0 { out.push("double", n / 2, 1) }
///         if *n > 0 { out.push("add one", n - 1, 1) }
///     }
/// }
///
/// let solution = Bidirectional::fewest_actions().solve(Reach(1_000_000_000))?;
/// assert_eq!(solution.actions().len(), 41);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    label = "needs `impl statewalk::Reversible`, with `goals` and `predecessors`"
)]
pub trait Reversible: Problem {
    /// Returns every state for which [`is_goal`](Problem::is_goal) holds.
    fn goals(&self) -> Vec<Self::State>;

    /// Pushes each state that has a step to `state`, with the cost of that step.
    ///
    /// Where every step can be undone at the same cost, this is `self.successors(state, out)`: a
    /// solution takes its actions from `successors`, never from here.
    fn predecessors(&self, state: &Self::State, out: &mut impl Successors<Self>);
}

/// Writes the items of an implementation that hands them all to a problem inside.
macro_rules! forward_reversible {
    ($problem:ident, $self:ident => $inner:expr) => {
        fn goals(&$self) -> Vec<$problem::State> {
            $inner.goals()
        }

        #[inline(always)]
        fn predecessors(&$self, state: &$problem::State, out: &mut impl $crate::Successors<Self>) {
            $inner.predecessors(state, out);
        }
    };
}
pub(crate) use forward_reversible;

macro_rules! forward_to_pointee {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<P: Reversible + ?Sized> Reversible for $pointer {
            forward_reversible!(P, self => **self);
        }
    )*};
}

forward_to_pointee!(&P, Box<P>, Rc<P>, Arc<P>);
