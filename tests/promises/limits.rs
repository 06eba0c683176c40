//! Each limit stops each engine, promptly, and the search can go on.

use crate::support::engines::{self, Config};
use crate::support::graph::{A, G, Graph, S};
use crate::support::space::{Space, counting, tree};
use statewalk::{ErrorKind, Limits, Sink};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

fn cancelled() -> Limits {
    Limits::new().cancel(Arc::new(AtomicBool::new(true)))
}

#[test]
fn each_limit_stops_an_endless_search_and_is_named_with_the_counts() {
    let cases = [
        (Limits::new().expansions(500), ErrorKind::ExpansionLimit, "expansion"),
        (Limits::new().time(Duration::from_millis(2)), ErrorKind::TimeLimit, "time"),
        (Limits::new().memory(20_000), ErrorKind::MemoryLimit, "memory"),
        (cancelled(), ErrorKind::Cancelled, "cancel"),
    ];
    for config in engines::all() {
        for (limits, kind, name) in &cases {
            let error = config.solve_within(&counting(), limits).unwrap_err();
            assert_eq!(error.kind(), *kind, "{config:?}");
            let message = error.to_string().to_lowercase().replace(',', "");
            assert!(message.contains(name), "{message}");
            assert!(message.contains(&error.stats().expanded.to_string()), "{message}");
        }
    }
}

#[test]
fn expansions_count_exactly_and_from_each_call() {
    for space in [counting(), tree(3, u32::MAX)] {
        for config in engines::all() {
            let mut search = config.search(&space);
            let mut total = 0;
            for allowed in [0, 1, 7, 0, 1000, 1] {
                total += allowed;
                let error = search.next(&Limits::new().expansions(allowed)).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::ExpansionLimit, "{config:?}");
                assert_eq!(error.stats().expanded, total, "{config:?}");
                assert_eq!(search.stats().expanded, total, "{config:?}");
            }
        }
    }
}

#[test]
fn time_counts_from_each_call() {
    let space = counting();
    let mut searches: Vec<_> = engines::all().map(|config| config.search(&space)).collect();
    let limits = Limits::new().time(Duration::from_millis(300)).expansions(10);
    for search in &mut searches {
        search.next(&limits).unwrap_err();
    }
    sleep(Duration::from_millis(310));
    for search in &mut searches {
        assert_eq!(search.next(&limits).unwrap_err().kind(), ErrorKind::ExpansionLimit);
    }
}

#[test]
fn the_largest_limits_are_no_limits() {
    let limits = Limits::new().time(Duration::MAX).expansions(u64::MAX).memory(usize::MAX);
    let space = counting().goal(|&n| n % 100 == 99);
    for config in engines::all() {
        let mut search = config.search(&space);
        for goal in [99, 199] {
            assert_eq!(*search.next(&limits).unwrap().unwrap().goal(), goal, "{config:?}");
        }
    }
}

#[test]
fn a_start_that_is_a_goal_is_reported_once_even_under_a_limit_of_zero() {
    let graph = Graph::new(&[(S, A, 1u32), (A, S, 1), (S, S, 0)]).goals(&[S]);
    let zero = [
        Limits::new().expansions(0),
        Limits::new().time(Duration::ZERO),
        Limits::new().memory(0),
        cancelled(),
    ];
    for config in engines::all() {
        for limits in &zero {
            for starts in [&[S][..], &[S, S]] {
                let mut search = config.search_from(&graph, starts);
                let found = search.next(limits);
                let path = found.unwrap_or_else(|error| panic!("{config:?}: {error}")).unwrap();
                assert_eq!((path.states(), path.actions(), path.cost()), (&[S][..], &[][..], 0));
                if config.visited() != statewalk::Visited::None {
                    assert_eq!(search.count(&Limits::new()).unwrap(), 1, "{config:?}");
                }
            }
        }
    }
}

#[test]
fn a_later_start_that_is_a_goal_is_reported_under_a_limit_of_zero() {
    let graph = Graph::new(&[(S, A, 1u32)]);
    for config in engines::all() {
        let found = config.search_from(&graph, &[S, G]).next(&Limits::new().expansions(0));
        let path = found.unwrap_or_else(|error| panic!("{config:?}: {error}")).unwrap();
        assert_eq!(path.states(), [G], "{config:?}");
    }
}

/// An endless binary tree that calls `on_call` with the number of each call of `successors`.
fn watched<'a>(on_call: impl Fn(u32) + 'a) -> Space<'a> {
    let calls = Cell::new(0);
    Space::new(0u32, move |&n, out| {
        calls.set(calls.get() + 1);
        on_call(calls.get());
        for action in 0..2 {
            out.push(action, crate::support::space::scatter(n ^ action << 31), 1);
        }
    })
}

#[test]
fn a_cancel_is_seen_when_successors_suddenly_turn_slow() {
    for config in engines::all() {
        let fast_calls = if config.scans() { 1_003 } else { 70_003 };
        let flag = Arc::new(AtomicBool::new(false));
        let late_calls = Cell::new(0);
        let space = watched(|call| {
            if call == fast_calls {
                flag.store(true, Ordering::Relaxed);
            } else if call > fast_calls && late_calls.get() < 5 {
                late_calls.set(late_calls.get() + 1);
                sleep(Duration::from_millis(20));
            }
        });
        let limits = Limits::new().cancel(flag.clone());
        let mut search = config.search(&space);
        assert_eq!(search.next(&limits).unwrap_err().kind(), ErrorKind::Cancelled, "{config:?}");
        assert!(late_calls.get() <= 1, "{config:?}: {} late calls", late_calls.get());

        flag.store(false, Ordering::Relaxed);
        late_calls.set(5);
        let error = search.next(&limits.expansions(3)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ExpansionLimit, "{config:?}");
    }
}

#[test]
fn a_deadline_is_seen_when_successors_suddenly_turn_slow() {
    const TIME: Duration = Duration::from_millis(60);
    const SLOW_CALL: Duration = Duration::from_millis(40);
    for config in engines::all() {
        let fast_calls = if config.scans() { 1_003 } else { 70_003 };
        let began = Instant::now();
        let late_calls = Cell::new(0);
        let space = watched(|call| {
            if call == fast_calls {
                sleep((TIME + SLOW_CALL).saturating_sub(began.elapsed()));
            } else if call > fast_calls && late_calls.get() < 5 {
                late_calls.set(late_calls.get() + 1);
                sleep(SLOW_CALL);
            }
        });
        let error = config.solve_within(&space, &Limits::new().time(TIME)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TimeLimit, "{config:?}");
        assert!(late_calls.get() <= 1, "{config:?}: {} late calls", late_calls.get());
    }
}

#[test]
fn concurrent_searches_each_see_their_own_deadline_after_few_or_many_fast_calls() {
    const SLOW_CALL: Duration = Duration::from_millis(100);
    let search = |time: Duration, fast_calls: u32| {
        let late_calls = Cell::new(0);
        let space = watched(|call| {
            if call == fast_calls {
                sleep(time + SLOW_CALL);
            } else if call > fast_calls && late_calls.get() < 5 {
                late_calls.set(late_calls.get() + 1);
                sleep(SLOW_CALL);
            }
        });
        let error = Config::AStar.solve_within(&space, &Limits::new().time(time)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TimeLimit);
        assert!(late_calls.get() <= 1, "{time:?}, {fast_calls}: {} late calls", late_calls.get());
    };
    std::thread::scope(|scope| {
        for millis in [400, 1, 30, 2] {
            for fast_calls in [1, 3, 50, 300, 5_003] {
                scope.spawn(move || search(Duration::from_millis(millis), fast_calls));
            }
        }
    });
}

#[test]
fn limits_stop_a_count_of_endless_solutions() {
    let space = counting().goal(|_| true);
    for config in engines::all() {
        let error = config.search(&space).count(&Limits::new().expansions(100)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ExpansionLimit, "{config:?}");
        assert!(error.stats().solutions > 10, "{config:?}");
        let timed = Limits::new().time(Duration::from_millis(2));
        assert_eq!(config.search(&space).count(&timed).unwrap_err().kind(), ErrorKind::TimeLimit);
    }
}

#[test]
fn a_cancel_is_seen_between_the_heuristics_of_many_children() {
    for config in [Config::AStar, Config::Greedy] {
        let (flag, calls) = (Arc::new(AtomicBool::new(false)), std::cell::Cell::new(0));
        let space = crate::support::space::tree(200, 1000).estimate(|_| {
            calls.set(calls.get() + 1);
            flag.store(calls.get() >= 10, std::sync::atomic::Ordering::Relaxed);
            0
        });
        let stop = config.solve_within(&space, &Limits::new().cancel(flag.clone())).unwrap_err();
        assert_eq!(stop.kind(), ErrorKind::Cancelled, "{config:?}");
        // The first few dozen are estimated inside the one call of `successors`.
        assert!((10..72).contains(&calls.get()), "{config:?}: {}", calls.get());
    }
}

#[test]
fn a_deadline_interrupts_the_sorting_of_many_equal_priorities() {
    let wide =
        Space::new(0_u32, |&n, out| (1..=40).for_each(|at| out.push(at, n * 40 + at, 1_000)));
    let space = wide.estimate(|&n| 5_000 + crate::support::space::scatter(n) % 2);
    let mut search = Config::AStar.search(&space);
    let (instant, one) = (Limits::new().time(Duration::ZERO), Limits::new().expansions(1));
    search.next(&Limits::new().expansions(1 + 40 + 1_600)).unwrap_err();
    // Each call gets a part of the 64,000 sorted, at most, and none of it is lost.
    assert_eq!(search.next(&instant).unwrap_err().kind(), ErrorKind::TimeLimit);
    let brief = Limits::new().time(Duration::from_micros(20));
    let calls = (1..).find(|_| search.next(&brief).unwrap_err().stats().expanded > 2_000);
    assert!(calls > Some(3));
    assert_eq!(search.next(&one).unwrap_err().kind(), ErrorKind::ExpansionLimit);
}
