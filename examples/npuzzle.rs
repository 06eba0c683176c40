//! Solves sliding-tile puzzles: `cargo run --release --example npuzzle -- --help`.

mod common;

use std::process::ExitCode;

use clap::Parser;
use statewalk::Algorithm;
use statewalk::puzzles::npuzzle::{Board, Solver};

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::boards::{BoardArgs, Run};
use common::report::{Report, Reporter};

const DEMO_SCRAMBLE: usize = 60;

/// Solves sliding-tile puzzles. Given no board, it scrambles one.
///
/// Moves are U, D, L and R: where the blank goes.
/// Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// bfs, dfs, greedy, astar or ida; dfs and greedy may not find the fewest moves
    #[arg(long, value_name = "NAME", default_value = "ida")]
    engine: Algorithm,

    /// Find some solution at once, not the shortest, for a board of any size
    #[arg(long, conflicts_with_all = ["engine", "heuristic"])]
    quick: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let demo = || vec![(None, Ok(args.boards.scrambled(DEMO_SCRAMBLE)))];
    let tasks = args.boards.tasks().unwrap_or_else(demo);
    let threads = args.threads.for_each_of(tasks.len());
    Reporter::run(args.search.json, |out| {
        if let [(_, Ok(board))] = &tasks[..] {
            out.say(format_args!("{board}\n"))?;
        }
        args.threads.report_all(&tasks, out, |at, (line, board)| {
            let label = format!("board {} of {}", at + 1, tasks.len());
            let solve = |board| solve(board, &args, threads, &label);
            board.as_ref().map_or_else(Report::invalid, solve).line(*line)
        })
    })
}

fn solve(board: &Board, args: &Args, threads: usize, label: &str) -> Report {
    let (goal, heuristic) = (args.boards.goal(), args.boards.heuristic());
    let solver = || match (args.engine, threads) {
        #[cfg(feature = "parallel")]
        (Algorithm::IdaStar, 0 | 2..) => {
            Solver::new(board, goal, heuristic, statewalk::ParallelIdaStar::new().threads(threads))
        }
        (engine, _) => Solver::new(board, goal, heuristic, engine),
    };
    let run = match args.quick {
        true => Run::quick(board, goal, &args.search),
        false => Run::new(board, goal, &args.search, label, solver),
    };
    run.into_report().field("tiles", board.tiles())
}
