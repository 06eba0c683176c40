//! Layer counts on timely beside the local breadth-first search, and the bytes that they take.

mod common;

use common::duel::{self, Options};
use statewalk::distributed::{Cluster, Report};
use statewalk::puzzles::npuzzle::{Board, Goal, NPuzzle};
use statewalk::{Limits, analysis};

fn print_bytes<T>(name: &str, report: &Report<T>) {
    let stats = report.stats();
    let for_each = |bytes: f64| bytes / stats.stored as f64;
    let (held, sent) = (for_each(stats.peak_bytes as f64), for_each(report.bytes_sent() as f64));
    println!("{name:<28} {:>10} states, each {held:.1} bytes held, {sent:.1} sent", stats.stored);
}

fn main() {
    let options = Options::from_args();
    let size = if options.is_smoke_test() { "2x3" } else { "2x5" }.parse().expect("a size");
    let puzzle = |board| NPuzzle::new(&board, Goal::BlankLast).expect("a solvable board");
    let (whole, limits): (NPuzzle, _) =
        (puzzle(Board::solved(size, Goal::BlankLast)), Limits::new());
    let on = |workers| Cluster::local(workers).layers(&whole, &limits).expect("no limit");

    if options.selects("one worker, local bfs") {
        let local = || analysis::layers(&whole, &limits).expect("no limit");
        let times = options.duel(|| on(1).into_answer(), local);
        println!("{}", duel::row("one worker, local bfs", times));
    }
    if options.selects("two workers, one worker") {
        let times = options.duel(|| on(2).into_answer(), || on(1).into_answer());
        println!("{}", duel::row("two workers, one worker", times));
    }
    if options.selects("bytes") {
        print_bytes("layers, two workers", &on(2));
        let (scrambled, two) = (puzzle(Board::random(size, Goal::BlankLast, 1)), Cluster::local(2));
        print_bytes("bfs, two workers", &two.fewest_actions(&scrambled, &limits).expect("a path"));
        let moves = if options.is_smoke_test() { 20 } else { 200 };
        let hard =
            puzzle(Board::scrambled("4x4".parse().expect("a size"), Goal::BlankLast, moves, 1));
        print_bytes("astar, two workers", &two.least_cost(&hard, &limits).expect("a path"));
    }
}
