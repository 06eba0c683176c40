//! Dijkstra's algorithm from both ends at once.

mod measure;
mod side;

use self::measure::{ByActions, ByCost, Measure};
use self::side::{Direction, Side};
use crate::engine::run::{Reached, Run, Setup, Start, Want};
use crate::limits::Meter;
use crate::store::{Lookup, NodeId};
use crate::{Cost, Engine, ErrorKind, Reversible, SearchError, SolutionOf, Workspace};

/// Searches forwards from the start and backwards from the goals until the two meet, so that each
/// goes only about half as deep. It needs a [`Reversible`] problem and does not use the heuristic.
///
/// It reports one solution, the best. If there are other goals, a further call gives
/// [`ErrorKind::Pruned`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Bidirectional {
    counts_actions: bool,
}

impl Bidirectional {
    /// Returns the engine that finds the fewest actions, whatever they cost.
    pub fn fewest_actions() -> Self {
        Self { counts_actions: true }
    }

    /// Returns the engine that finds the least cost.
    pub fn least_cost() -> Self {
        Self { counts_actions: false }
    }
}

impl<P: Reversible> Engine<P> for Bidirectional {}

impl<P: Reversible> Start<P> for Bidirectional {
    type Run = BidirectionalRun<P>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        BidirectionalRun(match self.counts_actions {
            true => Either::Actions(Meet::new(setup)),
            false => Either::Cost(Meet::new(setup)),
        })
    }
}

pub struct BidirectionalRun<P: Reversible>(Either<P>);

enum Either<P: Reversible> {
    Actions(Meet<P, ByActions>),
    Cost(Meet<P, ByCost>),
}

impl<P: Reversible> Run<P> for BidirectionalRun<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        match &mut self.0 {
            Either::Actions(meet) => meet.advance(problem, meter),
            Either::Cost(meet) => meet.advance(problem, meter),
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        match &self.0 {
            Either::Actions(meet) => meet.solution(problem),
            Either::Cost(meet) => meet.solution(problem),
        }
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        match &self.0 {
            Either::Actions(meet) => meet.sides[0].closest(problem),
            Either::Cost(meet) => meet.sides[0].closest(problem),
        }
    }

    fn shrink(&mut self, _: &P, meter: &mut Meter) {
        match &mut self.0 {
            Either::Actions(meet) => meet.shrink(meter),
            Either::Cost(meet) => meet.shrink(meter),
        }
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        match self.0 {
            Either::Actions(meet) => meet.recycle(workspace),
            Either::Cost(meet) => meet.recycle(workspace),
        }
    }
}

struct Meet<P: Reversible, M: Measure<P::Cost>> {
    /// Forwards, then backwards.
    sides: [Side<P, M>; 2],
    /// The side that is expanding.
    turn: usize,
    /// The shortest path so far, and the node on each side where they met.
    best: Option<(M::Length, [NodeId; 2])>,
    has_other_goals: bool,
    is_reported: bool,
}

impl<P: Reversible, M: Measure<P::Cost>> Meet<P, M> {
    fn new(mut setup: Setup<'_, P>) -> Self {
        let (problem, starts, goals) = (setup.problem, setup.take_starts(), setup.problem.goals());
        let slots = M::slots(setup.workspace).each_mut();
        let [forwards, backwards] = slots.map(|slot| slot.take(Lookup::Keyed, setup.meter));
        // They are booked again when they are stored.
        starts
            .iter()
            .for_each(|start| setup.meter.memory.release_state(start, problem.heap_bytes(start)));
        Self {
            has_other_goals: goals.iter().any(|goal| *goal != goals[0]),
            // `Search` reports a start that is a goal, and nothing beats it.
            is_reported: starts.iter().any(|start| problem.is_goal(start)),
            sides: [
                Side::new(Direction::Forwards, forwards, starts, problem),
                Side::new(Direction::Backwards, backwards, goals, problem),
            ],
            turn: 0,
            best: None,
        }
    }

    fn shrink(&mut self, meter: &mut Meter) {
        self.sides.iter_mut().for_each(|side| side.storage.shrink(&mut meter.memory));
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        for (slot, side) in M::slots(workspace).iter_mut().zip(self.sides) {
            slot.keep(side.storage);
        }
    }

    fn advance(&mut self, problem: &P, meter: &mut Meter) -> Result<Reached, ErrorKind> {
        if self.is_reported {
            meter.faults.has_overflowed = false;
            meter.faults.pruned |= self.has_other_goals;
            return Ok(Reached::End);
        }
        self.store_children(0, problem, meter)?;
        self.store_children(1, problem, meter)?;
        let mut radii = [self.sides[0].radius(meter)?, self.sides[1].radius(meter)?];
        while let [Some(forwards), Some(backwards)] = radii
            && self.may_improve(forwards, backwards, meter)
        {
            // A layer is finished before the turn passes, since half a layer proves nothing.
            if self.sides[self.turn].has_grown() {
                self.turn = usize::from(self.sides[1].open() < self.sides[0].open());
            }
            self.sides[self.turn].expand(problem, meter)?;
            self.store_children(self.turn, problem, meter)?;
            radii[self.turn] = self.sides[self.turn].radius(meter)?;
        }
        self.is_reported = self.best.is_some();
        Ok(if self.is_reported { Reached::Goal } else { Reached::End })
    }

    /// A path not yet seen has a step between the two frontiers, or more.
    #[inline]
    fn may_improve(&self, forwards: M::Length, backwards: M::Length, meter: &mut Meter) -> bool {
        let least =
            meter.faults.sum(forwards, backwards).and_then(|sum| sum.checked_add(M::LEAST_STEP));
        least.is_some_and(|least| self.best.is_none_or(|(best, _)| least < best))
    }

    /// Stores the children of one side, and looks for each on the other.
    #[inline]
    fn store_children(
        &mut self,
        side: usize,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let [forwards, backwards] = &mut self.sides;
        let (near, far) = if side == 0 { (forwards, backwards) } else { (backwards, forwards) };
        near.store_children(far, problem, meter, |length, mut ids| {
            if self.best.is_none_or(|(best, _)| length < best) {
                ids.rotate_left(side);
                self.best = Some((length, ids));
            }
        })
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        let (_, [forwards, backwards]) = self.best.expect("the sides have met");
        let [near, far] = &self.sides;
        let mut states = near.storage.registry.path_states(forwards)?;
        states.extend(far.storage.registry.path_states(backwards)?.into_iter().rev().skip(1));
        if !states.last().is_some_and(|last| problem.is_goal(last)) {
            return Err(SearchError::problem("`goals` gave a state for which `is_goal` is false"));
        }
        let action = if near.has_expanded() { &near.action } else { &far.action };
        action.solution(problem, states, || {
            far.steps_back(backwards).try_fold(near.path_cost(forwards)?, Cost::checked_add)
        })
    }
}
