//! The explicit stack of a depth-first search: the current path, and the steps not yet tried.

mod sink;
#[cfg(feature = "parallel")]
mod split;

use std::cmp::Ordering;
use std::hash::Hash;

use self::sink::{StepSink, Successor, is_tiny};
use crate::meter::Meter;
use crate::store::{Budgeted, PathSet, Sibling, Siblings, hash_state};
use crate::{Cost, ErrorKind, Problem, Solution};

/// A state with how it was reached, and a `note` of the engine's.
#[derive(Clone)]
pub(crate) struct Step<S, A, C, N> {
    pub(crate) state: S,
    /// `None` for a start.
    pub(crate) action: Option<A>,
    /// The cost of the path from the start.
    pub(crate) cost: C,
    pub(crate) depth: u32,
    pub(crate) note: N,
}

impl<S: Eq + Hash, A, C: Cost, N> Sibling for Step<S, A, C, N> {
    type State = S;

    #[inline]
    fn state(&self) -> &S {
        &self.state
    }

    fn is_cheaper_than(&self, other: &Self) -> bool {
        self.cost < other.cost
    }
}

/// Which repeated states a stack drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// None: the problem is a tree.
    Absent,
    /// All but the cheapest step from one state to another.
    Siblings,
    /// Those, and steps straight back. The engine's visited set does the rest.
    Parents,
    /// Those, and every state that is on the path.
    Ancestors,
}

pub(crate) struct DfsStack<S, A, C, N> {
    path: Vec<Step<S, A, C, N>>,
    /// The next to try is last.
    untried: Vec<Step<S, A, C, N>>,
    repeats: Repeats,
    on_path: PathSet,
    siblings: Siblings,
    /// The path may grow to this length before anything else must.
    room: usize,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost, N: Copy> DfsStack<S, A, C, N> {
    const MOST_STEPS: usize = 1 << 30;

    pub(crate) fn new(repeats: Repeats) -> Self {
        let (on_path, siblings) = Default::default();
        Self { path: Vec::new(), untried: Vec::new(), repeats, on_path, siblings, room: 0 }
    }

    /// Makes a copy of `start` the next step to try.
    pub(crate) fn seed<P>(
        &mut self,
        problem: &P,
        start: &S,
        note: N,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind>
    where
        P: Problem<State = S>,
    {
        self.make_room(meter)?;
        self.untried.make_room(1, meter)?;
        let state = start.clone();
        meter.claim(problem.heap_bytes(&state))?;
        self.untried.push(Step { state, action: None, cost: C::ZERO, depth: 0, note });
        Ok(())
    }

    /// The step that [`advance`](Self::advance) or [`skip`](Self::skip) will take.
    #[inline]
    pub(crate) fn upcoming(&self) -> Option<&Step<S, A, C, N>> {
        self.untried.last()
    }

    /// The end of the path, which must not be empty.
    #[inline]
    pub(crate) fn tip(&self) -> &Step<S, A, C, N> {
        &self.path[self.path.len() - 1]
    }

    #[inline]
    pub(crate) fn skip<P: Problem<State = S>>(&mut self, problem: &P, meter: &mut Meter) {
        if let Some(step) = self.untried.pop() {
            meter.release(problem.heap_bytes(&step.state));
        }
    }

    /// Backs up to the parent of the upcoming step and takes that step, unless it closes a cycle.
    /// Tells whether it did.
    #[inline(always)]
    pub(crate) fn advance<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> bool {
        let Some(step) = pop_by_field(&mut self.untried) else { return false };
        let depth = step.depth as usize;
        drop_from(&mut self.path, depth, problem, meter);
        let is_at = |depth: usize| self.path[depth].state == step.state;
        if self.repeats == Repeats::Ancestors
            && !self.on_path.enter(depth, hash_state(&step.state), is_at)
        {
            meter.release(problem.heap_bytes(&step.state));
            return false;
        }
        self.path.push(step);
        true
    }

    /// Forgets the path and every untried step.
    pub(crate) fn abandon<P: Problem<State = S>>(&mut self, problem: &P, meter: &mut Meter) {
        drop_from(&mut self.path, 0, problem, meter);
        drop_from(&mut self.untried, 0, problem, meter);
    }

    /// Asks for the successors of the tip. Those for which `admit` returns a note and `true` are
    /// tried next, in the order given. At a limit nothing has happened, and the call can be made
    /// again.
    #[inline(always)]
    pub(crate) fn expand<P>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        admit: impl FnMut(Successor<'_, S, A, C, N>, &mut Meter) -> Option<(N, bool)>,
    ) -> Result<(), ErrorKind>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        meter.may_expand()?;
        if self.path.len() >= self.room {
            self.make_room(meter)?;
        }
        let first = self.untried.len();
        let (tip, earlier) = self.path.split_last().expect("a state was entered");
        let skips_back = matches!(self.repeats, Repeats::Parents | Repeats::Ancestors);
        let copy = is_tiny::<S>().then(|| tip.state.clone());
        let (parent, mut is_full) = (copy.as_ref().unwrap_or(&tip.state), false);
        let mut sink = StepSink {
            problem,
            untried: &mut self.untried,
            parent,
            so_far: tip.cost,
            parent_note: tip.note,
            depth: tip.depth + 1,
            back: &earlier.last().unwrap_or(tip).state,
            skips_back,
            admit,
            meter,
            generated: 0,
            is_full: &mut is_full,
        };
        match &tip.action {
            Some(last) if skips_back => problem.successors_after(parent, last, &mut sink),
            _ => problem.successors(parent, &mut sink),
        }
        let generated = sink.generated;
        if is_full {
            drop_from(&mut self.untried, first, problem, meter);
            return Err(ErrorKind::MemoryLimit);
        }
        meter.expanded += 1;
        meter.generated += generated;
        if let [older, newer] = &self.untried[first..]
            && older.state != newer.state
        {
            let pair = (pop_by_field(&mut self.untried), pop_by_field(&mut self.untried));
            if let (Some(newer), Some(older)) = pair {
                self.untried.push(newer);
                self.untried.push(older);
            }
        } else if self.untried.len() > first + 1 {
            if self.repeats != Repeats::Absent {
                let distinct = self.siblings.merge(&mut self.untried[first..]);
                drop_from(&mut self.untried, first + distinct, problem, meter);
            }
            self.untried[first..].reverse();
        }
        meter.sound()
    }

    /// Puts the tip's successors in the `order` of their notes. Equals stay as they were given.
    #[inline]
    pub(crate) fn sort_children(&mut self, order: impl Fn(&N, &N) -> Ordering) {
        let depth = self.path.len() as u32;
        let first =
            self.untried.iter().rposition(|step| step.depth != depth).map_or(0, |at| at + 1);
        self.untried[first..].sort_by(|left, right| order(&right.note, &left.note));
    }

    /// Makes room for the path to grow by one.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.path.len() >= Self::MOST_STEPS {
            return Err(ErrorKind::MemoryLimit);
        }
        self.path.make_room(1, meter)?;
        let mut room = self.path.capacity().min(Self::MOST_STEPS);
        if self.repeats == Repeats::Ancestors {
            let hash_at = |depth: usize| hash_state(&self.path[depth].state);
            self.on_path.make_room(self.path.len(), hash_at, meter)?;
            room = room.min(self.on_path.room());
        }
        self.room = room;
        Ok(())
    }

    /// Copies the path.
    pub(crate) fn solution(&self) -> Solution<S, A, C> {
        let states = self.path.iter().map(|step| step.state.clone()).collect();
        let actions = self.path.iter().filter_map(|step| step.action.clone()).collect();
        Solution::new(states, actions, self.tip().cost)
    }
}

/// A step was just written field by field. Reading it back in wider pieces would stall until
/// those writes had reached the cache.
#[inline(always)]
fn pop_by_field<S, A, C: Copy, N: Copy>(
    steps: &mut Vec<Step<S, A, C, N>>,
) -> Option<Step<S, A, C, N>> {
    let &Step { cost, depth, note, .. } = steps.last()?;
    let Step { state, action, .. } = steps.pop()?;
    Some(Step { state, action, cost, depth, note })
}

#[inline(always)]
fn drop_from<P: Problem, A, C, N>(
    steps: &mut Vec<Step<P::State, A, C, N>>,
    first: usize,
    problem: &P,
    meter: &mut Meter,
) {
    let dropped = steps.get(first..).unwrap_or_default();
    dropped.iter().for_each(|step| meter.release(problem.heap_bytes(&step.state)));
    steps.truncate(first);
}
