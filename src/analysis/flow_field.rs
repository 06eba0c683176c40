//! The way to the nearest goal from everywhere.

use std::fmt;

use super::dijkstra::Dijkstra;
use super::views::Backward;
use crate::engine::{Run, Starts};
use crate::limits::Meter;
use crate::store::Node;
use crate::{Limits, Reversible, SearchError, Stats, Workspace};

/// The least cost and the next step from every state to the nearest of a problem's goals.
///
/// It searches backwards from [`goals`](Reversible::goals), the nearest states first, as far as
/// each call of [`advance`](Self::advance) allows. What it answers between calls is final. The
/// initial state and the heuristic play no part.
///
/// ```
/// use statewalk::analysis::FlowField;
/// use statewalk::{Limits, Problem, Reversible, Successors};
///
/// /// Floors 0 to 99, with two exits. Climbing costs three times as much as going down.
/// struct Stairs;
///
/// impl Problem for Stairs {
///     type State = u8;
///     type Action = ();
///     type Cost = u32;
///
///     fn initial(&self) -> u8 { 0 }
///     fn is_goal(&self, floor: &u8) -> bool { matches!(floor, 10 | 90) }
///
///     fn successors(&self, &floor: &u8, out: &mut impl Successors<Self>) {
///         if floor < 99 { out.push((), floor + 1, 3) }
///         if floor > 0 { out.push((), floor - 1, 1) }
///     }
/// }
///
/// impl Reversible for Stairs {
///     fn goals(&self) -> Vec<u8> { vec![10, 90] }
///
///     fn predecessors(&self, &floor: &u8, out: &mut impl Successors<Self>) {
///         if floor > 0 { out.push((), floor - 1, 3) }
///         if floor < 99 { out.push((), floor + 1, 1) }
///     }
/// }
///
/// let mut field = FlowField::new(Stairs);
/// assert!(field.advance(&Limits::new().expansions(20)).is_err());
/// assert_eq!((field.cost(&12), field.cost(&60)), (Some(2), None));
/// field.advance(&Limits::new())?;
/// assert_eq!((field.cost(&60), field.next_step(&60)), (Some(50), Some(&59)));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub struct FlowField<P: Reversible> {
    search: Dijkstra<Backward<P>>,
    /// What the search has not taken of it.
    workspace: Workspace<P::State, P::Cost>,
    meter: Meter,
    is_complete: bool,
    /// The table of states lacks none of them.
    finds_all: bool,
}

impl<P: Reversible> FlowField<P> {
    /// Returns a field in which nothing is settled yet.
    #[must_use]
    pub fn new(problem: P) -> Self {
        Self::new_in(Workspace::new(), problem)
    }

    /// Like [`new`](Self::new), in the memory of `workspace`, which
    /// [`into_workspace`](Self::into_workspace) gives back.
    #[must_use]
    pub fn new_in(mut workspace: Workspace<P::State, P::Cost>, problem: P) -> Self {
        let (goals, mut meter) = (Starts::distinct(problem.goals()), Meter::default());
        let search = Dijkstra::new(Backward(problem), goals, &mut workspace, &mut meter);
        workspace.charge_rest(&mut meter);
        Self { search, workspace, meter, is_complete: false, finds_all: true }
    }

    /// Settles states until the field is complete. After a limit, another call goes on.
    ///
    /// If time runs out while the table of states grows, that growth is finished first, so that
    /// lookups between calls stay quick.
    ///
    /// # Errors
    ///
    /// Those of [`distances`](super::distances()).
    pub fn advance(&mut self, limits: &Limits) -> Result<(), SearchError> {
        let Self { search, workspace, meter, is_complete: false, .. } = self else { return Ok(()) };
        let shrink = |search: &mut Dijkstra<Backward<P>>, meter: &mut Meter| {
            workspace.free_rest(meter);
            search.shrink(meter);
        };
        self.finds_all = false;
        meter.begin_call(limits);
        let ready = meter.faults.check().and_then(|()| meter.deadline.poll());
        let outcome = ready.and_then(|()| meter.shrinking(search, shrink, Dijkstra::settle_rest));
        meter.deadline = Default::default();
        self.finds_all = meter.faults.check().is_ok() && search.finish_growth(meter).is_ok();
        meter.end_call();
        meter.faults.check().and(outcome).map_err(|kind| meter.error(kind))?;
        self.is_complete = true;
        Ok(())
    }

    /// Tells whether every state that can reach a goal is settled.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Returns the least cost from `state` to a goal. It is `None` if `state` is not settled yet, or
    /// can reach no goal.
    #[must_use]
    #[inline]
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        self.settled(state).map(|node| node.cost)
    }

    /// Returns the successor of `state` on a cheapest path to a goal. It is `None` at a goal, and
    /// where [`cost`](Self::cost) is.
    #[must_use]
    #[inline]
    pub fn next_step(&self, state: &P::State) -> Option<&P::State> {
        Some(&self.search.run.storage.registry[self.settled(state)?.parent()?].state)
    }

    /// Returns the work done so far, over all calls.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// Forgets the field, and returns its memory for another search.
    #[must_use]
    pub fn into_workspace(mut self) -> Workspace<P::State, P::Cost> {
        self.search.run.recycle(&mut self.workspace);
        self.workspace
    }

    #[inline]
    fn settled(&self, state: &P::State) -> Option<&Node<P::State, P::Cost>> {
        let registry = &self.search.run.storage.registry;
        let node = match self.search.find(state) {
            Some(id) => &registry[id],
            None if self.finds_all => return None,
            // The memory limit has left no room for a whole table.
            None => registry.iter().find(|node| node.state == *state)?,
        };
        node.is_closed().then_some(node)
    }
}

impl<P: Reversible> fmt::Debug for FlowField<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField")
            .field("is_complete", &self.is_complete)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
