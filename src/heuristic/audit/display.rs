//! The report in words.

use std::fmt::{self, Debug, Display, Formatter};

use super::{Audit, Fault, Finding, Witness};
use crate::wording::counted;

const MOST_ACTIONS_SHOWN: usize = 60;

impl<S: Debug, A: Debug> Display for Audit<S, A> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let summary = &self.summary;
        let states = counted(summary.stats.stored, "state");
        match summary.stopped_by {
            None => write!(f, "Complete audit of {states}: ")?,
            Some(cause) => write!(f, "Partial audit of {states} ({cause}): ")?,
        }
        let warnings = self.findings.iter().filter(|it| it.fault.is_warning()).count() as u64;
        let errors = self.findings.len() as u64 - warnings;
        write!(f, "{}, {}.", counted(errors, "error"), counted(warnings, "warning"))?;
        if !self.is_complete() {
            write!(f, "\nWhat it reports is real, but there may be more.")?;
        }
        if !summary.has_seen_goal && self.is_complete() {
            write!(f, "\nNo goal can be reached from the start.")?;
        } else if !summary.has_seen_goal {
            write!(
                f,
                "\nNo goal was seen, so overestimates could not be looked for. Start nearer to \
                 a goal, or raise the limits."
            )?;
        }
        if summary.wants_dominance && !self.is_complete() {
            write!(f, "\nDominance was not checked in full, which takes a complete audit.")?;
        }
        if let Some(share) = summary.informedness {
            let cost = if self.is_complete() { "true cost" } else { "least cost seen" };
            write!(f, "\nOn average the heuristic is {:.0}% of the {cost}.", share * 100.0)?;
        }
        if !summary.is_hash_proved && self.finding(Fault::HashMismatch).is_none() {
            write!(f, "\n`Hash` was checked against `Eq` on a sample of the pairs of states.")?;
        }
        self.findings.iter().try_for_each(|finding| write!(f, "\n\n{finding}"))
    }
}

impl<S: Debug, A: Debug> Display for Finding<S, A> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let level = if self.fault.is_warning() { "warning" } else { "error" };
        writeln!(f, "{level}: {}\n  state: {}", self.fault, self.witness)?;
        if let Some(other) = &self.other {
            writeln!(f, "  other: {other}")?;
        }
        write!(f, "  found: {}\n  fix:   {}", self.detail, self.fault.advice())
    }
}

impl<S: Debug, A: Debug> Display for Witness<S, A> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (state, actions) = (&self.state, &self.actions);
        match actions.len() {
            0 => write!(f, "{state:?}, the start"),
            1..=MOST_ACTIONS_SHOWN => write!(f, "{state:?}, reached by {actions:?}"),
            all => {
                let (first, more) = (&actions[..MOST_ACTIONS_SHOWN], all - MOST_ACTIONS_SHOWN);
                write!(f, "{state:?}, reached by {first:?} and {more} more")
            }
        }
    }
}
