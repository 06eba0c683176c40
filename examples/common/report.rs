//! Prints each puzzle's outcome, as text or JSON, and works out the exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish};
use serde_json::{Map, Value};

/// One line for each puzzle in progress.
pub static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A message that quotes much of the input keeps this many bytes at each end.
const MESSAGE_END: usize = 200;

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
            .field("seconds", exact(seconds))
    }

    /// A puzzle without an answer. In JSON the cause is `error`.
    pub fn failure(status: Status, elapsed: Duration, cause: impl Display) -> Self {
        let cause = shortened(format!("{cause:#}"));
        Self::new(status, elapsed, format!("{}: {cause}", status.name())).field("error", cause)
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

/// A JSON number with just the digits of `decimal`, which a float could round.
pub fn exact(decimal: impl Display) -> Value {
    Value::Number(decimal.to_string().parse().expect("a decimal number"))
}

fn shortened(mut message: String) -> String {
    let middle = MESSAGE_END..message.len().saturating_sub(MESSAGE_END);
    let mut cuts = middle.filter(|&at| message.is_char_boundary(at));
    if let Some((start, end)) = cuts.next().zip(cuts.next_back()) {
        message.replace_range(start..end, "…");
    }
    message
}

/// The example's output.
#[derive(Debug)]
pub struct Reporter {
    json: bool,
    worst: Status,
    /// Counts the reports of a batch.
    bar: Option<ProgressBar>,
}

impl Reporter {
    /// Runs the body of `main` and returns its exit status. A closed pipe ends it quietly.
    pub fn run(json: bool, body: impl FnOnce(&mut Self) -> io::Result<()>) -> ExitCode {
        let mut reporter = Self { json, worst: Status::Solved, bar: None };
        let outcome = body(&mut reporter);
        reporter.bar = None;
        if let Err(error) = outcome
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            // If this fails too, the exit status is all that is left.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            reporter.worst = reporter.worst.max(Status::Invalid);
        }
        ExitCode::from(reporter.worst as u8)
    }

    /// Shows how many of `count` puzzles are done, unless the answers on a terminal show that.
    pub fn start_batch(&mut self, count: usize) {
        self.bar = (count > 1 && !SPINNERS.is_hidden() && !io::stdout().is_terminal()).then(|| {
            SPINNERS.add(ProgressBar::new(count as u64).with_finish(ProgressFinish::AndClear))
        });
    }

    /// Prints a puzzle's outcome. As text, bad input goes to standard error.
    pub fn report(&mut self, report: Report) -> io::Result<()> {
        self.worst = self.worst.max(report.status);
        self.bar.iter().for_each(|bar| bar.inc(1));
        let is_complaint = report.status == Status::Invalid && !self.json;
        let text = match report.line {
            _ if self.json => report.into_json().to_string(),
            Some(line) => format!("line {line}: {}", report.text),
            None => report.text,
        } + "\n";
        let mut stream: Box<dyn Write> =
            if is_complaint { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        let mut print = || stream.write_all(text.as_bytes());
        // With a bar the answers go elsewhere, and drawing it anew for each would slow the batch.
        if self.bar.is_some() && !is_complaint { print() } else { SPINNERS.suspend(print) }
    }

    /// Prints a line for people, and nothing under `--json`.
    pub fn say(&self, text: impl Display) -> io::Result<()> {
        if self.json { Ok(()) } else { writeln!(io::stdout().lock(), "{text}") }
    }
}
