//! Listing every solution: the longest words that some letters can spell.

#[path = "../common/mod.rs"]
mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use bytesize::ByteSize;
use clap::Parser;
use statewalk::{Dfs, Engine, Problem, Successors};

use common::args::SearchArgs;
use common::input;
use common::progress::run_in_slices_since;
use common::report::{Report, Reporter, Status};

const MAX_LETTERS: usize = 100;

struct Spelling {
    /// How often each letter may be used.
    rack: BTreeMap<char, usize>,
    /// Sorted, so the words that start alike stand together.
    words: BTreeSet<String>,
}

impl Problem for Spelling {
    type State = String; // the start of a word
    type Action = char;
    type Cost = usize;

    fn initial(&self) -> String {
        String::new()
    }

    fn successors(&self, start: &String, out: &mut impl Successors<Self>) {
        for (&letter, &count) in &self.rack {
            if start.matches(letter).count() < count {
                let longer = format!("{start}{letter}");
                let next_word = self.words.range::<String, _>(&longer..).next();
                if next_word.is_some_and(|word| word.starts_with(&longer)) {
                    out.push(letter, longer, 1);
                }
            }
        }
    }

    fn is_goal(&self, start: &String) -> bool {
        self.words.contains(start)
    }

    fn is_tree(&self) -> bool {
        true
    }

    fn heap_bytes(&self, start: &String) -> usize {
        start.capacity()
    }
}

/// Finds the longest words that can be spelled with LETTERS, each used at most once.
#[derive(Parser)]
struct Args {
    /// Up to 100 letters of any alphabet, in either case
    #[arg(default_value = "statewalk")]
    letters: Vec<String>,
    /// A word list, or - for standard input [default: a small English one]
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
    let rack = read_rack(&args.letters.concat())?;
    let words = read_words(args.words.as_deref())?;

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

fn read_rack(letters: &str) -> Result<BTreeMap<char, usize>, String> {
    let mut rack = BTreeMap::new();
    for letter in letters.to_lowercase().chars().filter(|&symbol| !is_separator(symbol)) {
        if !letter.is_alphabetic() {
            return Err(format!("{letter:?} is not a letter"));
        }
        *rack.entry(letter).or_default() += 1;
    }
    match rack.values().sum() {
        1..=MAX_LETTERS => Ok(rack),
        count => Err(format!("expected 1 to {MAX_LETTERS} letters, found {count}")),
    }
}

fn read_words(path: Option<&Path>) -> Result<BTreeSet<String>, String> {
    let text = match path {
        Some(path) => input::read_text(path, ByteSize::mib(64))?,
        None => include_str!("words.txt").to_owned(),
    };
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(format!("line {} of the word list is not UTF-8", index + 1));
    }
    let entries = text.lines().filter(|line| !line.starts_with('#'));
    let words: BTreeSet<String> = entries
        .flat_map(|line| line.split(is_separator))
        .filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
        .map(str::to_lowercase)
        .collect();
    if words.is_empty() { Err("the word list has no words".to_owned()) } else { Ok(words) }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|\"".contains(symbol)
}
