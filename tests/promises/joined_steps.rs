//! `successors_from`, and a search that is paused apart from its problem.

use statewalk::analysis::{cheapest_paths, distances};
use statewalk::{AStar, Bfs, Engine, ErrorKind, Greedy, Limits, Problem, Successors, Watched};

use crate::support::strategies::{check, graphs};

/// A corridor from 0 to 20. A unit that knows its parent runs on to the next multiple of five.
struct Corridor;

impl Problem for Corridor {
    type State = i32;
    type Action = i32;
    type Cost = u32;

    fn initial(&self) -> i32 {
        0
    }
    fn is_goal(&self, &at: &i32) -> bool {
        at == 20
    }
    fn successors(&self, &at: &i32, out: &mut impl Successors<Self>) {
        for next in [at - 1, at + 1].into_iter().filter(|next| (0..=20).contains(next)) {
            out.push(next - at, next, 1);
        }
    }
    fn successors_from(&self, &at: &i32, &parent: &i32, out: &mut impl Successors<Self>) {
        assert!(parent < at);
        let run = 5 - at % 5;
        out.push(run, at + run, run as u32);
    }
}

#[test]
fn only_plain_a_star_passes_parents_and_it_recovers_the_joined_actions() {
    let path = AStar::new().max_cost(20).solve(Watched::new(&Corridor, |_| {})).unwrap();
    assert_eq!((path.states(), path.actions()), (&[0, 1, 5, 10, 15, 20][..], &[1, 4, 5, 5, 5][..]));
    assert_eq!((path.cost(), path.stats().expanded), (20, 5));
    for engine in [AStar::new().weight(2.0).boxed(), Greedy::new().boxed(), Bfs::new().boxed()] {
        assert_eq!(engine.solve(Corridor).unwrap().actions(), [1; 20]);
    }
    let limits = Limits::new();
    assert_eq!(distances(Corridor, &limits).unwrap().cost(&7), Some(7));
    assert_eq!(cheapest_paths(Corridor, &limits).unwrap().count(&limits).unwrap(), 1);
}

#[test]
fn a_search_paused_after_each_expansion_equals_one_run_whole() {
    check(graphs(0..10u32), |graph| {
        let (mut paused, slice) =
            (AStar::new().search(&graph).pause(), Limits::new().expansions(1));
        let sliced = loop {
            let copy = graph.clone();
            let mut search = paused.resume(&copy);
            match search.next_solution(&slice) {
                Err(stop) if stop.kind() == ErrorKind::ExpansionLimit => paused = search.pause(),
                done => break done,
            }
        };
        let whole = AStar::new().search(&graph).next_solution(&Limits::new());
        let [sliced, whole] = [sliced, whole]
            .map(|it| it.unwrap().map(|path| (path.stats().expanded, path.into_actions())));
        assert_eq!(sliced, whole);
    });
}
