//! The example's pruning hooks must change no value.

use crate::rules::ConnectFour;
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Minimax, Strategy};

#[test]
fn endgames_have_the_values_of_minimax() {
    let (game, mut random) = (ConnectFour, fastrand::Rng::with_seed(4));
    let mut player = AlphaBeta::new(game);
    for _ in 0..2000 {
        let mut board = game.initial();
        loop {
            if board.stones() >= 33 {
                let [ours, reference] =
                    [&mut player as &mut dyn Strategy<_>, &mut Minimax::new(game)]
                        .map(|strategy| strategy.decide(&board, &Limits::new()).unwrap())
                        .map(|decision| (decision.outcome(), decision.plies()));
                assert_eq!(ours, reference, "{board:?}");
            }
            let mut columns = Vec::new();
            game.actions(&board, &mut columns);
            columns.retain(|column| game.outcome(&game.apply(&board, column)).is_none());
            let Some(column) = random.choice(columns) else { break };
            board = game.apply(&board, &column);
        }
    }
}
