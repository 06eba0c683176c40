//! 2048 as a `StochasticGame`, played by `Expectimax`.

#[path = "../common/mod.rs"]
mod common;
mod rules;
mod screen;

use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use statewalk::Limits;
use statewalk::game::{Expectimax, play_stochastic};

use common::args::SearchArgs;
use common::progress::with_spinner;
use common::report::{Report, Reporter, Status};
use common::terminal::Terminal;
use rules::{Board, Move, Rules};

/// Slide the tiles, and merge equal ones until you make 2048.
///
/// Without a terminal the computer plays. --time-limit is for each of its moves, and is 0.01 unless
/// given.
#[derive(Parser)]
struct Args {
    /// Let the computer play this many games, also on a terminal
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// End the computer's game at this tile
    #[arg(long, value_name = "TILE", default_value_t = 2048)]
    goal: u32,
    /// Decides the new tiles [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let limits = args.search.limits_or(Duration::from_millis(10));
    Reporter::run(args.search.json, |out| {
        let seed = args.seed.map_or_else(getrandom::u64, Ok).map_err(io::Error::other)?;
        if args.games.is_none() && Terminal::is_available() && !args.search.json {
            screen::play(seed, &limits)
        } else {
            self_play(&args, seed, &limits, out)
        }
    })
}

fn self_play(args: &Args, seed: u64, limits: &Limits, out: &mut Reporter) -> io::Result<()> {
    // The player looks beyond the goal, so that it never trades a sound board for one tile.
    let (rules, mut player) =
        (Rules { goal: Some(args.goal) }, Expectimax::new(Rules { goal: None }));
    let (games, mut won) = (args.games.unwrap_or(1), 0);
    for seed in (0..games).map(|game| seed.wrapping_add(game)) {
        let started = Instant::now();
        let play = || play_stochastic(&rules, &Board::EMPTY, &mut [&mut player], seed, limits);
        let played = with_spinner("playing", play).map_err(io::Error::other)?;
        let moves = played.actions().iter().filter(|it| matches!(it, Move::Slide(_))).count();
        let (board, highest) = (*played.end(), played.end().highest());
        won += u64::from(highest >= args.goal);
        if games == 1 {
            out.say(screen::picture(board, |text, _| text).join("\n"))?;
        }
        let text = format!("made {highest} in {moves} moves");
        let report = Report::new(Status::Solved, started.elapsed(), text).field("seed", seed);
        let report = report.field("highest", highest).field("moves", moves);
        out.report(report.field("tiles", board.tiles().as_slice()))?;
    }
    if games > 1 {
        out.say(format!("{won} of {games} games reached {}", args.goal))
    } else {
        Ok(())
    }
}
