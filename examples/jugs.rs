//! A puzzle of your own: measure an amount of water with two unmarked jugs.

mod common;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use statewalk::{Bfs, Engine, Problem, Successors};

use common::args::SearchArgs;
use common::progress::run_in_slices;
use common::report::{Report, Reporter, Status};

struct Jugs {
    sizes: (u32, u32),
    target: u32,
}

impl Problem for Jugs {
    type State = (u32, u32); // litres in jugs A and B
    type Action = &'static str;
    type Cost = u32;

    fn initial(&self) -> (u32, u32) {
        (0, 0)
    }

    fn successors(&self, &(a, b): &(u32, u32), out: &mut impl Successors<Self>) {
        let (size_a, size_b) = self.sizes;
        let (into_a, into_b) = (b.min(size_a - a), a.min(size_b - b));
        out.push("fill A", (size_a, b), 1);
        out.push("fill B", (a, size_b), 1);
        out.push("empty A", (0, b), 1);
        out.push("empty B", (a, 0), 1);
        out.push("pour A into B", (a - into_b, b + into_b), 1);
        out.push("pour B into A", (a + into_a, b - into_a), 1);
    }

    fn is_goal(&self, &(a, b): &(u32, u32)) -> bool {
        a == self.target || b == self.target
    }
}

/// Finds the fewest steps that leave TARGET litres in one of two jugs.
#[derive(Parser)]
struct Args {
    /// The litres that jug A holds
    #[arg(default_value_t = 3)]
    a: u32,
    /// The litres that jug B holds
    #[arg(default_value_t = 5)]
    b: u32,
    /// The litres to measure
    #[arg(default_value_t = 4)]
    target: u32,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let Args { a, b, target, search: args } = Args::parse();
    let started = Instant::now();
    let mut search = Bfs::new().search(Jugs { sizes: (a, b), target });
    let outcome = run_in_slices(&args, "jugs", |limits| search.next_solution(limits));
    let elapsed = started.elapsed();

    let task = format!("measure {target} litres with jugs of {a} and {b}");
    Reporter::run(args.json, |out| match outcome {
        Ok(Some(solution)) => {
            for (action, (a, b)) in solution.actions().iter().zip(&solution.states()[1..]) {
                out.say(format_args!("{action:<14} A = {a}, B = {b}"))?;
            }
            let length = solution.cost();
            let report = Report::new(Status::Solved, elapsed, format!("steps to {task}: {length}"));
            out.report(report.field("actions", solution.actions()).field("length", length))
        }
        Ok(None) => {
            out.report(Report::failure(Status::Unsolvable, elapsed, format!("no way to {task}")))
        }
        Err(stopped) => out.report(stopped.into_report(elapsed)),
    })
}
