//! Solves, lists or counts one puzzle, and words the answer.

use std::time::Duration;

use statewalk::puzzles::sudoku::{Backtracking, Candidates, Grid, Sudoku};
use statewalk::{Dfs, Engine, Limits, Problem, Search};

use crate::common::progress::run_in_slices;
use crate::common::report::{Report, Status};
use crate::{Args, Solver};

/// Solves one puzzle. With `draws`, solutions are drawn as grids.
pub fn answer(grid: &Grid, args: &Args, draws: bool, threads: usize) -> Report {
    match (grid.clash(), args.solver) {
        (Some(clash), _) => unsolvable(args, Duration::ZERO, clash),
        (_, Some(Solver::Naive)) => {
            solve(Backtracking::new(grid), Grid::clone, args, draws, threads)
        }
        _ => solve(Sudoku::new(grid), Candidates::grid, args, draws, threads),
    }
}

/// What a solution takes by the time that it is printed: as a grid, as text and as JSON.
fn listed_bytes(grid: &Grid) -> usize {
    160 + 5 * grid.cells().len()
}

fn unsolvable(args: &Args, elapsed: Duration, cause: impl std::fmt::Display) -> Report {
    let report = Report::failure(Status::Unsolvable, elapsed, cause);
    if args.count { report.field("count", 0) } else { report }
}

fn solve<P: Problem<State: Send, Action: Send> + Sync>(
    problem: P,
    grid_of: fn(&P::State) -> Grid,
    args: &Args,
    draws: bool,
    threads: usize,
) -> Report {
    match threads {
        #[cfg(feature = "parallel")]
        0 | 2.. => {
            let engine = statewalk::ParallelDfs::new().threads(threads);
            list(engine.search(problem), grid_of, args, draws)
        }
        _ => list(Dfs::new().search(problem), grid_of, args, draws),
    }
}

fn list<P: Problem, E: Engine<P>>(
    mut search: Search<P, E>,
    grid_of: fn(&P::State) -> Grid,
    args: &Args,
    draws: bool,
) -> Report {
    let shown = args.list.unwrap_or(1) as usize;
    let mut found = Vec::new();
    let no_time = Limits::new().time(Duration::ZERO);
    // One solution more than is shown tells whether those are all.
    let outcome = run_in_slices(&args.search, "sudoku", |limits| {
        while found.len() <= shown {
            // Time counts from each call, and a long list is many short ones.
            let is_late =
                args.search.time_limit.is_some_and(|limit| search.stats().elapsed >= limit);
            let listed = found.first().map_or(0, |grid| found.len() * listed_bytes(grid));
            let limits = if is_late { &no_time } else { limits };
            let limits = limits.clone().memory(args.search.memory_bytes().saturating_sub(listed));
            let Some(solution) = search.next_solution(&limits)? else { break };
            found.push(grid_of(solution.goal()));
        }
        if args.count { search.count_solutions(limits) } else { Ok(found.len() as u64) }
    });
    let stats = search.stats();
    found.truncate(shown);
    let report = match outcome {
        Ok(0) => return unsolvable(args, stats.elapsed, "the givens allow no solution"),
        Ok(count) => {
            let verdict = match count {
                1 => "the only solution".to_owned(),
                _ if args.count || count <= shown as u64 => format!("{count} solutions"),
                _ => format!("at least {count} solutions"),
            };
            let text = match &found[..] {
                [grid] if draws => format!("{verdict}\n{grid}"),
                [grid] => format!("{} {verdict}", grid.to_line()),
                _ => found.iter().fold(verdict, |text, grid| text + "\n" + &grid.to_line()),
            };
            let report =
                Report::new(Status::Solved, stats.elapsed, text).field("unique", count == 1);
            if args.count { report.field("count", count) } else { report }
        }
        Err(mut stop) => {
            stop.message += &format!(", with {} solutions found", stats.solutions);
            stop.into_report(stats.elapsed).field("found", stats.solutions)
        }
    };
    let mut report = report.field("expanded", stats.expanded);
    if let Some(first) = found.first() {
        report = report.field("solution", first.to_line());
    }
    if args.list.is_some() {
        report = report.field("solutions", found.iter().map(Grid::to_line).collect::<Vec<_>>());
    }
    report
}
