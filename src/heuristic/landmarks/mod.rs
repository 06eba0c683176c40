//! A heuristic for any map, from the distances to a few of its states: Goldberg and Harrelson's ALT.

mod avoid;
mod graph;
mod rows;
mod table;

use std::fmt;
use std::hash::Hash;

use self::graph::{EXACT_BELOW, Graph};
use self::rows::Rows;
use self::table::{Table, Targets};
use crate::limits::Meter;
use crate::problem::cost::larger;
use crate::problem::reversible::forward_reversible;
use crate::{Cost, ErrorKind, Limits, Problem, Reversible, SearchError, Successors};

/// The least costs between a few landmarks and every state `S` of a map, in costs `C`.
///
/// By the triangle inequality they bound the cost between any two states. [`guide`](Self::guide)
/// makes that a problem's heuristic. One table serves any start and goals, on any thread. It stays
/// valid while steps only become dearer or are removed.
///
/// ```
/// use statewalk::heuristic::Landmarks;
/// use statewalk::{AStar, Engine, Limits, Problem, Reversible, Successors};
///
/// /// A ring road of a thousand junctions.
/// struct Trip { from: u32, to: u32 }
///
/// impl Problem for Trip {
///     type State = u32;
///     type Action = ();
///     type Cost = u32;
///
///     fn initial(&self) -> u32 { self.from }
///     fn is_goal(&self, at: &u32) -> bool { *at == self.to }
///
///     fn successors(&self, at: &u32, out: &mut impl Successors<Self>) {
///         out.push((), (at + 1) % 1000, 1);
///         out.push((), (at + 999) % 1000, 1);
///     }
/// }
///
/// impl Reversible for Trip {
///     fn goals(&self) -> Vec<u32> { vec![self.to] }
///     fn predecessors(&self, at: &u32, out: &mut impl Successors<Self>) { self.successors(at, out) }
/// }
///
/// let landmarks = Landmarks::build(Trip { from: 0, to: 0 }, 8, &Limits::new())?;
/// let route = AStar::new().solve(landmarks.guide(Trip { from: 950, to: 50 }))?;
/// assert_eq!((route.cost(), route.stats().expanded), (100, 100));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone)]
pub struct Landmarks<S, C> {
    rows: Rows<S>,
    distances: Distances,
    count: usize,
    /// The greatest estimate that marks no dead end, and the number below which one is a cost as it
    /// stands.
    ceiling: (C, f64),
}

#[derive(Clone)]
enum Distances {
    Narrow(Table<f32>),
    Wide(Table<f64>),
}

impl<S: Clone + Eq + Hash, C: Cost> Landmarks<S, C> {
    /// Chooses `count` landmarks and measures their distances. Sixteen suit most maps.
    ///
    /// The table covers every state that steps in either direction join to the problem's initial
    /// state or to one of its goals. `limits` hold over the whole build, in which a state is
    /// expanded about three times for each landmark, or twice if all steps go both ways at one cost.
    ///
    /// # Errors
    ///
    /// A limit, [`ErrorKind::InvalidCost`], or [`ErrorKind::Problem`], which is also the error for a
    /// cost type without [`to_number`](Cost::to_number) and [`from_number`](Cost::from_number).
    pub fn build(
        problem: impl Reversible<State = S, Cost = C>,
        count: usize,
        limits: &Limits,
    ) -> Result<Self, SearchError> {
        let mut meter = Meter::default();
        meter.begin_call(limits);
        Self::measure(&problem, count, &mut meter).map_err(|kind| meter.error(kind))
    }

    fn measure(
        problem: &impl Reversible<State = S, Cost = C>,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Self, ErrorKind> {
        let Some(ceiling) = ceiling() else {
            meter.faults.fail("landmarks need a cost with `to_number` and `from_number`".into());
            return Err(ErrorKind::Problem);
        };
        let (forward, states) = Graph::explore(problem, meter)?;
        let rows = Rows::new(problem, &states, meter)?;
        meter.memory.release(states.bytes() + rows.owned_bytes());
        drop(states);
        let count = count.min(rows.len());
        Ok(Self { rows, distances: Distances::measure(forward, count, meter)?, count, ceiling })
    }

    /// Returns `problem` with the greater of its own heuristic and the landmarks' bound.
    ///
    /// No step of `problem` may cost less than the cheapest path between its ends did when the table
    /// was built. If both problems have a [`state_index`](Problem::state_index), it must be the same.
    /// The goals are read once, here.
    pub fn guide<P: Reversible<State = S, Cost = C>>(&self, problem: P) -> Guided<'_, P> {
        let goals = problem.goals();
        // No step leaves the table, so a goal outside it is of no use to a state within.
        let rows = goals.iter().filter_map(|goal| self.row(&problem, goal));
        let bounds = match &self.distances {
            _ if goals.is_empty() => Bounds::None,
            Distances::Narrow(table) => Bounds::Narrow(table, table.targets(rows)),
            Distances::Wide(table) => Bounds::Wide(table, table.targets(rows)),
        };
        Guided { problem, landmarks: self, bounds }
    }

    #[inline(always)]
    fn row(&self, problem: &impl Problem<State = S>, state: &S) -> Option<usize> {
        match problem.state_index(state) {
            Some(index) if self.rows.has_index() => self.rows.of_index(index),
            _ => self.rows.of_state(state),
        }
    }

    #[inline(always)]
    fn to_cost(&self, bound: f64) -> C {
        let (most, plain_below) = self.ceiling;
        if bound < plain_below {
            C::from_number(bound).unwrap_or(C::ZERO)
        } else if bound == f64::INFINITY {
            C::MAX
        } else {
            // A difference this large may have been rounded up.
            C::from_number(bound.next_down()).filter(|&cost| cost < most).unwrap_or(most)
        }
    }
}

impl<S, C> Landmarks<S, C> {
    /// Returns the memory that it holds.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.rows.bytes()
            + match &self.distances {
                Distances::Narrow(table) => table.bytes(),
                Distances::Wide(table) => table.bytes(),
            }
    }
}

impl Distances {
    fn measure(forward: Graph, count: usize, meter: &mut Meter) -> Result<Self, ErrorKind> {
        let backward = forward.reversed(meter)?;
        let held = meter.memory.held();
        let wide = avoid::measure_landmarks(&forward, backward.as_ref(), count, meter)?;
        meter.memory.release(meter.memory.held() - held - wide.bytes());
        backward.into_iter().chain([forward]).for_each(|graph| graph.free(meter));
        Ok(wide.narrowed(meter)?.map_or(Self::Wide(wide), Self::Narrow))
    }
}

/// Finds [`Landmarks::ceiling`], if costs are numbers.
fn ceiling<C: Cost>() -> Option<(C, f64)> {
    let most = C::MAX.to_number()?.min(f64::MAX);
    [most - 1.0, most * (1.0 - 1e-6), most / 2.0].into_iter().find_map(|number| {
        let cost = C::from_number(number).filter(|&cost| cost < C::MAX)?;
        Some((cost, number.min(EXACT_BELOW)))
    })
}

impl<S, C> fmt::Debug for Landmarks<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks")
            .field("count", &self.count)
            .field("states", &self.rows.len())
            .field("bytes", &self.bytes())
            .finish_non_exhaustive()
    }
}

/// A problem whose heuristic landmarks have raised, made by [`Landmarks::guide`].
#[derive(Clone)]
pub struct Guided<'a, P: Problem> {
    problem: P,
    landmarks: &'a Landmarks<P::State, P::Cost>,
    bounds: Bounds<'a>,
}

#[derive(Clone)]
enum Bounds<'a> {
    None,
    Narrow(&'a Table<f32>, Targets<f32>),
    Wide(&'a Table<f64>, Targets<f64>),
}

impl<P: Problem> Guided<'_, P> {
    #[inline]
    fn bound(&self, state: &P::State) -> P::Cost {
        let bound = match (&self.bounds, self.landmarks.row(&self.problem, state)) {
            (Bounds::Narrow(table, targets), Some(row)) => table.to_nearest(row, targets),
            (Bounds::Wide(table, targets), Some(row)) => table.to_nearest(row, targets),
            _ => return P::Cost::ZERO,
        };
        self.landmarks.to_cost(bound)
    }
}

impl<P: Problem> Problem for Guided<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        larger(self.problem.heuristic(state), self.bound(state))
    }

    #[inline]
    fn heuristic_after(
        &self,
        parent: &P::State,
        estimate: P::Cost,
        action: &P::Action,
        state: &P::State,
    ) -> P::Cost {
        // The problem can update only an estimate of its own.
        if estimate > self.bound(parent) {
            larger(self.problem.heuristic_after(parent, estimate, action, state), self.bound(state))
        } else {
            self.heuristic(state)
        }
    }

    #[inline]
    fn initial(&self) -> P::State {
        self.problem.initial()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<Self>) {
        self.problem.successors(state, out);
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &P::State,
        last: &P::Action,
        out: &mut impl Successors<Self>,
    ) {
        self.problem.successors_after(state, last, out);
    }

    #[inline(always)]
    fn successors_from(
        &self,
        state: &P::State,
        parent: &P::State,
        out: &mut impl Successors<Self>,
    ) {
        self.problem.successors_from(state, parent, out);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn guidance(&self, state: &P::State, cost: P::Cost) -> Option<P::Cost> {
        self.problem.guidance(state, cost)
    }

    #[inline]
    fn is_tree(&self) -> bool {
        self.problem.is_tree()
    }

    #[inline]
    fn state_index(&self, state: &P::State) -> Option<usize> {
        self.problem.state_index(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }

    #[inline(always)]
    fn on_expand(&self, state: &P::State) {
        self.problem.on_expand(state);
    }
}

impl<P: Reversible> Reversible for Guided<'_, P> {
    forward_reversible!(P, self => self.problem);
}

impl<P: Problem> fmt::Debug for Guided<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guided").field("landmarks", self.landmarks).finish_non_exhaustive()
    }
}
