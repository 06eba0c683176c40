//! What a user implements to get a table.

use std::error::Error;

use super::error::TableError;
use crate::{Cost, Reversible, SearchError, Sink};

/// A smaller problem with an index for its states. Its costs are whole numbers, zero included.
/// Its table is filled backwards from the goals.
///
/// If each step of the real problem maps to a step here that costs no more, or to no change,
/// its table never overestimates. [`build_from_fn`](super::TableBuilder::build_from_fn) takes
/// closures in place of the three traits.
///
/// ```
/// use statewalk::heuristic::{Abstraction, TableBuilder};
/// use statewalk::{Limits, Problem, Reversible, Successors};
///
/// /// One wheel of a combination lock, with the others left out.
/// struct Wheel;
///
/// impl Problem for Wheel {
///     type State = usize;
///     type Action = ();
///     type Cost = u32;
///
///     fn initial(&self) -> usize { 0 }
///     fn is_goal(&self, digit: &usize) -> bool { *digit == 0 }
///
///     fn successors(&self, digit: &usize, out: &mut impl Successors<Self>) {
///         out.push((), (digit + 1) % 10, 1);
///         out.push((), (digit + 9) % 10, 1);
///     }
/// }
///
/// impl Reversible for Wheel {
///     fn goals(&self) -> Vec<usize> { vec![0] }
///
///     fn predecessors(&self, digit: &usize, out: &mut impl Successors<Self>) {
///         self.successors(digit, out);
///     }
/// }
///
/// impl Abstraction for Wheel {
///     fn entries(&self) -> usize { 10 }
///     fn index(&self, digit: &usize) -> usize { *digit }
/// }
///
/// let table = TableBuilder::new(&Limits::new()).build(&Wheel, |_share_done| {})?;
/// assert_eq!(table.as_bytes(), [0, 1, 2, 3, 4, 5, 4, 3, 2, 1]);
/// # Ok::<(), statewalk::heuristic::TableError>(())
/// ```
pub trait Abstraction: Reversible<State: Send + Sync, Cost: TryInto<u64>> + Sync {
    /// Returns the number of indexes.
    fn entries(&self) -> usize;

    /// Returns a number below [`entries`](Self::entries) that no other state has.
    fn index(&self, state: &Self::State) -> usize;
}

/// An abstraction in two coordinates, whose table is built a row at a time and so far faster.
///
/// The [`Abstraction`] describes only the first, such as the cells that some tiles occupy, and its
/// index is a row. The second is a column, such as the order of those tiles; the action alone
/// says how it changes. The table's index is `row * columns + column`.
///
/// Every step costs 1, and the goals are in column 0. Here several states may share a row, which
/// then holds the least of their costs: that is how a table tracks a blank without storing it.
pub trait Factored: Abstraction<Action: Sync> {
    /// Returns the length of a row, from 1 to 65,536.
    fn columns(&self) -> usize;

    /// For an action that [`predecessors`](Reversible::predecessors) pushed, returns the
    /// predecessor's column for each column of the state, or `None` if they are the same.
    fn column_map(&self, action: &Self::Action) -> Option<&[u16]>;
}

/// Calls `visit` with each predecessor's action, state and cost, once that is checked.
#[inline(always)]
pub(super) fn visit_predecessors<A: Abstraction>(
    abstraction: &A,
    state: &A::State,
    visit: impl FnMut(A::Action, A::State, u64),
) -> Result<(), TableError> {
    let mut fault = None;
    let mut sink = Checked { visit, fault: &mut fault };
    abstraction.predecessors(state, &mut sink);
    fault.map_or(Ok(()), Err)
}

#[inline]
pub(super) fn checked_index<A: Abstraction>(
    abstraction: &A,
    state: &A::State,
) -> Result<usize, TableError> {
    let (index, entries) = (abstraction.index(state), abstraction.entries());
    if index >= entries {
        return Err(TableError::index_out_of_range(index, entries));
    }
    Ok(index)
}

struct Checked<'a, F> {
    visit: F,
    fault: &'a mut Option<TableError>,
}

impl<A, S, C: Cost + TryInto<u64>, F: FnMut(A, S, u64)> Sink<A, S, C> for Checked<'_, F> {
    #[inline(always)]
    fn push(&mut self, action: A, state: S, cost: C) {
        if cost >= C::MAX {
            return;
        }
        match cost.try_into() {
            Ok(cost) => (self.visit)(action, state, cost),
            Err(_) => *self.fault = Some(TableError::invalid(format!("a step costs {cost:?}"))),
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        *self.fault = Some(TableError::Invalid(SearchError::problem(error)));
    }
}
