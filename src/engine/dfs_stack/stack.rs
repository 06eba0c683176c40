//! The depth-first loop: visit the tip of the path, expand it, and move to its first child or back up.
//!
//! A state's children are written once, side by side, and are never moved. Each depth has a frame
//! that says where its siblings end and where to go on after them, so the next step is found
//! without a branch, however far the search backs up.

use std::hint::select_unpredictable;

use super::cycle_check::{CycleCheck, Schedule};
use super::sink::{Deferred, StepSink, is_tiny};
use super::visitor::{Step, Visit, Visitor};
use crate::engine::run::Reached;
use crate::engine::visited::Visited;
use crate::limits::Meter;
use crate::problem::cost::{larger, smaller};
use crate::store::{Budgeted, Siblings};
use crate::{Cost, ErrorKind, Problem, Solution, SolutionOf};

/// Where a step stands.
#[derive(Clone, Copy)]
struct Position {
    index: u32,
    depth: u32,
}

impl Position {
    const END: Self = Self { index: u32::MAX, depth: 0 };

    /// Chooses without a branch.
    #[inline(always)]
    fn select(condition: bool, then: Self, otherwise: Self) -> Self {
        Self {
            index: select_unpredictable(condition, then.index, otherwise.index),
            depth: select_unpredictable(condition, then.depth, otherwise.depth),
        }
    }
}

/// The siblings at one depth of the path. They begin where those of the depth before end.
#[derive(Clone, Copy)]
struct Frame {
    /// The index of their parent, or of a start itself.
    parent: u32,
    end: u32,
    /// What comes after the last of them.
    resume: Position,
}

impl Frame {
    const START: Self = Self { parent: 0, end: 1, resume: Position::END };

    /// What comes after the sibling `at`, and all below it.
    #[inline(always)]
    fn after(self, at: Position) -> Position {
        let sibling = Position { index: at.index + 1, ..at };
        Position::select(sibling.index < self.end, sibling, self.resume)
    }
}

/// What comes next for the step at the tip.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Visit,
    Decide,
    Expand,
    Skip,
}

/// How repeats are kept out.
#[derive(Clone, Copy)]
struct Rules {
    skips_back: bool,
    /// Whether `successors_after` is called.
    prunes_moves: bool,
    /// More siblings than this are searched for equal states.
    most_unmerged: usize,
    schedule: Schedule,
}

pub struct DfsStack<P: Problem, V: Visitor<P>> {
    pub(crate) starts: Vec<P::State>,
    next_start: usize,
    /// Past the deepest frame's end lie old steps, which are overwritten.
    steps: Vec<Step<P, V::Label>>,
    /// By depth. Past the tip's depth lie old frames.
    frames: Vec<Frame>,
    tip: Position,
    phase: Phase,
    /// The search from one start is over when the tip comes to this index.
    stop: u32,
    rules: Rules,
    deferred: Deferred<P, V::Label>,
    cycles: CycleCheck,
    siblings: Siblings,
}

impl<P: Problem, V: Visitor<P>> DfsStack<P, V> {
    /// An engine that `has_table` remembers states as searched. All below such a state must then
    /// really be searched, whichever action led to it and whatever lay above it.
    pub(crate) fn new(
        problem: &P,
        starts: Vec<P::State>,
        visited: Visited,
        has_table: bool,
    ) -> Self {
        let is_tree = problem.is_tree();
        let schedule = match visited {
            Visited::Path if !is_tree && has_table => Schedule::ALWAYS,
            Visited::Path if !is_tree => Schedule::ADAPTIVE,
            _ => Schedule::NEVER,
        };
        let rules = Rules {
            skips_back: !is_tree && visited != Visited::None,
            prunes_moves: !has_table && (is_tree || visited == Visited::Path),
            most_unmerged: if is_tree { usize::MAX } else { 2 },
            schedule,
        };
        Self::with_rules(starts, rules)
    }

    fn with_rules(starts: Vec<P::State>, rules: Rules) -> Self {
        Self {
            starts,
            next_start: 0,
            steps: Vec::new(),
            frames: Vec::new(),
            tip: Position::END,
            phase: Phase::Visit,
            stop: Position::END.index,
            rules,
            deferred: Deferred::NONE,
            cycles: CycleCheck::default(),
            siblings: Siblings::default(),
        }
    }

    /// Forgets the path, and goes back to before the first start.
    pub(crate) fn rewind(&mut self) {
        (self.tip, self.stop) = (Position::END, Position::END.index);
        (self.phase, self.next_start) = (Phase::Visit, 0);
    }

    /// Searches from each start in turn, until the path is a solution.
    pub(crate) fn search(
        &mut self,
        problem: &P,
        visitor: &mut V,
        meter: &mut Meter,
    ) -> Result<Reached, ErrorKind> {
        loop {
            if self.phase == Phase::Decide {
                let verdict = visitor.decide(problem, self.tip(), self.tip.depth, meter)?;
                self.phase = if verdict.expands { Phase::Expand } else { Phase::Skip };
                if verdict.is_solution {
                    return Ok(Reached::Goal);
                }
            } else if !self.is_empty() {
                self.descend(problem, visitor, meter)?;
            } else if self.next_start < self.starts.len() {
                self.push_start(problem, visitor, meter)?;
            } else {
                return Ok(Reached::End);
            }
        }
    }

    #[cold]
    fn push_start(
        &mut self,
        problem: &P,
        visitor: &mut V,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let start = &self.starts[self.next_start];
        if let Some(label) = visitor.start(problem, start, self.next_start, meter) {
            self.frames.clear();
            self.frames.push_within(Frame::START, &mut meter.memory)?;
            self.steps.make_room(usize::from(self.steps.is_empty()), &mut meter.memory)?;
            let (state, g) = (start.clone(), P::Cost::ZERO);
            meter.memory.claim_state(&state, problem.heap_bytes(&state))?;
            let step = Step { state, action: None, g, label, is_merged: false };
            match self.steps.first_mut() {
                Some(first) => release(std::mem::replace(first, step), problem, meter),
                None => self.steps.push(step),
            }
            (self.tip, self.stop) = (Position { index: 0, depth: 0 }, Position::END.index);
        }
        self.next_start += 1;
        meter.faults.check().and(meter.deadline.poll())
    }

    /// The hot loop. It runs until the stack is empty or the visitor has a step to decide on.
    #[inline(never)]
    fn descend(
        &mut self,
        problem: &P,
        visitor: &mut V,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        // A copy of the tip in registers shortens the chain from one expansion to the next.
        let mut tip = if self.phase == Phase::Skip { self.after(self.tip) } else { self.tip };
        let mut is_visited = std::mem::replace(&mut self.phase, Phase::Visit) == Phase::Expand;
        loop {
            self.tip = tip;
            if !std::mem::take(&mut is_visited) {
                if tip.index == self.stop {
                    return Ok(());
                }
                self.cycles.checked = self.cycles.checked.min(tip.depth);
                let visit = match self.rules.schedule.is_due() && self.leave_cycle(meter)? {
                    true => None,
                    false => Some(visitor.visit(
                        problem,
                        &self.steps[tip.index as usize],
                        tip.depth,
                        meter,
                    )?),
                };
                if visit != Some(Visit::Expand) {
                    if visit == Some(Visit::Skip) {
                        self.tip = self.after(tip);
                    } else if visit == Some(Visit::Decide) && !self.leave_cycle(meter)? {
                        self.phase = Phase::Decide;
                        return Ok(());
                    }
                    tip = self.tip;
                    meter.deadline.poll()?;
                    continue;
                }
            }
            let next = self.expand(tip, problem, visitor, meter);
            tip = next.inspect_err(|_| self.phase = Phase::Expand)?;
        }
    }

    /// Writes the tip's children that are within the bound, and returns the next tip. At a limit
    /// nothing has happened.
    #[inline(always)]
    fn expand(
        &mut self,
        tip: Position,
        problem: &P,
        visitor: &mut V,
        meter: &mut Meter,
    ) -> Result<Position, ErrorKind> {
        meter.check_limits()?;
        let depth = tip.depth as usize;
        while depth + 1 >= self.frames.len() {
            self.add_frame(meter)?;
        }
        let frame = self.frames[depth];
        let resume = frame.after(tip);
        self.frames[depth + 1] = Frame { parent: tip.index, end: frame.end, resume };
        let first = frame.end as usize;
        let (taken, free) = self.steps.split_at_mut(first);
        let step = &taken[tip.index as usize];
        let back = &taken[frame.parent as usize].state;
        // No push can alias a copy, so it stays in registers.
        let copies = is_tiny::<P::State>().then(|| (step.state.clone(), back.clone()));
        let (parent, back) = copies.as_ref().map_or((&step.state, back), |it| (&it.0, &it.1));
        let mut sink = StepSink {
            problem,
            visitor: &*visitor,
            parent,
            g: step.g,
            parent_label: step.label,
            back,
            skips_back: self.rules.skips_back,
            lowest_cut: visitor.lowest_cut(),
            free,
            kept: 0,
            generated: 0,
            deferred: &mut self.deferred,
            meter,
        };
        match &step.action {
            Some(last) if self.rules.prunes_moves && !step.is_merged => {
                problem.successors_after(parent, last, &mut sink);
            }
            _ => problem.successors(parent, &mut sink),
        }
        let (mut kept, generated) = (sink.kept, sink.generated);
        // Whether there are two children cannot be predicted, so two slots are compared either way.
        let may_be_twins = match sink.free {
            [one, other, ..] if is_tiny::<P::State>() => one.state == other.state,
            _ => true,
        };
        if self.deferred.any {
            match self.settle_deferred(problem, visitor, generated, meter)? {
                Some(spilled) => kept += spilled,
                None => return Ok(self.tip),
            }
        }
        self.count_expansion(problem, tip, generated, meter);
        if kept + usize::from(may_be_twins) > self.rules.most_unmerged {
            let siblings = &mut self.steps[first..first + kept];
            kept = self.siblings.merge(siblings, |step| &step.state, Step::absorb::<V>);
        }
        if let Some(siblings) = self.steps.get_mut(first..first + kept) {
            V::order(siblings);
        }
        self.frames[depth + 1].end = frame.end + kept as u32;
        let first_child = Position { index: frame.end, depth: tip.depth + 1 };
        Ok(Position::select(kept > 0, first_child, resume))
    }

    #[inline(always)]
    fn count_expansion(&mut self, problem: &P, at: Position, generated: u64, meter: &mut Meter) {
        // `get` leaves no bounds check behind where the problem ignores the report.
        if let Some(step) = self.steps.get(at.index as usize) {
            problem.on_expand(&step.state);
        }
        meter.counts.expanded += 1;
        meter.counts.generated += generated;
        self.rules.schedule.since_check += 1;
    }

    #[cold]
    #[inline(never)]
    fn add_frame(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.frames.push_within(Frame::START, &mut meter.memory)
    }

    /// Returns how many spilled children it has added, or `None` if the search has backed out of a
    /// cycle, behind which nothing counts.
    #[cold]
    #[inline(never)]
    fn settle_deferred(
        &mut self,
        problem: &P,
        visitor: &mut V,
        generated: u64,
        meter: &mut Meter,
    ) -> Result<Option<usize>, ErrorKind> {
        const MOST_STEPS: usize = 1 << 30;
        let Deferred { mut spill, is_out_of_memory, cut, has_overflowed, .. } =
            std::mem::replace(&mut self.deferred, Deferred::NONE);
        let (tip, spilled) = (self.tip, spill.len());
        let fits = !is_out_of_memory
            && self.steps.len() + spilled <= MOST_STEPS
            && self.steps.make_room(spilled, &mut meter.memory).is_ok();
        match fits {
            true => self.steps.append(&mut spill),
            false => spill.drain(..).for_each(|step| release(step, problem, meter)),
        }
        self.deferred.spill = spill;
        if !fits {
            return Err(ErrorKind::MemoryLimit);
        }
        if meter.faults.check().is_err()
            || ((cut.is_some() || has_overflowed) && self.leave_cycle(meter)?)
        {
            self.count_expansion(problem, tip, generated, meter);
            return meter.faults.check().map(|()| None);
        }
        if let Some((f, step)) = cut {
            visitor.cut_off(f, step);
        }
        meter.faults.has_overflowed |= has_overflowed;
        Ok(Some(spilled))
    }

    /// If a state is twice on the path, backs up to the step after the repeat. Tells whether it did.
    #[inline(never)]
    fn leave_cycle(&mut self, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let (tip, frames, steps) = (self.tip, &self.frames, &self.steps);
        let index_at = |depth: usize| {
            if depth == tip.depth as usize { tip.index } else { frames[depth + 1].parent }
        };
        let state_at = |depth: usize| &steps[index_at(depth) as usize].state;
        let repeat =
            self.cycles.first_repeat(&mut self.rules.schedule, tip.depth, state_at, meter)?;
        if let Some(depth) = repeat {
            self.tip = self.after(Position { index: index_at(depth as usize), depth });
            self.phase = Phase::Visit;
        }
        Ok(repeat.is_some())
    }

    fn is_empty(&self) -> bool {
        self.tip.index == self.stop
    }

    fn tip(&self) -> &Step<P, V::Label> {
        &self.steps[self.tip.index as usize]
    }

    /// The frames down to the tip's.
    fn live_frames(&self) -> &[Frame] {
        if self.is_empty() { &[] } else { &self.frames[..=self.tip.depth as usize] }
    }

    #[inline(always)]
    fn after(&self, at: Position) -> Position {
        self.frames[at.depth as usize].after(at)
    }

    /// The positions still to be searched, in order, with the tip's unless it is to be skipped.
    fn untried(&self) -> impl Iterator<Item = Position> {
        let is_open = |at: &Position| at.index != self.stop;
        let from_tip = std::iter::successors(Some(self.tip).filter(is_open), move |&at| {
            Some(self.after(at)).filter(is_open)
        });
        from_tip.skip(usize::from(self.phase == Phase::Skip))
    }

    /// The least f of all that is still to be searched, by pathmax: no path's f counts as falling.
    pub(crate) fn least_untried_f(&self, problem: &P, f: impl Fn(&V::Label) -> P::Cost) -> P::Cost {
        let f = |index: u32| f(&self.steps[index as usize].label);
        let pathmax = self.live_frames().iter().scan(P::Cost::ZERO, |so_far, frame| {
            *so_far = larger(*so_far, f(frame.parent));
            Some(*so_far)
        });
        let above: Vec<_> = pathmax.collect();
        let steps = self.untried().map(|at| larger(above[at.depth as usize], f(at.index)));
        let starts = self.starts[self.next_start..].iter().map(|start| problem.heuristic(start));
        steps.chain(starts.map(|h| larger(P::Cost::ZERO, h))).fold(P::Cost::MAX, smaller)
    }

    /// Copies the path.
    pub(crate) fn solution(&self) -> SolutionOf<P> {
        let parents = self.frames[1..=self.tip.depth as usize].iter();
        let path = parents.map(|frame| &self.steps[frame.parent as usize]).chain([self.tip()]);
        let states = path.clone().map(|step| step.state.clone()).collect();
        let actions = path.filter_map(|step| step.action.clone()).collect();
        Solution::new(states, actions, self.tip().g)
    }

    /// Drops the old steps, for what their states own.
    pub(crate) fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        let in_use = self.live_frames().last().map_or(0, |frame| frame.end as usize);
        self.steps.drain(in_use..).for_each(|old| release(old, problem, meter));
    }
}

#[cfg(feature = "parallel")]
impl<P: Problem, V: Visitor<P>> DfsStack<P, V> {
    /// Gives the work that would come last to a new stack, for another thread: half of the starts
    /// that are left, or else a quarter of the untried steps. Those are the shallowest, so they
    /// usually hold most of the work. It is not done if that would cost more than `most_work`
    /// expansions.
    pub(crate) fn split(&mut self, most_work: u64, problem: &P, meter: &mut Meter) -> Option<Self> {
        /// Copying a step costs about this share of what expanding one does.
        const COPIES_PER_EXPANSION: u64 = 8;
        if self.next_start < self.starts.len() {
            let later = self.starts.split_off(self.next_start.midpoint(self.starts.len()));
            self.starts.shrink_to_fit();
            return Some(Self::with_rules(later, self.rules));
        }
        if u64::from(self.live_frames().last()?.end)
            > most_work.saturating_mul(COPIES_PER_EXPANSION)
        {
            return None;
        }
        // Backing out of a cycle must never jump over the place where this stack is to stop.
        if self.phase != Phase::Expand || self.leave_cycle(meter).ok()? {
            return None;
        }
        let others = self.untried().count().checked_sub(1).filter(|&others| others > 0)?;
        let first_given = self.untried().nth(1 + others - others.div_ceil(4))?;
        let mut rest = Self::with_rules(Vec::new(), self.rules);
        if rest.copy_down_to(first_given, self, problem, meter).is_err() {
            rest.free(problem, meter);
            return None;
        }
        (rest.tip, rest.stop) = (first_given, self.stop);
        self.stop = first_given.index;
        Some(rest)
    }

    /// Copies the frames of `other` that lead to `last`, with all their steps.
    fn copy_down_to(
        &mut self,
        last: Position,
        other: &Self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let frames = &other.frames[..=last.depth as usize];
        let steps = &other.steps[..frames[last.depth as usize].end as usize];
        self.frames.make_room(frames.len(), &mut meter.memory)?;
        self.frames.extend(frames);
        self.steps.make_room(steps.len(), &mut meter.memory)?;
        for step in steps {
            let copy = Step { state: step.state.clone(), action: step.action.clone(), ..*step };
            meter.memory.claim_state(&copy.state, problem.heap_bytes(&copy.state))?;
            self.steps.push(copy);
            meter.deadline.poll()?;
        }
        Ok(())
    }

    /// Gives back all the memory.
    pub(crate) fn free(&mut self, problem: &P, meter: &mut Meter) {
        self.rewind();
        self.shrink(problem, meter);
        self.steps.free(&mut meter.memory);
        self.frames.free(&mut meter.memory);
        self.deferred.spill.free(&mut meter.memory);
        self.cycles.on_path.free(meter);
    }
}

fn release<P: Problem, L>(step: Step<P, L>, problem: &P, meter: &mut Meter) {
    meter.memory.release_state(&step.state, problem.heap_bytes(&step.state));
}
