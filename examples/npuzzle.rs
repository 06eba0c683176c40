//! Solves sliding-tile puzzles: `cargo run --release --example npuzzle -- --help`.

mod common;

use std::process::ExitCode;

use clap::Parser;
use statewalk::Algorithm;
use statewalk::puzzles::npuzzle::Solver;

use common::args::SearchArgs;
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

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let Args { boards, engine, search } = Args::parse();
    let (goal, heuristic) = (boards.goal(), boards.heuristic());
    let tasks = boards.tasks().unwrap_or_else(|| vec![(None, Ok(boards.scrambled(DEMO_SCRAMBLE)))]);
    let count = tasks.len();
    Reporter::run(search.json, |out| {
        for (number, (line, board)) in (1..).zip(tasks) {
            let report = match board {
                Ok(board) => {
                    if count == 1 {
                        out.say(format_args!("{board}\n"))?;
                    }
                    let label = format!("board {number} of {count}");
                    let solver = || Solver::new(&board, goal, heuristic, engine);
                    Run::new(&board, goal, &search, &label, solver)
                        .into_report()
                        .field("tiles", board.tiles())
                }
                Err(cause) => Report::invalid(cause),
            };
            out.report(report.line(line))?;
        }
        Ok(())
    })
}
