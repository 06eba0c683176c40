//! The problem: from city 0, visit every other city and come home.

use statewalk::{Problem, Successors};

use crate::bound::{Bound, Cities, members};
use crate::distances::Distances;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Trip {
    /// The order of the cities behind does not matter, so only the cheapest order goes on.
    At {
        city: usize,
        unvisited: Cities,
    },
    /// About to take the known tour. It looks free, so it is tried first and bounds all the rest.
    OnKnownTour,
    Home,
}

pub struct Salesman<'a> {
    distances: &'a Distances,
    /// Every city but the first.
    others: Cities,
    known_length: i64,
    bound: Bound<'a>,
}

impl<'a> Salesman<'a> {
    pub fn new(distances: &'a Distances, known_length: i64) -> Self {
        let others = (1..distances.cities()).map(|city| 1 << city).sum();
        Self { distances, others, known_length, bound: Bound::new(distances, others, known_length) }
    }
}

impl Problem for Salesman<'_> {
    type State = Trip;
    type Action = Option<usize>; // the next city, unless the step is home or along the known tour
    type Cost = i64;

    fn initial(&self) -> Trip {
        Trip::At { city: 0, unvisited: self.others }
    }

    fn successors(&self, trip: &Trip, out: &mut impl Successors<Self>) {
        match *trip {
            Trip::At { city, unvisited: 0 } => {
                out.push(None, Trip::Home, self.distances.get(city, 0));
            }
            Trip::At { city, unvisited } => {
                if city == 0 {
                    out.push(None, Trip::OnKnownTour, 0);
                }
                for next in members(unvisited) {
                    let trip = Trip::At { city: next, unvisited: unvisited & !(1 << next) };
                    out.push(Some(next), trip, self.distances.get(city, next));
                }
            }
            Trip::OnKnownTour => out.push(None, Trip::Home, self.known_length),
            Trip::Home => {}
        }
    }

    fn is_goal(&self, trip: &Trip) -> bool {
        *trip == Trip::Home
    }

    fn heuristic(&self, trip: &Trip) -> i64 {
        match *trip {
            Trip::At { city, unvisited } => self.bound.rest(city, unvisited),
            Trip::OnKnownTour | Trip::Home => 0,
        }
    }
}
