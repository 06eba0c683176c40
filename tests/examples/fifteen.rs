use serde_json::Value;
use statewalk::puzzles::npuzzle::{Board, Goal, Move};

use crate::runner::{run, run_with_closed_pipe};

/// Returns the one answer, once its moves have led from its board to the goal.
fn replayed(size: &str, args: &[&str], input: &str) -> Value {
    let output = run("fifteen", &[&["--json", "--size", size], args].concat(), input);
    assert_eq!(output.status, 0, "{output:?}");
    let answer = output.json().remove(0);
    let tiles: Vec<u8> = serde_json::from_value(answer["tiles"].clone()).unwrap();
    let board = Board::new(size.parse().unwrap(), &tiles).unwrap();
    let end = answer["moves"].as_str().unwrap().chars().try_fold(board, |board, letter| {
        board.apply(Move::ALL.into_iter().find(|step| step.to_string() == letter.to_string())?)
    });
    assert_eq!(end, Some(Board::solved(size.parse().unwrap(), Goal::BlankLast)));
    answer
}

#[test]
fn without_a_terminal_it_solves_a_shuffle() {
    let args = ["--size", "3x3", "--time-limit", "60"];
    let output = run("fifteen", &args, "");
    assert!(output.stdout.contains("Shortest solution: "), "{output:?}");
    assert_eq!(run_with_closed_pipe("fifteen", &args, "").stderr, "");
    assert!(run("fifteen", &["--help"], "").stdout.contains("h hints"));
}

#[test]
fn the_hardest_eight_puzzle_takes_31_moves() {
    let answer = replayed("3x3", &["-", "--time-limit", "60"], "8 6 7\r\n2 5 4\r\n3 _ 1\r\n");
    assert_eq!((&answer["length"], &answer["shortest"]), (&31.into(), &true.into()));
}

#[test]
fn a_large_board_falls_back_and_says_so() {
    assert_eq!(replayed("10x10", &["--seed", "1"], "")["shortest"], false);
    let output = run("fifteen", &["--size", "7x7", "--time-limit", "0"], "");
    assert!(output.stdout.contains("The shortest was out of reach"), "{output:?}");
}

#[test]
fn a_shuffle_is_never_solved_already() {
    assert_ne!(replayed("2x2", &["--scramble", "12"], "")["length"], 0);
    for seed in ["1", "2", "3", "4"] {
        assert_ne!(replayed("2x1", &["--seed", seed], "")["length"], 0);
    }
    assert_eq!(replayed("1x1", &[], "")["length"], 0);
}

#[test]
fn bad_boards_and_limits_have_their_statuses() {
    let status = |args: &[&str], input: &str| run("fifteen", args, input).status;
    assert_eq!(status(&["--board", "2 1 3 0"], ""), 1);
    assert_eq!(status(&["--board", "1 1 3 0"], ""), 2);
    assert_eq!(status(&["-"], ""), 2);
    assert_eq!(status(&["-"], "1 2 3 0\n1 2 0 3\n"), 2);
    assert_eq!(status(&["--size", "13x13"], ""), 2);
    assert_eq!(status(&["--size", "8x8", "--memory-limit", "10B"], ""), 3);
}

#[test]
fn the_tables_solve_a_full_shuffle() {
    let output = run("fifteen", &["--seed", "2", "--time-limit", "600"], "");
    let (_, rest) =
        output.stdout.split_once("Shortest solution: 55 moves (").expect(&output.stdout);
    let states: u64 = rest.split(' ').next().unwrap().replace(',', "").parse().unwrap();
    // Linear conflict finds the same length, with many times the states.
    assert!(states < 3_000_000, "{output:?}");
}
