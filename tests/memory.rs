//! The memory limit and `peak_bytes`, checked against what the allocator really hands out.
#![allow(unsafe_code, reason = "a counting allocator implements an unsafe trait")]

mod support;

use statewalk::{ErrorKind, Limits, Sink, Visited};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use support::engines::{self, Config};
use support::erased::State;
use support::space::{Space, counting, grid, scatter, tree};

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    /// The allocator refuses to hold more, as under `ulimit -v`.
    static CEILING: Cell<isize> = const { Cell::new(isize::MAX) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

/// Counts each thread's bytes. The default `realloc` holds the old and the new block at once.
struct Counting;

// SAFETY: a request is refused or goes to the system's allocator unchanged,
// and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // A real heap still has gaps for the smallest blocks.
        if layout.size() > 256 && HELD.get() + layout.size().cast_signed() > CEILING.get() {
            return std::ptr::null_mut();
        }
        HELD.set(HELD.get() + layout.size().cast_signed());
        PEAK.set(PEAK.get().max(HELD.get()));
        // SAFETY: the caller's promises about `layout` are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size().cast_signed());
        // SAFETY: `block` came from `System.alloc` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Returns the result of `work` and the most that it held. Panics if it leaks.
#[track_caller]
fn measure<T: Copy>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = HELD.get();
    PEAK.set(before);
    let result = work();
    assert_eq!(HELD.get(), before, "memory was leaked");
    (result, (PEAK.get() - before).cast_unsigned())
}

/// Room for the search's own fields, its error and a few successors.
const SLACK: usize = 4 << 10;

/// Runs an endless search into several limits. `outside` is what one state's successors may take.
#[track_caller]
fn assert_limit_is_kept<S: State, C: statewalk::Cost>(
    config: Config,
    space: &Space<'_, S, C>,
    outside: usize,
) {
    let limits: &[usize] =
        if config.scans() { &[0, 9_000, 50_000] } else { &[0, 9_000, 100_000, 777_777, 3 << 20] };
    for &limit in limits {
        let ((kind, stats), peak) = measure(|| {
            let error = config.search(space).count(&Limits::new().memory(limit)).unwrap_err();
            (error.kind(), error.stats())
        });
        let context = format!("{config:?} held {peak} under a limit of {limit}: {stats:?}");
        assert_eq!(kind, ErrorKind::MemoryLimit, "{context}");
        assert!(peak <= limit + outside + SLACK, "{context}");
        assert!(peak + outside + SLACK >= limit / 4, "stopped early: {context}");
        assert!(peak <= stats.peak_bytes + outside + SLACK, "too low a peak: {context}");
        assert!(stats.peak_bytes <= 2 * peak + SLACK, "too high a peak: {context}");
    }
}

/// An endless space with `width` successors to a state, all but never met twice.
fn endless<'a, S: State, C: statewalk::Cost>(
    width: u32,
    make: fn(u32) -> S,
    read: fn(&S) -> u32,
    cost: fn(u32) -> C,
) -> Space<'a, S, C> {
    Space::new(make(0), move |state, out| {
        let base = scatter(read(state));
        for action in 0..width {
            let next = base.wrapping_add(action);
            out.push(action, make(next), cost(scatter(next)));
        }
    })
}

fn numbers<'a, C: statewalk::Cost>(width: u32, cost: fn(u32) -> C) -> Space<'a, u32, C> {
    endless(width, |n| n, |&n| n, cost)
}

/// IDA* holds one path, which grows too slowly to reach a limit once states branch.
fn filling() -> impl Iterator<Item = Config> {
    engines::all().filter(|config| !config.deepens())
}

#[test]
fn the_limit_is_kept_on_a_line() {
    for config in engines::all() {
        assert_limit_is_kept(config, &counting(), 0);
        assert_limit_is_kept(config, &counting().claiming_tree(true), 0);
    }
}

#[test]
fn the_limit_is_kept_where_states_branch() {
    for config in filling() {
        assert_limit_is_kept(config, &numbers(3, |_| 1u32), 0);
    }
    assert_limit_is_kept(Config::IdaStar, &numbers(3, |_| 0u32), 0);
}

#[test]
fn the_limit_is_kept_by_every_kind_of_frontier() {
    for config in engines::informed().filter(|config| !config.deepens()) {
        for range in [10, 3_000, 60_000] {
            let estimate = move |&n: &u32| scatter(!n) % range;
            assert_limit_is_kept(config, &numbers(3, |bits| bits % 10).estimate(estimate), 0);
            assert_limit_is_kept(config, &numbers(3, |bits| bits % 2_000).estimate(estimate), 0);
        }
        assert_limit_is_kept(config, &numbers(3, f64::from), 0);
    }
}

#[test]
fn the_limit_is_kept_under_wide_branching() {
    const WIDTH: u32 = 2_000;
    for config in engines::all() {
        assert_limit_is_kept(config, &numbers(WIDTH, |_| 0u32), WIDTH as usize * 64);
    }
}

#[test]
fn the_limit_counts_what_states_own() {
    const BYTES: usize = 1_000;
    let space = endless(3, |n| vec![n; BYTES / 4], |state| state[0], |_| 0u32).owning(BYTES);
    for config in engines::all() {
        assert_limit_is_kept(config, &space, 5 * BYTES);
    }
}

#[test]
fn what_a_search_has_freed_no_longer_counts() {
    let steps = Space::new(vec![1u32; 250], |state: &Vec<u32>, out| {
        for action in (0..2).filter(|_| state[0] < 1 << 12) {
            out.push(action, vec![2 * state[0] + action; 250], 1u32);
        }
    });
    let space = steps.owning(1_000);
    for config in [Config::IdaStar, Config::Dfs(Visited::Path), Config::Dfs(Visited::None)] {
        let error = config.solve_within(&space, &Limits::new().memory(100_000)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoSolution, "{config:?}");
    }
}

#[test]
fn memory_counts_across_calls() {
    const LIMIT: usize = 60_000;
    let space = counting();
    for config in engines::all() {
        let ((), peak) = measure(|| {
            let mut search = config.search(&space);
            let limits = Limits::new().memory(LIMIT).expansions(100);
            let stops = (0..2_000).map(|_| search.next(&limits).unwrap_err().kind());
            assert_eq!(stops.last(), Some(ErrorKind::MemoryLimit), "{config:?}");
        });
        assert!(peak <= LIMIT + SLACK, "{config:?} held {peak}");
    }
}

#[test]
fn a_small_search_allocates_kilobytes() {
    let costly = Space::new(0, |&n, out| out.push(0, n + 1, 50_000_000)).goal(|&n| n == 9);
    for space in [grid(3), costly] {
        for config in engines::cycle_safe() {
            let (solved, peak) = measure(|| config.solve(&space).is_ok());
            assert!(solved && peak < 16 << 10, "{config:?} held {peak}");
        }
    }
}

#[test]
fn tables_grow_with_the_work() {
    for config in engines::DEFAULTS {
        for size in [1_000, 10_000, 100_000] {
            let space = tree(3, size);
            let (ended, peak) = measure(|| config.solve(&space).unwrap_err().kind());
            assert_eq!(ended, ErrorKind::NoSolution, "{config:?}");
            assert!(peak < 100 * size as usize, "{config:?} held {peak} for {size} states");
        }
    }
}

#[test]
fn a_tree_is_searched_depth_first_in_the_memory_of_one_path() {
    let space = tree(3, 100_000).claiming_tree(true);
    for config in [Config::Dfs(Visited::Hash), Config::IdaStar] {
        let (ended, peak) = measure(|| config.solve(&space).unwrap_err().kind());
        assert_eq!(ended, ErrorKind::NoSolution, "{config:?}");
        assert!(peak < 16 << 10, "{config:?} held {peak}");
    }
}

#[test]
fn the_optimisers_keep_the_limit() {
    use statewalk::{Beam, BranchAndBound, Engine};
    let space = numbers(3, |bits| 1 + bits % 9);
    for limit in [0, 9_000, 777_777] {
        let limits = Limits::new().memory(limit);
        let remembering = BranchAndBound::new().visited(Visited::Hash);
        for (kind, peak) in [
            measure(|| remembering.solve_within(&space, &limits).unwrap_err().kind()),
            measure(|| Beam::new(5000).solve_within(&space, &limits).unwrap_err().kind()),
        ] {
            assert_eq!(kind, ErrorKind::MemoryLimit);
            assert!(peak <= limit + SLACK && peak + SLACK >= limit / 4, "{peak} of {limit}");
        }
    }
}

#[test]
fn an_anytime_beam_keeps_the_limit_on_an_endless_chain() {
    use statewalk::{AnytimeBeam, Engine};
    let (line, limit) = (counting(), 3 << 20);
    let stop = || AnytimeBeam::new().solve_within(&line, &Limits::new().memory(limit)).unwrap_err();
    let (kind, peak) = measure(|| stop().kind());
    assert!(kind == ErrorKind::MemoryLimit && peak <= limit + SLACK, "{kind:?} at {peak}");
}

/// A game with no end, and enough moves that their list is more than a small block.
struct Endless;

impl statewalk::game::Game for Endless {
    type State = u64;
    type Action = u64;

    fn initial(&self) -> u64 {
        0
    }
    fn to_move(&self, _: &u64) -> statewalk::game::Player {
        statewalk::game::Player::First
    }
    fn actions(&self, _: &u64, out: &mut Vec<u64>) {
        out.extend(1..40);
    }
    fn apply(&self, state: &u64, action: &u64) -> u64 {
        state + action
    }
    fn outcome(&self, _: &u64) -> Option<i32> {
        None
    }
}

#[test]
fn memory_that_the_system_refuses_is_a_limit() {
    use statewalk::game::{Minimax, Strategy};
    use statewalk::{AnytimeBeam, Beam, BranchAndBound, Engine};

    let (line, bushy) = (counting(), numbers(3, |_| 0u32));
    for ceiling in (0..16).map(|step| (200_000.0 * 1.17_f64.powi(step)) as isize) {
        let mut kinds = Vec::with_capacity(100);
        CEILING.set(HELD.get() + ceiling);
        for space in [&line, &bushy] {
            let stop = |config: Config| config.solve(space).unwrap_err().kind();
            kinds.extend(engines::all().filter(|config| !config.scans()).map(stop));
            kinds.push(BranchAndBound::new().solve(space).unwrap_err().kind());
            kinds.push(Beam::new(100).solve(space).unwrap_err().kind());
            kinds.push(AnytimeBeam::new().solve(space).unwrap_err().kind());
        }
        let decision = Minimax::new(Endless).decide(&0, &Limits::new());
        CEILING.set(isize::MAX);
        assert!(kinds.iter().all(|&kind| kind == ErrorKind::MemoryLimit), "{kinds:?}");
        assert_eq!(decision.unwrap().action(), Some(&1));
    }
}

#[test]
fn memory_that_the_system_refuses_stops_a_table_build() {
    use statewalk::heuristic::{TableBuilder, TableError};

    const ENTRIES: usize = 1 << 18;
    let halves = |&n: &usize| [2 * n % ENTRIES, (2 * n + 1) % ENTRIES].map(|next| (next, 1));
    // One thread, since the ceiling is a thread's own.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let build = |ceiling: isize| {
        let mut builder = TableBuilder::new(&Limits::new());
        CEILING.set(HELD.get() + ceiling);
        let table = builder.build_from_fn(ENTRIES, [0], halves, |&n| n, |_| {});
        CEILING.set(isize::MAX);
        table.map(|table| table.as_bytes()[ENTRIES - 1])
    };
    let outcomes: Vec<_> = pool.install(|| (0..200).map(|step| build(step * 13_001)).collect());
    for outcome in &outcomes {
        assert!(matches!(outcome, Ok(18) | Err(TableError::Stopped(ErrorKind::MemoryLimit))));
    }
    assert!(outcomes[0].is_err() && outcomes[199].is_ok());
}

#[test]
fn a_wide_fan_out_overruns_by_one_state_s_children_and_never_aborts() {
    const WIDTH: u32 = 50_000;
    let space = numbers(WIDTH, |_| 1u32);
    for config in [Config::AStar, Config::Bfs(Visited::Hash)] {
        let limits = Limits::new().memory(8 << 20);
        let (kind, peak) = measure(|| config.solve_within(&space, &limits).unwrap_err().kind());
        assert_eq!(kind, ErrorKind::MemoryLimit);
        assert!(peak < (8 << 20) + 80 * WIDTH as usize, "{config:?} held {peak}");
        for ceiling in [100_000, 1 << 20, 7 << 20] {
            CEILING.set(HELD.get() + ceiling);
            let kind = config.solve(&space).unwrap_err().kind();
            CEILING.set(isize::MAX);
            assert_eq!(kind, ErrorKind::MemoryLimit);
        }
    }
}

/// Runs `test` again in a process of its own, whose resident memory is its own. Tells whether this
/// is that process.
fn is_alone(test: &str) -> bool {
    const ALONE: &str = "STATEWALK_TEST_ALONE";
    if std::env::var_os(ALONE).is_some() {
        return true;
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let output = command.args(["--exact", test]).env(ALONE, "").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
    false
}

#[test]
fn the_limit_covers_states_that_do_not_say_what_they_own() {
    use std::collections::BTreeSet;
    const LIMIT: usize = 24 << 20;
    if !is_alone("the_limit_covers_states_that_do_not_say_what_they_own") {
        return;
    }
    let make = |n: u32| (0..14).map(|at| (u64::from(n), at)).collect::<BTreeSet<(u64, u64)>>();
    let space = endless(3, make, |set| set.first().unwrap().0 as u32, |_| 1u32);
    let limits = Limits::new().memory(LIMIT);
    let (kind, peak) = measure(|| Config::AStar.solve_within(&space, &limits).unwrap_err().kind());
    assert_eq!(kind, ErrorKind::MemoryLimit);
    assert!((LIMIT / 2..LIMIT * 3 / 2).contains(&peak), "{peak}");
}

#[test]
fn small_states_are_not_blamed_for_another_thread_s_memory() {
    let (hoard, calls) = (std::sync::Mutex::new(Vec::new()), Cell::new(0));
    let space = Space::new(vec![0u32], |state: &Vec<u32>, out| {
        if calls.replace(calls.get() + 1) % 1_000 == 0 {
            let hoard = &hoard;
            std::thread::scope(|scope| {
                drop(scope.spawn(|| hoard.lock().unwrap().push(vec![1u8; 8 << 20])))
            });
        }
        out.push(0, vec![state[0] + 1], 1u32);
    });
    let space = space.goal(|state| state[0] == 10_000);
    assert!(Config::AStar.solve_within(&space, &Limits::new().memory(8 << 20)).is_ok());
}
