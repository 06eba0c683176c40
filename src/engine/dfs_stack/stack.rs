//! The current path, and the steps not yet tried.

use std::hint::select_unpredictable;

use super::schedule::Schedule;
use super::sink::Exceptions;
use super::visitor::{Cut, Step};
use crate::limits::Meter;
use crate::problem::cost::{larger, smaller};
use crate::store::{Budgeted, PathSet, Siblings};
use crate::{Cost, ErrorKind, Problem, Solution, SolutionOf};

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

/// Where a step stands.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) index: u32,
    pub(super) depth: u32,
}

impl Position {
    const END: Self = Self { index: u32::MAX, depth: 0 };

    /// Chooses without a branch.
    #[inline(always)]
    pub(super) fn select(condition: bool, then: Self, otherwise: Self) -> Self {
        Self {
            index: select_unpredictable(condition, then.index, otherwise.index),
            depth: select_unpredictable(condition, then.depth, otherwise.depth),
        }
    }
}

/// The siblings at one depth of the path. They begin where those of the depth before end.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The index of their parent, or of a start itself.
    pub(super) parent: u32,
    pub(super) end: u32,
    /// What comes after the last of them.
    pub(super) resume: Position,
}

impl Frame {
    pub(super) const START: Self = Self { parent: 0, end: 1, resume: Position::END };

    /// What comes after the sibling `at`, and all below it.
    #[inline(always)]
    pub(super) fn after(self, at: Position) -> Position {
        let sibling = Position { index: at.index + 1, ..at };
        Position::select(sibling.index < self.end, sibling, self.resume)
    }
}

/// How far the step at the tip has been dealt with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Unvisited,
    /// The engine is to say [`DfsStack::enter`] or [`DfsStack::leave`].
    Held,
    Entered,
    Left,
}

pub(crate) struct DfsStack<P: Problem, N> {
    /// Past the deepest frame's end lie old steps, which are overwritten.
    pub(super) steps: Vec<Step<P, N>>,
    /// By depth. Past the tip's depth lie old frames.
    pub(super) frames: Vec<Frame>,
    pub(super) tip: Position,
    pub(super) phase: Phase,
    /// The search is over when the tip comes to this index.
    pub(super) stop: u32,
    pub(crate) cut: Cut<P::Cost>,
    pub(super) exceptions: Exceptions<P, N>,
    pub(super) rules: Rules,
    /// This many steps of the path are known to be no repeats, and are in `on_path`.
    pub(super) checked: u32,
    pub(super) on_path: PathSet,
    pub(super) siblings: Siblings,
}

/// How repeats are kept out.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) repeats: Repeats,
    pub(super) skips_back: bool,
    /// Whether `successors_after` is called.
    pub(super) prunes_moves: bool,
    /// More siblings than this are merged.
    pub(super) most_unmerged: usize,
    pub(super) schedule: Schedule,
}

impl<P: Problem, N: Copy> DfsStack<P, N> {
    pub(crate) fn new(repeats: Repeats) -> Self {
        let looks_for_cycles = repeats == Repeats::Ancestors;
        Self::with_rules(Rules {
            repeats,
            skips_back: matches!(repeats, Repeats::Parents | Repeats::Ancestors),
            prunes_moves: matches!(repeats, Repeats::Absent | Repeats::Ancestors),
            most_unmerged: if repeats == Repeats::Absent { usize::MAX } else { 1 },
            schedule: if looks_for_cycles { Schedule::ADAPTIVE } else { Schedule::NEVER },
        })
    }

    pub(super) fn with_rules(rules: Rules) -> Self {
        Self {
            steps: Vec::new(),
            frames: Vec::new(),
            tip: Position::END,
            phase: Phase::Unvisited,
            stop: Position::END.index,
            cut: Cut::NONE,
            exceptions: Exceptions::new(),
            rules,
            checked: 0,
            on_path: PathSet::default(),
            siblings: Siblings::default(),
        }
    }

    /// For an engine that remembers states as searched. All below such a state must then really be
    /// searched, whichever action led to it and whatever lay above it.
    pub(crate) fn beside_a_table(mut self) -> Self {
        self.rules.prunes_moves = false;
        if self.rules.repeats == Repeats::Ancestors {
            self.rules.schedule = Schedule::ALWAYS;
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tip.index == self.stop
    }

    /// Makes a copy of `start` the only step of an empty stack.
    pub(crate) fn seed(
        &mut self,
        problem: &P,
        start: &P::State,
        note: N,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.frames.clear();
        self.frames.push_within(Frame::START, &mut meter.memory)?;
        self.steps.make_room(usize::from(self.steps.is_empty()), &mut meter.memory)?;
        let step = Step {
            state: start.clone(),
            action: None,
            cost: P::Cost::ZERO,
            note,
            is_merged: false,
        };
        meter.memory.claim_state(&step.state, problem.heap_bytes(&step.state))?;
        match self.steps.first_mut() {
            Some(first) => {
                meter.memory.release_state(&first.state, problem.heap_bytes(&first.state));
                *first = step;
            }
            None => self.steps.push(step),
        }
        self.abandon();
        self.tip = Position { index: 0, depth: 0 };
        Ok(())
    }

    /// Forgets the path and every untried step.
    pub(crate) fn abandon(&mut self) {
        (self.tip, self.stop, self.phase) = (Position::END, Position::END.index, Phase::Unvisited);
    }

    /// The end of the path, which must not be empty.
    #[inline]
    pub(crate) fn tip(&self) -> &Step<P, N> {
        &self.steps[self.tip.index as usize]
    }

    pub(crate) fn depth(&self) -> u32 {
        self.tip.depth
    }

    /// Has the held tip expanded when the search goes on.
    pub(crate) fn enter(&mut self) {
        self.phase = Phase::Entered;
    }

    /// Has the held tip skipped when the search goes on.
    pub(crate) fn leave(&mut self) {
        self.phase = Phase::Left;
    }

    #[inline(always)]
    pub(super) fn after(&self, at: Position) -> Position {
        self.frames[at.depth as usize].after(at)
    }

    /// The positions still to be searched, in order, with the tip's unless it was left.
    pub(super) fn untried(&self) -> impl Iterator<Item = Position> {
        let is_open = |at: &Position| at.index != self.stop;
        let from_tip = std::iter::successors(Some(self.tip).filter(is_open), move |&at| {
            Some(self.after(at)).filter(is_open)
        });
        from_tip.skip(usize::from(self.phase == Phase::Left))
    }

    /// For each untried step, takes the greatest `f` on the path to it, and returns the least of
    /// those.
    pub(crate) fn least_untried_peak(&self, f: impl Fn(&N) -> P::Cost) -> P::Cost {
        let f = |index: u32| f(&self.steps[index as usize].note);
        let frames = if self.is_empty() { &[] } else { &self.frames[..=self.tip.depth as usize] };
        let peaks = frames.iter().scan(P::Cost::ZERO, |peak, frame| {
            *peak = larger(*peak, f(frame.parent));
            Some(*peak)
        });
        let above: Vec<_> = peaks.collect();
        let untried = self.untried().map(|at| larger(above[at.depth as usize], f(at.index)));
        untried.fold(P::Cost::MAX, smaller)
    }

    /// Copies the path.
    pub(crate) fn solution(&self) -> SolutionOf<P> {
        let parents = self.frames[1..=self.tip.depth as usize].iter();
        let path = parents.map(|frame| &self.steps[frame.parent as usize]).chain([self.tip()]);
        let states = path.clone().map(|step| step.state.clone()).collect();
        let actions = path.filter_map(|step| step.action.clone()).collect();
        Solution::new(states, actions, self.tip().cost)
    }

    /// Drops the old steps, for what their states own.
    pub(crate) fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        let in_use = if self.is_empty() { 0 } else { self.frames[self.tip.depth as usize].end };
        for old in self.steps.drain(in_use as usize..) {
            meter.memory.release_state(&old.state, problem.heap_bytes(&old.state));
        }
    }
}
