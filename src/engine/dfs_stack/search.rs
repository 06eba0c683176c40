//! The depth-first loop: visit the tip, expand it, and move to its first child or back up.

use super::sink::{StepSink, is_tiny};
use super::stack::{DfsStack, Frame, Phase, Position};
use super::visitor::{Cut, Step, Visit, Visitor};
use crate::limits::Meter;
use crate::store::Budgeted;
use crate::{ErrorKind, Problem};

impl<P: Problem, N: Copy> DfsStack<P, N> {
    /// Searches until `visitor` holds a step, and tells whether it did before the stack ran empty.
    #[inline(never)]
    pub(crate) fn search<V: Visitor<P, Note = N>>(
        &mut self,
        problem: &P,
        visitor: &mut V,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        match self.phase {
            Phase::Held => return Ok(true),
            Phase::Left => (self.tip, self.phase) = (self.after(self.tip), Phase::Unvisited),
            Phase::Unvisited | Phase::Entered => {}
        }
        // A copy of the tip in registers shortens the chain from one expansion to the next.
        let (mut tip, mut is_entered) = (self.tip, self.phase == Phase::Entered);
        self.phase = Phase::Unvisited;
        loop {
            self.tip = tip;
            if !std::mem::take(&mut is_entered) {
                if tip.index == self.stop {
                    return Ok(false);
                }
                self.checked = self.checked.min(tip.depth);
                let visit = match self.rules.schedule.is_due() && !self.confirm_path(meter)? {
                    true => None,
                    false => {
                        let step = &self.steps[tip.index as usize];
                        Some(visitor.visit(problem, step, tip.depth, meter)?)
                    }
                };
                if visit != Some(Visit::Expand) {
                    if visit == Some(Visit::Skip) {
                        self.tip = self.after(tip);
                    } else if visit == Some(Visit::Hold) && self.confirm_path(meter)? {
                        self.phase = Phase::Held;
                        return Ok(true);
                    }
                    tip = self.tip;
                    meter.deadline.poll()?;
                    continue;
                }
            }
            let next = self.expand(tip, problem, visitor, meter);
            tip = next.inspect_err(|_| self.phase = Phase::Entered)?;
        }
    }

    /// Writes the tip's children that are within the bound, and returns the next tip. At a limit
    /// nothing has happened.
    #[inline(always)]
    fn expand<V: Visitor<P, Note = N>>(
        &mut self,
        tip: Position,
        problem: &P,
        visitor: &V,
        meter: &mut Meter,
    ) -> Result<Position, ErrorKind> {
        meter.check_limits()?;
        let depth = tip.depth as usize;
        if depth + 1 >= self.frames.len() {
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
            visitor,
            parent,
            g: step.cost,
            parent_note: step.note,
            back,
            skips_back: self.rules.skips_back,
            lowest_cut: self.cut.f,
            free,
            kept: 0,
            generated: 0,
            exceptions: &mut self.exceptions,
            meter,
        };
        match &step.action {
            Some(last) if self.rules.prunes_moves && !step.is_merged => {
                problem.successors_after(parent, last, &mut sink);
            }
            _ => problem.successors(parent, &mut sink),
        }
        let (mut kept, generated) = (sink.kept, sink.generated);
        if self.exceptions.any {
            match self.settle_exceptions(problem, kept, generated, meter)? {
                Some(all) => kept = all,
                None => return Ok(self.tip),
            }
        }
        self.count_expansion(problem, tip, generated, meter);
        if kept > self.rules.most_unmerged {
            let siblings = &mut self.steps[first..first + kept];
            kept = self.siblings.merge(siblings, |step| &step.state, Step::absorb::<V>);
        }
        if V::ORDERS && kept > 1 {
            V::order(&mut self.steps[first..first + kept]);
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
        self.rules.schedule.count_expansion();
    }

    #[cold]
    #[inline(never)]
    fn add_frame(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.frames.push_within(Frame::START, &mut meter.memory)
    }

    /// Returns how many children the tip has with those that found no slot, or `None` if the
    /// search has backed out of a repeat, behind which nothing counts.
    #[cold]
    #[inline(never)]
    fn settle_exceptions(
        &mut self,
        problem: &P,
        kept: usize,
        generated: u64,
        meter: &mut Meter,
    ) -> Result<Option<usize>, ErrorKind> {
        const MOST_STEPS: usize = 1 << 30;
        let (tip, exceptions) = (self.tip, &mut self.exceptions);
        exceptions.any = false;
        let cut = std::mem::replace(&mut exceptions.cut, Cut::NONE);
        let has_overflowed = std::mem::take(&mut exceptions.has_overflowed);
        let spilled = exceptions.spill.len();
        if std::mem::take(&mut exceptions.is_full)
            || self.steps.len() + spilled > MOST_STEPS
            || self.steps.make_room(spilled, &mut meter.memory).is_err()
        {
            let dropped = exceptions.spill.drain(..);
            dropped.for_each(|step| {
                meter.memory.release_state(&step.state, problem.heap_bytes(&step.state))
            });
            return Err(ErrorKind::MemoryLimit);
        }
        self.steps.append(&mut exceptions.spill);
        let is_void = meter.faults.check().is_err()
            || ((cut.any || has_overflowed) && !self.confirm_path(meter)?);
        if is_void {
            self.count_expansion(problem, tip, generated, meter);
            return meter.faults.check().map(|()| None);
        }
        self.cut.lower_to(cut);
        if has_overflowed {
            meter.faults.note_overflow();
        }
        Ok(Some(kept + spilled))
    }
}
