//! Prints each puzzle's outcome, as text or JSON, and works out the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use serde_json::{Map, Value};

/// A puzzle's outcome. Its number is the exit status, and the highest of a batch applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Solved = 0,
    Unsolvable = 1,
    Invalid = 2,
    Limit = 3,
}

impl Status {
    fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Limit => "limit",
        }
    }
}

/// All that is said about one puzzle: `text` for people, and `fields` for JSON.
#[derive(Debug)]
pub struct Report {
    pub status: Status,
    line: Option<usize>,
    text: String,
    fields: Map<String, Value>,
}

impl Report {
    /// `elapsed` is the time spent solving, without reading or printing.
    pub fn new(status: Status, elapsed: Duration, text: impl Into<String>) -> Self {
        let seconds = format!("{}.{:09}", elapsed.as_secs(), elapsed.subsec_nanos());
        Self { status, line: None, text: text.into(), fields: Map::new() }
            .field("status", status.name())
            .field("seconds", Value::Number(seconds.parse().expect("a decimal number")))
    }

    /// A puzzle without an answer. In JSON the cause is `error`.
    pub fn failure(status: Status, elapsed: Duration, cause: impl Display) -> Self {
        Self::new(status, elapsed, format!("{}: {cause}", status.name()))
            .field("error", cause.to_string())
    }

    pub fn invalid(cause: impl Display) -> Self {
        Self::failure(Status::Invalid, Duration::ZERO, cause)
    }

    /// Says where in the input the puzzle starts, if it came from one.
    pub fn line(mut self, line: impl Into<Option<usize>>) -> Self {
        self.line = line.into();
        self.fields.extend(self.line.map(|line| ("line".to_owned(), line.into())));
        self
    }

    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(name.to_owned(), value.into());
        self
    }

    pub fn into_json(self) -> Value {
        Value::Object(self.fields)
    }
}

/// The example's output.
#[derive(Debug)]
pub struct Reporter {
    json: bool,
    worst: Status,
}

impl Reporter {
    /// Runs the body of `main` and returns its exit status. A closed pipe ends it quietly.
    pub fn run(json: bool, body: impl FnOnce(&mut Self) -> io::Result<()>) -> ExitCode {
        let mut reporter = Self { json, worst: Status::Solved };
        if let Err(error) = body(&mut reporter)
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            // If this fails too, the exit status is all that is left.
            let _ = writeln!(io::stderr(), "error: {error}");
            reporter.worst = reporter.worst.max(Status::Invalid);
        }
        ExitCode::from(reporter.worst as u8)
    }

    /// Prints a puzzle's outcome. As text, bad input goes to standard error.
    pub fn report(&mut self, report: Report) -> io::Result<()> {
        self.worst = self.worst.max(report.status);
        if self.json {
            return writeln!(io::stdout().lock(), "{}", report.into_json());
        }
        let place = report.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        match report.status {
            Status::Invalid => writeln!(io::stderr().lock(), "{place}{}", report.text),
            _ => writeln!(io::stdout().lock(), "{place}{}", report.text),
        }
    }

    /// Prints a line for people, and nothing under `--json`.
    pub fn say(&self, text: impl Display) -> io::Result<()> {
        if self.json { Ok(()) } else { writeln!(io::stdout().lock(), "{text}") }
    }
}
