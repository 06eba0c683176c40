//! What a table or a tree must not carry from one line or history to another, and the threefold
//! rule, against plain recursion over the line.

use std::cell::Cell;
use std::collections::HashMap;

use fastrand::Rng;
use statewalk::game::Repetition::Threefold;
use statewalk::game::{
    AlphaBeta, Decision, Game, Mcts, Minimax, MonteCarlo, Player, Retrograde, Strategy, play_with,
};
use statewalk::{Limits, SearchError};

#[derive(Clone, Debug, Default)]
struct Position {
    mover: Player,
    outcome: Option<i32>,
    evaluation: i32,
    /// Where the moves lead. The first `noisy` of them are noisy.
    moves: Vec<usize>,
    noisy: usize,
}

#[derive(Clone, Debug)]
struct Graph {
    positions: Vec<Position>,
    margin: u32,
}

impl Game for Graph {
    type State = usize;
    type Action = usize;

    fn initial(&self) -> usize {
        0
    }
    fn to_move(&self, &at: &usize) -> Player {
        self.positions[at].mover
    }
    fn actions(&self, &at: &usize, out: &mut Vec<usize>) {
        out.extend(&self.positions[at].moves);
    }
    fn noisy_actions(&self, &at: &usize, out: &mut Vec<usize>) {
        out.extend(self.positions[at].moves.iter().take(self.positions[at].noisy));
    }
    fn apply(&self, _: &usize, &to: &usize) -> usize {
        to
    }
    fn outcome(&self, &at: &usize) -> Option<i32> {
        self.positions[at].outcome
    }
    fn evaluate(&self, &at: &usize) -> i32 {
        self.positions[at].evaluation
    }
    fn max_margin(&self) -> u32 {
        self.margin
    }
}

fn turn(mover: Player, moves: &[usize]) -> Position {
    Position { mover, moves: moves.to_vec(), ..Position::default() }
}

fn over(outcome: i32) -> Position {
    Position { outcome: Some(outcome), ..Position::default() }
}

impl Graph {
    fn random(random: &mut Rng, size: usize) -> Self {
        let (endings, has_noise) = (random.u8(..4), random.u8(..4) == 0);
        let margin = [1, 2, u32::MAX][random.usize(..3)];
        let most = margin.min(2) as i32;
        let position = |at| Position {
            mover: if random.bool() { Player::First } else { Player::Second },
            outcome: (at > 0 && random.u8(..10) < endings).then(|| random.i32(-most..=most)),
            evaluation: random.i32(-50..=50),
            moves: (0..random.u8(1..4)).map(|_| random.usize(..size)).collect(),
            noisy: usize::from(has_noise && random.bool()),
        };
        Self { positions: (0..size).map(position).collect(), margin }
    }

    fn best(&self, at: usize, values: impl Iterator<Item = i32>) -> i32 {
        if self.to_move(&at) == Player::First { values.max() } else { values.min() }.unwrap()
    }

    /// Plain minimax with quiescence after `line`, on the scale of `Decision::estimate`.
    fn estimate(&self, at: usize, depth: u32, line: &mut Vec<usize>) -> i32 {
        let Position { outcome, evaluation, moves, noisy, .. } = &self.positions[at];
        if let Some(outcome) = outcome.or(line.contains(&at).then_some(0)) {
            return [i32::MIN, 0, i32::MAX][(outcome.signum() + 1) as usize];
        }
        line.push(at);
        let moves = if depth == 0 { &moves[..*noisy] } else { moves };
        let values = moves.iter().map(|&to| self.estimate(to, depth.saturating_sub(1), line));
        let best = self.best(at, values.chain((depth == 0).then_some(*evaluation)));
        line.pop();
        best
    }

    /// The outcome of best play under the threefold rule, given each position's occurrences so far.
    fn threefold(&self, at: usize, seen: &[u8], known: &mut HashMap<(usize, Vec<u8>), i32>) -> i32 {
        let decided = self.outcome(&at).or((seen[at] == 2).then_some(0));
        if let Some(outcome) = decided.or_else(|| known.get(&(at, seen.to_vec())).copied()) {
            return outcome;
        }
        let mut after = seen.to_vec();
        after[at] += 1;
        let moves = self.positions[at].moves.iter();
        let best = self.best(at, moves.map(|&to| self.threefold(to, &after, known)));
        known.insert((at, seen.to_vec()), best);
        best
    }
}

#[test]
fn old_scores_are_not_used_under_a_history_however_many_calls_lie_between() {
    let mut positions: Vec<_> = (1..=5).map(|to| turn(Player::First, &[to])).collect();
    positions.extend([over(1), turn(Player::First, &[5])]);
    let (game, limits) = (Graph { positions, margin: 1 }, Limits::new());
    for (calls, asked_at) in
        (253..259).chain([512]).flat_map(|calls| [0, 1, 100, 252].map(|at| (calls, at)))
    {
        let players = [
            Some(AlphaBeta::new(&game)),
            Some(AlphaBeta::new(&game).max_depth(9)),
            #[cfg(feature = "parallel")]
            (asked_at == 100).then(|| AlphaBeta::new(&game).max_depth(5).threads(2)),
        ];
        for mut player in players.into_iter().flatten() {
            for call in 0..calls {
                let at = if call == asked_at { 0 } else { 6 };
                assert_eq!(player.decide(&at, &limits).unwrap().outcome(), Some(1));
            }
            assert_eq!(player.decide_after(&[3], &0, &limits).unwrap().outcome(), Some(0));
            assert_eq!(player.decide(&0, &limits).unwrap().outcome(), Some(1));
        }
    }
}

fn assert_estimates_are_minimax(
    seeds: std::ops::Range<u64>,
    configure: impl Fn(AlphaBeta<&Graph>, u64) -> AlphaBeta<&Graph>,
) {
    for seed in seeds {
        let random = &mut Rng::with_seed(seed);
        let (size, depth) = (random.usize(7..20), random.u32(2..9));
        let game = Graph::random(random, size);
        let mut player = configure(AlphaBeta::new(&game).max_depth(depth), seed);
        for _ in 0..6 {
            let at = random.usize(..size);
            let earlier = (random.u8(..6) == 0).then(|| (at + random.usize(1..size)) % size);
            let mut line = Vec::from_iter(earlier);
            let limits = [Limits::new(), Limits::new().expansions(u64::MAX)];
            let limits = &limits[random.usize(..2)];
            let decision = player.decide_after(&line, &at, limits).unwrap();
            let expected = game.estimate(at, depth, &mut line);
            assert_eq!(decision.estimate(), Some(expected), "seed {seed}");
            line.push(at);
            if let Some(&to) = decision.action() {
                assert_eq!(game.estimate(to, depth - 1, &mut line), expected, "seed {seed}");
            }
            if random.u8(..6) == 0 {
                for value in player.action_values(&at, limits).unwrap() {
                    let expected = game.estimate(value.line()[0], depth - 1, &mut vec![at]);
                    assert_eq!(value.estimate(), Some(expected), "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn estimates_to_a_depth_are_those_of_plain_minimax_whatever_the_table_holds() {
    assert_estimates_are_minimax(0..1500, |player, seed| match seed % 8 {
        0 => player.table_bytes(0),
        1 => player.table_bytes(1500),
        2 => player.variety(seed),
        _ => player,
    });
}

#[cfg(feature = "parallel")]
#[test]
fn threads_give_the_estimates_of_plain_minimax_too() {
    assert_estimates_are_minimax(0..300, |player, _| player.threads(2));
}

/// Here there is enough work for a second thread to start, and for a small table to fill up.
#[test]
fn larger_searches_give_the_same_estimates_with_any_table() {
    for seed in 0..16 {
        let mut game = Graph::random(&mut Rng::with_seed(seed), 150);
        for (at, position) in game.positions.iter_mut().enumerate() {
            position.moves.push((at + 1) % 150);
            position.outcome = None;
        }
        let player = AlphaBeta::new(&game).max_depth(11);
        let players = [
            player.clone().table_bytes(2000),
            player.clone(),
            #[cfg(feature = "parallel")]
            player.clone().threads(3),
        ];
        let estimate = |mut it: AlphaBeta<_>| it.decide(&0, &Limits::new()).unwrap().estimate();
        let expected = estimate(player.table_bytes(0));
        players.into_iter().for_each(|it| assert_eq!(estimate(it), expected, "seed {seed}"));
    }
}

#[test]
fn a_new_depth_limit_is_not_seen_past_by_earlier_proofs() {
    let mut positions: Vec<_> = (1..=5).map(|to| turn(Player::First, &[to])).collect();
    positions.push(over(1));
    let mut player = AlphaBeta::new(Graph { positions, margin: 1 });
    assert_eq!(player.decide(&0, &Limits::new()).unwrap().outcome(), Some(1));
    assert_eq!(player.max_depth(3).decide(&0, &Limits::new()).unwrap().estimate(), Some(0));
}

/// Take one to three stones: a position comes at many depths, but never twice on a line.
#[test]
fn the_table_still_pays_in_a_game_that_does_not_say_that_it_has_no_cycles() {
    let mut random = Rng::with_seed(0);
    let position = |at: usize| {
        let (taken, mover) = (at / 2, [Player::First, Player::Second][at % 2]);
        let moves = [1, 2, 3].map(|more| (taken + more) * 2 + 1 - at % 2);
        Position { evaluation: random.i32(-100..100), ..turn(mover, &moves) }
    };
    let game = Graph { positions: (0..1000).map(position).collect(), margin: 1 };
    let limits = Limits::new().expansions(200_000);
    assert_eq!(AlphaBeta::new(game).max_depth(24).decide(&0, &limits).unwrap().depth(), Some(24));
}

/// Plays at random for some moves, and then as `strategy` does.
struct LateStarter<'a> {
    game: &'a Graph,
    random_moves: &'a Cell<usize>,
    random: Rng,
    strategy: Box<dyn Strategy<&'a Graph> + 'a>,
}

impl<'a> Strategy<&'a Graph> for LateStarter<'a> {
    fn decide(&mut self, at: &usize, limits: &Limits) -> Result<Decision<usize>, SearchError> {
        self.decide_after(&[], at, limits)
    }

    fn decide_after(
        &mut self,
        history: &[usize],
        at: &usize,
        limits: &Limits,
    ) -> Result<Decision<usize>, SearchError> {
        let Some(left) = self.random_moves.get().checked_sub(1) else {
            return self.strategy.decide_after(history, at, limits);
        };
        self.random_moves.set(left);
        let to = self.random.choice(&self.game.positions[*at].moves);
        Ok(Decision::new(to.copied()))
    }
}

/// The strategies that solve a game this small.
fn solvers(game: &Graph) -> Vec<Box<dyn Strategy<&Graph> + '_>> {
    vec![
        Box::new(AlphaBeta::new(game)),
        Box::new(Minimax::new(game)),
        Box::new(Retrograde::new(game)),
        Box::new(Mcts::new(game)),
        Box::new(Mcts::new(game).keep_tree()),
    ]
}

#[test]
fn under_the_threefold_rule_every_move_keeps_the_value() {
    for seed in 0..1500 {
        let mut game = Graph::random(&mut Rng::with_seed(seed), 7);
        (game.positions[5], game.positions[6], game.margin) = (over(1), over(-1), 1);
        game.positions.iter_mut().for_each(|it| it.outcome = it.outcome.map(i32::signum));
        let (opening, mut known) = (seed as usize % 6, HashMap::new());
        let random_moves = &Cell::new(0);
        for (first, second) in solvers(&game).into_iter().zip(solvers(&game)) {
            random_moves.set(opening);
            let [mut first, mut second] = [first, second].map(|strategy| LateStarter {
                game: &game,
                random_moves,
                random: Rng::with_seed(seed),
                strategy,
            });
            let played =
                play_with(&game, &0, &mut first, &mut second, &Limits::new(), Threefold).unwrap();
            let (mut at, mut seen) = (0, [0; 7]);
            for (ply, &to) in played.actions().iter().enumerate() {
                if ply >= opening {
                    assert_eq!(
                        game.threefold(at, &seen, &mut known),
                        played.outcome(),
                        "seed {seed}"
                    );
                }
                seen[at] += 1;
                at = to;
            }
        }
    }
}

/// Takes the first move of its game.
struct Hasty<'a>(&'a Graph);

impl Strategy<Graph> for Hasty<'_> {
    fn decide(&mut self, &at: &usize, _: &Limits) -> Result<Decision<usize>, SearchError> {
        Ok(Decision::new(self.0.positions[at].moves[0]))
    }
}

/// Going back to 0 offers `Second` the win that it passed up. The way to 3 is a true draw.
#[test]
fn no_strategy_goes_back_to_a_lost_position_for_a_draw() {
    let positions =
        vec![turn(Player::Second, &[1, 2]), turn(Player::First, &[0, 3]), over(-1), over(0)];
    let (game, limits) = (Graph { positions, margin: 1 }, Limits::new().expansions(200));
    let mut players = solvers(&game);
    players.push(Box::new(MonteCarlo::new(&game)));
    #[cfg(feature = "parallel")]
    players.push(Box::new(Mcts::new(&game).threads(2)));
    for mut first in players {
        let played = play_with(&game, &0, &mut first, &mut Hasty(&game), &limits, Threefold);
        assert_eq!(played.unwrap().actions(), [1, 3]);
    }
}

#[test]
fn a_kept_tree_proves_only_what_is_true_of_the_new_root_and_history() {
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let mut game = Graph::random(random, 9);
        game.positions.iter_mut().for_each(|position| position.noisy = 0);
        let (mut player, mut at) = (Mcts::new(&game).keep_tree(), 0);
        for _ in 0..6 {
            let earlier = (random.u8(..3) == 0).then(|| (at + random.usize(1..9)) % 9);
            let (mut line, limits) = (Vec::from_iter(earlier), Limits::new().expansions(50));
            let decision = player.decide_after(&line, &at, &limits).unwrap();
            if let Some(proved) = decision.estimate() {
                assert_eq!(proved, game.estimate(at, 10, &mut line), "seed {seed}");
            }
            at = *random.choice(&game.positions[at].moves).unwrap();
        }
    }
}
