//! Solves and counts cryptarithms, such as SEND + MORE = MONEY.

mod common;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use bytesize::ByteSize;
use clap::{Parser, ValueEnum};
use serde_json::{Map, Value};
use statewalk::puzzles::cryptarithm::{Assignment, Cryptarithm, Naive, Smart};
use statewalk::{Dfs, Engine, Problem};
use unicode_normalization::UnicodeNormalization;

use common::args::SearchArgs;
use common::input;
use common::progress::run_in_slices;
use common::report::{Report, Reporter, Status};

/// Finds a different digit for each letter, so that the equation holds.
#[derive(Parser)]
struct Args {
    /// Words and numerals with + - * / ^ ( ) = &&; or a file of equations, one a line or in columns (up to
    /// 64 MiB); or - for standard input
    #[arg(default_value = "SEND + MORE = MONEY")]
    equation: String,
    /// The base of the words and numerals, from 2 to 36
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..=36))]
    base: u32,
    /// Count all the solutions
    #[arg(long)]
    count: bool,
    /// How to search
    #[arg(long, value_enum, default_value_t = Solver::Smart)]
    solver: Solver,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Solver {
    /// Assign every letter, then test
    Naive,
    /// Prune by columns and bounds
    Smart,
}

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |out| {
        let path = Path::new(&args.equation);
        let is_file = args.equation == "-"
            || path.is_file()
            || (!args.equation.contains('=') && (path.exists() || path.extension().is_some()));
        if !is_file {
            return out.report(solve(&args.equation, &args));
        }
        let text = match input::read_text(path, ByteSize::mib(64)) {
            Ok(text) => text,
            Err(message) => return out.report(Report::invalid(message)),
        };
        let lines = puzzles(&text);
        if lines.is_empty() {
            return out.report(Report::invalid(format!("{} has no equation", input::name(path))));
        }
        out.start_batch(lines.len());
        lines.iter().try_for_each(|(number, text)| out.report(solve(text, &args).line(*number)))
    })
}

/// Each puzzle after its first line's number. A ruled line joins the terms above it to the result.
fn puzzles(text: &str) -> Vec<(usize, String)> {
    let is_rule =
        |line: &str| line.chars().count() > 1 && line.chars().all(|c| "-=_─—–━═‾ ".contains(c));
    // A comment is dropped before the count, so that one inside a column leaves no gap.
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line));
    let lines = lines.map(|(number, line)| (number, input::without_comment(line))).enumerate();
    let mut lines = lines.filter(|(_, (_, line))| !line.trim().is_empty()).peekable();
    let (mut puzzles, mut terms): (Vec<(usize, String)>, usize) = (Vec::new(), 0);
    let mut last = 0;
    while let Some((at, (number, line))) = lines.next() {
        let follows_gap = std::mem::replace(&mut last, at) + 1 != at;
        if !is_rule(line.trim()) {
            terms = if line.contains('=') {
                0
            } else if follows_gap {
                1
            } else {
                terms + 1
            };
            puzzles.push((number, line.to_owned()));
        } else if terms > 0
            && let Some((_, (_, result))) =
                lines.next_if(|(_, (_, next))| !next.trim().trim_start_matches('=').contains('='))
        {
            let above = puzzles.split_off(puzzles.len() - std::mem::take(&mut terms));
            let rows: Vec<&str> =
                above.iter().map(|row| row.1.as_str()).chain([line, result]).collect();
            puzzles.push((above[0].0, rows.join("\n")));
        }
    }
    puzzles
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "%", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

fn solve(text: &str, args: &Args) -> Report {
    let puzzle = match Cryptarithm::with_base(&text.nfc().collect::<String>(), args.base) {
        Ok(puzzle) => puzzle,
        Err(error) => return Report::invalid(error),
    };
    let started = Instant::now();
    match args.solver {
        Solver::Naive => search(Naive::new(&puzzle), &puzzle, args, started),
        Solver::Smart => search(Smart::new(&puzzle), &puzzle, args, started),
    }
}

fn search(
    problem: impl Problem<State = Assignment>,
    puzzle: &Cryptarithm,
    args: &Args,
    started: Instant,
) -> Report {
    let mut search = Dfs::new().search(problem);
    let mut first = None;
    let outcome = run_in_slices(&args.search, "cryptarithm", |limits| {
        if first.is_none() {
            first = search.next_solution(limits)?.map(|solution| *solution.goal());
        }
        args.count.then(|| search.count_solutions(limits)).transpose()
    });
    let elapsed = started.elapsed();

    let count = outcome.as_ref().ok().copied().flatten();
    let mut report = match (outcome, first) {
        (Err(stopped), _) => stopped.into_report(elapsed),
        (Ok(_), None) => Report::failure(Status::Unsolvable, elapsed, why_unsolvable(puzzle)),
        (Ok(_), Some(goal)) => Report::new(Status::Solved, elapsed, describe(puzzle, &goal, count)),
    };
    if let Some(goal) = first {
        let digits = puzzle.digits(&goal).map(|(letter, digit)| (letter.into(), digit.into()));
        report = report.field("digits", digits.collect::<Map<String, Value>>());
    }
    if let Some(count) = count {
        report = report.field("count", count);
    }
    report.field("generated", search.stats().generated)
}

fn describe(puzzle: &Cryptarithm, goal: &Assignment, count: Option<u64>) -> String {
    let digits: Vec<_> = puzzle.digits(goal).map(|(c, digit)| format!("{c}={digit}")).collect();
    let count = count.map(|count| format!("\nsolutions: {count}")).unwrap_or_default();
    format!("{puzzle}\n{}\n{}{count}", puzzle.substitute(goal), digits.join(" "))
}

fn why_unsolvable(puzzle: &Cryptarithm) -> String {
    match (puzzle.letters().len(), puzzle.base() as usize) {
        (letters, base) if letters > base => format!("{letters} letters, but only {base} digits"),
        _ => "no digits make it true".to_owned(),
    }
}
