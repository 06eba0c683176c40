//! The kinds of fault, and what to do about each.

use std::cmp::Ordering;
use std::fmt;

/// What is wrong in a [`Finding`](super::Finding). Warnings sort after errors; no more of the
/// order is promised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// `successors` called [`Sink::fail`](crate::Sink::fail).
    Failed,
    /// A step cost is negative or NaN, or a heuristic is NaN.
    InvalidCost,
    /// Two equal states hash differently.
    HashMismatch,
    /// `successors` gave other states or costs when it was called again.
    UnstableSuccessors,
    /// Two equal states have different successors, or only one is a goal.
    EqualStatesDiffer,
    /// `is_tree` is true, but a state is reached twice.
    NotATree,
    /// The heuristic is above zero at a goal.
    NonZeroAtGoal,
    /// The heuristic marks a dead end where a goal can be reached.
    FalseDeadEnd,
    /// The heuristic is above the cost of a path to a goal.
    Overestimate,
    /// `successors_after` adds a step, or leaves out one that no other way of one or two steps
    /// replaces.
    SuccessorsAfter,
    /// `heuristic_after` disagrees with `heuristic`.
    HeuristicAfter,
    /// A warning: the heuristic falls by more than a step costs.
    Inconsistent,
    /// A warning: the heuristic gave two values for one state.
    UnstableHeuristic,
    /// A warning: `successors` gave the same steps in another order.
    UnstableOrder,
    /// Two different states have the same `state_index`.
    SharedIndex,
    /// Two equal states have different values of `state_index`.
    IndexMismatch,
    /// `state_index` is `Some` for one state and `None` for another.
    MissingIndex,
    /// Under [`Maximize`](crate::Maximize), a path from the state earns more than its bound.
    BoundTooLow,
    /// The state dominates one that has a better way to a goal.
    FalseDominance,
    /// `usage` and `dominates` put two states in different orders.
    UsageMismatch,
}

// Not derived: a new error is declared last, so that every other variant keeps its number.
impl Ord for Fault {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |fault: Self| (fault.is_warning(), fault as u8);
        key(*self).cmp(&key(*other))
    }
}

impl PartialOrd for Fault {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Fault {
    /// Tells whether the engines' answers are right in spite of it. It may cost them time, or
    /// change which of several right answers they give.
    #[must_use]
    #[inline]
    pub fn is_warning(self) -> bool {
        matches!(self, Self::Inconsistent | Self::UnstableHeuristic | Self::UnstableOrder)
    }

    #[inline]
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Failed => {
                "A search that expands this state ends in that error. Remove its cause."
            }
            Self::InvalidCost => {
                "A search that meets it ends in an error. Keep step costs at zero or more, and \
                 look for 0/0 or the root of a negative number."
            }
            Self::HashMismatch => {
                "Engines will not notice repeats, and may never end. Hash only what `eq` \
                 compares, or derive both."
            }
            Self::UnstableSuccessors => {
                "Engines call it again to recover a path. Let it depend on the state alone, with \
                 no counter, clock or random number."
            }
            Self::EqualStatesDiffer => {
                "Engines keep one of them and lose the other's solutions. Let `eq` and `hash` \
                 cover all that `successors` and `is_goal` read."
            }
            Self::NotATree => {
                "Engines may repeat work and solutions, or never end. Remove `is_tree`."
            }
            Self::NonZeroAtGoal => {
                "A* and IDA* may pass this goal over for a dearer one. Return zero at every goal."
            }
            Self::FalseDeadEnd => {
                "Engines drop this state and its solutions. Return MAX or infinity only where no \
                 goal can be reached."
            }
            Self::Overestimate => {
                "A* and IDA* may miss the cheapest path. Count only costs that every path from \
                 the state must pay, and none of them twice."
            }
            Self::SuccessorsAfter => {
                "Depth-first engines search another space than the rest. Push what `successors` \
                 pushes, less only the steps back to the state before."
            }
            Self::HeuristicAfter => {
                "Depth-first engines follow another heuristic than the rest. Return exactly what \
                 `heuristic` returns, or remove `heuristic_after`."
            }
            Self::Inconsistent => {
                "This alone gives no wrong answer, but A* may expand a state more than once. To \
                 avoid that, let no step lower the heuristic by more than it costs."
            }
            Self::UnstableHeuristic => {
                "Results may vary with the route or the run. Let it depend only on what `eq` \
                 compares."
            }
            Self::UnstableOrder => {
                "Results may vary from run to run. Push steps in a fixed order, which a HashMap \
                 or a HashSet does not have."
            }
            Self::SharedIndex => {
                "Engines take them for one state and lose the other's solutions. Let the index \
                 cover all that `eq` compares, and multiply each part by the full range of those \
                 below it, as in `y * width + x`."
            }
            Self::IndexMismatch => {
                "Engines will not notice repeats, and may never end. Compute the index only from \
                 what `eq` compares."
            }
            Self::MissingIndex => {
                "Engines choose between an array and a hash table by one state, and rely on it for \
                 the rest. Return `Some` for every state, or remove `state_index`."
            }
            Self::BoundTooLow => {
                "Engines may miss the greatest reward, or end in an error. Count all that any \
                 path from the state could still earn."
            }
            Self::FalseDominance => {
                "Engines drop the other state and may lose the best solution. Let `group` or \
                 `dominates` cover all that a state's future depends on."
            }
            Self::UsageMismatch => {
                "In large groups engines go by `usage` alone. Return less for the state that \
                 dominates, or remove `usage`."
            }
        }
    }
}

impl fmt::Display for Fault {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Failed => "`successors` failed",
            Self::InvalidCost => "a cost is invalid",
            Self::HashMismatch => "equal states hash differently",
            Self::UnstableSuccessors => "`successors` differs between calls",
            Self::EqualStatesDiffer => "equal states have different futures",
            Self::NotATree => "`is_tree` is true of a space that is no tree",
            Self::NonZeroAtGoal => "the heuristic is not zero at a goal",
            Self::FalseDeadEnd => "the heuristic calls a live state a dead end",
            Self::Overestimate => "the heuristic overestimates",
            Self::SuccessorsAfter => "`successors_after` disagrees with `successors`",
            Self::HeuristicAfter => "`heuristic_after` disagrees with `heuristic`",
            Self::Inconsistent => "the heuristic is inconsistent",
            Self::UnstableHeuristic => "the heuristic gives two values for one state",
            Self::UnstableOrder => "the order of `successors` differs between calls",
            Self::SharedIndex => "different states share an index",
            Self::IndexMismatch => "equal states have different indexes",
            Self::MissingIndex => "only some states have an index",
            Self::BoundTooLow => "the bound on the reward is too low",
            Self::FalseDominance => "a state dominates a better one",
            Self::UsageMismatch => "`usage` disagrees with `dominates`",
        })
    }
}
