//! Runs every engine on the same boards: `cargo run --release --example compare`.

mod common;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Parser, ValueEnum};
use indicatif::HumanCount;
use statewalk::puzzles::npuzzle::{Board, Goal, Heuristic, Solver};
use statewalk::{Algorithm, Bfs, Dfs, ErrorKind, Visited};

use common::args::SearchArgs;
use common::board_run::{Run, unsolvable};
use common::boards::{BoardArgs, known_size};
use common::input::Task;
use common::report::{Report, Reporter, Status};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_millis(400);

/// The width, height and scrambling moves of each board that is run when the user gives none.
/// The first is small enough for every engine to finish.
const LADDER: [(usize, usize, usize); 4] = [(3, 2, 10), (3, 3, 16), (3, 3, 40), (4, 4, 50)];

/// Each engine, and how it remembers the states that it has seen.
const ENTRANTS: [(Algorithm, &str); 7] = [
    (Algorithm::Bfs, "hash"),
    (Algorithm::Bfs, "list"),
    (Algorithm::Dfs, "hash"),
    (Algorithm::Dfs, "list"),
    (Algorithm::Greedy, "hash"),
    (Algorithm::AStar, "hash"),
    (Algorithm::IdaStar, "path"),
];

#[derive(Clone, Copy, ValueEnum)]
enum HeuristicName {
    Manhattan,
    Conflict,
}

/// Compares the five engines, and list against hash visited tracking, on sliding-tile boards.
/// Given no board, it makes four of rising difficulty.
///
/// The limits hold for each run, and the time limit is 0.4 seconds unless given.
/// Exit status: 0 some engine solved each board, 1 unsolvable, 2 bad input, 3 none solved one in time.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// The estimate that guides greedy, astar and ida
    #[arg(long, value_enum, ignore_case = true, default_value = "conflict")]
    heuristic: HeuristicName,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let mut args = Args::parse();
    let time_limit = *args.search.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
    let target = args.boards.goal();
    let tasks = args.boards.tasks(target).unwrap_or_else(|| ladder(&args.boards, target));
    Reporter::run(args.search.json, |out| {
        if tasks.iter().any(|(_, board)| board.is_ok()) {
            let memory_limit = args.search.memory_limit;
            out.say(format_args!("Each run may take {time_limit:?} and {memory_limit}.\n"))?;
            out.say(table_row(["engine", "visited", "length", "expanded", "time", "memory"]))?;
        }
        for (line, board) in tasks {
            let report = match board {
                Ok(board) => compare(&board, &Board::solved(board.size(), target), &args, out)?,
                Err(cause) => Report::invalid(cause),
            };
            out.report(report.line(line))?;
        }
        Ok(())
    })
}

fn ladder(boards: &BoardArgs, target: Goal) -> Vec<Task<Board>> {
    let rungs = LADDER.iter().map(|&(width, height, moves)| {
        let size = boards.size(target).unwrap_or_else(|| known_size(width, height));
        (None, Ok(Board::scrambled(size, target, moves, boards.seed)))
    });
    rungs.collect()
}

/// Prints the board's part of the table, and returns its summary.
fn compare(board: &Board, goal: &Board, args: &Args, out: &Reporter) -> io::Result<Report> {
    let heuristic = match args.heuristic {
        HeuristicName::Manhattan => Heuristic::Manhattan,
        HeuristicName::Conflict => Heuristic::LinearConflict,
    };
    let rows: Vec<String> = board
        .to_string()
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    out.say(format_args!("\n{} board  {}", board.size(), rows.join(" / ")))?;
    if !board.can_reach(goal) {
        return Ok(unsolvable(board, goal));
    }

    let mut runs = Vec::new();
    let mut elapsed = Duration::ZERO;
    let mut solvers = 0;
    for (engine, visited) in ENTRANTS {
        let solver = || match (engine, visited) {
            (Algorithm::Bfs, "list") => {
                Solver::between(board, goal, heuristic, Bfs::new().visited(Visited::List))
            }
            (Algorithm::Dfs, "list") => {
                Solver::between(board, goal, heuristic, Dfs::new().visited(Visited::List))
            }
            _ => Solver::between(board, goal, heuristic, engine),
        };
        let name = engine.to_string();
        let run = Run::new(board, goal, &args.search, 0, &name, solver);
        out.say(describe(&name, visited, &run))?;
        elapsed += run.elapsed;
        solvers += usize::from(run.outcome.is_ok());
        let peak_bytes = run.stats.peak_bytes;
        let report = run.into_report().field("engine", name).field("visited", visited);
        runs.push(report.field("peak_bytes", peak_bytes).into_json());
    }
    let status = if solvers > 0 { Status::Solved } else { Status::Limit };
    let summary = format!("solved by {solvers} of {}", ENTRANTS.len());
    Ok(Report::new(status, elapsed, summary).field("tiles", board.tiles()).field("runs", runs))
}

fn describe(engine: &str, visited: &str, run: &Run) -> String {
    let length = match &run.outcome {
        Ok(moves) => HumanCount(moves.len() as u64).to_string(),
        Err(stopped) => match stopped.kind {
            ErrorKind::TimeLimit => "time limit".to_owned(),
            ErrorKind::MemoryLimit => "memory limit".to_owned(),
            _ => stopped.message.clone(),
        },
    };
    let expanded = HumanCount(run.stats.expanded).to_string();
    let time = format!("{:.3} ms", run.elapsed.as_secs_f64() * 1e3);
    let memory = ByteSize(run.stats.peak_bytes as u64).to_string();
    table_row([engine, visited, &length, &expanded, &time, &memory])
}

fn table_row([engine, visited, length, expanded, time, memory]: [&str; 6]) -> String {
    format!("  {engine:<7} {visited:<7} {length:>12} {expanded:>13} {time:>13} {memory:>11}")
}
