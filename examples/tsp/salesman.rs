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
    Home,
}

pub struct Salesman<'a> {
    distances: &'a Distances,
    /// Every city but the first.
    others: Cities,
    bound: Bound<'a>,
}

impl<'a> Salesman<'a> {
    pub fn new(distances: &'a Distances, known_length: i64) -> Self {
        let others = (1..distances.cities()).map(|city| 1 << city).sum();
        Self { distances, others, bound: Bound::new(distances, others, known_length) }
    }
}

impl Problem for Salesman<'_> {
    type State = Trip;
    type Action = usize; // the next city
    type Cost = i64;

    fn initial(&self) -> Trip {
        Trip::At { city: 0, unvisited: self.others }
    }

    fn successors(&self, trip: &Trip, out: &mut impl Successors<Self>) {
        match *trip {
            Trip::At { city, unvisited: 0 } => {
                out.push(0, Trip::Home, self.distances.get(city, 0));
            }
            Trip::At { city, unvisited } => {
                for next in members(unvisited) {
                    let trip = Trip::At { city: next, unvisited: unvisited & !(1 << next) };
                    out.push(next, trip, self.distances.get(city, next));
                }
            }
            Trip::Home => {}
        }
    }

    fn is_goal(&self, trip: &Trip) -> bool {
        *trip == Trip::Home
    }

    fn heuristic(&self, trip: &Trip) -> i64 {
        match *trip {
            Trip::At { city, unvisited } => self.bound.rest(city, unvisited),
            Trip::Home => 0,
        }
    }
}
