//! The one problem type of these tests, so that each engine is compiled only a few times.

use crate::map::Map;
use crate::support::graph::{Graph, Node};
use statewalk::{Cost, Problem, Reversible, Solution, Successors};
use std::cell::Cell;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

thread_local! {
    /// Calls of `Place::hash` on this thread.
    pub static HASHES: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(pub Node);

impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        HASHES.set(HASHES.get() + 1);
        self.0.hash(hasher);
    }
}

/// How states are numbered for `state_index`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Index {
    None,
    Dense,
    /// Dense, with the highest number at node 0.
    Descending,
    /// Sparse, but not too sparse for an array.
    Strided,
    HighBits,
    FromMax,
    /// Dense but for a few, so that an array must be given up on the way.
    Outliers,
}

impl Index {
    pub const ALL: [Self; 7] = {
        use Index::*;
        [None, Dense, Descending, Strided, HighBits, FromMax, Outliers]
    };
}

/// An action that says where its step leads, or says nothing.
pub trait Label: Clone + Debug + PartialEq + 'static {
    fn of(to: Node) -> Self;
}

impl Label for Node {
    fn of(to: Node) -> Self {
        to
    }
}

impl Label for () {
    fn of(_: Node) {}
}

/// What `successors` does wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Fails,
    Panics,
}

#[derive(Clone)]
pub struct Query<'a, A = (), C = u32> {
    pub map: &'a Map<C>,
    pub start: Node,
    pub goals: Vec<Node>,
    /// Zero beyond its end.
    pub estimates: Vec<C>,
    pub index: Index,
    /// Happens after that call of `successors` or `predecessors` has given its steps.
    pub fault: Option<(u64, Fault)>,
    /// Of `successors` and `predecessors`.
    pub calls: Cell<u64>,
    pub action: PhantomData<A>,
}

impl<'a, A: Label, C: Cost> Query<'a, A, C> {
    pub fn new(map: &'a Map<C>, start: Node, goals: &[Node]) -> Self {
        Self {
            map,
            start,
            goals: goals.to_vec(),
            estimates: Vec::new(),
            index: Index::None,
            fault: None,
            calls: Cell::new(0),
            action: PhantomData,
        }
    }

    /// From the first node to the last.
    pub fn across(map: &'a Map<C>) -> Self {
        Self::new(map, 0, &[map.size() - 1])
    }

    /// From the first start of `graph`, whose edges `map` has.
    pub fn of_graph(map: &'a Map<C>, graph: &Graph<C>) -> Self {
        let estimates = (0..map.size()).map(|node| graph.heuristic(&node)).collect();
        Self { estimates, ..Self::new(map, graph.starts[0], &graph.goals) }
    }

    pub fn indexed(&self, index: Index) -> Self {
        Self { index, calls: Cell::new(0), ..self.clone() }
    }

    /// Panics unless `path` leads from the start along steps of the map that add up to its cost.
    #[track_caller]
    pub fn assert_replays(&self, path: &Solution<Place, A, C>, context: impl Debug) {
        assert_eq!(path.states()[0], Place(self.start), "{context:?}");
        assert_eq!(path.states().len(), path.actions().len() + 1, "{context:?}");
        let mut total = C::ZERO;
        for (pair, action) in path.states().windows(2).zip(path.actions()) {
            let step = self.map.step(pair[0].0, pair[1].0);
            total = step.and_then(|step| total.checked_add(step)).expect("a step of the map");
            assert_eq!(*action, A::of(pair[1].0), "{context:?}");
        }
        assert_eq!(path.cost(), total, "{context:?}");
    }

    fn count_call(&self, out: &mut impl Successors<Self>) {
        self.calls.set(self.calls.get() + 1);
        match self.fault.filter(|fault| fault.0 == self.calls.get()) {
            Some((_, Fault::Fails)) => out.fail("the map is gone".into()),
            Some((_, Fault::Panics)) => std::panic::resume_unwind(Box::new("the map is gone")),
            None => {}
        }
    }
}

impl<A: Label, C: Cost> Problem for Query<'_, A, C> {
    type State = Place;
    type Action = A;
    type Cost = C;

    fn initial(&self) -> Place {
        Place(self.start)
    }

    fn successors(&self, state: &Place, out: &mut impl Successors<Self>) {
        for &(to, cost) in &self.map.forwards[state.0 as usize] {
            out.push(A::of(to), Place(to), cost);
        }
        self.count_call(out);
    }

    fn is_goal(&self, state: &Place) -> bool {
        self.goals.contains(&state.0)
    }

    fn heuristic(&self, state: &Place) -> C {
        self.estimates.get(state.0 as usize).copied().unwrap_or(C::ZERO)
    }

    fn state_index(&self, state: &Place) -> Option<usize> {
        let (n, size) = (state.0 as usize, self.map.size() as usize);
        Some(match self.index {
            Index::None => return None,
            Index::Descending => size - 1 - n,
            Index::Strided => n * 15,
            Index::HighBits => n << (usize::BITS - 24),
            Index::FromMax => usize::MAX - n,
            Index::Outliers if n.abs_diff(size * 5 / 8) <= size / 100 => usize::MAX / 2 + n,
            Index::Dense | Index::Outliers => n,
        })
    }
}

impl<A: Label, C: Cost> Reversible for Query<'_, A, C> {
    fn goals(&self) -> Vec<Place> {
        self.goals.iter().copied().map(Place).collect()
    }

    fn predecessors(&self, state: &Place, out: &mut impl Successors<Self>) {
        for &(from, cost) in &self.map.backwards[state.0 as usize] {
            out.push(A::of(state.0), Place(from), cost);
        }
        self.count_call(out);
    }
}
