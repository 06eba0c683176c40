//! Problems given by closures, for spaces too large or too odd for a table.

use super::erased::{Action, Out, State};
use statewalk::{Cost, Problem, Sink, Successors};

type Steps<'a, S, C> = dyn Fn(&S, &mut Out<'_, S, C>) + 'a;

/// A problem with no goal and no heuristic until it is given them.
pub struct Space<'a, S = u32, C = u32> {
    start: S,
    steps: Box<Steps<'a, S, C>>,
    is_goal: Box<dyn Fn(&S) -> bool + 'a>,
    estimate: Box<dyn Fn(&S) -> C + 'a>,
    index: fn(&S) -> Option<usize>,
    owned_bytes: usize,
    is_tree: bool,
}

impl<'a, S: State, C: Cost> Space<'a, S, C> {
    pub fn new(start: S, steps: impl Fn(&S, &mut Out<'_, S, C>) + 'a) -> Self {
        Self {
            start,
            steps: Box::new(steps),
            is_goal: Box::new(|_| false),
            estimate: Box::new(|_| C::ZERO),
            index: |_| None,
            owned_bytes: 0,
            is_tree: false,
        }
    }

    pub fn goal(self, is_goal: impl Fn(&S) -> bool + 'a) -> Self {
        Self { is_goal: Box::new(is_goal), ..self }
    }

    pub fn estimate(self, estimate: impl Fn(&S) -> C + 'a) -> Self {
        Self { estimate: Box::new(estimate), ..self }
    }

    pub fn indexed(self, index: fn(&S) -> Option<usize>) -> Self {
        Self { index, ..self }
    }

    /// Says that each state owns this much of the heap.
    pub fn owning(self, owned_bytes: usize) -> Self {
        Self { owned_bytes, ..self }
    }

    pub fn claiming_tree(self, is_tree: bool) -> Self {
        Self { is_tree, ..self }
    }
}

impl<S: State, C: Cost> Problem for Space<'_, S, C> {
    type State = S;
    type Action = Action;
    type Cost = C;

    fn initial(&self) -> S {
        self.start.clone()
    }
    fn successors(&self, state: &S, out: &mut impl Successors<Self>) {
        Out::over(out, |out| (self.steps)(state, out));
    }
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
    fn heuristic(&self, state: &S) -> C {
        (self.estimate)(state)
    }
    fn is_tree(&self) -> bool {
        self.is_tree
    }
    fn state_index(&self, state: &S) -> Option<usize> {
        (self.index)(state)
    }
    fn heap_bytes(&self, _state: &S) -> usize {
        self.owned_bytes
    }
}

/// A fixed, well-mixed function of `key`.
pub fn scatter(key: u32) -> u32 {
    fastrand::Rng::with_seed(key.into()).u32(..)
}

/// n → n + 1 for ever, at cost 1.
pub fn counting<'a>() -> Space<'a> {
    Space::new(0, |&n, out| out.push(0, n + 1, 1))
}

/// The numbers below `size` as a tree with `width` children to a node, at cost 1.
pub fn tree<'a>(width: u32, size: u32) -> Space<'a> {
    Space::new(0, move |&n: &u32, out| {
        for action in 0..width {
            let child = n.saturating_mul(width).saturating_add(action + 1);
            if child < size {
                out.push(action, child, 1);
            }
        }
    })
}

/// `size` states on a ring, each with two more steps to scattered states, at costs of 0 to 9.
pub fn tangle<'a>(size: u32) -> Space<'a> {
    Space::new(0, move |&n, out| {
        out.push(0, (n + 1) % size, 9);
        for action in 1..3 {
            let bits = scatter(n * 3 + action);
            out.push(action, (bits >> 8) % size, (bits & 0xff) % 10);
        }
    })
}

/// An empty square with four moves, from corner to corner, with the Manhattan distance.
pub fn grid<'a>(side: u32) -> Space<'a> {
    let steps = move |&cell: &u32, out: &mut Out<'_, u32, u32>| {
        let (x, y) = (cell % side, cell / side);
        let moves = [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)];
        for (action, (x, y)) in (0..).zip(moves) {
            if x < side && y < side {
                out.push(action, y * side + x, 1);
            }
        }
    };
    Space::new(0, steps)
        .goal(move |&cell| cell == side * side - 1)
        .estimate(move |&cell| 2 * (side - 1) - cell % side - cell / side)
}
