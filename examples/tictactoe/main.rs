//! Tic-tac-toe and larger m,n,k games: play in the terminal, analyse positions, or hold a match.

mod analysis;
#[path = "../common/mod.rs"]
mod common;
mod contest;
mod players;
mod positions;
mod screen;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use statewalk::game::Game;
use statewalk::puzzles::tictactoe::TicTacToe;

use common::args::SearchArgs;
use common::progress::with_spinner;
use common::report::{Report, Reporter};
use common::terminal::Terminal;
use players::{Kind, Side};

const MOVE_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_TIME: Duration = Duration::from_secs(10);

/// Plays tic-tac-toe in the terminal, analyses positions, or plays strategies against each other.
///
/// The time limit holds for each move (default 1 second) or each position analysed (default 10).
#[derive(Parser)]
struct Args {
    /// A position to analyse, row by row, such as XO..X.... ("-" reads standard input)
    #[arg(allow_hyphen_values = true, value_parser = position)]
    position: Option<String>,
    /// Analyse the positions in this file, one a line or as grids (up to 16 MiB)
    #[arg(long, conflicts_with_all = ["position", "contestants"])]
    file: Option<PathBuf>,
    /// The width, the height, and how many in a row win; up to 64 cells
    #[arg(long, value_name = "W,H,K", default_value = "3,3,3", value_parser = board)]
    board: TicTacToe,
    /// Your side; X starts
    #[arg(long, default_value = "x", ignore_case = true)]
    side: Side,
    /// Who you play against
    #[arg(long, default_value = "alphabeta", ignore_case = true)]
    opponent: Kind,
    /// Play two strategies against each other, from POSITION if given, and print the tally
    #[arg(long = "match", num_args = 2, value_names = ["X", "O"], ignore_case = true)]
    #[arg(action = clap::ArgAction::Set)]
    contestants: Option<Vec<Kind>>,
    /// The number of games in a match
    #[arg(long, value_name = "N", default_value_t = 20, requires = "contestants")]
    games: u32,
    /// Playouts for each move of mcts and montecarlo
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    playouts: u64,
    /// The seed of the strategies that use chance
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    search: SearchArgs,
}

/// A position may start with dashes, but a mistyped flag is no position.
fn position(text: &str) -> Result<String, &'static str> {
    let is_flag = text.starts_with('-')
        && text.chars().any(|symbol| symbol.is_ascii_alphabetic() && !"xXoO".contains(symbol));
    if is_flag { Err("there is no such flag") } else { Ok(text.to_owned()) }
}

fn board(text: &str) -> Result<TicTacToe, String> {
    let parts = text.split([',', 'x', 'X', '×', ' ']).filter(|part| !part.is_empty());
    match parts.map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
        Ok(&[width, height, k]) => TicTacToe::new(width, height, k).map_err(|it| it.to_string()),
        _ => Err("expected the width, the height and how many in a row win, such as 4,4,3".into()),
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    let game = &args.board;
    Reporter::run(args.search.json, |out| {
        let given = match (args.position.as_deref(), &args.file) {
            (Some("-"), _) => Some(positions::read(game, "-".as_ref())),
            (Some(text), _) => Some(vec![(None, game.parse(text).map_err(|it| it.to_string()))]),
            (None, file) => file.as_ref().map(|file| positions::read(game, file)),
        };
        let is_batch = given.is_some() || args.contestants.is_some() || args.search.json;
        if !is_batch && Terminal::is_available() {
            return table::play(&args);
        }
        let tasks = given.unwrap_or_else(|| vec![(None, Ok(game.initial()))]);
        if args.contestants.is_none() {
            out.start_batch(tasks.len());
        }
        for (line, start) in tasks {
            let report = match (start, args.contestants.as_deref()) {
                (Err(cause), _) => Report::invalid(cause),
                (Ok(start), Some(&[x, o])) => contest::hold(&args, &start, [x, o]),
                (Ok(start), _) => with_spinner("analysing", || {
                    analysis::analyse(game, &start, &args.search.limits_or(ANALYSIS_TIME))
                }),
            };
            out.report(report.line(line))?;
        }
        Ok(())
    })
}
