//! What searches leave behind in the process: one timer thread, and no global pool. The threads of
//! the whole process are counted, so this test has a process to itself.
#![cfg(target_os = "linux")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::time::Duration;

use statewalk::{Bfs, Engine, Limits, from_fn};

fn thread_ids() -> BTreeSet<OsString> {
    let tasks = std::fs::read_dir("/proc/self/task").unwrap();
    tasks.map(|task| task.unwrap().file_name()).collect()
}

#[test]
fn many_timed_calls_start_one_thread_and_a_small_or_untimed_search_none() {
    let before = thread_ids();
    let (seen, calls) = (RefCell::new(before.clone()), Cell::new(0_u32));
    let started = || seen.borrow().union(&thread_ids()).count() - before.len();
    // A thread that lasts only as long as a call must be seen from inside the call.
    let steps = |&n: &u64| {
        if calls.replace(calls.get() + 1).is_multiple_of(1000) {
            seen.borrow_mut().extend(thread_ids());
        }
        [(n + 1, 1_u32)]
    };
    let mut search = Bfs::new().search(from_fn(0, steps, |_| false));

    search.next_solution(&Limits::new().expansions(10_000)).unwrap_err();
    search.next_solution(&Limits::new().time(Duration::from_secs(60)).expansions(5)).unwrap_err();
    assert_eq!(started(), 0);

    for millis in [1, 2, 50, 60_000].repeat(10) {
        let limits = Limits::new().time(Duration::from_millis(millis)).expansions(10_000);
        search.next_solution(&limits).unwrap_err();
    }
    assert_eq!(started(), 1);

    #[cfg(feature = "parallel")]
    {
        let tree = from_fn(
            1_u32,
            |&n| [2 * n, 2 * n + 1].into_iter().filter(|&to| to < 1 << 15).map(|to| (to, 1)),
            |&n| n == 1 << 14,
        );
        assert_eq!(statewalk::ParallelIdaStar::new().solve(&tree).unwrap().cost(), 14);
        assert_eq!(statewalk::ParallelAnytimeBeam::new().solve(&tree).unwrap().cost(), 14);
        rayon::ThreadPoolBuilder::new().build_global().expect("no search has built it");
    }
}
