//! The optional methods of `Problem`: they save work, change no answer and pass through pointers.

use crate::support::engines;
use crate::support::graph::{Graph, Node};
use crate::support::reference::assert_replays;
use crate::support::strategies::{check, graphs};
use statewalk::{Collector, Problem, Successors};
use std::rc::Rc;
use std::sync::Arc;

/// A graph that leaves out steps straight back, and checks what the engine tells its hooks.
struct Hooked(Graph<u32>);

impl Problem for Hooked {
    type State = Node;
    type Action = u32;
    type Cost = u32;

    fn initial(&self) -> Node {
        self.0.initial()
    }
    fn successors(&self, state: &Node, out: &mut impl Successors<Self>) {
        self.0.successors(state, out);
    }
    fn successors_after(&self, state: &Node, last: &u32, out: &mut impl Successors<Self>) {
        let (previous, reached, _) = self.0.edges[*last as usize];
        assert_eq!(reached, *state, "`last` did not lead here");
        for (action, &(from, to, cost)) in (0..).zip(&self.0.edges) {
            if from == *state && to != previous {
                out.push(action, to, cost);
            }
        }
    }
    fn is_goal(&self, state: &Node) -> bool {
        self.0.is_goal(state)
    }
    fn heuristic(&self, state: &Node) -> u32 {
        self.0.heuristic(state)
    }
    fn heuristic_after(&self, parent: &Node, estimate: u32, action: &u32, state: &Node) -> u32 {
        let (from, to, _) = self.0.edges[*action as usize];
        assert_eq!((from, to, estimate), (*parent, *state, self.heuristic(parent)));
        self.heuristic(state)
    }
}

#[test]
fn hooks_get_true_arguments_and_change_no_answer() {
    check(graphs(0..10u32), |graph| {
        let hooked = Hooked(graph.clone());
        for config in engines::cycle_safe() {
            let plain = config.search_from(&graph, &graph.starts).drain();
            let quick = config.search_from(&hooked, &graph.starts).drain();
            assert_eq!((quick.paths.len(), quick.error), (plain.paths.len(), None), "{config:?}");
            quick.paths.iter().for_each(|path| assert_replays(&graph, path, config));
            if engines::OPTIMAL.contains(&config) {
                let costs =
                    [quick, plain].map(|report| report.paths.first().map(|path| path.cost()));
                assert_eq!(costs[0], costs[1], "{config:?}");
            }
        }
    });
}

/// Gives an answer other than the default from every method.
struct Marked;

impl Problem for Marked {
    type State = u32;
    type Action = char;
    type Cost = u32;

    fn initial(&self) -> u32 {
        1
    }
    fn successors(&self, state: &u32, out: &mut impl Successors<Self>) {
        out.push('s', *state, 2);
    }
    fn successors_after(&self, state: &u32, last: &char, out: &mut impl Successors<Self>) {
        out.push(*last, *state, 3);
    }
    fn is_goal(&self, state: &u32) -> bool {
        *state == 4
    }
    fn heuristic(&self, _state: &u32) -> u32 {
        5
    }
    fn heuristic_after(&self, parent: &u32, estimate: u32, _action: &char, state: &u32) -> u32 {
        100 * parent + 10 * estimate + state
    }
    fn is_tree(&self) -> bool {
        true
    }
    fn heap_bytes(&self, _state: &u32) -> usize {
        6
    }
}

fn assert_forwards<P: Problem<State = u32, Action = char, Cost = u32>>(problem: P) {
    let mut out = Collector::new();
    problem.successors(&7, &mut out);
    problem.successors_after(&8, &'a', &mut &mut out);
    assert_eq!(out.steps(), [('s', 7, 2), ('a', 8, 3)]);
    assert_eq!((problem.initial(), problem.heuristic(&0), problem.heap_bytes(&0)), (1, 5, 6));
    assert_eq!(problem.heuristic_after(&1, 2, &'a', &3), 123);
    assert!(problem.is_goal(&4) && !problem.is_goal(&3) && problem.is_tree());
}

#[test]
fn pointers_forward_every_method() {
    assert_forwards::<&Marked>(&Marked);
    assert_forwards(Box::new(Marked));
    assert_forwards(Rc::new(Marked));
    assert_forwards(Arc::new(Marked));
}
