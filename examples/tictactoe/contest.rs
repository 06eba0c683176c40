//! A match between two strategies.

use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use statewalk::game::play;
use statewalk::puzzles::tictactoe::Board;

use crate::common::report::{Report, Status};
use crate::players::Kind;
use crate::{Args, MOVE_TIME};

pub fn hold(args: &Args, start: &Board, [x, o]: [Kind; 2]) -> Report {
    let computer = |kind: Kind, seed: u64| kind.computer(&args.board, seed, args.playouts);
    let (Some(mut first), Some(mut second)) = (computer(x, args.seed), computer(o, !args.seed))
    else {
        return Report::invalid("a match is between computers; use --opponent to play yourself");
    };
    let (started, limits) = (Instant::now(), args.search.limits_or(MOVE_TIME));
    let (mut x_wins, mut o_wins, mut draws) = (0, 0, 0);
    let bar = ProgressBar::new(args.games.into()).with_finish(ProgressFinish::AndClear);
    for _ in (0..args.games).progress_with(bar) {
        match play(&args.board, start, &mut first, &mut second, &limits).map(|it| it.outcome()) {
            Ok(0) => draws += 1,
            Ok(1..) => x_wins += 1,
            Ok(_) => o_wins += 1,
            Err(error) => return Report::invalid(error),
        }
    }
    let text =
        format!("X ({}) won {x_wins}, O ({}) won {o_wins}, drawn {draws}", x.name(), o.name());
    Report::new(Status::Solved, started.elapsed(), text)
        .field("x_wins", x_wins)
        .field("o_wins", o_wins)
        .field("draws", draws)
}
