//! The distances, a row for each state, and the bounds that two rows give.

use std::ops::Sub;

use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::{Budgeted, filled};

/// A row is a whole number of vectors of this many entries, so that its loop has no remainder.
const LANES: usize = 4;
/// More goals than this share their targets.
const MOST_TARGETS: usize = 8;

/// Entries are floats for what infinity does. Where there is no path, a difference is infinite
/// if that proves a dead end, and otherwise negative or NaN, which no maximum takes.
pub(super) trait Entry:
    Copy + PartialOrd + Sub<Output = Self> + From<f32> + Into<f64>
{
}

impl Entry for f32 {}
impl Entry for f64 {}

/// No step lowers an entry by more than it costs, so a state's entry less a goal's is a lower
/// bound. A landmark has two columns: the distance to it, and the negated distance from it. In a
/// symmetric table the second is left out.
#[derive(Clone)]
pub(super) struct Table<T> {
    entries: Vec<[T; LANES]>,
    /// The vectors in a row.
    width: usize,
    is_symmetric: bool,
}

/// For each goal or group of goals, a row of its greatest entries and then a row of its least.
#[derive(Clone)]
pub(super) struct Targets<T>(Vec<[T; LANES]>);

impl Table<f64> {
    pub(super) fn new(
        states: usize,
        landmarks: usize,
        is_symmetric: bool,
        meter: &mut Meter,
    ) -> Result<Self, ErrorKind> {
        let width = (if is_symmetric { landmarks } else { 2 * landmarks }).div_ceil(LANES).max(1);
        let entries = filled(states.saturating_mul(width), [f64::NAN; LANES], meter)?;
        Ok(Self { entries, width, is_symmetric })
    }

    pub(super) fn set_column(
        &mut self,
        column: usize,
        entries: impl Iterator<Item = f64>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.entries.chunks_exact_mut(self.width).zip(entries).try_for_each(|(row, entry)| {
            row.as_flattened_mut()[column] = entry;
            meter.deadline.poll()
        })
    }

    /// A lower bound on the cost from one state to another.
    pub(super) fn between(&self, from: usize, to: usize) -> f64 {
        self.bound(self.row(from), self.row(to), self.row(to))
    }

    /// Returns a copy of half the size, if `f32` holds all entries and their differences exactly.
    pub(super) fn narrowed(&self, meter: &mut Meter) -> Result<Option<Table<f32>>, ErrorKind> {
        let fits = |entry: &f64| {
            let whole = entry.abs() as u32;
            !entry.is_finite() || (whole < 1 << f32::MANTISSA_DIGITS && entry.abs() == whole.into())
        };
        for row in self.entries.chunks_exact(self.width) {
            meter.deadline.poll()?;
            if !row.as_flattened().iter().all(fits) {
                return Ok(None);
            }
        }
        let mut entries = Vec::new();
        if entries.make_exact_room(self.entries.len(), &mut meter.memory).is_err() {
            return Ok(None);
        }
        for row in self.entries.chunks_exact(self.width) {
            meter.deadline.poll()?;
            entries.extend(row.iter().map(|vector| vector.map(|entry| entry as f32)));
        }
        Ok(Some(Table { entries, width: self.width, is_symmetric: self.is_symmetric }))
    }
}

impl<T: Entry> Table<T> {
    pub(super) fn bytes(&self) -> usize {
        self.entries.bytes()
    }

    #[inline(always)]
    fn row(&self, state: usize) -> &[[T; LANES]] {
        &self.entries[state * self.width..][..self.width]
    }

    pub(super) fn targets(&self, goals: impl Iterator<Item = usize>) -> Targets<T> {
        let mut targets = Vec::with_capacity(2 * self.width);
        for row in goals.map(|goal| self.row(goal)) {
            if targets.len() < MOST_TARGETS * 2 * self.width {
                targets.extend_from_slice(row);
                targets.extend_from_slice(row);
                continue;
            }
            // The nearest target has to widen least.
            let (_, most, least) = targets
                .chunks_exact_mut(2 * self.width)
                .map(|target| target.split_at_mut(self.width))
                .map(|(most, least)| (self.bound(row, most, least), most, least))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .expect("there are targets");
            let ranges = most.as_flattened_mut().iter_mut().zip(least.as_flattened_mut());
            for ((most, least), &entry) in ranges.zip(row.as_flattened()) {
                *most = greater(entry, *most);
                *least = if entry < *least { entry } else { *least };
            }
        }
        Targets(targets)
    }

    /// A lower bound on the cost from `state` to the nearest target. It is infinite at a dead end.
    #[inline(always)]
    pub(super) fn to_nearest(&self, state: usize, targets: &Targets<T>) -> f64 {
        let (row, mut rest, mut nearest) = (self.row(state), &targets.0[..], f64::INFINITY);
        while let Some((target, others)) = rest.split_at_checked(2 * self.width) {
            let (most, least) = target.split_at(self.width);
            let bound = self.bound(row, most, least);
            (nearest, rest) = (if bound < nearest { bound } else { nearest }, others);
        }
        nearest
    }

    #[inline(always)]
    fn bound(&self, row: &[[T; LANES]], most: &[[T; LANES]], least: &[[T; LANES]]) -> f64 {
        let mut best = greatest_differences(row, most, [T::from(0.0); LANES]);
        if self.is_symmetric {
            best = greatest_differences(least, row, best);
        }
        greater(greater(best[0], best[2]), greater(best[1], best[3])).into()
    }
}

#[inline(always)]
fn greatest_differences<T: Entry>(
    left: &[[T; LANES]],
    right: &[[T; LANES]],
    mut best: [T; LANES],
) -> [T; LANES] {
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            best[lane] = greater(left[lane] - right[lane], best[lane]);
        }
    }
    best
}

/// Ignores a NaN in `new`, and is one instruction, which `max` is not.
#[inline(always)]
fn greater<T: Entry>(new: T, old: T) -> T {
    if new > old { new } else { old }
}
