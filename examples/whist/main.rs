//! A trick-taking game with hidden hands, played by `Ismcts`.

#[path = "../common/mod.rs"]
mod common;
mod opponents;
mod rules;
mod screen;

use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use fastrand::Rng;
use statewalk::game::{Ismcts, StochasticStrategy, play_stochastic};
use statewalk::{Limits, SearchError};

use common::args::SearchArgs;
use common::progress::with_spinner;
use common::report::{Report, Reporter, Status};
use common::terminal::Terminal;
use opponents::Opponent;
use rules::{Card, Deal, TRICKS, Whist};

/// Whist without partners: eight cards each, and spades are trumps.
///
/// Without a terminal the computer plays against random and against greedy players. --time-limit is
/// for each of its moves. Unless given it is 0.5 against you, and else 0.005.
#[derive(Parser)]
struct Args {
    /// Three or four
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(3..=4))]
    players: u8,
    /// Let the computer play this many deals, also on a terminal [default: 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    deals: Option<u32>,
    /// Decides the cards [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let game = Whist { players: args.players.into() };
    Reporter::run(args.search.json, |out| {
        let seed = args.seed.map_or_else(getrandom::u64, Ok).map_err(io::Error::other)?;
        if args.deals.is_none() && Terminal::is_available() && !args.search.json {
            return screen::play(game, seed, &args.search.limits_or(Duration::from_millis(500)));
        }
        let (deals, limits) =
            (args.deals.unwrap_or(50), args.search.limits_or(Duration::from_millis(5)));
        let random = Opponent::Random(game, Rng::with_seed(seed));
        for (name, opponent) in [("random", random), ("greedy", Opponent::Greedy(game))] {
            let started = Instant::now();
            let score = |player: &mut dyn StochasticStrategy<Deal, Card>| {
                mean_tricks(game, player, &opponent, (seed, deals), &limits)
                    .map_err(io::Error::other)
            };
            let tricks = with_spinner(name, || score(&mut Ismcts::new(game).seed(seed)))?;
            let par = score(&mut opponent.clone())?;
            let text = format!(
                "against {name} players it took {tricks:.2} of {TRICKS} tricks a deal; a {name} \
                 player with its cards took {par:.2}"
            );
            let report =
                Report::new(Status::Solved, started.elapsed(), text).field("against", name);
            out.report(report.field("deals", deals).field("tricks", tricks).field("par", par))?;
        }
        Ok(())
    })
}

fn mean_tricks(
    game: Whist,
    player: &mut dyn StochasticStrategy<Deal, Card>,
    opponent: &Opponent,
    (seed, deals): (u64, u32),
    limits: &Limits,
) -> Result<f64, SearchError> {
    let mut others = vec![opponent.clone(); game.players - 1];
    let mut seats: Vec<&mut dyn StochasticStrategy<Deal, Card>> = vec![player];
    seats.extend(others.iter_mut().map(|other| other as &mut dyn StochasticStrategy<Deal, Card>));
    let tricks = (0..deals).map(|deal| {
        let seed = seed.wrapping_add(deal.into());
        Ok(play_stochastic(&game, &game.deal(seed), &mut seats, seed, limits)?.payoffs()[0])
    });
    Ok(tricks.sum::<Result<f64, SearchError>>()? / f64::from(deals))
}
