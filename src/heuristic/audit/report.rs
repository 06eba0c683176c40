//! What an audit found.

use std::fmt::Debug;

use super::Fault;
use crate::{ErrorKind, Stats};

/// The result of [`audit`](super::audit()), for states `S` and actions `A`.
///
/// Its `Display` says what to fix. That and the assertions print states and actions with `Debug`;
/// for types without it, see [`map`](Self::map).
#[derive(Clone, Debug)]
#[must_use = "an audit asserts nothing by itself: call `assert_sound`, or print it"]
pub struct Audit<S, A> {
    pub(super) findings: Vec<Finding<S, A>>,
    pub(super) summary: Summary,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub(super) stopped_by: Option<ErrorKind>,
    pub(super) stats: Stats,
    pub(super) has_seen_goal: bool,
    pub(super) informedness: Option<f64>,
    pub(super) is_hash_proved: bool,
    pub(super) wants_dominance: bool,
}

impl<S, A> Audit<S, A> {
    /// Returns one finding for each kind of fault that was seen, warnings last.
    #[must_use]
    pub fn findings(&self) -> &[Finding<S, A>] {
        &self.findings
    }

    /// Returns the finding of this kind, if there is one.
    #[must_use]
    pub fn finding(&self, fault: Fault) -> Option<&Finding<S, A>> {
        self.findings.iter().find(|finding| finding.fault == fault)
    }

    /// Tells whether nothing worse than a [warning](Fault::is_warning) was found.
    #[must_use]
    pub fn is_sound(&self) -> bool {
        self.findings.iter().all(|finding| finding.fault.is_warning())
    }

    /// Tells whether every reachable state and step was checked.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.summary.stopped_by.is_none()
    }

    /// Returns what cut a partial audit short: a limit, or [`ErrorKind::Problem`].
    #[must_use]
    pub fn stopped_by(&self) -> Option<ErrorKind> {
        self.summary.stopped_by
    }

    /// Tells whether `Hash` is known to agree with `Eq` on all the states seen. That takes
    /// comparing them in pairs, so beyond 4,096 states it may have been only sampled.
    #[must_use]
    pub fn is_hash_proved(&self) -> bool {
        self.summary.is_hash_proved
    }

    /// Returns the mean of heuristic ÷ least cost to a goal: 0 is blind and 1 is perfect.
    ///
    /// It covers the states seen to reach a goal at a cost above zero, and is `None` if there are
    /// none or costs are not numbers. A partial audit may not know their cheapest paths, and then
    /// gives too low a figure for them.
    #[must_use]
    pub fn informedness(&self) -> Option<f64> {
        self.summary.informedness
    }

    /// Returns the work done. A state counts as expanded once, however often it was asked again.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.summary.stats
    }

    /// Converts the witnesses, so that states or actions without `Debug` can be printed:
    /// `map(|board| board.to_string(), |action| action)`, or `map(drop, drop)` to hide both.
    pub fn map<T, B>(
        self,
        mut state: impl FnMut(S) -> T,
        mut action: impl FnMut(A) -> B,
    ) -> Audit<T, B> {
        let mut convert = |witness: Witness<S, A>| Witness {
            state: state(witness.state),
            actions: witness.actions.into_iter().map(&mut action).collect(),
        };
        let findings = self.findings.into_iter().map(|finding| Finding {
            fault: finding.fault,
            detail: finding.detail,
            witness: convert(finding.witness),
            other: finding.other.map(&mut convert),
        });
        Audit { findings: findings.collect(), summary: self.summary }
    }
}

impl<S: Debug, A: Debug> Audit<S, A> {
    /// Asserts that nothing worse than a [warning](Fault::is_warning) was found.
    ///
    /// # Panics
    ///
    /// With the whole report, if something was.
    #[track_caller]
    pub fn assert_sound(&self) {
        assert!(self.is_sound(), "{self}");
    }

    /// Asserts that nothing was found, not even a warning such as [`Fault::Inconsistent`].
    ///
    /// # Panics
    ///
    /// With the whole report, if something was.
    #[track_caller]
    pub fn assert_clean(&self) {
        assert!(self.findings.is_empty(), "{self}");
    }
}

/// One fault, and where to see it.
#[derive(Clone, Debug)]
pub struct Finding<S, A> {
    pub(super) fault: Fault,
    pub(super) detail: String,
    pub(super) witness: Witness<S, A>,
    pub(super) other: Option<Witness<S, A>>,
}

impl<S, A> Finding<S, A> {
    /// Returns what is wrong.
    #[must_use]
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Returns the state at which it is wrong.
    #[must_use]
    pub fn witness(&self) -> &Witness<S, A> {
        &self.witness
    }

    /// Returns the second state of a fault that has two: where the step leads, the equal state, the
    /// state whose index is at odds with the first's, or the one that is dominated.
    #[must_use]
    pub fn other(&self) -> Option<&Witness<S, A>> {
        self.other.as_ref()
    }
}

/// A state and the way to it.
#[derive(Clone, Debug)]
pub struct Witness<S, A> {
    pub(super) state: S,
    pub(super) actions: Vec<A>,
}

impl<S, A> Witness<S, A> {
    /// Returns the state.
    #[must_use]
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Returns the actions that lead to it from the start.
    #[must_use]
    pub fn actions(&self) -> &[A] {
        &self.actions
    }
}
