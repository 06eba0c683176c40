//! Move pruning, `try_prune`, the transposition table, and cycles in searches long enough for the
//! checks of the path to thin out.

use std::cell::Cell;

use statewalk::heuristic::{Fault, audit};
use statewalk::{
    AStar, Bfs, BranchAndBound, Dfs, Engine, ErrorKind, IdaStar, Limits, Problem, Successors,
    Visited, from_fn,
};

type Point = (i32, i32);

fn grid(
    side: i32,
    is_open: impl Fn(Point) -> bool,
    goal: Point,
) -> impl Problem<State = Point, Cost = u32> {
    let steps = move |&(x, y): &Point| {
        let is_inside = |&(x, y): &Point| (0..side).contains(&x) && (0..side).contains(&y);
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        around.filter(|to| is_inside(to) && is_open(*to)).map(|to| (to, 1)).collect::<Vec<_>>()
    };
    from_fn((2, 2), steps, move |at| *at == goal)
        .with_heuristic(move |&(x, y)| x.abs_diff(goal.0) + y.abs_diff(goal.1))
}

use crate::support::engines;
use crate::support::erased::Action;
use crate::support::graph::{A, G, Graph, Node, S};

#[test]
fn a_table_takes_ida_star_round_a_wall() {
    let (engine, soon) = (IdaStar::new().table_bytes(1 << 20), Limits::new().expansions(50_000));
    let gap = grid(20, |(x, y)| x != 10 || y == 19, (17, 2));
    assert_eq!(engine.solve_within(&gap, &soon).unwrap().cost(), 49);
    let without = IdaStar::new().solve_within(&gap, &soon).err().unwrap();
    assert_eq!(without.kind(), ErrorKind::ExpansionLimit);
    let walled_in = engine.solve_within(grid(20, |(x, _)| x != 10, (17, 2)), &soon);
    assert_eq!(walled_in.err().unwrap().kind(), ErrorKind::NoSolution);
}

#[test]
fn a_table_keeps_to_its_size_and_to_the_memory_limit() {
    // Fifteen switches, and no goal.
    let flips = |&bits: &u32| (0..15).map(move |bit| (bits ^ 1 << bit, 1));
    let peak = |table, limit| {
        let limits = Limits::new().memory(limit).expansions(100_000);
        let engine = IdaStar::new().table_bytes(table);
        let stop = engine.solve_within(from_fn(0, flips, |_| false), &limits).unwrap_err();
        assert_ne!(stop.kind(), ErrorKind::MemoryLimit);
        stop.stats().peak_bytes
    };
    assert!(peak(usize::MAX, usize::MAX) > 300_000);
    assert!(peak(40_000, usize::MAX) <= 40_000 + 2 * peak(0, usize::MAX));
    assert!(peak(usize::MAX, 100_000) <= 100_000);
}

#[test]
fn a_long_search_counts_each_simple_path_once() {
    // Rook's paths between opposite corners, OEIS A007764.
    for (side, paths) in [(4, 184), (5, 8_512)] {
        let (problem, limits) = (grid(side, |_| true, (side - 1, side - 1)), Limits::new());
        let mut dfs = Dfs::new().visited(Visited::Path).search_from(&problem, [(0, 0)]);
        assert_eq!(dfs.count_solutions(&limits).unwrap(), paths);
        let mut ida = IdaStar::new().search_from(&problem, [(0, 0)]);
        assert_eq!(ida.count_solutions(&limits).unwrap(), paths);
    }
}

#[test]
fn cycles_that_begin_after_a_long_stretch_without_any_are_found() {
    const LEAVES: u32 = 1 << 17;
    // A binary tree, whose last leaves lead into a ring of seven with one goal and a doubled step.
    let steps = |&n: &u32| match n {
        ..LEAVES => vec![(2 * n, 1), (2 * n + 1, 1)],
        _ if n < 2 * LEAVES - 50 => vec![],
        _ if n < 2 * LEAVES => vec![(2 * LEAVES, 1)],
        _ => [2, 1].map(|cost| (2 * LEAVES + (n - 2 * LEAVES + 1) % 7, cost)).to_vec(),
    };
    let problem = from_fn(1, steps, |&n| n == 2 * LEAVES + 5);
    let limits = Limits::new().expansions(5_000_000);
    let mut dfs = Dfs::new().visited(Visited::Path).search(&problem);
    assert_eq!(dfs.count_solutions(&limits).unwrap(), 50);
    assert_eq!(IdaStar::new().search(&problem).count_solutions(&limits).unwrap(), 50);
    assert_eq!(BranchAndBound::new().solve_within(&problem, &limits).unwrap().cost(), 23);
}

/// Wheels of five digits. A move turns one by any amount, so moves join and commute.
struct Lock {
    start: [u8; 5],
    /// Tells whether the second wheel may be turned after the first.
    may_follow: fn(usize, usize) -> bool,
    made: Cell<u64>,
}

impl Lock {
    fn new(may_follow: fn(usize, usize) -> bool) -> Self {
        Self { start: [1, 4, 2, 0, 3], may_follow, made: Cell::new(0) }
    }

    fn turn(&self, digits: &[u8; 5], wheel: usize, out: &mut impl Successors<Self>) {
        for by in 1..5 {
            let mut next = *digits;
            next[wheel] = (next[wheel] + by) % 5;
            if !out.try_prune(1, self.heuristic(&next)) {
                self.made.set(self.made.get() + 1);
                out.push(wheel, next, 1);
            }
        }
    }
}

impl Problem for Lock {
    type State = [u8; 5];
    type Action = usize;
    type Cost = u32;

    fn initial(&self) -> [u8; 5] {
        self.start
    }
    fn is_goal(&self, digits: &[u8; 5]) -> bool {
        *digits == [0; 5]
    }
    fn heuristic(&self, digits: &[u8; 5]) -> u32 {
        digits[..2].iter().map(|&digit| u32::from(digit > 0)).sum()
    }
    fn successors(&self, digits: &[u8; 5], out: &mut impl Successors<Self>) {
        (0..5).for_each(|wheel| self.turn(digits, wheel, out));
    }
    fn successors_after(&self, digits: &[u8; 5], last: &usize, out: &mut impl Successors<Self>) {
        let wheels = (0..5).filter(|&wheel| (self.may_follow)(*last, wheel));
        wheels.for_each(|wheel| self.turn(digits, wheel, out));
    }
}

#[test]
fn move_pruning_keeps_the_least_cost_and_counts_only_the_paths_left() {
    let lock = Lock::new(|last, wheel| last < wheel);
    let mut ida = IdaStar::new().search(&lock);
    assert_eq!(ida.next_solution(&Limits::new()).unwrap().unwrap().actions(), [0, 1, 2, 4]);
    assert_eq!(ida.next_solution(&Limits::new()).unwrap().map(|it| it.cost()), None);
    assert_eq!(BranchAndBound::new().solve(&lock).unwrap().cost(), 4);
    assert_eq!(IdaStar::new().table_bytes(1 << 20).solve(&lock).unwrap().cost(), 4);
    let remembering = BranchAndBound::new().visited(Visited::Hash);
    assert_eq!(remembering.solve(&lock).unwrap().cost(), 4);
    // Under a visited set, a state must keep all its steps however it was first reached.
    let mut dfs = Dfs::new().search(&lock);
    assert_eq!(dfs.count_solutions(&Limits::new()).unwrap(), 1);
    assert_eq!(dfs.stats().stored, 5_u64.pow(5));
}

#[test]
fn the_audit_tells_sound_move_pruning_from_unsound() {
    let faults = |may_follow| {
        let report = audit(Lock::new(may_follow), &Limits::new().expansions(60));
        report.findings().iter().map(|finding| finding.fault()).collect::<Vec<_>>()
    };
    assert_eq!(faults(|last, wheel| last < wheel), []);
    assert_eq!(faults(|last, wheel| last + 1 < wheel), [Fault::SuccessorsAfter]);
}

#[test]
fn try_prune_spares_states_and_is_counted() {
    let lock = Lock::new(|_, _| true);
    let solution = IdaStar::new().solve(&lock).unwrap();
    assert_eq!(solution.cost(), 4);
    assert_eq!(solution.stats().generated, 20 * solution.stats().expanded);
    assert!(lock.made.take() * 4 < solution.stats().generated);
    for solution in [AStar::new().solve(&lock).unwrap(), Bfs::new().solve(&lock).unwrap()] {
        assert_eq!(solution.cost(), 4);
    }
}

/// A graph whose action 2 is allowed only after one of the two from the start.
struct Twins {
    graph: Graph<u32>,
    needed: Action,
}

impl Problem for Twins {
    type State = Node;
    type Action = Action;
    type Cost = u32;

    fn initial(&self) -> Node {
        S
    }
    fn is_goal(&self, node: &Node) -> bool {
        *node == G
    }
    fn successors(&self, node: &Node, out: &mut impl Successors<Self>) {
        self.graph.successors(node, out);
    }
    fn successors_after(&self, node: &Node, last: &Action, out: &mut impl Successors<Self>) {
        if *node != A || *last == self.needed {
            self.successors(node, out);
        }
    }
}

#[test]
fn merging_two_actions_loses_no_step_that_either_allows() {
    for needed in [0, 1] {
        let twins = Twins { graph: Graph::new(&[(S, A, 1), (S, A, 1), (A, G, 1)]), needed };
        for config in engines::all() {
            let mut search = config.search(&twins);
            assert_eq!(search.count(&Limits::new()).unwrap(), 1, "{config:?}");
        }
        assert_eq!(BranchAndBound::new().solve(&twins).unwrap().cost(), 2);
    }
}
