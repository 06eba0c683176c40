//! When one state makes another needless: because they are equal, or by dominance.

use crate::store::hash_state;
use crate::{Dominance, Problem};

/// In a group of up to this many states, a scan is faster than anything that `usage` allows.
pub(super) const LONGEST_SCAN: usize = 16;

pub trait Relation<P: Problem> {
    /// What it takes to tell a state's group, beside the state.
    type Group;

    /// Returns the group of `state`, and its hash.
    fn group(problem: &P, state: &P::State) -> (Self::Group, u32);

    /// Tells whether `other` is in the `group` of `state`.
    fn shares(problem: &P, state: &P::State, group: &Self::Group, other: &P::State) -> bool;

    /// As [`Dominance::dominates`].
    fn dominates(problem: &P, better: &P::State, worse: &P::State) -> bool;

    /// As [`Dominance::usage`].
    #[inline(always)]
    fn usage(_problem: &P, _state: &P::State) -> Option<u64> {
        None
    }
}

/// Each state is a group of its own.
pub struct ByEquality;

impl<P: Problem> Relation<P> for ByEquality {
    type Group = ();

    #[inline(always)]
    fn group(problem: &P, state: &P::State) -> ((), u32) {
        ((), problem.state_index(state).map_or_else(|| hash_state(state), |it| hash_state(&it)))
    }

    #[inline(always)]
    fn shares(_: &P, state: &P::State, (): &(), other: &P::State) -> bool {
        state == other
    }

    #[inline(always)]
    fn dominates(_: &P, _: &P::State, _: &P::State) -> bool {
        true
    }
}

pub struct ByDominance;

impl<P: Dominance> Relation<P> for ByDominance {
    type Group = P::Group;

    #[inline(always)]
    fn group(problem: &P, state: &P::State) -> (P::Group, u32) {
        let group = problem.group(state);
        let hash = hash_state(&group);
        (group, hash)
    }

    #[inline(always)]
    fn shares(problem: &P, _: &P::State, group: &P::Group, other: &P::State) -> bool {
        problem.group(other) == *group
    }

    /// A user's `dominates` may be strict, and a cycle must still end.
    #[inline(always)]
    fn dominates(problem: &P, better: &P::State, worse: &P::State) -> bool {
        problem.dominates(better, worse) || better == worse
    }

    #[inline(always)]
    fn usage(problem: &P, state: &P::State) -> Option<u64> {
        problem.usage(state)
    }
}
