//! A constraint puzzle: place N queens on an N×N board so that none attacks another.

mod common;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use statewalk::{Dfs, Engine, Problem, Successors};

use common::args::SearchArgs;
use common::progress::run_in_slices;
use common::report::{Report, Reporter, Status};

struct Queens {
    size: usize,
    /// The rows, or columns, from the middle outward. Queens there rule out the most squares.
    order: Vec<usize>,
}

/// One bit for each line that holds a queen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Taken {
    rows: u64,
    columns: u64,
    rising: u128,
    falling: u128,
}

impl Queens {
    fn new(size: usize) -> Self {
        let mut order: Vec<usize> = (0..size).collect();
        order.sort_by_key(|line| line.abs_diff(size / 2));
        Self { size, order }
    }

    fn safe_columns(&self, taken: &Taken, row: usize) -> u64 {
        let diagonals = (taken.rising >> row) as u64 | (taken.falling >> (63 - row)) as u64;
        !(taken.columns | diagonals) & (u64::MAX >> (64 - self.size))
    }
}

impl Problem for Queens {
    type State = Taken;
    type Action = (usize, usize); // row and column
    type Cost = u32;

    fn initial(&self) -> Taken {
        Taken::default()
    }

    fn successors(&self, taken: &Taken, out: &mut impl Successors<Self>) {
        // Filling the tightest row first meets dead ends early.
        let empty_rows = self.order.iter().filter(|&row| taken.rows >> row & 1 == 0);
        let choices = empty_rows.map(|&row| (row, self.safe_columns(taken, row)));
        let Some((row, safe)) = choices.min_by_key(|(_, safe)| safe.count_ones()) else { return };
        for &column in self.order.iter().filter(|&column| safe >> column & 1 == 1) {
            let next = Taken {
                rows: taken.rows | 1 << row,
                columns: taken.columns | 1 << column,
                rising: taken.rising | 1 << (column + row),
                falling: taken.falling | 1 << (column + 63 - row),
            };
            out.push((row, column), next, 1);
        }
    }

    fn is_goal(&self, taken: &Taken) -> bool {
        taken.rows.count_ones() as usize == self.size
    }

    // Two placements can take the same lines, and each must be counted.
    fn is_tree(&self) -> bool {
        true
    }
}

/// Places N queens on an N×N board so that none attacks another.
#[derive(Parser)]
struct Args {
    /// The number of queens, 1 to 64
    #[arg(default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=64))]
    n: u8,
    /// Count every solution, mirrored and turned ones included
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let answer = if args.count { count } else { place };
    Reporter::run(args.search.json, |out| out.report(answer(args.n.into(), &args.search)))
}

fn place(size: usize, args: &SearchArgs) -> Report {
    let started = Instant::now();
    let mut search = Dfs::new().search(Queens::new(size));
    let outcome = run_in_slices(args, "queens", |limits| search.next_solution(limits));
    let elapsed = started.elapsed();
    match outcome {
        Ok(Some(solution)) => {
            let mut squares = solution.into_actions();
            squares.sort_unstable();
            let columns: Vec<usize> = squares.iter().map(|&(_, column)| column).collect();
            let draw = |&at: &usize| format!("{}Q{}", ". ".repeat(at), " .".repeat(size - 1 - at));
            let rows: Vec<String> = columns.iter().map(draw).collect();
            Report::new(Status::Solved, elapsed, rows.join("\n")).field("columns", columns)
        }
        Ok(None) => {
            Report::failure(Status::Unsolvable, elapsed, format!("no way to place {size} queens"))
        }
        Err(stopped) => stopped.into_report(elapsed),
    }
}

fn count(size: usize, args: &SearchArgs) -> Report {
    let started = Instant::now();
    let mut search = Dfs::new().search(Queens::new(size));
    match run_in_slices(args, "queens", |limits| search.count_solutions(limits)) {
        Ok(count) => {
            let status = if count == 0 { Status::Unsolvable } else { Status::Solved };
            let text = format!("solutions on a {size}×{size} board: {count}");
            Report::new(status, started.elapsed(), text).field("count", count)
        }
        Err(stopped) => stopped.into_report(started.elapsed()),
    }
}
