//! Listing every solution: the longest words that some letters can spell.

#[path = "../common/mod.rs"]
mod common;
mod read;
mod spelling;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use bytesize::ByteSize;
use clap::Parser;
use statewalk::{Dfs, Engine};

use common::args::SearchArgs;
use common::input;
use common::progress::run_in_slices_since;
use common::report::{Report, Reporter, Status};
use spelling::Spelling;

/// Finds the longest words that can be spelled with LETTERS, each used at most once.
#[derive(Parser)]
struct Args {
    /// Up to 100 letters of any alphabet, in either case
    #[arg(default_value = "statewalk")]
    letters: Vec<String>,
    /// A word list of up to 64 MiB, or - for standard input [default: a small English one]
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// List the shorter words too
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |out| out.report(answer(&args).unwrap_or_else(Report::invalid)))
}

fn answer(args: &Args) -> Result<Report, String> {
    let rack = read::rack(&args.letters.concat())?;
    let words = match &args.words {
        Some(path) => read::words(&input::read_text(path, ByteSize::mib(64))?)?,
        None => read::words(include_str!("words.txt"))?,
    };

    let started = Instant::now();
    let mut search = Dfs::new().search(Spelling { rack, words });
    let mut by_length: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    loop {
        match run_in_slices_since(started, &args.search, "anagram", |limits| {
            search.next_solution(limits)
        }) {
            Ok(Some(word)) => by_length.entry(word.cost()).or_default().push(word.goal().clone()),
            Ok(None) => break,
            Err(stopped) => return Ok(stopped.into_report(started.elapsed())),
        }
    }
    let elapsed = started.elapsed();
    let Some(&length) = by_length.keys().last() else {
        let list = if args.words.is_some() { "the list" } else { "the small built-in list" };
        let cause = format!("these letters spell no word of {list}");
        return Ok(Report::failure(Status::Unsolvable, elapsed, cause));
    };
    let shown = by_length.iter().rev().take(if args.all { usize::MAX } else { 1 });
    let lines: Vec<String> =
        shown.clone().map(|(length, words)| format!("{length}: {}", words.join(" "))).collect();
    let words: Vec<&str> = shown.flat_map(|(_, words)| words).map(String::as_str).collect();
    let report = Report::new(Status::Solved, elapsed, lines.join("\n"));
    Ok(report.field("length", length).field("words", words))
}
