//! `AnytimeBeam` beside the complete anytime beam search of `rpid`.

#![allow(dead_code, reason = "the bench uses a part of the files that it shares")]

mod balancing;
#[path = "../../../common/data.rs"]
mod data;
#[path = "../../../common/duel.rs"]
mod duel;
mod heap;
#[path = "../../../../examples/tsptw/instance.rs"]
mod instance;
mod peer;
#[path = "../../../../examples/tsptw/read.rs"]
mod read;
#[path = "../../../../examples/tsptw/route.rs"]
mod route;
mod tardiness;

#[path = "../../../../examples/common"]
mod common {
    pub mod input;
}

use std::time::Duration;

use rpid::solvers::{CabsParameters, SearchParameters, create_cabs};
use statewalk::{AnytimeBeam, Limits, Optimizer, ParallelAnytimeBeam};

use balancing::Line;
use peer::{Model, Peer};
use route::{Route, Stop};
use tardiness::{JOBS, Tardiness};

/// The best cost and the lower bound.
type Bounds = (Option<u64>, u64);

impl Model for Route<1> {
    fn steps(&self, stop: &Stop<1>) -> impl Iterator<Item = (Stop<1>, u64, usize)> {
        let step = |place| self.drive(stop, place).map(|(next, travel)| (next, travel, place));
        self.candidates(stop).filter_map(step)
    }
}

fn ours<'a, M: Model>(engine: impl Optimizer<&'a M>, model: &'a M, time: Duration) -> Bounds {
    let mut search = engine.search(model);
    if let Err(stop) = search.optimize(&Limits::new().time(time)) {
        assert!(stop.kind().is_limit(), "{stop}");
    }
    (search.best().map(|best| best.cost()), search.lower_bound().expect("a bound"))
}

fn theirs(model: &impl Model, time: Duration) -> Bounds {
    let parameters = SearchParameters {
        quiet: true,
        time_limit: Some(time.as_secs_f64()),
        ..Default::default()
    };
    let solution = create_cabs(Peer(model), parameters, CabsParameters::default()).search();
    (solution.cost.map(|cost| cost as u64), solution.best_bound.unwrap_or(0) as u64)
}

/// A short run is repeated, and its fastest time counts.
fn timed(side: impl Fn() -> Bounds) -> (Bounds, Duration) {
    let first = duel::timed(&side);
    let repeats = if first.1 < Duration::from_millis(250) { 2 } else { 0 };
    (0..repeats).map(|_| duel::timed(&side)).chain([first]).min_by_key(|run| run.1).unwrap_or(first)
}

/// Prints a row. If both sides prove the optimum, returns our speed, our share of the peer's memory
/// and the gain of two threads.
fn race(name: &str, model: &impl Model, optimum: Option<u64>, time: Duration) -> Option<[f64; 3]> {
    let one_thread = || ours(AnytimeBeam::new().with_dominance(), model, time);
    let two_threads = || ours(ParallelAnytimeBeam::new().threads(2).with_dominance(), model, time);
    let sides = [timed(one_thread), timed(|| theirs(model, time)), timed(two_threads)];
    // Where none is published, each side's bound is held to the best cost of any.
    let optimum = optimum.or(sides.iter().filter_map(|side| side.0.0).min()).unwrap_or(u64::MAX);
    for ((cost, bound), _) in sides {
        assert!(
            bound <= optimum && cost.is_none_or(|cost| optimum <= cost),
            "{name}: {cost:?}, {bound}"
        );
    }
    let [(our_bounds, our_time), (their_bounds, their_time), (_, shared_time)] = sides;
    let is_proved = [our_bounds, their_bounds] == [(Some(optimum), optimum); 2];
    let peak =
        |side: &dyn Fn() -> Bounds| if is_proved { heap::peak_megabytes(side) } else { f64::NAN };
    let (our_peak, their_peak) = (peak(&one_thread), peak(&|| theirs(model, time)));
    let show = |(cost, bound): Bounds, time: Duration| match cost {
        Some(cost) if cost == bound => format!("{time:.1?}"),
        _ => format!("{bound}..{}", cost.map_or(String::new(), |cost| cost.to_string())),
    };
    let (our_end, their_end) = (show(our_bounds, our_time), show(their_bounds, their_time));
    print!("{name:<18} {our_end:>14} {their_end:>14}");
    let ratios = is_proved.then(|| {
        [
            their_time.div_duration_f64(our_time),
            our_peak / their_peak,
            our_time.div_duration_f64(shared_time),
        ]
    });
    println!(
        "{}",
        ratios.map_or(String::new(), |[speed, _, gain]| format!(
            " {our_peak:>8.2} {their_peak:>8.2} {speed:>6.2}x {gain:>8.2}x"
        ))
    );
    ratios
}

fn main() {
    let options = duel::Options::from_args();
    let time = Duration::from_millis(if options.is_smoke_test() { 20 } else { 5_000 });
    println!(
        "{:<18} {:>14} {:>14} {:>8} {:>8} {:>7} {:>9}",
        "", "statewalk", "rpid", "MB", "MB", "speed", "2 threads"
    );
    let mut proofs = Vec::new();
    for line in data::read("tsptw/optima.tsv").unwrap_or_default().lines().skip(1) {
        let (file, optimum) = line.split_once('\t').expect("a file and its optimum");
        if options.selects(file)
            && let Some(text) = data::read(&format!("tsptw/{file}"))
        {
            let instance = read::parse(&text).expect("an instance");
            let route = Route::<1>::new(&instance, || true).expect("no limit");
            proofs.extend(race(file, &route, Some(optimum.parse().expect("a number")), time));
        }
    }
    summarise("time windows", &mut proofs);
    let [jobs, optima] = ["wt40", "wtopt40"].map(|file| -> Vec<u64> {
        let text = data::read(&format!("tardiness/{file}.txt")).unwrap_or_default();
        text.split_whitespace().map_while(|it| it.parse().ok()).collect()
    });
    // Every eleventh, which goes through all the classes of due dates.
    for (at, (numbers, optimum)) in jobs.chunks(3 * JOBS).zip(optima).enumerate().step_by(11) {
        let name = format!("wt40 #{}", at + 1);
        if options.selects(&name) {
            proofs.extend(race(&name, &Tardiness::new(numbers), Some(optimum), time));
        }
    }
    summarise("tardiness", &mut proofs);
    for name in balancing::INSTANCES.into_iter().filter(|name| options.selects(name)) {
        if let Some(text) = data::read(&format!("balancing/{name}.txt")) {
            proofs.extend(race(name, &Line::parse(&text), None, time));
        }
    }
    summarise("balancing", &mut proofs);
}

/// Prints the geometric means of the rows so far, and forgets them.
fn summarise(name: &str, proofs: &mut Vec<[f64; 3]>) {
    let count = proofs.len();
    let mean = |at: usize| duel::geometric_mean(proofs.iter().map(|row| row[at]));
    let [speed, memory, gain] = [0, 1, 2].map(mean);
    if count > 0 {
        println!(
            "{name}, {count} proofs: speed {speed:.2}x, memory {memory:.2}x, two threads {gain:.2}x\n"
        );
    }
    proofs.clear();
}
