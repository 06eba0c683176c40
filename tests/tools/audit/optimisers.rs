//! Dominance and the bounds under `Maximize`, on knapsacks whose true values are known.

use fastrand::Rng;
use statewalk::heuristic::{Fault, audit, audit_with_dominance};
use statewalk::{Dominance, Limits, Maximize, Problem, Successors, from_fn};

use crate::audit::faults;

/// The next item, and the room left.
type State = (usize, u32);

struct Knapsack {
    items: Vec<(f32, u32)>,
    /// The one state whose bound is too low.
    slip: Option<State>,
    dominates: fn(u32, u32) -> bool,
    usage: fn(u32) -> Option<u64>,
}

impl Knapsack {
    fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let items = (0..9).map(|_| (0.1 + random.f32(), random.u32(1..5))).collect();
        Self {
            items,
            slip: None,
            dominates: |more, less| more >= less,
            usage: |room| Some((12 - room).into()),
        }
    }

    fn best(&self, (next, room): State) -> f32 {
        let Some(&(profit, weight)) = self.items.get(next) else { return 0.0 };
        let taken = room.checked_sub(weight).map(|room| profit + self.best((next + 1, room)));
        self.best((next + 1, room)).max(taken.unwrap_or(0.0))
    }
}

impl Problem for Knapsack {
    type State = State;
    type Action = bool;
    type Cost = f32;

    fn initial(&self) -> State {
        (0, 12)
    }
    fn successors(&self, &(next, room): &State, out: &mut impl Successors<Self>) {
        let Some(&(profit, weight)) = self.items.get(next) else { return };
        out.push(false, (next + 1, room), 0.0);
        if weight <= room {
            out.push(true, (next + 1, room - weight), profit);
        }
    }
    fn is_goal(&self, state: &State) -> bool {
        state.0 == self.items.len()
    }
    fn heuristic(&self, &state: &State) -> f32 {
        self.best(state) - if self.slip == Some(state) { 0.01 } else { 0.0 }
    }
}

impl Dominance for Knapsack {
    type Group = usize;

    fn group(&self, state: &State) -> usize {
        state.0
    }
    fn dominates(&self, better: &State, worse: &State) -> bool {
        (self.dominates)(better.1, worse.1)
    }
    fn usage(&self, state: &State) -> Option<u64> {
        (self.usage)(state.1)
    }
}

#[test]
fn an_exact_bound_and_a_true_rule_are_clean_in_spite_of_rounding() {
    for seed in 0..40 {
        let report = audit_with_dominance(Maximize::new(Knapsack::random(seed)), &Limits::new());
        report.assert_clean();
        assert!(report.is_complete());
    }
}

#[test]
fn one_low_bound_is_found_with_its_state() {
    for seed in 0..40 {
        let mut knapsack = Knapsack::random(seed);
        let slip = (seed as usize % 5 + 1, 12 - knapsack.items[0].1);
        knapsack.slip = Some(slip);
        let report = audit(Maximize::new(knapsack), &Limits::new());
        assert_eq!(faults(&report), [Fault::BoundTooLow], "{report}");
        let finding = &report.findings()[0];
        assert_eq!(finding.witness().state().state(), &slip);
        assert!(finding.other().unwrap().actions().starts_with(finding.witness().actions()));
    }
}

#[test]
fn a_bound_that_only_a_later_way_exceeds_is_found() {
    // The first way to 2 earns nothing, and the bound at the start forgets the other.
    let steps = |&at: &u8| {
        [vec![(2, 0), (1, 5_u32)], vec![(2, 0)], vec![(3, 5)], vec![]][at as usize].clone()
    };
    for (bound, expected) in [(9, &[Fault::BoundTooLow][..]), (10, &[])] {
        let walk =
            from_fn(0, steps, |&at| at == 3).with_heuristic(|&at| if at == 0 { bound } else { 20 });
        assert_eq!(faults(&audit(Maximize::new(walk), &Limits::new())), expected);
    }
}

#[test]
fn a_false_rule_is_shown_by_two_states() {
    for seed in 0..20 {
        let knapsack = Knapsack {
            dominates: |more, less| more + 3 >= less,
            usage: |_| None,
            ..Knapsack::random(seed)
        };
        let rewards = Maximize::new(&knapsack);
        let report = audit_with_dominance(rewards, &Limits::new());
        assert_eq!(faults(&report), [Fault::FalseDominance]);
        let finding = &report.findings()[0];
        let [better, worse] =
            [finding.witness(), finding.other().unwrap()].map(|it| *it.state().state());
        assert!(
            knapsack.dominates(&better, &worse) && knapsack.best(better) < knapsack.best(worse)
        );
        let partial = audit_with_dominance(rewards, &Limits::new().expansions(9));
        assert!(partial.is_sound() && partial.to_string().contains("Dominance was not checked"));
    }
    let reversed = Knapsack { usage: |room| Some(room.into()), ..Knapsack::random(0) };
    assert_eq!(
        faults(&audit_with_dominance(Maximize::new(reversed), &Limits::new())),
        [Fault::UsageMismatch]
    );
}

/// Waiting is free, the door opens at time 3, and the rule says that earlier is better.
struct Door {
    may_wait_at_once: bool,
}

impl Problem for Door {
    type State = (bool, u8);
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> (bool, u8) {
        (false, 0)
    }
    fn successors(&self, &(is_in, time): &(bool, u8), out: &mut impl Successors<Self>) {
        if time < 3 {
            out.push((), (is_in, time + 1), 0);
        }
        if !is_in && (time == 3 || self.may_wait_at_once) {
            out.push((), (true, 3), 1);
        }
    }
    fn is_goal(&self, state: &(bool, u8)) -> bool {
        state.0
    }
}

impl Dominance for Door {
    type Group = bool;

    fn group(&self, state: &(bool, u8)) -> bool {
        state.0
    }
    fn dominates(&self, better: &(bool, u8), worse: &(bool, u8)) -> bool {
        better.1 <= worse.1
    }
}

#[test]
fn a_state_that_dominates_its_own_only_way_is_found() {
    for (may_wait_at_once, expected) in [(false, &[Fault::FalseDominance][..]), (true, &[])] {
        assert_eq!(
            faults(&audit_with_dominance(Door { may_wait_at_once }, &Limits::new())),
            expected
        );
    }
}
