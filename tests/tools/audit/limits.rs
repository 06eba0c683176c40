use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use statewalk::heuristic::{Fault, audit};
use statewalk::{ErrorKind, Limits, Problem, Successors};

use crate::audit::faults;

/// An endless line, whose heuristic overestimates just before the goal.
#[derive(Default)]
struct Line {
    goal: u32,
    furthest_asked: AtomicU32,
    calls: AtomicU32,
    /// The flag is set in this call of `successors`.
    cancel: (u32, Arc<AtomicBool>),
}

fn line(goal: u32) -> Line {
    Line { goal, ..Line::default() }
}

impl Problem for Line {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> u32 {
        0
    }

    fn successors(&self, &at: &u32, out: &mut impl Successors<Self>) {
        self.furthest_asked.fetch_max(at, Relaxed);
        if self.calls.fetch_add(1, Relaxed) + 1 == self.cancel.0 {
            self.cancel.1.store(true, Relaxed);
        }
        out.push((), at + 1, 1);
    }

    fn is_goal(&self, at: &u32) -> bool {
        *at == self.goal
    }

    fn heuristic(&self, at: &u32) -> u32 {
        if at + 1 == self.goal { 2 } else { 0 }
    }
}

const PLANTED: [Fault; 2] = [Fault::Overestimate, Fault::Inconsistent];

#[test]
fn an_endless_space_ends_by_default_and_needs_no_deep_stack() {
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    let report = thread.spawn(|| audit(line(199_000), &Limits::new())).unwrap().join().unwrap();
    assert_eq!(report.stopped_by(), Some(ErrorKind::ExpansionLimit));
    assert_eq!(report.stats().expanded, 200_000);
    assert_eq!(faults(&report), PLANTED);
    assert_eq!(report.findings()[0].witness().actions().len(), 198_999);
}

#[test]
fn no_state_past_the_expansion_limit_is_asked_for_successors() {
    let line = line(50);
    let report = audit(&line, &Limits::new().expansions(10));
    assert_eq!(line.furthest_asked.load(Relaxed), 9);
    report.assert_clean();
    assert!(report.to_string().contains("No goal was seen"));
}

#[test]
fn the_memory_limit_is_kept_and_the_checks_still_run() {
    for bytes in [0, 100, 20_000, 300_000] {
        let report = audit(line(20), &Limits::new().memory(bytes));
        assert_eq!(report.stopped_by(), Some(ErrorKind::MemoryLimit));
        assert!(report.stats().peak_bytes <= bytes);
        assert_eq!(faults(&report) == PLANTED, bytes >= 20_000, "{report}");
    }
}

#[test]
fn a_cancel_stops_it_at_once_in_every_phase_and_keeps_the_findings() {
    for call in 1..60 {
        let line = Line { cancel: (call, Arc::default()), ..line(3) };
        let report = audit(&line, &Limits::new().expansions(16).cancel(line.cancel.1.clone()));
        if line.cancel.1.load(Relaxed) {
            assert_eq!(line.calls.load(Relaxed), call);
        }
        assert!(call < 20 || faults(&report) == PLANTED, "{call}: {report}");
        assert!(call > 50 || report.stopped_by() == Some(ErrorKind::Cancelled), "{call}");
    }
}

#[test]
fn a_time_limit_ends_it() {
    let report = audit(line(3), &Limits::new().time(Duration::from_millis(20)));
    assert_eq!(report.stopped_by(), Some(ErrorKind::TimeLimit));
}
