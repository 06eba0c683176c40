//! Bidirectional search against plain references.

use proptest::strategy::Strategy;
#[cfg(feature = "puzzles")]
use statewalk::puzzles::npuzzle::{Board, Goal, NPuzzle};
#[cfg(feature = "puzzles")]
use statewalk::{AStar, Bfs};
use statewalk::{Bidirectional, Engine, ErrorKind, Limits};

use crate::support::costs::Measured;
use crate::support::graph::{A, B, G, Graph, S};
use crate::support::reference::{self, assert_replays};
use crate::support::strategies::{check, graphs};

fn both() -> [Bidirectional; 2] {
    [Bidirectional::fewest_actions(), Bidirectional::least_cost()]
}

fn agrees_with_references<K: Measured>(graph: Graph<K>) {
    let [shortest, cheapest] = both().map(|engine| {
        let mut search = engine.search_from(&graph, graph.starts.clone());
        let path = search.next_solution(&Limits::new()).unwrap()?;
        assert_replays(&graph, &path, engine);
        assert!(graph.starts.contains(&path.states()[0]) && graph.goals.contains(path.goal()));
        Some(path)
    });
    let depths = reference::depths(&graph, &graph.starts);
    let fewest = graph.goals.iter().filter_map(|goal| depths.get(goal).copied()).min();
    assert_eq!(shortest.map(|path| path.actions().len()), fewest);
    match (cheapest, reference::least_cost(&graph)) {
        (Some(path), Some(least)) => assert!(path.cost().is_close_to(least)),
        (path, least) => assert!(path.is_none() && least.is_none()),
    }
}

#[test]
fn random_graphs() {
    check(graphs(0..10u32), agrees_with_references);
    check(graphs(0..1_000_000u32), agrees_with_references);
    check(graphs((0..40).prop_map(|tenths| f64::from(tenths) / 10.0)), agrees_with_references);
}

#[test]
fn the_first_meeting_is_not_taken_for_the_cheapest() {
    let graph = Graph::new(&[(S, 9, 5u32), (9, G, 5), (S, A, 3), (A, B, 3), (B, G, 3)]);
    assert_eq!(Bidirectional::least_cost().solve(&graph).unwrap().states(), [S, A, B, G]);
    assert_eq!(Bidirectional::fewest_actions().solve(&graph).unwrap().cost(), 10);
}

#[test]
fn the_end_is_honest() {
    for engine in both() {
        let end = |graph: Graph<u32>| engine.search(graph).count_solutions(&Limits::new());
        let edges = [(S, A, 1), (A, G, 1)];
        assert_eq!(end(Graph::new(&edges)).unwrap(), 1);
        assert_eq!(end(Graph::new(&edges).goals(&[S])).unwrap(), 1);
        assert_eq!(end(Graph::new(&edges).goals(&[B])).unwrap(), 0);
        assert_eq!(end(Graph::new(&edges).goals(&[A, G])).unwrap_err().kind(), ErrorKind::Pruned);
        let dear = Graph::new(&[(S, A, u32::MAX - 1), (A, G, 9)]);
        assert_eq!(engine.solve(dear).unwrap_err().kind(), ErrorKind::CostOverflow);
        let negative = Graph::new(&[(S, A, -1.0), (A, G, 1.0)]);
        assert_eq!(engine.solve(&negative).unwrap_err().kind(), ErrorKind::InvalidCost);
    }
}

#[test]
#[cfg(feature = "puzzles")]
fn sliding_tiles_take_far_fewer_states_whole_or_in_slices() {
    for seed in 0..4 {
        let board = Board::random("3x3".parse().unwrap(), Goal::BlankLast, seed);
        let puzzle: NPuzzle = NPuzzle::new(&board, Goal::BlankLast).unwrap();
        let blind = Bfs::new().solve(&puzzle).unwrap().stats().stored;
        for engine in both() {
            let whole = engine.solve(&puzzle).unwrap();
            assert_eq!(whole.cost(), AStar::new().solve(&puzzle).unwrap().cost());
            assert!(whole.stats().stored * 4 < blind);
            let end = whole.actions().iter().try_fold(board, |at, &step| at.apply(step));
            assert_eq!(end, Some(Board::solved(board.size(), Goal::BlankLast)));

            let mut search = engine.search(&puzzle);
            let slices = (0..).map(|n| Limits::new().expansions(7).memory(2_000 * n));
            let sliced = slices.into_iter().find_map(|limits| search.next_solution(&limits).ok());
            assert_eq!(sliced.flatten().unwrap().states(), whole.states());
            assert_eq!(search.stats().expanded, whole.stats().expanded);
        }
    }
}
