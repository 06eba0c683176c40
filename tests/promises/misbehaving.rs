//! Problems with bugs of their own. The answer may be wrong, but memory stays sound and calls return.

use crate::support::engines::{self, Config};
use crate::support::space::{Space, scatter};
use statewalk::{ErrorKind, Limits, Sink, Visited};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    ConstantHash,
    ChangingHash,
    NeverEqual,
    AlwaysEqual,
    ChangingEq,
    /// The call into the user's code with this number panics.
    PanicAt(u32),
}

thread_local! {
    static BUG: Cell<Bug> = const { Cell::new(Bug::None) };
    static CALLS: Cell<u32> = const { Cell::new(0) };
    static SERIALS: Cell<u32> = const { Cell::new(0) };
    static ALIVE: RefCell<HashSet<u32>> = RefCell::default();
}

/// Counts a call into the user's code and returns its number.
fn user_call() -> u32 {
    CALLS.set(CALLS.get() + 1);
    if BUG.get() == Bug::PanicAt(CALLS.get()) {
        // Unlike `panic!`, this prints nothing.
        resume_unwind(Box::new(BUG.get()));
    }
    CALLS.get()
}

/// A state that knows if it is used after its drop, or dropped twice.
#[derive(Debug)]
struct Tracked {
    value: u32,
    serial: u32,
}

impl Tracked {
    fn new(value: u32) -> Self {
        let serial = SERIALS.replace(SERIALS.get() + 1);
        ALIVE.with_borrow_mut(|alive| alive.insert(serial));
        Self { value, serial }
    }

    fn read(&self) -> u32 {
        assert!(ALIVE.with_borrow(|alive| alive.contains(&self.serial)), "used after its drop");
        user_call();
        self.value
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        assert!(ALIVE.with_borrow_mut(|alive| alive.remove(&self.serial)), "dropped twice");
    }
}

impl Clone for Tracked {
    fn clone(&self) -> Self {
        Self::new(self.read())
    }
}

impl Hash for Tracked {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match BUG.get() {
            Bug::ConstantHash => {}
            Bug::ChangingHash => user_call().hash(hasher),
            _ => self.read().hash(hasher),
        }
    }
}

impl PartialEq for Tracked {
    fn eq(&self, other: &Self) -> bool {
        match BUG.get() {
            Bug::NeverEqual => false,
            Bug::AlwaysEqual => true,
            Bug::ChangingEq => scatter(user_call()).is_multiple_of(2),
            _ => self.read() == other.read(),
        }
    }
}

impl Eq for Tracked {}

/// Steps of one and two up to `top`, which is the goal.
fn stairs<'a>(top: u32) -> Space<'a, Tracked> {
    let steps = Space::new(Tracked::new(0), move |state: &Tracked, out| {
        for rise in [1, 2] {
            if state.read() + rise <= top {
                out.push(rise, Tracked::new(state.value + rise), 1);
            }
        }
    });
    steps.goal(move |state| state.read() == top).estimate(move |state| (top - state.read()) / 2)
}

/// Runs `test` while states have `bug`, and checks that it dropped every state it made.
fn with_bug(bug: Bug, config: Config, test: impl FnOnce()) {
    BUG.set(bug);
    CALLS.set(0);
    test();
    assert!(ALIVE.with_borrow(HashSet::is_empty), "{config:?} leaks states with {bug:?}");
}

#[test]
fn a_constant_hash_is_only_slow() {
    for config in engines::all() {
        let top = if config.has_visited_set() && !config.deepens() { 300 } else { 12 };
        let run = || {
            let report = config.search(&stairs(top)).drain();
            let actions: Vec<_> = report.paths.iter().map(|path| path.actions().to_vec()).collect();
            (actions, report.error, report.stats.expanded)
        };
        BUG.set(Bug::None);
        let expected = run();
        with_bug(Bug::ConstantHash, config, || assert_eq!(run(), expected, "{config:?}"));
    }
}

#[test]
fn a_broken_hash_or_eq_gives_a_path_or_an_error() {
    for bug in [Bug::ChangingHash, Bug::NeverEqual, Bug::AlwaysEqual, Bug::ChangingEq] {
        for config in engines::all() {
            with_bug(bug, config, || {
                let space = stairs(14);
                let mut search = config.search(&space);
                for path in search.drain().paths.into_iter().chain(search.closest()) {
                    assert_eq!(path.states().len(), path.actions().len() + 1, "{config:?}");
                }
            });
        }
    }
}

#[test]
fn a_panic_in_any_call_reaches_the_caller_and_drops_each_state_once() {
    for config in engines::all() {
        let top = if config.has_visited_set() { 40 } else { 6 };
        let solve = || config.solve(&stairs(top)).map(|path| path.cost());
        with_bug(Bug::None, config, || assert!(solve().is_ok()));
        for call in (1..=CALLS.get()).step_by(1 + CALLS.get() as usize / 300) {
            with_bug(Bug::PanicAt(call), config, || {
                let panic = catch_unwind(AssertUnwindSafe(solve)).unwrap_err();
                assert_eq!(panic.downcast_ref(), Some(&Bug::PanicAt(call)), "{config:?}");
            });
        }
    }
}

#[test]
fn bugs_are_harmless_in_a_search_large_enough_to_load_ahead() {
    let search = |config: Config| {
        let tree = Space::new(Tracked::new(1), |state: &Tracked, out| {
            let left = 2 * state.read();
            (0..3).for_each(|step| out.push(step, Tracked::new((left + step) % 70_000), 1u32));
        });
        config.solve_within(&tree, &Limits::new().expansions(70_000)).map(drop).unwrap_err()
    };
    for config in [Config::Bfs(Visited::Hash), Config::AStar] {
        with_bug(Bug::None, config, || assert_eq!(search(config).stats().stored, 70_000));
        let late = Bug::PanicAt(CALLS.get() - 5_000);
        with_bug(late, config, || assert!(catch_unwind(|| search(config).kind()).is_err()));
        for bug in [Bug::ChangingHash, Bug::ChangingEq] {
            with_bug(bug, config, || assert!(search(config).stats().stored > 0));
        }
    }
}

#[test]
fn successors_that_change_give_a_path_once_listed_or_a_problem_error() {
    for config in engines::all() {
        let listed = RefCell::new(HashSet::new());
        let steps = Space::new(0u32, |&n, out| {
            if listed.borrow_mut().insert(n) {
                out.push(n, n + 1, 1u32);
            }
        });
        match config.solve(&steps.goal(|&n| n == 3).estimate(|&n| 3 - n)) {
            Ok(path) => assert_eq!(path.actions(), [0, 1, 2], "{config:?}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Problem, "{config:?}"),
        }
    }
}

#[test]
fn random_successors_and_estimates_never_hang_or_panic() {
    for config in engines::all() {
        for seed in 0..30 {
            let rng = RefCell::new(fastrand::Rng::with_seed(seed));
            let below = |end: u32| rng.borrow_mut().u32(..end);
            let steps = Space::new(0u32, |_, out| {
                for action in 0..below(5) {
                    out.push(action, below(12), below(9));
                }
            });
            let space = steps.goal(|_| below(8) == 0).estimate(|_| below(20));
            let mut search = config.search(&space);
            for _ in 0..10 {
                let found = search.next(&Limits::new().expansions(30)).ok().flatten();
                for path in found.into_iter().chain(search.closest()) {
                    assert_eq!(path.states().len(), path.actions().len() + 1, "{config:?}");
                }
            }
        }
    }
}

#[test]
fn two_states_with_one_index_are_an_error() {
    let map = |width: u32, height: u32| {
        Space::new((0_u32, 0_u32), move |&(x, y), out| {
            let cells =
                [(x + 1, y), (x, y + 1)].into_iter().filter(|it| it.0 < width && it.1 < height);
            cells.for_each(|cell| out.push(0, cell, 1_u32));
        })
    };
    let small = map(8, 4).indexed(|&(x, y)| Some((y * 4 + x) as usize));
    let sparse = map(8, 4).indexed(|&(x, y)| Some(((y * 4 + x) as usize) << 24));
    let late = map(300, 300).indexed(|&(x, y)| Some((y * 300 + x).min(89_998) as usize));
    for config in engines::all().filter(|config| config.visited() == Visited::Hash) {
        for space in [&small, &sparse, &late].into_iter().take(if config.deepens() { 2 } else { 3 })
        {
            let error = config.solve(space).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Problem, "{config:?}");
            assert!(format!("{error:#}").contains("`state_index`"), "{error:#}");
        }
    }
}

#[test]
fn a_stream_that_has_panicked_proves_nothing() {
    let steps = |&n: &u32| if n == 3 { resume_unwind(Box::new(())) } else { [(n + 1, 1_u32)] };
    let mut states =
        statewalk::analysis::nearest_first(statewalk::from_fn(0, steps, |_| false), &Limits::new());
    assert!(catch_unwind(AssertUnwindSafe(|| states.by_ref().count())).is_err());
    assert_eq!(states.next().unwrap().unwrap_err().kind(), ErrorKind::Problem);
}
