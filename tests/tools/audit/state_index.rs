use std::hash::{Hash, Hasher};

use statewalk::heuristic::{Audit, Fault, audit};
use statewalk::{ErrorKind, Limits, Problem, Successors, from_fn};

use crate::audit::faults;

const SIDE: usize = 6;

#[derive(Clone, Debug, Eq)]
struct Cell {
    at: [usize; 2],
    /// Neither compared nor hashed.
    last_axis: usize,
}

impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.at.hash(hasher);
    }
}

/// A square that is walked right and down, with the index under test.
struct Square(fn(&Cell) -> Option<usize>);

impl Problem for Square {
    type State = Cell;
    type Action = usize;
    type Cost = u32;

    fn initial(&self) -> Cell {
        Cell { at: [0, 0], last_axis: 0 }
    }

    fn successors(&self, cell: &Cell, out: &mut impl Successors<Self>) {
        for axis in (0..2).filter(|&axis| cell.at[axis] + 1 < SIDE) {
            let mut at = cell.at;
            at[axis] += 1;
            out.push(axis, Cell { at, last_axis: axis }, 1);
        }
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        cell.at == [SIDE - 1; 2]
    }

    fn state_index(&self, cell: &Cell) -> Option<usize> {
        self.0(cell)
    }
}

fn row_major(cell: &Cell) -> usize {
    cell.at[1] * SIDE + cell.at[0]
}

fn audit_square(index: fn(&Cell) -> Option<usize>) -> Audit<Cell, usize> {
    audit(Square(index), &Limits::new())
}

/// Returns the two cells of the only finding, once their actions are seen to lead there.
#[track_caller]
fn witnesses(report: &Audit<Cell, usize>, fault: Fault) -> [[usize; 2]; 2] {
    assert_eq!(faults(report), [fault], "{report}");
    assert!(report.is_complete() && !report.is_sound());
    let finding = &report.findings()[0];
    [finding.witness(), finding.other().unwrap()].map(|witness| {
        let steps_along = |axis| witness.actions().iter().filter(|&&it| it == axis).count();
        assert_eq!([0, 1].map(steps_along), witness.state().at);
        witness.state().at
    })
}

#[test]
fn dense_sparse_and_absent_indexes_are_clean() {
    audit_square(|cell| Some(row_major(cell))).assert_clean();
    audit_square(|cell| Some(usize::MAX - row_major(cell) * 1_000_003)).assert_clean();
    audit_square(|_| None).assert_clean();
}

#[test]
fn two_states_that_share_an_index_are_found() {
    let report = audit_square(|cell| Some(cell.at[1] * (SIDE - 1) + cell.at[0]));
    assert_eq!(witnesses(&report, Fault::SharedIndex), [[0, 1], [5, 0]]);
    assert!(report.to_string().contains("both have index 5"), "{report}");
}

#[test]
fn equal_states_with_different_indexes_are_found() {
    let report = audit_square(|cell| Some(row_major(cell) * 2 + cell.last_axis));
    assert_eq!(witnesses(&report, Fault::IndexMismatch), [[1, 1], [1, 1]]);
    assert!(report.to_string().contains("Some(15) for this state and Some(14)"), "{report}");
}

#[test]
fn an_index_for_only_some_states_is_found() {
    let report = audit_square(|cell| (cell.at != [2, 3]).then(|| row_major(cell)));
    assert_eq!(witnesses(&report, Fault::MissingIndex), [[0, 0], [2, 3]]);
    let report = audit_square(|cell| (cell.at == [2, 3]).then_some(0));
    assert_eq!(witnesses(&report, Fault::MissingIndex), [[0, 0], [2, 3]]);
    let report = audit_square(|it| (it.at != [1, 1] || it.last_axis == 1).then(|| row_major(it)));
    assert_eq!(witnesses(&report, Fault::MissingIndex), [[1, 1], [1, 1]]);
}

#[test]
fn equal_states_that_hash_differently_are_not_blamed_on_their_index() {
    #[derive(Clone, Debug, Eq)]
    struct Dial(usize);

    impl PartialEq for Dial {
        fn eq(&self, other: &Self) -> bool {
            self.0 % 5000 == other.0 % 5000
        }
    }

    impl Hash for Dial {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }

    let dial = from_fn(Dial(0), |dial| [(Dial((dial.0 + 1) % 10_000), 1_u32)], |_| false);
    let report = audit(dial.with_index(|dial| dial.0 % 5000), &Limits::new());
    assert_eq!(faults(&report), [Fault::HashMismatch]);
}

#[test]
fn the_indexes_are_booked_and_a_partial_audit_keeps_what_it_found() {
    let line = || from_fn(0_usize, |&n| [(n + 1, 1_u32)], |_| false);
    let limits = Limits::new().expansions(1000);
    let plain = audit(line(), &limits).stats().peak_bytes;
    let indexed = audit(line().with_index(|&n| n), &limits).stats().peak_bytes;
    assert!(indexed > plain + 500 * size_of::<(usize, u32)>(), "{indexed} against {plain}");

    for bytes in (0..30_000).step_by(97) {
        let report = audit(line().with_index(|&n| n.max(1)), &Limits::new().memory(bytes));
        assert_eq!(report.stopped_by(), Some(ErrorKind::MemoryLimit));
        assert!(report.stats().peak_bytes <= bytes);
        assert_eq!(faults(&report) == [Fault::SharedIndex], report.stats().stored > 1);
    }
}

#[test]
fn index_faults_sort_before_warnings() {
    let line = from_fn(0_usize, |&n| (n < 3).then_some((n + 1, 1_u32)), |_| false);
    let problem = line.with_heuristic(|&n| if n == 0 { 5 } else { 0 }).with_index(|_| 0);
    assert_eq!(faults(&audit(problem, &Limits::new())), [Fault::SharedIndex, Fault::Inconsistent]);
    for fault in [Fault::SharedIndex, Fault::IndexMismatch, Fault::MissingIndex] {
        assert!(Fault::HeuristicAfter < fault && fault < Fault::Inconsistent);
    }
    assert_eq!([Fault::Inconsistent as u8, Fault::UnstableOrder as u8], [11, 13]);
}
