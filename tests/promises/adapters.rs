//! Problems made of closures and of graphs.

use statewalk::{Bfs, Bidirectional, Collector, Engine, Reversible, from_fn, from_fn_unweighted};

#[test]
fn settings_go_in_any_order_and_keep_each_other() {
    fn check(problem: impl Reversible<State = usize, Action = (), Cost = u32>) {
        let hooks = (problem.heuristic(&7), problem.heap_bytes(&7), problem.state_index(&7));
        assert_eq!((hooks, problem.goals()), ((3, 70, Some(8)), vec![10]));
        let mut earlier = Collector::new();
        problem.predecessors(&7, &mut earlier);
        assert_eq!(earlier.steps(), [((), 6, 2)]);
        assert_eq!(Bidirectional::least_cost().solve(problem).unwrap().cost(), 20);
    }
    let line = || from_fn(0_usize, |&n| [(n + 1, 2)], |&n| n == 10);
    let left = |&n: &usize| 10_usize.saturating_sub(n) as u32;
    let back = |&n: &usize| n.checked_sub(1).map(|n| (n, 2));
    let (bytes, index) = (|&n: &usize| n * 10, |&n: &usize| n + 1);
    let (a, b) = (line().with_heuristic(left), line().with_predecessors([10], back));
    check(a.with_heap_bytes(bytes).with_predecessors([10], back).with_index(index));
    check(b.with_heap_bytes(bytes).with_heuristic(left).with_index(index));
    let (a, b) = (line().with_index(index), line().with_heap_bytes(bytes));
    check(a.with_predecessors([10], back).with_heap_bytes(bytes).with_heuristic(left));
    check(b.with_index(index).with_heuristic(left).with_predecessors([10], back));
}

#[test]
fn steps_without_costs_cost_one_in_both_directions() {
    for target in 1..70_u32 {
        let problem = from_fn_unweighted(1, |&n| [n + 1, n * 2], |&n| n == target)
            .with_predecessors([target], |&n| {
                n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2))
            });
        // Each binary digit after the first is a doubling, and each such 1 an addition.
        let fewest = target.ilog2() + target.count_ones() - 1;
        assert_eq!(Bfs::new().solve(&problem).unwrap().cost(), fewest);
        assert_eq!(Bidirectional::least_cost().solve(&problem).unwrap().cost(), fewest);
    }
}

#[cfg(feature = "petgraph")]
#[test]
fn graphs_are_searched_from_both_ends() {
    use std::hash::RandomState as Std;

    use petgraph::algo::dijkstra;
    use petgraph::prelude::{DiGraph, DiGraphMap, EdgeRef, UnGraph, UnGraphMap};

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut edge = |from: u32| (from % 8, random.u32(..8), random.u32(..9));
        let edges: Vec<_> = (0..14).map(&mut edge).collect();
        macro_rules! check {
            ($($kind:ty),*) => {$(
                let graph = <$kind>::from_edges(&edges);
                let (start, goal) = (0_u32.into(), 7_u32.into());
                let costs = dijkstra(&graph, start, None, |edge| *edge.weight());
                let is_goal = |node| [goal].contains(&node);
                let trip = statewalk::from_graph(&graph, start, is_goal, |edge| *edge.weight());
                let cost = Bidirectional::least_cost().solve(trip).ok().map(|it| it.cost());
                assert_eq!(cost, costs.get(&goal).copied(), "{edges:?}");
            )*};
        }
        check!(DiGraph<(), u32>, UnGraph<(), u32>, DiGraphMap<_, _, Std>, UnGraphMap<_, _, Std>);
    }
}
