//! The problem: leave the depot, reach every place within its window, and come back.

use statewalk::{Dominance, Problem, Successors};

use crate::instance::{Instance, Window};

const DEPOT: usize = 0;

/// `WORDS` is a constant so that a state owns no heap: it holds 64 places for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stop<const WORDS: usize> {
    unvisited: [u64; WORDS],
    place: usize,
    time: u64,
}

impl<const WORDS: usize> Stop<WORDS> {
    fn unvisited(&self) -> impl Iterator<Item = usize> + use<WORDS> {
        let (mut words, mut at) = (self.unvisited, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let place = 64 * at + words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(place)
        })
    }
}

pub struct Route<'a, const WORDS: usize> {
    instance: &'a Instance,
    /// The last time to leave one place and still reach another, by any detour, plus one.
    too_late: Vec<Vec<u64>>,
    /// The shortest usable leg into each place, and out of it.
    shortest_legs: Vec<(u64, u64)>,
}

impl<'a, const WORDS: usize> Route<'a, WORDS> {
    /// Returns `None` if `go_on` says no before it is ready.
    pub fn new(instance: &'a Instance, go_on: impl Fn() -> bool) -> Option<Self> {
        let Instance { travel, windows, .. } = instance;
        // Floyd-Warshall, since the direct leg need not be the quickest way.
        let mut quickest = travel.clone();
        for via in 0..travel.len() {
            let onward = go_on().then(|| quickest[via].clone())?;
            for row in &mut quickest {
                let to_via = row[via];
                row.iter_mut().zip(&onward).for_each(|(time, on)| *time = (*time).min(to_via + on));
            }
        }
        for row in &mut quickest {
            row.iter_mut()
                .zip(windows)
                .for_each(|(time, to)| *time = (to.latest + 1).saturating_sub(*time));
        }
        let leg = |from: usize, to: usize| {
            let leaves = if from == DEPOT { 0 } else { windows[from].earliest };
            (from != to && leaves + travel[from][to] <= windows[to].latest)
                .then(|| travel[from][to])
        };
        let places = || 0..travel.len();
        let shortest_legs = places().map(|place| {
            let into = places().filter_map(|from| leg(from, place)).min();
            (into.unwrap_or(0), places().filter_map(|to| leg(place, to)).min().unwrap_or(0))
        });
        Some(Self { instance, too_late: quickest, shortest_legs: shortest_legs.collect() })
    }

    /// The places that may come next, if there is time.
    pub fn candidates(&self, stop: &Stop<WORDS>) -> impl Iterator<Item = usize> + use<WORDS> {
        let is_last = stop.unvisited == [0; WORDS] && stop.place != DEPOT;
        stop.unvisited().chain(is_last.then_some(DEPOT))
    }

    /// Returns the next stop and the travel time, unless it comes too late.
    pub fn drive(&self, from: &Stop<WORDS>, place: usize) -> Option<(Stop<WORDS>, u64)> {
        let Window { earliest, latest } = self.instance.windows[place];
        let travel = self.instance.travel[from.place][place];
        let mut stop = Stop { place, time: earliest.max(from.time + travel), ..*from };
        stop.unvisited[place / 64] &= !(1 << (place % 64));
        (stop.time <= latest).then_some((stop, travel))
    }
}

impl<const WORDS: usize> Problem for Route<'_, WORDS> {
    type State = Stop<WORDS>;
    type Action = usize; // the next place
    type Cost = u64;

    fn initial(&self) -> Stop<WORDS> {
        let mut unvisited = [0; WORDS];
        (1..self.instance.windows.len())
            .for_each(|place| unvisited[place / 64] |= 1 << (place % 64));
        Stop { unvisited, place: DEPOT, time: 0 }
    }

    fn successors(&self, stop: &Stop<WORDS>, out: &mut impl Successors<Self>) {
        self.candidates(stop).for_each(|place| {
            if let Some((next, travel)) = self.drive(stop, place) {
                out.push(place, next, travel);
            }
        });
    }

    fn is_goal(&self, stop: &Stop<WORDS>) -> bool {
        stop.place == DEPOT && stop.unvisited == [0; WORDS]
    }

    /// Every place ahead must be entered and left. One that is out of reach makes a dead end.
    fn heuristic(&self, stop: &Stop<WORDS>) -> u64 {
        if self.is_goal(stop) {
            return 0;
        }
        let (mut entering, mut leaving) =
            (self.shortest_legs[DEPOT].0, self.shortest_legs[stop.place].1);
        let too_late = &self.too_late[stop.place];
        for place in stop.unvisited() {
            if stop.time >= too_late[place] {
                return u64::MAX;
            }
            let (into, out_of) = self.shortest_legs[place];
            (entering, leaving) = (entering + into, leaving + out_of);
        }
        entering.max(leaving)
    }
}

/// At the same place with the same places ahead, earlier is better.
impl<const WORDS: usize> Dominance for Route<'_, WORDS> {
    type Group = ([u64; WORDS], usize);

    fn group(&self, stop: &Stop<WORDS>) -> Self::Group {
        (stop.unvisited, stop.place)
    }

    fn dominates(&self, better: &Stop<WORDS>, worse: &Stop<WORDS>) -> bool {
        better.time <= worse.time
    }

    fn usage(&self, stop: &Stop<WORDS>) -> Option<u64> {
        Some(stop.time)
    }
}
