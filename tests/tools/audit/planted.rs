use statewalk::heuristic::{Fault, audit};
use statewalk::{ErrorKind, Limits, Problem, Successors};

use crate::audit::faults;
use crate::audit::torus::{Plant, SPOT, Torus};

#[test]
fn a_sound_problem_is_clean_and_perfectly_informed() {
    let report = audit(Torus::new(7, Plant::Nothing), &Limits::new());
    report.assert_clean();
    assert!(report.is_complete() && report.is_hash_proved());
    assert_eq!((report.stats().expanded, report.informedness()), (49, Some(1.0)));
}

#[test]
fn each_planted_fault_is_named_with_a_witness_that_replays() {
    use Fault::*;
    let cases: [(Plant, &[Fault], _); 18] = [
        (Plant::Overestimate, &[Overestimate, Inconsistent], Some(SPOT)),
        (Plant::Dip, &[Inconsistent], None),
        (Plant::AtGoal, &[NonZeroAtGoal], Some((3, 3))),
        (Plant::DeadEnd, &[FalseDeadEnd], Some(SPOT)),
        (Plant::RandomHeuristic, &[UnstableHeuristic], Some(SPOT)),
        (Plant::FlakyStep, &[UnstableSuccessors], Some(SPOT)),
        (Plant::FlakyCost, &[UnstableSuccessors], Some(SPOT)),
        (Plant::Shuffled, &[UnstableOrder], Some(SPOT)),
        (Plant::HashesLastMove, &[HashMismatch], None),
        (Plant::ReadsLastMove, &[EqualStatesDiffer], Some(SPOT)),
        (Plant::GoalReadsLastMove, &[EqualStatesDiffer], Some((3, 3))),
        (Plant::Tree, &[NotATree], None),
        (Plant::HookLoses, &[SuccessorsAfter], Some(SPOT)),
        (Plant::HookAdds, &[SuccessorsAfter], Some(SPOT)),
        (Plant::HookMisprices, &[SuccessorsAfter], Some(SPOT)),
        (Plant::HookMisguesses, &[HeuristicAfter], None),
        (Plant::NegativeStep, &[InvalidCost], Some(SPOT)),
        (Plant::Fails, &[Failed], Some(SPOT)),
    ];
    for (plant, expected, place) in cases {
        let torus = Torus::new(7, plant);
        let report = audit(&torus, &Limits::new());
        assert_eq!(faults(&report), expected, "{plant:?}: {report}");
        let is_harmless = matches!(plant, Plant::Dip | Plant::RandomHeuristic | Plant::Shuffled);
        assert_eq!(report.is_sound(), is_harmless, "{plant:?}");
        assert_eq!(report.stopped_by(), (plant == Plant::Fails).then_some(ErrorKind::Problem));
        let finding = &report.findings()[0];
        assert!(place.is_none_or(|place| finding.witness().state().at == place), "{report}");
        let other = finding.other().filter(|_| plant != Plant::HookAdds);
        for witness in other.into_iter().chain([finding.witness()]) {
            let end = witness.actions().iter().fold((0, 0), |at, &it| torus.moved(at, it));
            assert_eq!(end, witness.state().at, "{report}");
        }
    }
}

#[test]
fn hash_mismatches_that_lie_far_apart_in_a_large_space_are_found() {
    // The first equal states meet on the far side, after about 5,000 states.
    let report = audit(Torus::new(101, Plant::HashesLaps), &Limits::new());
    assert_eq!(faults(&report), [Fault::HashMismatch]);
    let finding = &report.findings()[0];
    assert_eq!(finding.witness().state(), finding.other().unwrap().state());
    assert!(!report.is_hash_proved());
    assert!(audit(Torus::new(101, Plant::Nothing), &Limits::new()).is_hash_proved());
}

/// It has no `Debug`. Only the number modulo 5,000 is compared, but all of it is hashed.
#[derive(Clone, Eq)]
struct Dial(u32);

impl PartialEq for Dial {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 5000 == other.0 % 5000
    }
}

impl std::hash::Hash for Dial {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Problem for Dial {
    type State = Dial;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> Dial {
        self.clone()
    }

    fn successors(&self, state: &Dial, out: &mut impl Successors<Self>) {
        out.push((), Dial((state.0 + 1) % 10_000), 1);
    }

    fn is_goal(&self, state: &Dial) -> bool {
        *state == Dial(7)
    }
}

#[test]
fn hash_mismatches_thousands_of_steps_apart_are_found_and_shown_without_debug() {
    let report = audit(Dial(0), &Limits::new());
    assert_eq!(faults(&report), [Fault::HashMismatch]);
    let text = report.map(|dial| dial.0, drop).to_string();
    assert!(text.contains("state: 0, the start\n  other: 5000, reached by [(), "), "{text}");
    assert!(text.contains("] and 4940 more\n"), "{text}");
}

#[test]
#[should_panic(expected = "error: the heuristic overestimates\n  state: (2, 1), reached by \
    [0, 0, 1]\n  found: it gives 4, but a goal lies 3 steps on, at cost 3\n  fix:   A*")]
fn a_failed_assertion_says_what_to_fix() {
    let report = audit(Torus::new(7, Plant::Overestimate), &Limits::new());
    report.map(|walker| walker.at, |action| action).assert_sound();
}

#[test]
#[should_panic(expected = "0 errors, 1 warning")]
fn only_the_stricter_assertion_minds_inconsistency() {
    audit(Torus::new(7, Plant::Dip), &Limits::new()).assert_clean();
}
