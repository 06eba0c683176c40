//! Solves sliding-tile puzzles: `cargo run --release --example npuzzle -- --help`.

#[path = "../common/mod.rs"]
mod common;
mod guide;

use std::process::ExitCode;

use clap::Parser;
use statewalk::Algorithm;
use statewalk::puzzles::npuzzle::{Board, Solver};

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::board_run::Run;
use common::boards::BoardArgs;
use common::report::{Report, Reporter};
use guide::{Guide, GuideArgs, Guides};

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
    guide: GuideArgs,

    /// Find some solution at once, not the shortest, for a board of any size
    #[arg(long, conflicts_with_all = ["engine", "heuristic", "tables"])]
    quick: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let target = args.boards.goal();
    let demo = || vec![(None, Ok(args.boards.scrambled(target, DEMO_SCRAMBLE)))];
    let tasks = args.boards.tasks(target).unwrap_or_else(demo);
    let threads = args.threads.for_each_of(tasks.len());
    Reporter::run(args.search.json, |out| {
        if let [(_, Ok(board))] = &tasks[..] {
            out.say(format_args!("{board}\n"))?;
        }
        let boards = tasks.iter().filter_map(|(_, board)| board.as_ref().ok());
        let guides = match args.quick {
            true => Guides::default(),
            false => args.guide.prepare(boards, target, args.engine, &args.search),
        };
        args.threads.report_all(&tasks, out, |at, (line, board)| {
            let label = format!("board {} of {}", at + 1, tasks.len());
            let solve = |board: &Board| {
                let goal = Board::solved(board.size(), target);
                solve(board, &goal, &args, &guides, threads, &label).field("tiles", board.tiles())
            };
            board.as_ref().map_or_else(Report::invalid, solve).line(*line)
        })
    })
}

fn solve(
    board: &Board,
    goal: &Board,
    args: &Args,
    guides: &Guides,
    threads: usize,
    label: &str,
) -> Report {
    if args.quick {
        return Run::quick(board, goal, &args.search).into_report();
    }
    let guide = match guides.of(board, goal) {
        Ok(guide) => guide,
        Err(report) => return report,
    };
    // A function would have to repeat the bounds of both constructors.
    macro_rules! solver {
        ($engine:expr) => {
            match guide {
                Guide::Formula(heuristic) => Solver::between(board, goal, *heuristic, $engine),
                Guide::Tables(tables) => Solver::between_with_tables(board, goal, tables, $engine),
            }
        };
    }
    let solver = || match (args.engine, threads) {
        #[cfg(feature = "parallel")]
        (Algorithm::IdaStar, 0 | 2..) => {
            solver!(statewalk::ParallelIdaStar::new().threads(threads))
        }
        (engine, _) => solver!(engine),
    };
    Run::new(board, goal, &args.search, guides.bytes(), label, solver).into_report()
}
