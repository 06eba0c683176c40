//! Solves positions with a fresh table, beside the fastest strategy of the `minimax` crate.

#[allow(dead_code)]
#[path = "../../../common/data.rs"]
mod data;
#[path = "../../../common/duel.rs"]
mod duel;
mod peer;
#[path = "../../../../examples/connect4/rules.rs"]
mod rules;

use peer::{Peer, Plain};
use rules::{Board, CELLS, ConnectFour};
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Player, Strategy};
use statewalk::puzzles::tictactoe::TicTacToe;

const SMALL: usize = 16 << 10;
const LARGE: usize = 1 << 20;
const PEERS: [Peer; 5] = [
    Peer::Negamax,
    Peer::Iterative(SMALL),
    Peer::Iterative(LARGE),
    Peer::Mtdf(SMALL),
    Peer::Mtdf(LARGE),
];

fn ours<G: Game>(game: &G, state: &G::State) -> i32 {
    let decision = AlphaBeta::new(game).decide(state, &Limits::new()).expect("sound rules");
    let outcome = decision.outcome().expect("a proof");
    if game.to_move(state) == Player::First { outcome } else { -outcome }
}

/// Each position comes with its number of empty cells.
fn race<G: Game<Action: Copy>>(name: &str, game: &G, positions: &[(G::State, u8)], peers: &[Peer]) {
    let options = duel::Options::from_args();
    if !options.selects(name) {
        return;
    }
    let positions = if options.is_smoke_test() { &positions[..1] } else { positions };
    let duels = peers.iter().map(|peer| {
        let times = options.duel(
            || positions.iter().map(|(state, _)| ours(game, state)).collect::<Vec<_>>(),
            || positions.iter().map(|(state, empty)| peer.solve(game, state, *empty)).collect(),
        );
        (times, peer)
    });
    let ((our_time, their_time), peer) = duels.min_by_key(|(times, _)| times.1).expect("a peer");
    let count = positions.len() as u32;
    println!("{}  {peer:?}", duel::row(name, (our_time / count, their_time / count)));
}

fn main() {
    println!("{}", duel::heading("minimax"));
    for (side, repeats) in [(3, 50), (4, 5)] {
        let game = TicTacToe::new(side, side, 3).expect("a game");
        let positions = vec![(game.initial(), (side * side) as u8); repeats];
        // Without a table, the larger board takes far longer than with one.
        let peers = &PEERS[side - 3..];
        race(&format!("{side},{side},3 hooks"), &game, &positions, &PEERS);
        race(&format!("{side},{side},3 plain"), &Plain(game), &positions, peers);
    }
    let Some(text) = data::read("connect4/Test_L2_R1") else { return };
    let position = |line: &str| {
        let board: Board = line.split(' ').next().unwrap_or_default().parse().expect("moves");
        (board, (CELLS - board.stones()) as u8)
    };
    let positions: Vec<_> = text.lines().map(position).collect();
    race("L2_R1 hooks", &ConnectFour, &positions, &PEERS[1..]);
    race("L2_R1 plain", &Plain(ConnectFour), &positions[..200], &PEERS[1..]);
}
