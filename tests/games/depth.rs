//! Depth-limited search and quiescence against plain minimax, and answers under a limit.

use std::collections::HashSet;
use std::time::Duration;

use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Player, Strategy};
#[cfg(feature = "puzzles")]
use statewalk::puzzles::tictactoe::TicTacToe;

use crate::othello::Othello;

/// A random game full of transpositions, repeated turns, endings and noisy moves.
#[derive(Clone, Copy)]
struct Maze(u64);

impl Maze {
    fn draw(self, (ply, place): (u32, u32), salt: u64, below: u32) -> u32 {
        fastrand::Rng::with_seed(self.0 << 40 ^ u64::from(ply) << 28 ^ u64::from(place) << 8 ^ salt)
            .fork()
            .u32(..below)
    }
}

impl Game for Maze {
    type State = (u32, u32);
    type Action = u64;

    fn initial(&self) -> (u32, u32) {
        (0, 0)
    }

    fn to_move(&self, &state: &(u32, u32)) -> Player {
        if state.0.is_multiple_of(2) == (self.draw(state, 10, 5) > 0) {
            Player::First
        } else {
            Player::Second
        }
    }

    fn actions(&self, &state: &(u32, u32), out: &mut Vec<u64>) {
        out.extend(0..=u64::from(self.draw(state, 11, 5)));
    }

    fn noisy_actions(&self, &state: &(u32, u32), out: &mut Vec<u64>) {
        self.actions(&state, out);
        out.retain(|action| self.0 % 2 == 1 && self.draw(state, 20 + action, 5) == 0);
    }

    fn apply(&self, &state: &(u32, u32), &action: &u64) -> (u32, u32) {
        (state.0 + 1, self.draw(state, action, 40))
    }

    fn outcome(&self, &state: &(u32, u32)) -> Option<i32> {
        (state.0 > 0 && self.draw(state, 12, 15) == 0).then(|| self.draw(state, 13, 3) as i32 - 1)
    }

    fn evaluate(&self, &state: &(u32, u32)) -> i32 {
        self.draw(state, 14, 200) as i32 - 100
    }

    fn max_margin(&self) -> u32 {
        if self.0.is_multiple_of(3) { u32::MAX } else { 1 }
    }

    fn can_repeat(&self) -> bool {
        self.0.is_multiple_of(5)
    }
}

/// Plain minimax with quiescence, on the scale of `Decision::estimate`.
fn minimax<G: Game>(game: &G, state: &G::State, depth: u32) -> i32 {
    if let Some(outcome) = game.outcome(state) {
        return [i32::MIN, 0, i32::MAX][(outcome.signum() + 1) as usize];
    }
    let mut actions = Vec::new();
    if depth == 0 {
        game.noisy_actions(state, &mut actions)
    } else {
        game.actions(state, &mut actions)
    }
    let values = actions
        .iter()
        .map(|action| minimax(game, &game.apply(state, action), depth.saturating_sub(1)));
    let values = values.chain((depth == 0).then(|| game.evaluate(state)));
    if game.to_move(state) == Player::First { values.max() } else { values.min() }.unwrap()
}

fn assert_is_minimax<G: Game>(
    game: &G,
    player: &mut AlphaBeta<G>,
    state: &G::State,
    depth: u32,
) -> G::State {
    let decision = player.decide(state, &Limits::new()).unwrap();
    let (expected, next) =
        (minimax(game, state, depth), game.apply(state, decision.action().unwrap()));
    assert_eq!((decision.estimate(), minimax(game, &next, depth - 1)), (Some(expected), expected));
    let end =
        decision.line().iter().fold(state.clone(), |state, action| game.apply(&state, action));
    assert_eq!(minimax(game, &end, 0), expected);
    assert!(decision.depth() == Some(depth) || [i32::MIN, 0, i32::MAX].contains(&expected));
    next
}

#[test]
fn values_moves_and_lines_are_those_of_plain_minimax() {
    for (seed, depth) in (0..240).zip((1..=8).cycle().flat_map(|depth| [depth; 3])) {
        let game = Maze(seed);
        let player = AlphaBeta::new(game).max_depth(depth);
        let mut players = vec![player.clone().table_bytes(300), player.clone().variety(seed)];
        #[cfg(feature = "parallel")]
        players.push(player.clone().threads(3));
        players.push(player);
        for mut player in players {
            let next = assert_is_minimax(&game, &mut player, &(0, 0), depth);
            if game.outcome(&next).is_none() {
                assert_is_minimax(&game, &mut player, &next, depth);
            }
        }
    }
}

#[test]
fn othello_has_its_published_move_counts() {
    fn perft(board: &crate::othello::Board, depth: u32) -> usize {
        let mut moves = Vec::new();
        Othello.actions(board, &mut moves);
        if depth == 1 {
            moves.len()
        } else {
            moves.iter().map(|it| perft(&Othello.apply(board, it), depth - 1)).sum()
        }
    }
    assert_eq!([1, 4, 8].map(|depth| perft(&Othello.initial(), depth)), [4, 244, 390_216]);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_find_the_same_values_and_share_the_limits() {
    let (mut alone, mut board) = (AlphaBeta::new(Othello).max_depth(7), Othello.initial());
    let mut together = alone.clone().threads(3);
    for _ in 0..12 {
        let [one, many] =
            [&mut alone, &mut together].map(|it| it.decide(&board, &Limits::new()).unwrap());
        assert_eq!(one.estimate(), many.estimate());
        board = Othello.apply(&board, many.action().unwrap());
    }
    let limits = Limits::new().expansions(30_000).memory(1 << 20);
    let stats = AlphaBeta::new(Othello).threads(3).decide(&board, &limits).unwrap().stats();
    assert!((10_000..=30_000).contains(&stats.expanded) && stats.peak_bytes <= 1 << 20, "{stats}");
}

/// Each position is its evaluation and its moves, of which those to odd positions are captures.
struct Exchange(Vec<(i32, Vec<usize>)>, bool);

impl Game for Exchange {
    type State = (usize, Player);
    type Action = usize;

    fn initial(&self) -> (usize, Player) {
        (0, Player::First)
    }
    fn to_move(&self, state: &(usize, Player)) -> Player {
        state.1
    }
    fn actions(&self, state: &(usize, Player), out: &mut Vec<usize>) {
        out.extend(&self.0[state.0].1);
    }
    fn noisy_actions(&self, state: &(usize, Player), out: &mut Vec<usize>) {
        out.extend(self.0[state.0].1.iter().filter(|&to| self.1 && to % 2 == 1));
    }
    fn apply(&self, state: &(usize, Player), to: &usize) -> (usize, Player) {
        (*to, state.1.opponent())
    }
    fn outcome(&self, _: &(usize, Player)) -> Option<i32> {
        None
    }
    fn evaluate(&self, state: &(usize, Player)) -> i32 {
        self.0[state.0].0
    }
}

#[test]
fn quiescence_sees_that_the_pawn_costs_a_rook() {
    let positions =
        vec![(0, vec![1, 2]), (1, vec![3, 2]), (0, vec![4]), (-4, vec![4]), (0, vec![2])];
    for (has_quiescence, action, estimate) in [(false, 1, 1), (true, 2, 0)] {
        let game = Exchange(positions.clone(), has_quiescence);
        let decision =
            AlphaBeta::new(&game).max_depth(1).decide(&game.initial(), &Limits::new()).unwrap();
        assert_eq!((decision.action(), decision.estimate()), (Some(&action), Some(estimate)));
    }
}

#[test]
fn a_limit_still_gives_depth_line_and_comparable_values() {
    let (board, limits) = (Othello.initial(), Limits::new().expansions(3000));
    let decision = AlphaBeta::new(Othello).decide(&board, &limits).unwrap();
    let depth = decision.depth().unwrap();
    assert!(depth >= 6 && decision.line().len() >= depth as usize, "{decision:?}");
    assert_eq!(decision.estimate(), Some(minimax(&Othello, &board, depth)));
    assert_eq!(AlphaBeta::new(Othello).principal_line(&board, &limits).unwrap(), decision.line());

    let values = AlphaBeta::new(Othello).action_values(&board, &limits).unwrap();
    let depth = values[0].depth().unwrap();
    for value in values {
        let next = Othello.apply(&board, value.action().unwrap());
        assert_eq!(
            (value.depth(), value.estimate()),
            (Some(depth), Some(minimax(&Othello, &next, depth - 1)))
        );
    }
}

#[test]
fn a_hopeless_proof_gets_next_to_no_work() {
    let work = |mut player: AlphaBeta<Othello>, limits| {
        player.decide(&Othello.initial(), &limits).unwrap()
    };
    // With only a depth to reach, every other iteration is skipped.
    let fixed =
        |depth| work(AlphaBeta::new(Othello).max_depth(depth), Limits::new()).stats().expanded;
    let to_depth = fixed(8) + fixed(9);
    assert_eq!(
        work(AlphaBeta::new(Othello), Limits::new().expansions(to_depth + to_depth / 16)).depth(),
        Some(9)
    );
}

#[test]
fn an_only_move_or_a_certain_win_does_not_use_up_the_clock() {
    let limits = Limits::new().time(Duration::from_secs(3600));
    let mut kinds = HashSet::new();
    for game in (0..600).map(Maze) {
        let mut actions = Vec::new();
        game.actions(&(0, 0), &mut actions);
        let win = if game.to_move(&(0, 0)) == Player::First { i32::MAX } else { i32::MIN };
        if actions.len() == 1 || minimax(&game, &(0, 0), 3) == win {
            let stats = AlphaBeta::new(game).decide(&(0, 0), &limits).unwrap().stats();
            assert!(stats.expanded < if actions.len() == 1 { 100 } else { 25_000 });
            kinds.insert((actions.len() == 1, game.max_margin()));
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
#[cfg(feature = "puzzles")]
fn variety_picks_among_all_the_best_moves_and_no_other() {
    let game = TicTacToe::default();
    let board = game.parse("X.. .O. ..X").unwrap();
    for depth in [4, 9] {
        let choice = |seed| {
            *AlphaBeta::new(&game)
                .max_depth(depth)
                .variety(seed)
                .decide(&board, &Limits::new())
                .unwrap()
                .action()
                .unwrap()
        };
        assert_eq!((0..40).map(choice).collect::<HashSet<_>>(), HashSet::from([1, 3, 5, 7]));
        assert_eq!(choice(5), choice(5));
    }
}

#[test]
fn the_table_keeps_to_its_size_while_it_grows() {
    let bytes = 1 << 20;
    let stats = AlphaBeta::new(Othello)
        .table_bytes(bytes)
        .max_depth(11)
        .decide(&Othello.initial(), &Limits::new())
        .unwrap()
        .stats();
    assert!((bytes * 3 / 4..bytes + (16 << 10)).contains(&stats.peak_bytes), "{stats}");
}
