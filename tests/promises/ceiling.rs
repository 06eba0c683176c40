//! A cost ceiling on every engine that takes one.

use statewalk::{AStar, Beam, BranchAndBound, Engine, ErrorKind, IdaStar, Limits, from_fn};

use crate::support::graph::{A, B, G, Graph, S};
use crate::support::reference;
use crate::support::strategies::{check, graphs};

fn least_costs(graph: &Graph<u32>, ceiling: u32) -> Vec<Result<u32, ErrorKind>> {
    let answers = [
        AStar::new().max_cost(ceiling).solve(graph),
        IdaStar::new().max_cost(ceiling).solve(graph),
        BranchAndBound::new().max_cost(ceiling).solve(graph),
        Beam::new(100).improving().max_cost(ceiling).solve(graph),
        statewalk::AnytimeBeam::new().max_cost(ceiling).solve(graph),
        #[cfg(feature = "parallel")]
        statewalk::ParallelIdaStar::new().max_cost(ceiling).solve(graph),
    ];
    answers.into_iter().map(|it| it.map(|path| path.cost()).map_err(|stop| stop.kind())).collect()
}

#[test]
fn a_ceiling_is_inclusive_and_says_when_it_cut() {
    let graph = Graph::new(&[(S, A, 4), (A, G, 4)]);
    let all_are = |graph, ceiling, end| least_costs(graph, ceiling).iter().all(|it| *it == end);
    assert!(all_are(&graph, 8, Ok(8)));
    assert!(all_are(&graph, 7, Err(ErrorKind::Pruned)));
    assert!(all_are(&graph, 0, Err(ErrorKind::Pruned)));
    let goalless = graph.clone().goals(&[B]);
    assert!(all_are(&goalless, 8, Err(ErrorKind::NoSolution)));
}

#[test]
fn a_ceiling_hides_nothing_within_it() {
    check((graphs(0..10u32), 0..25u32), |(mut graph, ceiling)| {
        graph.starts.truncate(1);
        for answer in least_costs(&graph, ceiling) {
            match reference::least_cost(&graph) {
                Some(least) if least <= ceiling => assert_eq!(answer, Ok(least)),
                Some(_) => assert_eq!(answer, Err(ErrorKind::Pruned)),
                None => assert!(matches!(answer, Err(ErrorKind::Pruned | ErrorKind::NoSolution))),
            }
        }
    });
}

#[test]
fn a_ceiling_ends_an_endless_search_and_allows_for_rounding() {
    let endless = from_fn(0u32, |&n| [(n + 1, 0.1)], |&n| n % 3 == 0);
    let stop = IdaStar::new().max_cost(0.3).search(&endless).count_solutions(&Limits::new());
    assert_eq!(stop.map_err(|it| (it.kind(), it.stats().solutions)), Err((ErrorKind::Pruned, 2)));
    let stop = AStar::new().max_cost(0.3).search(&endless).count_solutions(&Limits::new());
    assert_eq!(stop.map_err(|it| (it.kind(), it.stats().solutions)), Err((ErrorKind::Pruned, 2)));
}

#[test]
fn an_optimum_under_a_ceiling_is_proved() {
    let graph = Graph::new(&[(S, A, 9u32), (S, G, 4), (A, G, 1)]);
    let best = BranchAndBound::new().max_cost(5).search(&graph).optimize(&Limits::new());
    assert_eq!(best.unwrap().unwrap().cost(), 4);
}

#[test]
fn nothing_under_the_ceiling_is_a_proof_and_a_narrow_beam_is_none() {
    let graph = Graph::new(&[(S, A, 2u32), (A, G, 3)]);
    let mut search = Beam::new(1000).improving().max_cost(4).search(&graph);
    let end = search.optimize(&Limits::new()).unwrap_err();
    assert_eq!(
        (end.kind(), end.is_proof(), search.lower_bound()),
        (ErrorKind::Pruned, true, Some(5))
    );

    let graph = Graph::new(&[(S, B, 2u32), (S, A, 1), (B, G, 1), (A, G, 9)]);
    let end = Beam::new(1).improving().max_cost(4).solve(&graph).unwrap_err();
    assert_eq!((end.kind(), end.is_proof()), (ErrorKind::Pruned, false));
}

#[test]
fn settings_come_in_any_order_and_a_ceiling_that_is_never_met_changes_nothing() {
    let steps = |&(x, y): &(i32, i32)| {
        let cells = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1)].map(|(dx, dy)| (x + dx, y + dy));
        let open = cells
            .into_iter()
            .filter(|&(x, y)| x.max(y) < 60 && x.min(y) >= 0 && (x != 40 || y < 5));
        open.map(move |to| (to, if to == (x + 1, y + 1) { std::f32::consts::SQRT_2 } else { 1.0 }))
    };
    let map = from_fn((0, 0), steps, |&at| at == (59, 59))
        .with_heuristic(|&(x, y)| ((59 - x) as f32).hypot((59 - y) as f32));
    let engine = AStar::new();
    let work = |engine: statewalk::AnyEngine<'_, _>| engine.solve(&map).unwrap().stats().expanded;
    let weighted = work(engine.weight(2.0).boxed());
    assert_ne!(work(engine.boxed()), weighted);
    assert_eq!(work(engine.weight(2.0).max_cost(1e9).boxed()), weighted);
    assert_eq!(work(engine.max_cost(1.0).weight(2.0).max_cost(1e9).boxed()), weighted);

    let one = engine.weight(1.5).with_dominance().max_cost(9);
    for other in [
        engine.max_cost(9).with_dominance().weight(1.5),
        engine.with_dominance().weight(1.5).max_cost(9),
    ] {
        assert_eq!(format!("{one:?}"), format!("{other:?}"));
    }
}
