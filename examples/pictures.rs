//! Draws how breadth-first search, greedy search and A* cross the same marsh.

mod common;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use statewalk::analysis::{Picture, Recording};
use statewalk::{Algorithm, Problem, Successors};

use common::args::SearchArgs;
use common::report::{Report, Reporter, Status};

const MAP: [&[u8]; 5] = [
    b".S..", //
    b".~..", //
    b".~~~", //
    b"..#~", //
    b"..G.",
];
const START: Cell = (1, 0);
const GOAL: Cell = (2, 4);

type Cell = (i64, i64);

/// Returns `None` for a rock and beyond the map.
fn ground((x, y): Cell) -> Option<&'static str> {
    match MAP.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?)? {
        b'S' => Some("start"),
        b'G' => Some("goal"),
        b'~' => Some("marsh"),
        b'.' => Some("road"),
        _ => None,
    }
}

/// A step costs 1, or 4 if it begins or ends in the marsh.
struct Marsh;

impl Problem for Marsh {
    type State = Cell;
    type Action = ();
    type Cost = u64;

    fn initial(&self) -> Cell {
        START
    }

    fn successors(&self, &(x, y): &Cell, out: &mut impl Successors<Self>) {
        for next in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] {
            if ground(next).is_some() {
                let is_wet = [ground((x, y)), ground(next)].contains(&Some("marsh"));
                out.push((), next, if is_wet { 4 } else { 1 });
            }
        }
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == GOAL
    }

    fn heuristic(&self, &(x, y): &Cell) -> u64 {
        x.abs_diff(GOAL.0) + y.abs_diff(GOAL.1)
    }
}

/// Writes an SVG picture of searches across a marsh to standard output.
///
/// The limits hold for each search. One that reaches a limit is drawn as far as it came, and the
/// exit status is then 3.
#[derive(Parser)]
struct Args {
    /// Up to ten engines to draw side by side: bfs, dfs, greedy, astar or ida
    #[arg(num_args = 1..=10, action = clap::ArgAction::Set, default_values = ["bfs", "greedy", "astar"])]
    engines: Vec<Algorithm>,
    /// Draw search trees in place of maps
    #[arg(long)]
    tree: bool,
    /// Write DOT, for Graphviz
    #[arg(long)]
    dot: bool,
    #[command(flatten)]
    search: SearchArgs,
}

fn draw(engine: Algorithm, recording: &Recording<Cell, (), u64>, as_tree: bool) -> Picture {
    let label = |cell: &Cell| ground(*cell).unwrap_or_default();
    let picture = if as_tree { recording.tree(label) } else { recording.grid(label, |cell| *cell) };
    match engine {
        Algorithm::Bfs => picture.title("Breadth-first"),
        Algorithm::Dfs => picture.title("Depth-first"),
        Algorithm::Greedy => picture.title("Greedy"),
        Algorithm::AStar => picture.title("A*"),
        Algorithm::IdaStar => picture.title("IDA*"),
        other => picture.title(&other.to_string()),
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    let started = Instant::now();
    let record = |engine| Recording::new(engine, Marsh, &args.search.limits());
    let recordings: Vec<_> = args.engines.iter().map(record).collect();
    let elapsed = started.elapsed();

    let searches = args.engines.iter().zip(&recordings);
    let pictures = searches.map(|(&engine, recording)| draw(engine, recording, args.tree));
    let picture = pictures.reduce(Picture::beside).expect("the engines have a default");
    let text = if args.dot { picture.to_dot() } else { picture.to_svg() };
    let is_whole = recordings.iter().all(|recording| recording.solution().is_ok());
    let status = if is_whole { Status::Solved } else { Status::Limit };
    let report = Report::new(status, elapsed, text.trim_end()).field("picture", text);
    Reporter::run(args.search.json, |out| out.report(report))
}
