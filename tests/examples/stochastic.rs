//! The examples `2048` and `whist`, and their rules.

#[allow(dead_code)]
#[path = "../../examples/2048/rules.rs"]
mod tiles;
#[allow(dead_code)]
#[path = "../../examples/whist/rules.rs"]
mod whist;

use statewalk::Limits;
use statewalk::game::{Expectimax, StochasticGame, Turn, play_stochastic};

use crate::runner::run;
use tiles::{Board, Direction, Move, Rules};

#[test]
fn tiles_slide_and_merge_once_in_each_direction() {
    let rules = Rules { goal: None };
    // The top row is 2 2 4 4, and there is a 2 at the bottom left.
    let place = |board: Board, (cell, exponent)| {
        let slid = rules.apply(&board, &Move::Slide(Direction::Up));
        rules.apply(&slid, &Move::Place { cell, exponent })
    };
    let board = [(0, 1), (1, 1), (2, 2), (3, 2), (12, 1)].into_iter().fold(Board::EMPTY, place);
    for (direction, expected) in [
        (Direction::Left, [4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0]),
        (Direction::Right, [0, 0, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]),
        (Direction::Up, [4, 2, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        (Direction::Down, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 2, 4, 4]),
    ] {
        assert_eq!(rules.apply(&board, &Move::Slide(direction)).tiles(), expected);
    }
}

#[test]
fn three_plies_of_expectimax_make_512() {
    let mut player = Expectimax::new(Rules { goal: None }).max_depth(3);
    let rules = Rules { goal: Some(512) };
    let played = play_stochastic(&rules, &Board::EMPTY, &mut [&mut player], 1, &Limits::new());
    assert_eq!(played.unwrap().end().highest(), 512);
}

#[test]
fn a_determinized_deal_fits_the_play_so_far_and_hides_the_true_one() {
    for (seed, players) in (0..40).zip([3, 4].into_iter().cycle()) {
        let (game, mut random) = (whist::Whist { players }, fastrand::Rng::with_seed(seed));
        let (mut deal, mut failures) = (game.deal(seed), Vec::new());
        while let Turn::Player(mover) = game.turn(&deal) {
            let guess = game.determinize(&deal, mover, 5);
            assert_eq!(guess, game.determinize(&game.determinize(&deal, mover, 6), mover, 5));
            assert_eq!(guess.hand(mover), deal.hand(mover));
            assert!((0..players).all(|it| guess.hand(it).len() == deal.hand(it).len()));
            let suit = |card: &whist::Card| card.to_string().pop();
            for &(player, void) in &failures {
                assert!(guess.hand(player).iter().all(|card| suit(card) != void));
            }
            let mut legal = Vec::new();
            game.actions(&deal, &mut legal);
            let card = random.choice(legal).unwrap();
            let lead = deal.trick().first().map(suit).filter(|&lead| lead != suit(&card));
            failures.extend(lead.map(|lead| (mover, lead)));
            deal = game.apply(&deal, &card);
        }
        assert_eq!(deal.won.iter().sum::<u8>(), 8);
    }
}

#[test]
fn without_a_terminal_each_plays_itself() {
    let flags = ["--time-limit", "0.001", "--memory-limit", "9MiB", "--json"];
    let games = run("2048", &[&flags[..], &["--games", "2", "--goal", "32"]].concat(), "").json();
    assert!(games.len() == 2 && games.iter().all(|game| game["highest"] == 32), "{games:?}");
    let scores =
        run("whist", &[&flags[..], &["--deals", "3", "--players", "3"]].concat(), "").json();
    assert_eq!(scores.iter().map(|it| &it["against"]).collect::<Vec<_>>(), ["random", "greedy"]);
    assert_eq!(run("whist", &["--players", "5"], "").status, 2);
}
