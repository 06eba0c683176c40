//! The sink of a depth-first search, which estimates each child and writes those within the bound.

use std::error::Error;

use super::visitor::{Estimate, Step, Visitor};
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::Budgeted;
use crate::{Cost, Problem, Sink};

/// The rare events of one expansion, which wait until `successors` has returned. The loop tests
/// only `any`.
pub(super) struct Deferred<P: Problem, L> {
    pub(super) any: bool,
    /// Children for which there was no slot.
    pub(super) spill: Vec<Step<P, L>>,
    pub(super) is_out_of_memory: bool,
    /// An f that was cut off and is lower than any before, with the step to it.
    pub(super) cut: Option<(P::Cost, P::Cost)>,
    pub(super) has_overflowed: bool,
}

impl<P: Problem, L> Deferred<P, L> {
    pub(super) const NONE: Self = Self {
        any: false,
        spill: Vec::new(),
        is_out_of_memory: false,
        cut: None,
        has_overflowed: false,
    };

    /// Tells whether there is room to spill one more child.
    #[cold]
    #[inline(never)]
    fn reserve_spill(
        &mut self,
        state: Option<&P::State>,
        heap_bytes: usize,
        meter: &mut Meter,
    ) -> bool {
        let has_room = self
            .spill
            .make_room(1, &mut meter.memory)
            .and_then(|()| match state {
                Some(state) => meter.memory.claim_state(state, heap_bytes),
                None => meter.memory.claim(heap_bytes),
            })
            .is_ok();
        (self.any, self.is_out_of_memory) = (true, self.is_out_of_memory || !has_room);
        has_room
    }

    #[cold]
    #[inline(never)]
    fn note_cut(&mut self, f: P::Cost, step: P::Cost, is_kept: bool) {
        if !is_kept && self.cut.is_none_or(|(lowest, _)| f < lowest) {
            (self.any, self.cut) = (true, Some((f, step)));
        }
    }

    /// Notes that a path has overflowed, unless `cost`, its last term, was no cost at all.
    #[cold]
    #[inline(never)]
    fn note_failed_sum(&mut self, cost: P::Cost, meter: &mut Meter) {
        meter.faults.check_step(cost);
        self.has_overflowed |= is_step(cost);
        self.any |= self.has_overflowed || meter.faults.check().is_err();
    }
}

pub(super) struct StepSink<'a, P: Problem, V: Visitor<P>> {
    pub(super) problem: &'a P,
    pub(super) visitor: &'a V,
    pub(super) parent: &'a P::State,
    pub(super) g: P::Cost,
    pub(super) parent_label: V::Label,
    /// The state before the parent, or at a start the parent itself.
    pub(super) back: &'a P::State,
    pub(super) skips_back: bool,
    pub(super) lowest_cut: P::Cost,
    pub(super) free: &'a mut [Step<P, V::Label>],
    /// How many of the `free` slots are filled.
    pub(super) kept: usize,
    pub(super) generated: u64,
    pub(super) deferred: &'a mut Deferred<P, V::Label>,
    pub(super) meter: &'a mut Meter,
}

impl<P: Problem, V: Visitor<P>> StepSink<'_, P, V> {
    /// Adds a step or a heuristic to a path's cost. `None` means that the child is dropped.
    #[inline(always)]
    fn sum(&mut self, so_far: P::Cost, more: P::Cost) -> Option<P::Cost> {
        let sum = if is_step(more) { so_far.checked_add(more) } else { None };
        if sum.is_none() {
            self.deferred.note_failed_sum(more, self.meter);
        }
        sum
    }

    /// Returns f, or `None` at a dead end or an overflow. One comparison rules out all rare cases.
    #[inline(always)]
    fn f(&mut self, g: P::Cost, h: P::Cost, step: P::Cost) -> Option<P::Cost> {
        let h = if h < P::Cost::ZERO { P::Cost::ZERO } else { h };
        if let Some(f) = g.checked_add(h).filter(|&f| f < P::Cost::MAX) {
            return Some(f);
        }
        let f = self.sum(g, h)?;
        if V::TRACKS_CUTS {
            self.deferred.note_cut(f, step, self.visitor.keeps(f));
        }
        Some(f)
    }

    /// Takes note of an `f` between the bound and the lowest cut. Written so, the compiler does not
    /// branch on `is_kept`, which cannot be predicted.
    #[inline(always)]
    fn track_cut(&mut self, f: P::Cost, step: P::Cost, is_kept: bool) {
        if V::TRACKS_CUTS && (f < self.lowest_cut) != is_kept {
            self.deferred.note_cut(f, step, is_kept);
        }
    }

    #[inline(always)]
    fn write(&mut self, child: Step<P, V::Label>, is_kept: bool) {
        let heap_bytes = self.problem.heap_bytes(&child.state);
        // Whether a child is kept cannot be predicted, so a small one is written either way.
        let is_small = size_of::<Step<P, V::Label>>() <= 64
            && !std::mem::needs_drop::<Step<P, V::Label>>()
            && heap_bytes == 0;
        if !is_small && !is_kept {
            return;
        }
        let Some(slot) = self.free.get_mut(self.kept) else {
            // A call that took the child would have every child built on the stack and copied.
            let owner = std::mem::needs_drop::<P::State>().then_some(&child.state);
            if is_kept && self.deferred.reserve_spill(owner, heap_bytes, self.meter) {
                self.deferred.spill.push(child);
            }
            return;
        };
        if self.meter.memory.claim_state(&child.state, heap_bytes).is_err() {
            (self.deferred.any, self.deferred.is_out_of_memory) = (true, true);
            return;
        }
        self.meter.memory.release_state(&slot.state, self.problem.heap_bytes(&slot.state));
        *slot = child;
        self.kept += usize::from(is_kept);
    }
}

impl<P: Problem, V: Visitor<P>> Sink<P::Action, P::State, P::Cost> for StepSink<'_, P, V> {
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.generated += 1;
        // The cheaper of the two tests goes first.
        let goes_back = match is_tiny::<P::State>() {
            true => *self.back == state && self.skips_back,
            false => self.skips_back && *self.back == state,
        };
        if goes_back && is_step(step) {
            return;
        }
        let Some(g) = self.sum(self.g, step) else { return };
        let mut estimate = Estimate { h: P::Cost::ZERO, f: g };
        if let Some(before) = V::heuristic(&self.parent_label) {
            let h = self.problem.heuristic_after(self.parent, before, &action, &state);
            let Some(f) = self.f(g, h, step) else { return };
            estimate = Estimate { h, f };
        }
        let is_kept = self.visitor.keeps(estimate.f);
        self.track_cut(estimate.f, step, is_kept);
        let label = self.visitor.label(&self.parent_label, step, estimate);
        self.write(Step { state, action: Some(action), g, label, is_merged: false }, is_kept);
    }

    #[inline(always)]
    fn try_prune(&mut self, step: P::Cost, estimate: P::Cost) -> bool {
        let f = self.g.checked_add(step).and_then(|g| g.checked_add(estimate));
        let is_ordinary =
            |&f: &P::Cost| f < P::Cost::MAX && is_step(step) && estimate >= P::Cost::ZERO;
        let Some(f) = f.filter(is_ordinary) else { return false };
        let is_kept = self.visitor.keeps(f);
        self.track_cut(f, step, is_kept);
        self.generated += u64::from(!is_kept);
        !is_kept
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.deferred.any = true;
        self.meter.faults.fail(error);
    }
}

/// Tells whether a state fits in registers.
#[inline(always)]
pub(super) const fn is_tiny<S>() -> bool {
    size_of::<S>() <= 16 && !std::mem::needs_drop::<S>()
}
