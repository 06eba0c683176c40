//! Optimisation by branch and bound: the fairest split of rated players into teams.

#[path = "../common/mod.rs"]
mod common;
mod doubts;
mod first_split;
mod roster;
mod split;

use std::cmp::Reverse;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use bytesize::ByteSize;
use clap::Parser;
use statewalk::{BranchAndBound, Engine, Visited};

use common::args::SearchArgs;
use common::input;
use common::progress::run_in_slices_since;
use common::report::{Report, Reporter, Status, exact};
use roster::{Player, show};
use split::Split;

const SAMPLE: &str = "Badger 1912\nCrane 1785\nFox 2140\nHare 1433\nHeron 1671\n\
                      Lynx 2058\nMole 1204\nOtter 1849\nStoat 1560\nWren 1327";

/// Splits rated players into teams of even size, with the least gap between the highest and the
/// lowest total rating.
#[derive(Parser)]
struct Args {
    /// Up to 1,000 lines of a name and a rating, or - for standard input [default: ten sample players]
    file: Option<PathBuf>,
    /// The number of teams, 2 to 100
    #[arg(long, value_name = "N", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=100))]
    teams: u8,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |out| match read_players(&args) {
        Ok(players) => answer(players, &args, out),
        Err(cause) => out.report(Report::invalid(cause)),
    })
}

fn read_players(args: &Args) -> Result<Vec<Player>, String> {
    let players = match &args.file {
        Some(path) => roster::parse(&input::read_text(path, ByteSize::mib(1))?)?,
        None => roster::parse(SAMPLE)?,
    };
    if players.len() < args.teams.into() {
        return Err(format!("too few players for {} teams: {}", args.teams, players.len()));
    }
    Ok(players)
}

fn answer(mut players: Vec<Player>, args: &Args, out: &mut Reporter) -> io::Result<()> {
    let started = Instant::now();
    players.sort_by_key(|player| Reverse(player.rating));
    let ratings: Vec<i64> = players.iter().map(|player| player.rating).collect();
    let known = first_split::find(&ratings, args.teams.into());
    let split = Split::new(ratings.clone(), known.len(), gap(&known, &ratings));
    let mut search = BranchAndBound::new().visited(Visited::Hash).search(&split);
    let outcome =
        run_in_slices_since(started, &args.search, "teams", |limits| search.optimize(limits));
    let elapsed = started.elapsed();
    let report = match outcome {
        Ok(_) => Report::new(Status::Solved, elapsed, "no split is fairer"),
        Err(stopped) => stopped.into_report(elapsed),
    };
    let mut best = search.best().map_or(known, |best| split.members(best.actions()));
    best.sort_by_key(|members| Reverse(total(members, &ratings)));

    let (mut teams, mut totals) = (Vec::new(), Vec::new());
    for members in &best {
        let names: Vec<&str> = members.iter().map(|&at| players[at].name.as_str()).collect();
        let total = total(members, &ratings);
        out.say(format_args!(
            "team {} ({}): {}",
            teams.len() + 1,
            show(total),
            printable(&names.join(", "))
        ))?;
        teams.push(names);
        totals.push(exact(show(total)));
    }
    let gap = gap(&best, &ratings);
    out.say(format_args!("gap: {}", show(gap)))?;
    // The search sees only splits that beat the first.
    let bound = search.lower_bound().unwrap_or(0).min(gap);
    if bound < gap {
        out.say(format_args!("bound: {}", show(bound)))?;
    }
    let report = report.field("gap", exact(show(gap))).field("bound", exact(show(bound)));
    out.report(report.field("teams", teams).field("totals", totals))
}

/// A terminal would obey the control characters in a name.
fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(shown).collect()
}

fn total(members: &[usize], ratings: &[i64]) -> i64 {
    members.iter().map(|&player| ratings[player]).sum()
}

fn gap(teams: &[Vec<usize>], ratings: &[i64]) -> i64 {
    let totals = teams.iter().map(|members| total(members, ratings));
    totals.clone().max().unwrap_or(0) - totals.min().unwrap_or(0)
}
