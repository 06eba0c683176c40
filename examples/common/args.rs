//! The flags of every example that searches.

use std::time::{Duration, Instant};

use bytesize::ByteSize;
use statewalk::Limits;

/// Add these to an example's own flags with `#[command(flatten)]`.
#[derive(clap::Args, Clone, Debug)]
pub struct SearchArgs {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,

    /// Give up on a puzzle that needs more memory than this, such as 500MB
    #[arg(long, value_name = "SIZE", default_value = "2GiB")]
    pub memory_limit: ByteSize,

    /// Print one JSON object a line for each puzzle
    #[arg(long)]
    pub json: bool,
}

impl SearchArgs {
    pub fn limits(&self) -> Limits {
        let limits = Limits::new().memory(self.memory_bytes());
        self.time_limit.into_iter().fold(limits, Limits::time)
    }

    /// What is left of the limits, for a puzzle whose time has been running since `started`.
    pub fn limits_since(&self, started: Instant) -> Limits {
        let left = self.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        left.into_iter().fold(self.limits(), Limits::time)
    }

    /// The limits, with `usual_time` if the user gave no time limit.
    pub fn limits_or(&self, usual_time: Duration) -> Limits {
        self.limits().time(self.time_limit.unwrap_or(usual_time))
    }

    pub fn memory_bytes(&self) -> usize {
        usize::try_from(self.memory_limit.as_u64()).unwrap_or(usize::MAX)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds from 0 up, such as 2.5")
}
