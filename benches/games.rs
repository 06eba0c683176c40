//! The four strategies on tic-tac-toe, and the positions that each part of alpha-beta saves.

mod common;

use criterion::Criterion;
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Decision, Game, Mcts, Minimax, MonteCarlo, Player, Strategy};
use statewalk::puzzles::tictactoe::{Board, TicTacToe};

/// The same game without its bounds and forced moves.
struct Plain<'a> {
    game: &'a TicTacToe,
    is_ordered: bool,
}

impl Game for Plain<'_> {
    type State = Board;
    type Action = usize;

    fn initial(&self) -> Board {
        self.game.initial()
    }

    fn to_move(&self, board: &Board) -> Player {
        self.game.to_move(board)
    }

    fn actions(&self, board: &Board, out: &mut Vec<usize>) {
        self.game.actions(board, out);
        if !self.is_ordered {
            out.sort_unstable();
        }
    }

    fn apply(&self, board: &Board, cell: &usize) -> Board {
        self.game.apply(board, cell)
    }

    fn outcome(&self, board: &Board) -> Option<i32> {
        self.game.outcome(board)
    }

    fn evaluate(&self, board: &Board) -> i32 {
        self.game.evaluate(board)
    }

    fn max_margin(&self) -> u32 {
        self.game.max_margin()
    }
}

fn first_move<G>(
    mut strategy: impl Strategy<G>,
    game: &TicTacToe,
    limits: &Limits,
) -> Decision<usize>
where
    G: Game<State = Board, Action = usize>,
{
    strategy.decide(&game.initial(), limits).expect("a legal game")
}

fn sized((width, height, k): (usize, usize, usize)) -> (String, TicTacToe) {
    (format!("{width},{height},{k}"), TicTacToe::new(width, height, k).expect("a small board"))
}

fn strategies(criterion: &mut Criterion) {
    let (game, limits) = (&TicTacToe::default(), &Limits::new());
    let mut group = criterion.benchmark_group("first-move");
    group.bench_function("minimax/3,3,3", |b| {
        b.iter(|| first_move(Minimax::new(game), game, limits))
    });
    group.bench_function("monte-carlo/3,3,3", |b| {
        b.iter(|| first_move(MonteCarlo::new(game), game, limits));
    });
    group.bench_function("mcts/3,3,3", |b| b.iter(|| first_move(Mcts::new(game), game, limits)));
    for (size, value) in [((3, 3, 3), 0), ((4, 3, 3), 1), ((4, 4, 3), 1), ((4, 4, 4), 0)] {
        let (name, game) = &sized(size);
        group.bench_function(format!("alpha-beta/{name}"), |b| {
            b.iter(|| {
                assert_eq!(first_move(AlphaBeta::new(game), game, limits).outcome(), Some(value))
            });
        });
    }
}

/// Each column adds one thing to the column before.
fn print_savings() {
    const MOST_EXPANSIONS: u64 = 1_000_000;
    // Under a limit alpha-beta also spends work on guesses, so only minimax has one.
    let (limits, capped) = (&Limits::new(), &Limits::new().expansions(MOST_EXPANSIONS));
    println!("positions generated to solve the empty board (>: stopped unsolved)");
    let columns = ["minimax", "+ pruning", "+ ordering", "+ table", "+ hooks"];
    println!("{:8}{}", "", columns.map(|name| format!("{name:>12}")).concat());
    for (name, game) in &[(3, 3, 3), (4, 3, 3), (4, 4, 3)].map(sized) {
        let counts = [
            first_move(Minimax::new(game), game, capped),
            first_move(
                AlphaBeta::new(Plain { game, is_ordered: false }).table_bytes(0),
                game,
                limits,
            ),
            first_move(
                AlphaBeta::new(Plain { game, is_ordered: true }).table_bytes(0),
                game,
                limits,
            ),
            first_move(AlphaBeta::new(Plain { game, is_ordered: true }), game, limits),
            first_move(AlphaBeta::new(game), game, limits),
        ]
        .map(|decision| {
            let sign = if decision.outcome().is_some() { "" } else { ">" };
            format!("{:>12}", format!("{sign}{}", decision.stats().generated))
        });
        println!("{name:8}{}", counts.concat());
    }
}

fn main() {
    common::settings::run(&[strategies]);
    print_savings();
}
