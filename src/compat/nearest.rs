//! Nodes in order of cost, as an iterator.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::cost::{Carrier, Extended, PathCost, is_integer};
use super::run::{Steps, best_first, or_panic};
use crate::engine::BestFirst;
use crate::meter::Meter;
use crate::{AStar, Problem, Successors};

/// Visits each node that `start` reaches, the cheapest first. The graph may be infinite.
///
/// # Panics
///
/// The iterator does, if a step costs less than zero.
pub fn dijkstra_reach<N, C, FN, IN>(start: &N, successors: FN) -> DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    DijkstraReachable(match is_integer::<C>() {
        true => Carried::Integer(Nearest::new(start, successors)),
        false => Carried::Other(Nearest::new(start, successors)),
    })
}

/// A node that [`dijkstra_reach`] has reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DijkstraReachableItem<N, C> {
    /// The node.
    pub node: N,
    /// The node before it on a cheapest path; the start has none.
    pub parent: Option<N>,
    /// The cost of that path.
    pub total_cost: C,
}

/// The iterator of [`dijkstra_reach`].
#[must_use = "an iterator does nothing until it is asked"]
pub struct DijkstraReachable<N: Eq + Hash + Clone, C: PathCost, FN: Steps<N, C>>(Carried<N, C, FN>);

enum Carried<N: Eq + Hash + Clone, C: PathCost, FN: Steps<N, C>> {
    Integer(Nearest<Closure<u64, N, C, FN>>),
    Other(Nearest<Closure<Extended<C>, N, C, FN>>),
}

impl<N: Eq + Hash + Clone, C: PathCost, FN: Steps<N, C>> Iterator for DijkstraReachable<N, C, FN> {
    type Item = DijkstraReachableItem<N, C>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Carried::Integer(nearest) => nearest.next(),
            Carried::Other(nearest) => nearest.next(),
        }
    }
}

impl<N: Eq + Hash + Clone, C: PathCost, FN: Steps<N, C>> FusedIterator
    for DijkstraReachable<N, C, FN>
{
}

impl<N: Eq + Hash + Clone, C: PathCost, FN: Steps<N, C>> fmt::Debug
    for DijkstraReachable<N, C, FN>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DijkstraReachable").finish_non_exhaustive()
    }
}

struct Nearest<P: Problem> {
    problem: P,
    run: BestFirst<P, AStar>,
    meter: Meter,
}

impl<K: Carrier<C>, N: Eq + Hash + Clone, C: PathCost, FN: Steps<N, C>>
    Nearest<Closure<K, N, C, FN>>
{
    fn new(start: &N, successors: FN) -> Self {
        let problem = Closure {
            start: start.clone(),
            successors: RefCell::new(successors),
            costs: PhantomData,
        };
        let mut meter = Meter::unlimited();
        Self { run: best_first(&problem, &mut meter), problem, meter }
    }

    #[inline]
    fn next(&mut self) -> Option<DijkstraReachableItem<N, C>> {
        let id = or_panic(self.run.search(&self.problem, &mut self.meter, |_, _| true))?;
        let (registry, node) = (&self.run.storage.registry, &self.run.storage.registry[id]);
        let parent = node.parent().map(|parent| registry[parent].state.clone());
        Some(DijkstraReachableItem {
            node: node.state.clone(),
            parent,
            total_cost: node.cost.restore()?,
        })
    }
}

/// A problem whose type can be named.
struct Closure<K, N, C, FN> {
    start: N,
    successors: RefCell<FN>,
    costs: PhantomData<(K, C)>,
}

impl<K: Carrier<C>, N: Eq + Hash + Clone, C: PathCost, FN: Steps<N, C>> Problem
    for Closure<K, N, C, FN>
{
    type State = N;
    type Action = ();
    type Cost = K;

    fn initial(&self) -> N {
        self.start.clone()
    }

    #[inline(always)]
    fn successors(&self, node: &N, out: &mut impl Successors<Self>) {
        for (next, cost) in self.successors.borrow_mut().steps(node) {
            out.push((), next, K::of_step(cost));
        }
    }

    fn is_goal(&self, _: &N) -> bool {
        false
    }
}
