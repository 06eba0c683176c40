//! Lower bounds, known solutions, and engines chosen at run time.

use statewalk::{AStar, AnyEngine, AnytimeBeam, Bfs, BranchAndBound, Engine, ErrorKind, IdaStar};
use statewalk::{Limits, Solution};

use crate::support::graph::{A, B, G, Graph, S};
use crate::support::reference;
use crate::support::strategies::{check, graphs};

fn provers<'a>() -> Vec<AnyEngine<'a, &'a Graph<u32>>> {
    vec![
        AStar::new().boxed(),
        IdaStar::new().boxed(),
        IdaStar::new().table_bytes(1 << 20).boxed(),
        BranchAndBound::new().boxed(),
        AnytimeBeam::new().boxed(),
        AStar::new().max_cost(1000).boxed(),
        AnytimeBeam::new().max_cost(1000).boxed(),
        #[cfg(feature = "parallel")]
        statewalk::ParallelIdaStar::new().boxed(),
    ]
}

#[test]
fn the_bound_never_falls_and_ends_at_the_least_cost() {
    check(graphs(0..10u32), |graph| {
        let least = reference::least_cost(&graph);
        for (at, engine) in provers().iter().enumerate() {
            let mut search = engine.search_from(&graph, graph.starts.clone());
            let mut bounds = vec![search.lower_bound().unwrap()];
            let best = loop {
                let outcome = search.optimize(&Limits::new().expansions(1));
                bounds.push(search.lower_bound().unwrap());
                if !outcome.as_ref().is_err_and(|stop| stop.kind().is_limit()) {
                    break outcome.unwrap().map(|best| best.cost());
                }
            };
            assert!(bounds.is_sorted(), "engine {at}: {bounds:?}");
            assert_eq!(best, least, "engine {at}");
            if least.is_some() {
                assert_eq!(bounds.pop(), least, "engine {at}");
            }
        }
    });
}

#[test]
fn the_bound_rises_before_any_solution() {
    let graph = Graph::new(&[(S, A, 4u32), (A, B, 4), (B, 9, 4), (9, G, 4)]);
    for engine in [AStar::new().boxed(), IdaStar::new().boxed(), AnytimeBeam::new().boxed()] {
        let mut search = engine.search(&graph);
        search.next_solution(&Limits::new().expansions(3)).unwrap_err();
        assert!(search.lower_bound() >= Some(4));
    }
}

#[test]
fn an_engine_that_ignores_cost_proves_nothing() {
    let graph = Graph::new(&[(S, G, 9u32), (S, A, 1), (A, G, 1)]);
    let mut search = Bfs::new().boxed().search(&graph);
    assert_eq!(search.optimize(&Limits::new()).unwrap_err().kind(), ErrorKind::Pruned);
    assert_eq!((search.best().unwrap().cost(), search.lower_bound()), (9, None));
    assert_eq!(AStar::new().weight(2.0).search(&graph).lower_bound(), None);
}

#[test]
fn a_known_solution_prunes_from_the_first_step() {
    let graph = Graph::new(&[(S, A, 5u32), (A, B, 1), (B, G, 1), (S, 9, 1), (9, G, 3)])
        .estimates(&[(9, 3)]);
    for engine in [BranchAndBound::new().boxed(), AnytimeBeam::new().boxed()] {
        let mut search = engine.search(&graph);
        let known = |states: &[u32]| Solution::from_states(&graph, states.to_vec()).unwrap();
        assert!(search.offer_solution(known(&[S, 9, G])).unwrap());
        assert!(!search.offer_solution(known(&[S, A, B, G])).unwrap());
        assert_eq!(search.optimize(&Limits::new()).unwrap().unwrap().states(), [S, 9, G]);
        assert!(search.stats().expanded <= 1);
    }
    for states in [&[S, G][..], &[S, A], &[A, B, G], &[]] {
        assert_eq!(
            Solution::from_states(&graph, states.to_vec()).unwrap_err().kind(),
            ErrorKind::Problem
        );
    }
    assert_eq!(Solution::from_actions(&graph, [0, 1, 2]).unwrap().cost(), 7);
    assert!(Solution::from_actions(&graph, [0, 4]).is_err());
}

#[test]
fn a_known_plan_keeps_its_own_actions() {
    use crate::support::graph::{A, G, Graph, S};

    let graph = Graph::new(&[(S, A, 2_u8), (S, A, 9), (A, G, 1), (A, G, 250)]);
    let plan = |actions: &[_]| Solution::from_actions(&graph, actions.to_vec());
    assert_eq!(plan(&[1, 2]).unwrap().into_parts(), (vec![S, A, G], vec![1, 2], 10));
    assert_eq!(plan(&[1, 3]).unwrap_err().kind(), ErrorKind::CostOverflow);
    assert_eq!(plan(&[1]).unwrap_err().kind(), ErrorKind::Problem);
}
