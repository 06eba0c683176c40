//! How wide each beam is.

use crate::ErrorKind;

pub(super) const MOST_WIDTH: usize = 1 << 29;
/// A narrower beam does not owe its memory to its width.
const LEAST_ABANDONED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WidthRange {
    pub(super) first: usize,
    pub(super) most: usize,
}

impl Default for WidthRange {
    fn default() -> Self {
        Self { first: 1, most: MOST_WIDTH }
    }
}

/// Checks a setting.
#[track_caller]
pub(super) fn checked_width(width: usize) -> usize {
    assert!(width > 0, "a beam must be at least one state wide");
    width.min(MOST_WIDTH)
}

pub(super) struct Widths {
    /// Of the beam that is running.
    pub(super) present: usize,
    /// What comes next if memory allows. It is `None` after the last beam.
    wanted: Option<usize>,
    most: usize,
    widest_finished: usize,
    /// A width that did not fit, and the memory limit at the time.
    too_wide: Option<(usize, usize)>,
}

impl Widths {
    pub(super) fn new(WidthRange { first, most }: WidthRange) -> Self {
        let wanted = Some(first.min(most));
        Self { present: 0, wanted, most, widest_finished: 0, too_wide: None }
    }

    /// A beam that found nothing better suggests that only the proof is left, for which the beams
    /// in between are wasted. The widest is repeated while it improves, since it then drops less.
    pub(super) fn finish(&mut self, has_improved: bool) {
        let wider = self.present.saturating_mul(if has_improved { 2 } else { 4 }).min(self.most);
        self.wanted = (wider > self.present || has_improved).then_some(wider);
        self.widest_finished = self.widest_finished.max(self.present);
    }

    /// Tells whether a beam that has met the memory `limit` gives way to a narrower one. Its widest
    /// layer had so many `states`.
    pub(super) fn abandon(&mut self, states: usize, limit: usize) -> bool {
        let is_abandoned = states.min(self.present) >= LEAST_ABANDONED;
        if is_abandoned {
            self.too_wide = Some((self.present.min(2 * states), limit));
        }
        is_abandoned
    }

    /// Sets the width of the next beam, and tells whether there is one. Below a width that did not
    /// fit it bisects, until little is left to gain. A call after that error tries again.
    pub(super) fn begin(&mut self, limit: usize) -> Result<bool, ErrorKind> {
        let Some(wanted) = self.wanted else { return Ok(false) };
        self.present = wanted;
        self.too_wide.take_if(|&mut (_, then)| limit > then);
        if let Some((too_wide, _)) = self.too_wide.filter(|&(width, _)| wanted >= width) {
            let fits = self.widest_finished.max(too_wide / 16);
            self.present = (fits as u64 * too_wide as u64).isqrt() as usize;
            if self.present <= fits + fits / 8 {
                self.too_wide = None;
                return Err(ErrorKind::MemoryLimit);
            }
        }
        Ok(true)
    }
}
