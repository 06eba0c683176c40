//! The pairs of usage and cost that no other pair beats in both.

use super::budget::Budgeted;
use crate::limits::Meter;
use crate::{Cost, ErrorKind};

/// An insertion moves at most this many pairs.
const LONGEST_SEGMENT: usize = 128;

/// Pairs by rising usage, and therefore by falling cost, in segments that are never empty.
pub(crate) struct ParetoFront<C> {
    segments: Vec<Vec<(u64, C)>>,
}

impl<C: Cost> ParetoFront<C> {
    pub(crate) fn new() -> Self {
        Self { segments: Vec::new() }
    }

    /// Tells whether a pair is as good in both.
    pub(crate) fn covers(&self, usage: u64, cost: C) -> bool {
        let at = self.segments.partition_point(|segment| segment[0].0 <= usage);
        self.segments[..at].last().is_some_and(|segment| {
            segment[segment.partition_point(|pair| pair.0 <= usage) - 1].1 <= cost
        })
    }

    pub(crate) fn free(&mut self, meter: &mut Meter) {
        self.segments.iter_mut().for_each(|segment| segment.free(&mut meter.memory));
        self.segments.free(&mut meter.memory);
    }

    /// Adds a pair and removes those that it beats, unless one is as good in both. Tells which.
    pub(crate) fn insert(
        &mut self,
        usage: u64,
        cost: C,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        if self.segments.is_empty() {
            let mut segment = Vec::new();
            self.segments.make_room(1, &mut meter.memory)?;
            segment.push_within((usage, cost), &mut meter.memory)?;
            self.segments.push(segment);
            return Ok(true);
        }
        let at = self.segments.partition_point(|segment| segment[0].0 <= usage).saturating_sub(1);
        let segment = &mut self.segments[at];
        let above = segment.partition_point(|pair| pair.0 <= usage);
        let below = segment[..above].last();
        if below.is_some_and(|pair| pair.1 <= cost) {
            return Ok(false);
        }
        let place = above - usize::from(below.is_some_and(|pair| pair.0 == usage));
        if segment.len() == LONGEST_SEGMENT {
            self.split(at, meter)?;
            return self.insert(usage, cost, meter);
        }
        segment.make_room(1, &mut meter.memory)?;
        segment.insert(place, (usage, cost));
        if drop_dearer(segment, place + 1, cost) {
            while self.segments.get_mut(at + 1).is_some_and(|next| drop_dearer(next, 0, cost)) {
                self.segments.remove(at + 1).free(&mut meter.memory);
            }
        }
        Ok(true)
    }

    fn split(&mut self, at: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        let mut upper = Vec::new();
        self.segments.make_room(1, &mut meter.memory)?;
        upper.make_room(LONGEST_SEGMENT, &mut meter.memory)?;
        upper.extend(self.segments[at].drain(LONGEST_SEGMENT / 2..));
        self.segments.insert(at + 1, upper);
        Ok(())
    }
}

/// Drops the pairs from `first` on that cost at least `cost`, and tells whether that was all.
fn drop_dearer<C: Cost>(segment: &mut Vec<(u64, C)>, first: usize, cost: C) -> bool {
    let dearer = segment[first..].iter().take_while(|pair| pair.1 >= cost).count();
    segment.drain(first..first + dearer);
    segment.len() == first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_what_a_scan_of_all_earlier_pairs_takes() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut meter = Meter::default();
        meter.begin_call(&crate::Limits::new());
        let (mut front, mut earlier) = (ParetoFront::new(), Vec::new());
        for round in 0..6000 {
            let usage = random.u64(..2000);
            let leap = if round % 2500 == 2499 { 4000 } else { 0 };
            let cost = 30_000 - 10 * usage + random.u64(..40) - leap;
            let expected = !earlier.iter().any(|&(used, paid)| used <= usage && paid <= cost);
            assert_eq!(front.covers(usage, cost), !expected);
            assert_eq!(front.insert(usage, cost, &mut meter), Ok(expected));
            earlier.push((usage, cost));
        }
        assert!(front.segments.len() > 2);
    }
}
