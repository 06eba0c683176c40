//! What the first expansions of a search did: its states, the steps between them, and their costs.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::tap::{Call, START, Tag};
use crate::Cost;
use crate::cost::is_step;
use crate::store::FastMap;

/// One way in which the search reached a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival<C> {
    /// The parent's place, and the tag under which it was expanded.
    pub(super) from: Option<(usize, Tag)>,
    pub(super) g: C,
    /// It came backwards, so `g` is the cost from here to a goal.
    pub(super) is_backward: bool,
}

impl<C: Cost> Arrival<C> {
    fn root(is_backward: bool) -> Self {
        Self { from: None, g: C::ZERO, is_backward }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Place<S, C> {
    pub(super) state: S,
    arrivals: Vec<Arrival<C>>,
    /// Each with its number among all expansions, from one.
    pub(super) expansions: Vec<(u64, Arrival<C>)>,
    pub(super) on_solution: Option<Arrival<C>>,
}

impl<S, C: Cost> Place<S, C> {
    /// The arrival that a picture shows.
    pub(super) fn shown(&self) -> Arrival<C> {
        let expanded = || cheapest(self.expansions.iter().map(|(_, arrival)| arrival));
        let reached = || cheapest(&self.arrivals).unwrap_or(self.arrivals[0]);
        self.on_solution.or_else(expanded).unwrap_or_else(reached)
    }
}

/// Any forward arrival beats a backward one.
fn cheapest<'a, C: Cost>(arrivals: impl IntoIterator<Item = &'a Arrival<C>>) -> Option<Arrival<C>> {
    let key = |it: Arrival<C>| (it.is_backward, it.g);
    arrivals.into_iter().copied().reduce(|best, it| if key(it) < key(best) { it } else { best })
}

#[derive(Clone, Debug)]
pub(super) struct Trace<S, C> {
    /// The start is first.
    pub(super) places: Vec<Place<S, C>>,
    /// The cheapest step from one place to another.
    pub(super) steps: BTreeMap<(usize, usize), C>,
    pub(super) expanded: u64,
    /// Successors of the last expansion for which there was no room.
    pub(super) lost: u64,
    most_places: usize,
    place_of: FastMap<S, usize>,
    tagged: FastMap<Tag, (usize, Arrival<C>)>,
}

impl<S: Clone + Eq + Hash, C: Cost> Trace<S, C> {
    pub(super) fn new(start: &S, most_places: usize) -> Self {
        let (places, steps, place_of, tagged) = Default::default();
        let mut trace = Self { places, steps, expanded: 0, lost: 0, most_places, place_of, tagged };
        trace.arrive(start, START, Arrival::root(false));
        trace
    }

    /// Returns the place of `state`, or `None` if it is new and there is no room.
    fn arrive(&mut self, state: &S, tag: Tag, arrival: Arrival<C>) -> Option<usize> {
        let place = self.place_of.get(state).copied().unwrap_or(self.places.len());
        if place == self.most_places {
            return None;
        }
        if place == self.places.len() {
            self.place_of.insert(state.clone(), place);
            let (state, arrivals, expansions) = (state.clone(), Vec::new(), Vec::new());
            self.places.push(Place { state, arrivals, expansions, on_solution: None });
        }
        self.places[place].arrivals.push(arrival);
        self.tagged.insert(tag, (place, arrival));
        Some(place)
    }

    /// Tells whether a cheaper way has been seen to the state of `tag`. An engine may have taken
    /// that way and kept the old tag.
    pub(super) fn has_rival(&self, tag: Tag) -> bool {
        self.tagged.get(&tag).is_some_and(|(place, own)| {
            let is_rival = |other: &Arrival<C>| !other.is_backward && other.g < own.g;
            !own.is_backward && self.places[*place].arrivals.iter().any(is_rival)
        })
    }

    /// Adds an expansion, of a state that the engine holds under `parent` if it was asked. Tells
    /// whether more can follow.
    pub(super) fn expand<A>(
        &mut self,
        call: &Call<S>,
        tape: &[(A, S, C)],
        parent: Option<Tag>,
    ) -> bool {
        if let Some(goal) = &call.root
            && self.arrive(goal, call.tag, Arrival::root(true)).is_none()
        {
            return false;
        }
        let Some(&(place, own)) = self.tagged.get(&call.tag) else { return false };
        let is_held = |it: &&Arrival<C>| match own.is_backward {
            true => it.is_backward,
            false => it.from.is_some_and(|(_, tag)| Some(tag) == parent),
        };
        let arrival = cheapest(self.places[place].arrivals.iter().filter(is_held)).unwrap_or(own);
        self.expanded += 1;
        self.places[place].expansions.push((self.expanded, arrival));
        self.lost = call.lost;
        for at in call.steps.clone() {
            let (_, state, step) = &tape[at];
            let Some(g) = arrival.g.checked_add(*step).filter(|_| is_step(*step)) else { continue };
            match self.arrive(
                state,
                at as Tag + 1,
                Arrival { from: Some((place, call.tag)), g, ..own },
            ) {
                Some(to) => {
                    let ends = if own.is_backward { (to, place) } else { (place, to) };
                    let least = self.steps.entry(ends).or_insert(*step);
                    *least = if *step < *least { *step } else { *least };
                }
                None => self.lost += 1,
            }
        }
        self.lost == 0
    }

    /// Marks `solution` as far as its steps were recorded.
    pub(super) fn mark(&mut self, solution: &[S]) {
        let (mut from, mut g) = (0, C::ZERO);
        self.places[0].on_solution = Some(Arrival::root(false));
        for state in &solution[1..] {
            let Some(&to) = self.place_of.get(state) else { return };
            let sum = self.steps.get(&(from, to)).and_then(|step| g.checked_add(*step));
            let Some(sum) = sum.filter(|_| self.places[to].on_solution.is_none()) else { return };
            let arrival = Arrival { from: Some((from, START)), g: sum, is_backward: false };
            self.places[to].on_solution = Some(arrival);
            (from, g) = (to, sum);
        }
    }
}
