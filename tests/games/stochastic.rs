//! `Expectimax`, `Ismcts` and their matches, against plain recursion and games with known values.

use fastrand::Rng;
use statewalk::game::{
    Decision, Expectimax, Ismcts, StochasticGame, StochasticStrategy, Turn, play_stochastic,
};
use statewalk::{ErrorKind, Limits, SearchError};

#[derive(Clone, Debug)]
struct Position {
    turn: Turn,
    /// Where each move leads, and its probability if it is one of chance.
    moves: Vec<(usize, f64)>,
    payoffs: Vec<f64>,
}

#[derive(Clone, Debug)]
struct Graph(Vec<Position>);

impl StochasticGame for Graph {
    type State = usize;
    type Action = usize;

    fn players(&self) -> usize {
        self.0[0].payoffs.len()
    }
    fn turn(&self, &at: &usize) -> Turn {
        self.0[at].turn
    }
    fn actions(&self, &at: &usize, out: &mut Vec<usize>) {
        out.extend(self.0[at].moves.iter().map(|it| it.0));
    }
    fn chances(&self, &at: &usize, out: &mut Vec<(usize, f64)>) {
        out.extend(&self.0[at].moves);
    }
    fn apply(&self, _: &usize, &to: &usize) -> usize {
        to
    }
    fn payoff(&self, &at: &usize, player: usize) -> f64 {
        self.0[at].payoffs[player]
    }
}

impl Graph {
    /// It has no cycles, and positions come at several depths.
    fn random(seed: u64, size: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let players = random.usize(1..5);
        let position = |at: usize| {
            let turn = match random.usize(..3) {
                _ if at >= size - 6 => Turn::Over,
                0 if at > 0 => Turn::Chance,
                _ => Turn::Player(random.usize(..players)),
            };
            let targets = random.choose_multiple(at + 1..at + 7, 3);
            let moves = targets.into_iter().zip([0.5, 0.125, 0.375]).collect();
            Position { turn, moves, payoffs: (0..players).map(|_| random.f64()).collect() }
        };
        Self((0..size).map(position).collect())
    }

    fn value(&self, at: usize, depth: u32) -> Vec<f64> {
        let Position { turn, moves, payoffs } = &self.0[at];
        if depth == 0 || *turn == Turn::Over {
            return payoffs.clone();
        }
        let values = moves.iter().map(|&(to, weight)| (self.value(to, depth - 1), weight));
        match *turn {
            Turn::Player(mover) => values
                .map(|it| it.0)
                .reduce(|a, b| if b[mover] > a[mover] { b } else { a })
                .unwrap(),
            _ => values.fold(vec![0.0; payoffs.len()], |sum, (value, weight)| {
                sum.iter().zip(value).map(|(sum, value)| sum + weight * value).collect()
            }),
        }
    }
}

#[test]
fn expectimax_has_the_values_of_plain_recursion() {
    for (seed, bytes) in (0..200).zip([0, 3000, 1 << 20].into_iter().cycle()) {
        let game = Graph::random(seed, 26);
        let depth = seed as u32 % 7 + 1;
        let player = Expectimax::new(&game).table_bytes(bytes);
        for (mut player, depth) in [(player.clone().max_depth(depth), depth), (player, 99)] {
            for (at, limits) in [(0, Limits::new()), (1, Limits::new().expansions(1 << 40))] {
                let decision = player.decide(&at, &limits).unwrap();
                assert_eq!(decision.payoffs(), game.value(at, depth), "seed {seed}");
                assert!(decision.is_exact() || decision.depth() == Some(depth));
                assert_eq!(decision.action().is_none(), game.turn(&at) == Turn::Chance);
                let Turn::Player(mover) = game.turn(&at) else { continue };
                assert_eq!(game.value(*decision.action().unwrap(), depth - 1), decision.payoffs());
                for &(to, mean) in decision.mean_results() {
                    assert_eq!(mean, Some(game.value(to, depth - 1)[mover]));
                }
            }
        }
    }
}

#[test]
fn expectimax_expands_each_position_of_a_long_game_once() {
    let game = Graph::random(1, 50_000);
    let decision = Expectimax::new(&game).decide(&0, &Limits::new()).unwrap();
    assert!(decision.is_exact() && decision.stats().expanded < 50_000);
}

#[test]
fn sampling_finds_a_nearly_best_move_on_any_scale() {
    for (seed, scale) in (0..30).zip([1.0, 1e-9, 1e300].into_iter().cycle()) {
        let mut game = Graph::random(seed, 11);
        game.0.iter_mut().flat_map(|it| &mut it.payoffs).for_each(|it| *it = (*it - 7.0) * scale);
        game.0.iter_mut().for_each(|it| it.payoffs.truncate(1));
        for position in game.0.iter_mut().filter(|it| matches!(it.turn, Turn::Player(_))) {
            position.turn = Turn::Player(0);
        }
        let limits = Limits::new().expansions(4000);
        let decision = Ismcts::new(&game).seed(seed).decide(&0, &limits).unwrap();
        let best = game.value(0, 99)[0];
        for found in [game.value(*decision.action().unwrap(), 99)[0], decision.payoffs()[0]] {
            assert!((best - found).abs() < 0.05 * scale, "seed {seed}");
        }
        assert_eq!(decision.visits().iter().map(|it| it.1).sum::<u64>(), 4000);
    }
}

fn both(game: &Graph) -> [Box<dyn StochasticStrategy<usize, usize> + '_>; 2] {
    [Box::new(Expectimax::new(game)), Box::new(Ismcts::new(game))]
}

#[test]
fn a_limit_is_kept_and_gives_a_legal_move() {
    let game = Graph::random(3, 3000);
    for amount in [0, 1, 50, 5000] {
        for limits in [Limits::new().expansions(amount / 50), Limits::new().memory(amount as usize)]
        {
            for mut player in both(&game) {
                let decision = player.decide(&0, &limits).unwrap();
                assert!(game.0[0].moves.iter().any(|it| Some(&it.0) == decision.action()));
                assert!(!decision.is_exact() && decision.payoffs().len() == game.players());
                let stats = decision.stats();
                assert!(stats.expanded <= amount / 50 || stats.peak_bytes <= amount as usize);
            }
        }
    }
}

/// The player may stop with 1, or go on to chance, which has the given moves.
fn gamble(chances: &[(usize, f64)], next: Turn, prize: f64) -> Graph {
    let position =
        |turn, moves: &[_], payoff| Position { turn, moves: moves.to_vec(), payoffs: vec![payoff] };
    Graph(vec![
        position(Turn::Player(0), &[(1, 0.0), (2, 0.0)], 0.0),
        position(Turn::Over, &[], 1.0),
        position(Turn::Chance, chances, 0.0),
        position(next, &[], prize),
    ])
}

#[test]
fn broken_rules_are_errors_that_name_the_cause() {
    for (game, cause) in [
        (gamble(&[(1, 1.5), (3, -0.5)], Turn::Over, 2.0), "negative"),
        (gamble(&[(1, 0.5), (3, 0.4)], Turn::Over, 2.0), "sum to 0.9"),
        (gamble(&[(3, f64::NAN)], Turn::Over, 2.0), "sum to NaN"),
        (gamble(&[], Turn::Over, 2.0), "sum to 0,"),
        (gamble(&[(3, 1.0)], Turn::Over, f64::NAN), "player 0 is NaN"),
        (gamble(&[(3, 1.0)], Turn::Player(1), 2.0), "player 1"),
        (gamble(&[(3, 1.0)], Turn::Player(0), 2.0), "no actions"),
    ] {
        let played = play_stochastic(&game, &2, &mut [&mut Always(1)], 0, &Limits::new());
        let decided = both(&game).map(|mut player| player.decide(&0, &Limits::new()).unwrap_err());
        for error in decided.into_iter().chain([played.unwrap_err()]) {
            assert_eq!(error.kind(), ErrorKind::Problem);
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}

#[test]
fn a_game_that_can_repeat_needs_a_limit() {
    let game = gamble(&[(0, 0.75), (3, 0.25)], Turn::Over, 2.0);
    let error = Expectimax::new(&game).decide(&0, &Limits::new().memory(1 << 20)).unwrap_err();
    assert!(format!("{error:#}").contains("can repeat a position, so `Expectimax` needs a limit"));
    let decision = Expectimax::new(&game).decide(&0, &Limits::new().expansions(2000)).unwrap();
    assert!(decision.action() == Some(&2) && (decision.payoffs()[0] - 2.0).abs() < 1e-9);
    let never = gamble(&[(0, 0.0), (3, 1.0)], Turn::Over, 2.0);
    assert!(Expectimax::new(&never).decide(&0, &Limits::new()).unwrap().is_exact());
}

/// A sure 0.6, or 1 for guessing a hidden coin. It may be tossed again first, or seen for a price.
#[derive(Clone, Copy)]
struct Coin {
    price_of_a_look: f64,
    /// `determinize` flips the true coin at random, in place of drawing a new one.
    is_careless: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Choosing,
    Tossing,
    Guessing { has_looked: bool },
    Paid(u64),
}

impl StochasticGame for Coin {
    type State = (Stage, bool);
    type Action = &'static str;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self, state: &Self::State) -> Turn {
        match state.0 {
            Stage::Tossing => Turn::Chance,
            Stage::Paid(_) => Turn::Over,
            _ => Turn::Player(0),
        }
    }
    fn actions(&self, state: &Self::State, out: &mut Vec<&'static str>) {
        out.extend(["heads", "tails"]);
        if state.0 == Stage::Choosing {
            out.extend(["wait", "toss", "look", "sure"]);
        }
    }
    fn chances(&self, _: &Self::State, out: &mut Vec<(&'static str, f64)>) {
        out.extend([("heads", 0.5), ("tails", 0.5)]);
    }
    fn apply(&self, &(stage, coin): &Self::State, &action: &&'static str) -> Self::State {
        let paid = |amount: f64| (Stage::Paid(amount.to_bits()), coin);
        let prize = f64::from(coin == (action == "heads"));
        match (stage, action) {
            (Stage::Tossing, _) => (Stage::Guessing { has_looked: false }, action == "heads"),
            (_, "toss") => (Stage::Tossing, coin),
            (_, "wait" | "look") => (Stage::Guessing { has_looked: action == "look" }, coin),
            (_, "sure") => paid(0.6),
            (Stage::Guessing { has_looked: true }, _) => paid(prize - self.price_of_a_look),
            _ => paid(prize),
        }
    }
    fn payoff(&self, state: &Self::State, _: usize) -> f64 {
        if let Stage::Paid(amount) = state.0 { f64::from_bits(amount) } else { 0.0 }
    }
    fn determinize(&self, &(stage, coin): &Self::State, _: usize, seed: u64) -> Self::State {
        let drawn = (seed & 1 == 1) ^ (self.is_careless && coin);
        (stage, if stage == (Stage::Guessing { has_looked: true }) { coin } else { drawn })
    }
}

#[test]
fn sampling_does_not_peek_but_pays_to_look() {
    for (seed, is_careless) in (0..8).zip([false, true].into_iter().cycle()) {
        for (price_of_a_look, best) in [(0.5, "sure"), (0.2, "look")] {
            let mut player = Ismcts::new(Coin { price_of_a_look, is_careless }).seed(seed);
            let decision = player.decide(&(Stage::Choosing, seed < 4), &Limits::new()).unwrap();
            assert_eq!(decision.action(), Some(&best), "{decision:?}");
        }
    }
}

struct Always(usize);

impl StochasticStrategy<usize, usize> for Always {
    fn decide(&mut self, _: &usize, _: &Limits) -> Result<Decision<usize>, SearchError> {
        Ok(Decision::new(self.0))
    }
}

#[test]
fn a_match_follows_its_seed_and_the_odds_and_refuses_what_is_illegal() {
    let (game, limits) = (gamble(&[(1, 0.25), (3, 0.75)], Turn::Over, 5.0), Limits::new());
    let play = |seed| play_stochastic(&game, &0, &mut [&mut Always(2)], seed, &limits).unwrap();
    assert!((0..20).all(|seed| play(seed) == play(seed)));
    let mean = (0..2000).map(|seed| play(seed).payoffs()[0]).sum::<f64>() / 2000.0;
    assert!((mean - 4.0).abs() < 0.15, "{mean}");
    let illegal = play_stochastic(&game, &0, &mut [&mut Always(3)], 0, &limits).unwrap_err();
    assert!(format!("{illegal:#}").contains("player 0 chose no legal move at move 1"));
    assert_eq!(
        play_stochastic(&game, &0, &mut [], 0, &limits).unwrap_err().kind(),
        ErrorKind::Problem
    );
}

#[test]
fn a_match_hides_the_true_state_from_a_strategy_that_would_peek() {
    let (game, start) =
        (Coin { price_of_a_look: 1.0, is_careless: false }, (Stage::Choosing, true));
    let payoff = |seed| {
        let played =
            play_stochastic(&game, &start, &mut [&mut Expectimax::new(game)], seed, &Limits::new());
        played.unwrap().payoffs()[0]
    };
    assert!((60.0..140.0).contains(&(0..200).map(payoff).sum::<f64>()));
}
