//! An answer as text and as JSON.

use indicatif::{HumanBytes, HumanCount};

use crate::common::board_run::solved;
use crate::common::report::{Report, Status};
use crate::job::{Answer, Found};

const WIDEST_BAR: u64 = 50;

pub fn report(Answer { found, stored, bytes_sent, stats }: Answer) -> Report {
    let (elapsed, sent) = (stats.elapsed, HumanBytes(bytes_sent));
    let frame = |text: &str| {
        format!("{text}\n{}{sent} sent between workers in {elapsed:.1?}", shares(&stored))
    };
    let report = match found {
        Found::Layers(layers) => {
            Report::new(Status::Solved, elapsed, frame(&histogram(&layers))).field("layers", layers)
        }
        Found::Moves(moves) => solved(&moves, stats, elapsed, frame),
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
