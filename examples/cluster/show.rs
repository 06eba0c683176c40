//! An answer as text and as JSON.

use indicatif::{HumanBytes, HumanCount};
use statewalk::puzzles::npuzzle::Move;

use crate::common::report::{Report, Status};
use crate::job::{Answer, Found};

const WIDEST_BAR: u64 = 50;

pub fn report(Answer { found, stored, bytes_sent, stats }: Answer) -> Report {
    let (elapsed, sent) = (stats.elapsed, HumanBytes(bytes_sent));
    let solved = |text: String| {
        let text =
            format!("{text}\n{}{sent} sent between workers in {elapsed:.1?}", shares(&stored));
        Report::new(Status::Solved, elapsed, text)
    };
    let report = match found {
        Found::Layers(layers) => solved(histogram(&layers)).field("layers", layers),
        Found::Moves(moves) => {
            let (length, expanded) = (moves.len(), HumanCount(stats.expanded));
            let moves: String = moves.iter().map(Move::to_string).collect();
            let unit = if length == 1 { "move" } else { "moves" };
            solved(format!("{length} {unit} ({expanded} expanded) {moves}"))
                .field("moves", moves)
                .field("length", length)
        }
    };
    report
        .field("stored", stored)
        .field("expanded", stats.expanded)
        .field("generated", stats.generated)
        .field("bytes_sent", bytes_sent)
}

fn histogram(layers: &[u64]) -> String {
    let widest = layers.iter().copied().max().unwrap_or(1);
    let mut text = format!("depth {:>14}\n", "states");
    for (depth, &states) in layers.iter().enumerate() {
        let bar = "#".repeat((states * WIDEST_BAR).div_ceil(widest) as usize);
        text += &format!("{depth:>5} {:>14} {bar}\n", HumanCount(states).to_string());
    }
    text + &format!("total {:>14}\n", HumanCount(layers.iter().sum()).to_string())
}

fn shares(stored: &[u64]) -> String {
    let total = stored.iter().sum::<u64>().max(1) as f64;
    let share = |(process, &states): (usize, &u64)| {
        let percent = 100.0 * states as f64 / total;
        format!("process {process} held {} states ({percent:.1}%)\n", HumanCount(states))
    };
    stored.iter().enumerate().map(share).collect()
}
