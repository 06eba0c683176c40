//! The problem: leave the depot once it opens, reach every place within its window, and come back.

use std::hash::Hash;
use std::ops::{Add, Sub};

use statewalk::{Cost, Dominance, Problem, Successors};

use crate::instance::{Instance, Window};

const DEPOT: usize = 0;

/// `u64`, or the slower `u128` for a file whose times have many decimals.
pub trait Time:
    Cost + Ord + Hash + Add<Output = Self> + Sub<Output = Self> + TryFrom<u128> + Into<u128>
{
}

impl Time for u64 {}
impl Time for u128 {}

/// `WORDS` is a constant so that a state owns no heap: it holds 64 places for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stop<const WORDS: usize, T = u64> {
    unvisited: [u64; WORDS],
    place: usize,
    time: T,
}

impl<const WORDS: usize, T: Time> Stop<WORDS, T> {
    fn unvisited(&self) -> impl Iterator<Item = usize> + use<WORDS, T> {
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

pub struct Route<const WORDS: usize, T = u64> {
    travel: Vec<Vec<T>>,
    windows: Vec<Window<T>>,
    /// The last time to leave one place and still reach another, by any detour, plus one.
    too_late: Vec<Vec<T>>,
    /// The shortest usable leg into each place, and out of it.
    shortest_legs: Vec<(T, T)>,
}

impl<const WORDS: usize, T: Time> Route<WORDS, T> {
    /// Returns `None` if `go_on` says no before it is ready. `T` must hold the largest sum.
    pub fn new(instance: &Instance, go_on: impl Fn() -> bool) -> Option<Self> {
        let time = |time: u128| T::try_from(time).ok().expect("a time that fits");
        let row = |row: &Vec<u128>| row.iter().copied().map(time).collect();
        let window =
            |it: &Window<u128>| Window { earliest: time(it.earliest), latest: time(it.latest) };
        let travel: Vec<Vec<T>> = instance.travel.iter().map(row).collect();
        let windows: Vec<_> = instance.windows.iter().map(window).collect();
        // Floyd-Warshall, since the direct leg need not be the quickest way.
        let mut quickest = travel.clone();
        for via in 0..travel.len() {
            let onward = go_on().then(|| quickest[via].clone())?;
            for row in &mut quickest {
                let to_via = row[via];
                row.iter_mut()
                    .zip(&onward)
                    .for_each(|(time, on)| *time = (*time).min(to_via + *on));
            }
        }
        for row in &mut quickest {
            for (way, to) in row.iter_mut().zip(&windows) {
                let closed = to.latest + time(1);
                *way = closed - closed.min(*way);
            }
        }
        let leg = |from: usize, to: usize| {
            (from != to && windows[from].earliest + travel[from][to] <= windows[to].latest)
                .then(|| travel[from][to])
        };
        let places = || 0..travel.len();
        let shortest_legs = places().map(|place| {
            let into = places().filter_map(|from| leg(from, place)).min();
            (
                into.unwrap_or(T::ZERO),
                places().filter_map(|to| leg(place, to)).min().unwrap_or(T::ZERO),
            )
        });
        let shortest_legs = shortest_legs.collect();
        Some(Self { travel, windows, too_late: quickest, shortest_legs })
    }

    /// The places that may come next, if there is time.
    pub fn candidates(&self, stop: &Stop<WORDS, T>) -> impl Iterator<Item = usize> + use<WORDS, T> {
        let is_last = stop.unvisited == [0; WORDS] && stop.place != DEPOT;
        stop.unvisited().chain(is_last.then_some(DEPOT))
    }

    /// Returns the next stop and the travel time, unless it comes too late.
    pub fn drive(&self, from: &Stop<WORDS, T>, place: usize) -> Option<(Stop<WORDS, T>, T)> {
        let Window { earliest, latest } = self.windows[place];
        let travel = self.travel[from.place][place];
        let mut stop = Stop { place, time: earliest.max(from.time + travel), ..*from };
        stop.unvisited[place / 64] &= !(1 << (place % 64));
        (stop.time <= latest).then_some((stop, travel))
    }
}

impl<const WORDS: usize, T: Time> Problem for Route<WORDS, T> {
    type State = Stop<WORDS, T>;
    type Action = usize; // the next place
    type Cost = T;

    fn initial(&self) -> Stop<WORDS, T> {
        let mut unvisited = [0; WORDS];
        (1..self.windows.len()).for_each(|place| unvisited[place / 64] |= 1 << (place % 64));
        Stop { unvisited, place: DEPOT, time: self.windows[DEPOT].earliest }
    }

    fn successors(&self, stop: &Stop<WORDS, T>, out: &mut impl Successors<Self>) {
        self.candidates(stop).for_each(|place| {
            if let Some((next, travel)) = self.drive(stop, place) {
                out.push(place, next, travel);
            }
        });
    }

    fn is_goal(&self, stop: &Stop<WORDS, T>) -> bool {
        stop.place == DEPOT && stop.unvisited == [0; WORDS]
    }

    /// Every place ahead must be entered and left. One that is out of reach makes a dead end.
    fn heuristic(&self, stop: &Stop<WORDS, T>) -> T {
        if self.is_goal(stop) {
            return T::ZERO;
        }
        let (mut entering, mut leaving) =
            (self.shortest_legs[DEPOT].0, self.shortest_legs[stop.place].1);
        let too_late = &self.too_late[stop.place];
        for place in stop.unvisited() {
            if stop.time >= too_late[place] {
                return T::MAX;
            }
            let (into, out_of) = self.shortest_legs[place];
            (entering, leaving) = (entering + into, leaving + out_of);
        }
        entering.max(leaving)
    }

    /// Travel alone leads a beam to wait, and so to miss later windows. The clock counts too.
    fn guidance(&self, stop: &Stop<WORDS, T>, travelled: T) -> Option<T> {
        Some(travelled + stop.time)
    }
}

/// At the same place with the same places ahead, earlier is better.
impl<const WORDS: usize, T: Time> Dominance for Route<WORDS, T> {
    type Group = ([u64; WORDS], usize);

    fn group(&self, stop: &Stop<WORDS, T>) -> Self::Group {
        (stop.unvisited, stop.place)
    }

    fn dominates(&self, better: &Stop<WORDS, T>, worse: &Stop<WORDS, T>) -> bool {
        better.time <= worse.time
    }

    fn usage(&self, stop: &Stop<WORDS, T>) -> Option<u64> {
        // A wider time would be cut short.
        (size_of::<T>() == size_of::<u64>()).then(|| stop.time.into() as u64)
    }
}
