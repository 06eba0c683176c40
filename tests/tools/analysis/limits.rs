//! A limit ends every call in an error, and an iterator goes on after one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use statewalk::analysis::{cheapest_paths, distances, layers, nearest_first, reachable};
use statewalk::{ErrorKind, Limits, SearchError};

use crate::analysis::cheapest::clique;
use crate::support::space::{counting, grid, tangle};

const MEMORY: usize = 100_000;

fn each_limit() -> [(Limits, ErrorKind); 4] {
    [
        (Limits::new().expansions(500), ErrorKind::ExpansionLimit),
        (Limits::new().time(Duration::from_millis(3)), ErrorKind::TimeLimit),
        (Limits::new().cancel(Arc::new(AtomicBool::new(true))), ErrorKind::Cancelled),
        (Limits::new().memory(MEMORY), ErrorKind::MemoryLimit),
    ]
}

#[test]
fn an_endless_space_ends_in_the_limit() {
    for (limits, kind) in each_limit() {
        for stop in [
            layers(counting(), &limits).unwrap_err(),
            distances(counting(), &limits).unwrap_err(),
            cheapest_paths(counting(), &limits).unwrap_err(),
            reachable(counting(), &limits).last().unwrap().unwrap_err(),
            nearest_first(counting(), &limits).last().unwrap().unwrap_err(),
        ] {
            assert_eq!(stop.kind(), kind);
            assert!(kind != ErrorKind::MemoryLimit || stop.stats().peak_bytes <= MEMORY);
            assert!(kind != ErrorKind::ExpansionLimit || stop.stats().expanded == 500);
        }
    }
}

#[test]
fn listing_and_counting_end_in_the_limit() {
    let all = cheapest_paths(clique(39), &Limits::new()).unwrap();
    let mut limits = each_limit();
    limits[3].0 = Limits::new().memory(100);
    for (limits, kind) in limits {
        assert_eq!(all.count(&limits).unwrap_err().kind(), kind);
        assert_eq!(all.paths(&limits).last().unwrap().unwrap_err().kind(), kind);
    }
}

#[test]
fn no_memory_limit_gives_a_wrong_count() {
    let counts = (0..200).map(|step| {
        let limits = Limits::new().memory(step * 200);
        cheapest_paths(grid(8), &limits)?.count(&limits)
    });
    let mut outcomes: Vec<_> = counts.map(|count| count.map_err(|stop| stop.kind())).collect();
    outcomes.sort_by_key(Result::is_ok);
    outcomes.dedup();
    assert_eq!(outcomes, [Err(ErrorKind::MemoryLimit), Ok(3432)]);
}

/// Takes all the items in slices of a few expansions, under a memory limit that keeps rising.
fn in_slices<T, I: Iterator<Item = Result<T, SearchError>>>(
    mut items: I,
    resume: impl Fn(&mut I, &Limits),
) -> Vec<T> {
    let (mut all, mut slices) = (Vec::new(), 0);
    resume(&mut items, &Limits::new().expansions(0));
    while let Some(item) = items.next() {
        match item {
            Ok(item) => all.push(item),
            Err(stop) => {
                assert!(stop.kind().is_limit() && items.next().is_none());
                slices += 1;
                resume(&mut items, &Limits::new().expansions(7).memory(slices * 100));
            }
        }
    }
    assert!(slices > 10);
    all
}

#[test]
fn slices_add_up_to_the_whole() {
    let (space, none) = (tangle(30_000), Limits::new());
    let sliced = in_slices(reachable(&space, &none), |items, limits| items.resume(limits));
    assert!(reachable(&space, &none).map(Result::unwrap).eq(sliced));
    let sliced = in_slices(nearest_first(&space, &none), |items, limits| items.resume(limits));
    assert!(nearest_first(&space, &none).map(Result::unwrap).eq(sliced));
    let all = cheapest_paths(grid(6), &none).unwrap();
    let sliced = in_slices(all.paths(&none), |items, limits| items.resume(limits));
    let whole = all.paths(&none).map(|path| path.unwrap().into_states());
    assert!(whole.eq(sliced.into_iter().map(|path| path.into_states())));
}

#[test]
fn a_layer_is_whole_or_an_error() {
    let (space, few) = (tangle(60_000), Limits::new().expansions(100));
    let (mut states, mut sizes) = (reachable(&space, &few), Vec::new());
    loop {
        match states.next_layer().map(|layer| layer.map(|layer| layer.len() as u64)) {
            Ok(Some(size)) => sizes.push(size),
            Ok(None) => break,
            Err(_) => states.resume(&few),
        }
    }
    assert_eq!(sizes, layers(&space, &Limits::new()).unwrap());
    assert_eq!(sizes.iter().sum::<u64>(), 60_000);
}
