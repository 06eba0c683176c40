//! `AlphaBeta` against the `minimax` crate's `IterativeSearch`: to a fixed depth, and in matches.

mod chess;
#[allow(dead_code)]
#[path = "../../../common/duel.rs"]
mod duel;
mod kalah;
#[allow(dead_code)]
#[path = "../../../../examples/othello/rules.rs"]
mod othello;
mod peer;

use std::time::Duration;

use minimax::IterativeOptions;
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Mcts, Player, Strategy};

use chess::Chess;
use kalah::Kalah;
use othello::Othello;
use peer::{Peer, Shared};

const MOVE_TIME: Duration = Duration::from_millis(10);
const OPENINGS: u64 = 150;
/// A game that is this long is a draw.
const MOST_PLIES: usize = 300;

impl Shared for Othello {
    const MOST_INDEX: u16 = othello::PASS as u16;

    fn index(square: u8) -> u16 {
        square.into()
    }
}

impl Shared for Chess {
    const MOST_INDEX: u16 = 64 * 64;

    fn index(action: cozy_chess::Move) -> u16 {
        chess::table_index(action)
    }
}

impl Shared for Kalah {
    const MOST_INDEX: u16 = kalah::PASS as u16;

    fn index(pit: u8) -> u16 {
        pit.into()
    }

    fn alternating(self) -> Self {
        Self { has_passes: true }
    }
}

/// The position after `random` plies of random play, and then `sensible` plies at depth 2.
fn opening<G: Shared + 'static>(game: G, seed: u64, random: usize, sensible: usize) -> G::State {
    let (mut rng, mut player, mut actions) =
        (fastrand::Rng::with_seed(seed), AlphaBeta::new(game).max_depth(2), Vec::new());
    (0..random + sensible).fold(game.initial(), |state, ply| {
        actions.clear();
        match ply < random {
            true => game.actions(&state, &mut actions),
            false => {
                actions.extend(player.decide(&state, &Limits::new()).expect("sound rules").action())
            }
        }
        let next = game.apply(&state, &actions[rng.usize(..actions.len())]);
        if game.outcome(&next).is_some() { state } else { next }
    })
}

fn fixed_depth<G: Shared + 'static>(options: &duel::Options, name: &str, game: G, depth: u8) {
    let name = format!("{name}, depth {depth}");
    if !options.selects(&name) {
        return;
    }
    let count = if options.is_smoke_test() { 1 } else { 24 };
    let positions: Vec<_> = (0..count).map(|seed| opening(game, seed, 6, seed as usize)).collect();
    let values = |make: &dyn Fn() -> Box<dyn Strategy<G>>| -> Vec<i32> {
        let value = |state| make().decide(state, &Limits::new()).expect("sound rules").estimate();
        // Each side has its own numbers for a win.
        positions
            .iter()
            .map(|state| value(state).expect("an estimate").clamp(-20_000, 20_000))
            .collect()
    };
    let ours = || AlphaBeta::new(game).max_depth(depth.into());
    let [one, two] = options.fastest([&mut || values(&|| Box::new(ours())), &mut || {
        values(&|| Box::new(ours().threads(2)))
    }]);
    // The peer knows no repetitions and trusts deeper entries, so a value may differ.
    let peer = || values(&|| Box::new(Peer::new(game, IterativeOptions::new(), Some(depth))));
    let [theirs] = options.fastest([&mut || peer()]);
    let equal =
        peer().into_iter().zip(values(&|| Box::new(ours()))).filter(|(a, b)| a == b).count();
    let gain = one.div_duration_f64(two);
    println!(
        "{}  two threads {gain:.2}x; {equal} of {count} values equal",
        duel::row(&name, (one / count as u32, theirs / count as u32))
    );
}

/// Returns the outcome. The third occurrence of a position is a draw.
fn play<G: Shared + 'static>(
    game: G,
    mut state: G::State,
    mut players: [&mut dyn Strategy<G>; 2],
) -> i32 {
    // A strategy takes any position of its history for a draw, so it gets only those seen twice.
    let (mut played, mut seen_twice) = (Vec::new(), Vec::new());
    while played.len() < MOST_PLIES && !seen_twice.contains(&state) {
        if let Some(outcome) = game.outcome(&state) {
            return outcome;
        }
        let player = &mut players[usize::from(game.to_move(&state) == Player::Second)];
        let decision = player
            .decide_after(&seen_twice, &state, &Limits::new().time(MOVE_TIME))
            .expect("sound rules");
        let next = game.apply(&state, decision.action().expect("a move"));
        if played.contains(&state) {
            seen_twice.push(state.clone());
        }
        played.push(std::mem::replace(&mut state, next));
    }
    0
}

fn contest<G: Shared + 'static>(
    options: &duel::Options,
    name: &str,
    ours: &AlphaBeta<G>,
    (game, theirs): (G, IterativeOptions),
) {
    if !options.selects(name) {
        return;
    }
    let mut results = [0; 3];
    for seed in 0..if options.is_smoke_test() { 1 } else { OPENINGS } {
        for side in [1, -1] {
            let mut players: [&mut dyn Strategy<G>; 2] =
                [&mut ours.clone(), &mut Peer::new(game, theirs, None)];
            players.rotate_left(usize::from(side < 0));
            results
                [(1 - side * play(game, opening(game, seed, 6, 0), players).signum()) as usize] +=
                1;
        }
    }
    let [wins, draws, losses] = results;
    let points = f64::from(2 * wins + draws) / f64::from(2 * (wins + draws + losses));
    println!("{name:<28} {wins} wins, {draws} draws, {losses} losses: {:.1}%", 100.0 * points);
}

fn playouts(options: &duel::Options) {
    if options.selects("playouts") {
        let limits = Limits::new().time(MOVE_TIME * if options.is_smoke_test() { 1 } else { 100 });
        let count = |threads| {
            Mcts::new(Othello)
                .threads(threads)
                .decide(&Othello.initial(), &limits)
                .expect("sound rules")
                .stats()
                .expanded
        };
        let (one, two) = (count(1), count(2));
        println!(
            "{:<28} {one} on one thread, {:.2}x on two",
            "othello, playouts",
            two as f64 / one as f64
        );
    }
}

fn main() {
    let options = &duel::Options::from_args();
    println!("{}", duel::heading("minimax"));
    for depth in [6, 9] {
        fixed_depth(options, "othello", Othello, depth);
    }
    for depth in [4, 6] {
        fixed_depth(options, "chess", Chess, depth);
    }
    playouts(options);

    let default = IterativeOptions::new();
    let best = default
        .with_table_byte_size(4 << 20)
        .with_countermoves()
        .with_countermove_history()
        .with_aspiration_window(40);
    let best = best.with_min_reorder_moves_depth(3);
    contest(options, "othello match, defaults", &AlphaBeta::new(Othello), (Othello, default));
    contest(options, "chess match, defaults", &AlphaBeta::new(Chess), (Chess, default));
    let kalah = Kalah { has_passes: false };
    contest(options, "kalah match, defaults", &AlphaBeta::new(kalah), (kalah, default));
    contest(
        options,
        "othello match, best",
        &AlphaBeta::new(Othello).late_move_reductions(),
        (Othello, best),
    );
    // The peer's quiescence search cannot stand pat, which only weakens it, so neither side has one.
    contest(
        options,
        "chess match, best",
        &AlphaBeta::new(Chess).late_move_reductions(),
        (Chess, best),
    );
}
