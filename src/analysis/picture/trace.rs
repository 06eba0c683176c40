//! What the first expansions of a search did: its states, the steps between them, and their costs.

use std::collections::BTreeMap;
use std::hash::Hash;

use crate::Cost;
use crate::problem::cost::{is_step, smaller};
use crate::store::FastMap;

/// One way in which the search reached a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival<C> {
    /// The parent's place.
    pub(super) from: Option<usize>,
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
    spare_steps: usize,
    place_of: FastMap<S, usize>,
}

impl<S: Clone + Eq + Hash, C: Cost> Trace<S, C> {
    pub(super) fn new(start: &S, most_places: usize, spare_steps: usize) -> Self {
        let (places, steps, place_of) = Default::default();
        let mut trace =
            Self { places, steps, expanded: 0, lost: 0, most_places, spare_steps, place_of };
        trace.arrive(start, Arrival::root(false));
        trace
    }

    pub(super) fn place_of(&self, state: &S) -> Option<usize> {
        self.place_of.get(state).copied()
    }

    /// Returns the place of `state`, or `None` if it is new and there is no room.
    fn arrive(&mut self, state: &S, arrival: Arrival<C>) -> Option<usize> {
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
        Some(place)
    }

    /// Begins an expansion of `state`, which the engine holds under the place `parent` at the cost `g`.
    /// Returns its place and that arrival, or `None` if the trace is full.
    pub(super) fn expand(
        &mut self,
        state: &S,
        parent: Option<usize>,
        g: Option<C>,
        is_backward: bool,
    ) -> Option<(usize, Arrival<C>)> {
        if self.lost > 0 {
            return None;
        }
        let (place, arrival) = match parent {
            None => (self.arrive(state, Arrival::root(is_backward))?, Arrival::root(is_backward)),
            Some(parent) => {
                let (place, from) = (self.place_of(state)?, Some(parent));
                let is_held = |it: &&Arrival<C>| (it.from, it.is_backward) == (from, is_backward);
                let held = cheapest(self.places[place].arrivals.iter().filter(is_held))?;
                (place, Arrival { g: g.unwrap_or(held.g), ..held })
            }
        };
        self.expanded += 1;
        self.places[place].expansions.push((self.expanded, arrival));
        Some((place, arrival))
    }

    /// Adds a step of the expansion that has begun at `place`.
    pub(super) fn add_step(&mut self, place: usize, arrival: Arrival<C>, state: &S, step: C) {
        let Some(spare_steps) = self.spare_steps.checked_sub(1) else { return self.lost += 1 };
        self.spare_steps = spare_steps;
        let Some(g) = arrival.g.checked_add(step).filter(|_| is_step(step)) else { return };
        let Some(to) = self.arrive(state, Arrival { from: Some(place), g, ..arrival }) else {
            return self.lost += 1;
        };
        let ends = if arrival.is_backward { (to, place) } else { (place, to) };
        self.steps.entry(ends).and_modify(|least| *least = smaller(*least, step)).or_insert(step);
    }

    /// Marks `solution` as far as its steps were recorded.
    pub(super) fn mark(&mut self, solution: &[S]) {
        let (mut from, mut g) = (0, C::ZERO);
        self.places[0].on_solution = Some(Arrival::root(false));
        for state in &solution[1..] {
            let Some(&to) = self.place_of.get(state) else { return };
            let sum = self.steps.get(&(from, to)).and_then(|step| g.checked_add(*step));
            let Some(sum) = sum.filter(|_| self.places[to].on_solution.is_none()) else { return };
            let arrival = Arrival { from: Some(from), g: sum, is_backward: false };
            self.places[to].on_solution = Some(arrival);
            (from, g) = (to, sum);
        }
    }
}
