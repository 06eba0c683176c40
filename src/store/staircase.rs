//! The pairs of usage and cost that no other pair beats in both.

use super::budget::Budgeted;
use crate::meter::Meter;
use crate::{Cost, ErrorKind};

/// An insertion moves at most this many pairs.
const LONGEST_FLIGHT: usize = 128;

/// Pairs by rising usage, and therefore by falling cost, in flights that are never empty.
pub(super) struct Staircase<C> {
    flights: Vec<Vec<(u64, C)>>,
}

impl<C: Cost> Staircase<C> {
    pub(super) fn new() -> Self {
        Self { flights: Vec::new() }
    }

    /// Adds a pair and removes those that it beats, unless one is as good in both.
    pub(super) fn admits(
        &mut self,
        usage: u64,
        cost: C,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        if self.flights.is_empty() {
            let mut flight = Vec::new();
            self.flights.make_room(1, meter)?;
            flight.push_within((usage, cost), meter)?;
            self.flights.push(flight);
            return Ok(true);
        }
        let at = self.flights.partition_point(|flight| flight[0].0 <= usage).saturating_sub(1);
        let flight = &mut self.flights[at];
        let above = flight.partition_point(|pair| pair.0 <= usage);
        let below = flight[..above].last();
        if below.is_some_and(|pair| pair.1 <= cost) {
            return Ok(false);
        }
        let place = above - usize::from(below.is_some_and(|pair| pair.0 == usage));
        if flight.len() == LONGEST_FLIGHT {
            self.split(at, meter)?;
            return self.admits(usage, cost, meter);
        }
        flight.make_room(1, meter)?;
        flight.insert(place, (usage, cost));
        if drop_dearer(flight, place + 1, cost) {
            while self.flights.get_mut(at + 1).is_some_and(|next| drop_dearer(next, 0, cost)) {
                self.flights.remove(at + 1).free(meter);
            }
        }
        Ok(true)
    }

    fn split(&mut self, at: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        let mut upper = Vec::new();
        self.flights.make_room(1, meter)?;
        upper.make_room(LONGEST_FLIGHT, meter)?;
        upper.extend(self.flights[at].drain(LONGEST_FLIGHT / 2..));
        self.flights.insert(at + 1, upper);
        Ok(())
    }
}

/// Drops the pairs from `first` on that cost at least `cost`, and tells whether that was all.
fn drop_dearer<C: Cost>(flight: &mut Vec<(u64, C)>, first: usize, cost: C) -> bool {
    let dearer = flight[first..].iter().take_while(|pair| pair.1 >= cost).count();
    flight.drain(first..first + dearer);
    flight.len() == first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_admits_what_a_scan_of_all_earlier_pairs_admits() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut meter = Meter::default();
        meter.begin_call(&crate::Limits::new());
        let (mut staircase, mut earlier) = (Staircase::new(), Vec::new());
        for round in 0..6000 {
            let usage = random.u64(..2000);
            let leap = if round % 2500 == 2499 { 4000 } else { 0 };
            let cost = 30_000 - 10 * usage + random.u64(..40) - leap;
            let expected = !earlier.iter().any(|&(used, paid)| used <= usage && paid <= cost);
            assert_eq!(staircase.admits(usage, cost, &mut meter), Ok(expected));
            earlier.push((usage, cost));
        }
        assert!(staircase.flights.len() > 2);
    }
}
