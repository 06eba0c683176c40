//! Errors that end a search: what they carry, and that they repeat.

use crate::support::engines::{self, Config, VISITED};
use crate::support::erased::{Run, counts};
use crate::support::graph::{A, G, Graph, S};
use crate::support::space::{Space, counting};
use statewalk::{ErrorKind, Limits, SearchError, Sink};
use std::error::Error;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("page {0} is missing")]
struct MissingPage(u32);

fn cause(error: &SearchError) -> Option<&MissingPage> {
    error.source()?.downcast_ref()
}

/// A line whose third state fails between two steps, the first of which reaches a goal.
fn failing<'a>() -> Space<'a> {
    let steps = Space::new(0, |&n, out| {
        out.push(0, n + 1, 1);
        if n == 2 {
            out.fail(Box::new(MissingPage(n)));
            out.push(1, 100, 1);
            out.fail(Box::new(MissingPage(100)));
        }
    });
    steps.goal(|&n| n >= 3)
}

#[track_caller]
fn assert_repeats<K: statewalk::Cost>(mut search: Box<dyn Run<u32, K> + '_>, kind: ErrorKind) {
    let report = search.drain();
    assert_eq!(report.error, Some(kind));
    for limits in [Limits::new(), Limits::new().expansions(0), Limits::new().memory(0)] {
        assert_eq!(search.next(&limits).unwrap_err().kind(), kind);
        assert_eq!(search.count(&limits).unwrap_err().kind(), kind);
    }
    assert_eq!(counts(search.stats()), counts(report.stats));
}

#[test]
fn the_first_failure_of_a_problem_is_the_source_on_every_call() {
    let space = failing();
    for config in engines::all() {
        let mut search = config.search(&space);
        for _ in 0..2 {
            let error = search.next(&Limits::new()).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Problem, "{config:?}");
            assert_eq!(cause(&error), Some(&MissingPage(2)), "{config:?}");
            assert!(error.stats().expanded >= 2, "{config:?}");
        }
    }
}

#[test]
fn a_user_can_make_a_problem_error() {
    let error = SearchError::problem(MissingPage(7));
    assert_eq!((error.kind(), cause(&error)), (ErrorKind::Problem, Some(&MissingPage(7))));
}

#[test]
fn every_error_but_a_limit_repeats() {
    let overflowing = Graph::new(&[(S, A, 200u8), (A, G, 100)]);
    let negative = Graph::new(&[(S, A, 1i64), (A, G, -1), (S, G, 5)]);
    for config in engines::all() {
        assert_repeats(config.search(&failing()), ErrorKind::Problem);
        assert_repeats(config.search(&overflowing), ErrorKind::CostOverflow);
        assert_repeats(config.search(&negative), ErrorKind::InvalidCost);
    }
    for visited in VISITED {
        let space = counting().goal(|&n| n == 2);
        assert_repeats(Config::DfsWithin(visited, 3).search(&space), ErrorKind::Pruned);
    }
}

#[test]
fn a_finished_search_stays_finished_under_any_limit() {
    let graph = Graph::new(&[(S, G, 1u32)]);
    for config in engines::all() {
        let mut search = config.search(&graph);
        search.drain();
        let nothing = Limits::new().expansions(0).memory(0);
        assert!(search.next(&nothing).unwrap().is_none(), "{config:?}");
        assert_eq!(search.count(&nothing).unwrap(), 1, "{config:?}");
    }
}
