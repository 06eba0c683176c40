//! Loopless paths, counts, iterators, the watcher and the optional features.

use statewalk::analysis::{count_paths, loopless_paths};
use statewalk::{AStar, Bfs, Engine, ErrorKind, Limits, Problem, Stats, Watched, from_fn};

use crate::compat::network::networks;
use crate::support::strategies::check;

#[test]
fn loopless_paths_are_all_there_are_and_the_cheapest_come_first() {
    check(networks(0), |net| {
        let problem =
            from_fn(0, |n| net.steps(n), |n| net.is_goal(n)).with_heuristic(|n| net.estimate(n));
        let found: Vec<_> = loopless_paths(problem, &Limits::new()).map(Result::unwrap).collect();
        assert!(
            found.is_sorted_by_key(|it| it.cost())
                && found.iter().all(|it| it.cost() == net.cost_of(it.states()))
        );
        let mut paths: Vec<_> = found.into_iter().map(|it| it.into_states()).collect();
        paths.sort();
        assert_eq!(paths, net.all_paths(false));
    });
}

#[test]
fn a_count_is_that_of_all_walks_or_says_that_they_are_endless() {
    check(networks(0), |net| {
        let (mut walks, mut arrivals) = (vec![(0, 1_u128)], Vec::new());
        for _ in 0..20 {
            arrivals
                .push(walks.iter().filter(|it| net.is_goal(&it.0)).map(|it| it.1).sum::<u128>());
            walks.retain(|it| !net.is_goal(&it.0));
            let into = |to| {
                walks
                    .iter()
                    .map(|(from, count)| {
                        count * net.next(from).iter().filter(|&&it| it == to).count() as u128
                    })
                    .sum()
            };
            walks = (0..9).map(|to| (to, into(to))).collect();
        }
        let is_finite = arrivals[9..].iter().all(|&count| count == 0);
        let count = count_paths(from_fn(0, |n| net.steps(n), |n| net.is_goal(n)), &Limits::new());
        assert_eq!(
            count.map_err(|it| it.kind()),
            if is_finite { Ok(arrivals.iter().sum()) } else { Err(ErrorKind::CountOverflow) }
        );
    });
}

#[test]
fn both_keep_their_limits() {
    let endless = from_fn(0_u32, |&n| [(n + 1, 1), (n + 2, 3)], |_| false);
    for (limits, kind) in [
        (Limits::new().expansions(50), ErrorKind::ExpansionLimit),
        (Limits::new().memory(50_000), ErrorKind::MemoryLimit),
    ] {
        let mut paths = loopless_paths(&endless, &limits);
        for stop in
            [count_paths(&endless, &limits).unwrap_err(), paths.next().unwrap().unwrap_err()]
        {
            assert!(stop.kind() == kind && stop.stats().peak_bytes <= 50_000);
        }
        assert!(paths.next().is_none());
    }
}

#[test]
fn solutions_share_their_limits_and_go_on_after_one() {
    let mut search =
        Bfs::new().search(from_fn(1, |&n| (n < 40).then_some((n + 1, 2)), |&n| n % 10 == 0));
    let mut goals = |limits| {
        search
            .solutions(&limits)
            .map(|it| it.map(|it| *it.goal()).map_err(|it| it.kind()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        goals(Limits::new().expansions(25)),
        [Ok(10), Ok(20), Err(ErrorKind::ExpansionLimit)]
    );
    assert_eq!(goals(Limits::new()), [Ok(30), Ok(40)]);

    let problem = search.into_problem();
    let (wide, cheap) =
        (Bfs::new().solve(&problem).unwrap(), AStar::new().solve(&problem).unwrap());
    assert_eq!((wide.steps().len(), wide.steps().last()), (9, Some((&9, &(), &10))));
    let total: Stats = [wide.stats(), cheap.stats()].iter().sum();
    assert_eq!(
        (total.expanded, total.peak_bytes),
        (18, wide.stats().peak_bytes.max(cheap.stats().peak_bytes))
    );
    assert_eq!(wide, cheap);
    assert_eq!(cheap.into_parts(), ((1..=10).collect(), vec![(); 9], 18));
}

#[test]
fn a_watcher_sees_no_early_call_of_successors() {
    let steps = |&(x, y): &(u32, u32)| {
        [((x + 1, y), 1 + (x * 7 + y) % 5), ((x, y + 1), 1 + (x + y * 3) % 5)]
    };
    let mut seen = 0;
    let watched = Watched::new(from_fn((0, 0), steps, |_| false), |_| seen += 1);
    assert!(AStar::new().solve_within(watched, &Limits::new().expansions(600_000)).is_err());
    assert_eq!(seen, 600_000);
    let indexed = Watched::new(
        from_fn(7, |&n| [(n, 1)], |_| false).with_index(|&n| n).with_heuristic(|_| 3),
        |_| {},
    );
    assert_eq!((indexed.state_index(&7), indexed.heuristic(&7)), (Some(7), 3));
}

#[cfg(feature = "serde")]
#[test]
fn a_solution_survives_json_and_a_broken_one_is_refused() {
    let solution = AStar::new().solve(from_fn(1, |&n| [(n * 2, 3)], |&n| n == 4)).unwrap();
    let json = serde_json::to_string(&solution).unwrap();
    let read = serde_json::from_str::<statewalk::Solution<i32, (), i32>>;
    assert_eq!(read(&json).map(|it| (it.stats(), it)).unwrap(), (solution.stats(), solution));
    assert!(
        read(r#"{"states":[],"actions":[],"cost":0}"#)
            .unwrap_err()
            .to_string()
            .contains("one more state")
    );
}

#[cfg(feature = "ordered-float")]
#[test]
fn ordered_floats_behave_as_floats() {
    use ordered_float::{NotNan, OrderedFloat};
    let halves = from_fn(0, |&n| [(n + 1, NotNan::new(0.5_f32).unwrap())], |&n| n == 3);
    assert_eq!(*AStar::new().solve(halves).unwrap().cost(), 1.5);
    let kind = |step: f64| {
        AStar::new()
            .solve(from_fn(0, |&n| [(n + 1, OrderedFloat(step))], |&n| n == 3))
            .unwrap_err()
            .kind()
    };
    assert_eq!(
        [f64::NAN, f64::INFINITY].map(kind),
        [ErrorKind::InvalidCost, ErrorKind::NoSolution]
    );
}

#[cfg(feature = "petgraph")]
#[test]
fn a_graph_is_searched_as_petgraph_itself_does() {
    check(networks(0), |net| {
        let graph = petgraph::graph::UnGraph::<(), u32, u8>::from_edges(
            net.edges.iter().copied().chain([(0, 8, 99)]),
        );
        let found = AStar::new()
            .solve(statewalk::from_graph(
                &graph,
                0.into(),
                |n| n.index() == 8,
                |edge| *edge.weight(),
            ))
            .unwrap();
        let expected =
            petgraph::algo::dijkstra(&graph, 0.into(), None, |edge| *edge.weight())[found.goal()];
        assert_eq!(
            (found.cost(), found.actions().iter().map(|&edge| graph[edge]).sum()),
            (expected, expected)
        );
    });
}
