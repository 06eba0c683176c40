//! statewalk against `pathfinding`, with the same user code on both sides.

mod array_loop;
#[path = "../common/mod.rs"]
mod common;
mod deep;
mod drafts;
mod everyday;
mod maps;
mod numbered;
mod peer;
mod problems;

use std::process::Command;

use statewalk::{AStar, Bfs, Engine, IdaStar};

use common::data;
use common::duel::{Options, heading, row};
use deep::{GapPancakes, Loopover};
use peer::Plain;
use problems::{Fifteen, Grid, Hanoi, Network, Pancakes};

/// Set in a child process that runs one side of one row and prints its peak memory.
const SOLO: &str = "STATEWALK_RACE_SOLO";

struct Race {
    options: Options,
    solo: Option<String>,
}

impl Race {
    fn run<P: Plain>(
        &self,
        name: &str,
        problems: impl FnOnce() -> Vec<P>,
        engine: impl for<'a> Engine<&'a P>,
        peer: impl Fn(&P) -> u32,
    ) {
        let (our_side, their_side) = (format!("{name} ours"), format!("{name} theirs"));
        let is_wanted = match &self.solo {
            Some(side) => *side == our_side || *side == their_side,
            None => self.options.selects(name),
        };
        let problems = if is_wanted { problems() } else { Vec::new() };
        if problems.is_empty() {
            return;
        }
        let solve = |problem| engine.solve(problem).expect("a solution").cost();
        let ours = || problems.iter().map(solve).collect::<Vec<_>>();
        let theirs = || problems.iter().map(&peer).collect::<Vec<_>>();
        if let Some(side) = &self.solo {
            std::hint::black_box(if *side == our_side { ours() } else { theirs() });
            return print!("{}", own_peak_kib().unwrap_or(0));
        }
        let times = self.options.duel(ours, theirs);
        print!("{}", row(name, times));
        if let Some((ours, theirs)) = solo_peak_mib(&our_side).zip(solo_peak_mib(&their_side)) {
            print!(" {ours:>7.0} {theirs:>7.0} {:>7.2}", ours / theirs);
        }
        println!();
    }
}

/// Only Linux says it.
fn own_peak_kib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok())
}

fn solo_peak_mib(side: &str) -> Option<f64> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    let output = command.args(std::env::args().skip(1)).env(SOLO, side).output().ok()?;
    let kib: f64 = String::from_utf8(output.stdout).ok()?.parse().ok()?;
    (kib > 0.0).then_some(kib / 1024.0)
}

fn main() {
    let race = Race { options: Options::from_args(), solo: std::env::var(SOLO).ok() };
    let sized = |full, smoke| if race.options.is_smoke_test() { smoke } else { full };
    if race.solo.is_none() {
        println!("{}   peak MiB: ours, theirs, share", heading("pathfinding"));
    }

    let ids: &[u32] = if race.options.is_smoke_test() { &[12] } else { &[2, 5, 6] };
    let korf = || {
        let boards = data::instances("korf100.tsv").into_iter();
        boards
            .filter(|board| ids.contains(&board.id))
            .map(|board| Fifteen(board.packed()))
            .collect()
    };
    race.run("astar/korf", korf, AStar::new(), peer::astar::<4>);
    race.run("ida/korf", korf, IdaStar::new(), peer::ida::<4>);
    let seeds = || 0..u64::from(sized(40, 1));
    let arrays = || seeds().map(|seed| GapPancakes::new::<24>(seed, |stack| stack)).collect();
    race.run("ida/pancakes-array", arrays, IdaStar::new(), peer::ida::<23>);
    let vectors = || seeds().map(|seed| GapPancakes::new::<24>(seed, Vec::from)).collect();
    race.run("ida/pancakes-vec", vectors, IdaStar::new(), peer::ida::<23>);
    let boards = || seeds().map(|seed| Loopover::scrambled(sized(10, 5), seed)).collect();
    race.run("ida/loopover", boards, IdaStar::new(), peer::ida::<16>);
    race.run("bfs/hanoi", || vec![Hanoi { discs: sized(11, 6) }], Bfs::new(), peer::bfs::<6>);

    let large = || vec![Grid::new(sized(1500, 100) as i32, 1)];
    race.run("astar/large-grid", large, AStar::new(), peer::astar::<4>);
    let small = || (0..sized(3000, 10)).map(|seed| Grid::new(30, seed.into())).collect();
    race.run("astar/small-grids", small, AStar::new(), peer::astar::<4>);

    let stack = if race.options.is_smoke_test() {
        [2, 0, 1, 4, 3, 5, 6, 7, 8, 9]
    } else {
        [1, 3, 5, 0, 7, 2, 9, 4, 8, 6]
    };
    race.run("bfs/pancakes-array", || vec![Pancakes(stack)], Bfs::new(), peer::bfs::<9>);
    race.run("bfs/pancakes-vec", || vec![Pancakes(stack.to_vec())], Bfs::new(), peer::bfs::<9>);

    for (name, most) in
        [("astar/network-narrow-costs", 20), ("astar/network-wide-costs", 1_000_000)]
    {
        let network = || vec![Network { nodes: sized(500_000, 1000), degree: 32, most }];
        race.run(name, network, AStar::new(), peer::dijkstra::<33>);
    }
    if race.solo.is_none() {
        everyday::race(&race.options);
        drafts::race(&race.options);
    }
}
