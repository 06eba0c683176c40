//! The `othello` example.

use crate::runner::run;

/// A game of nine moves, the fewest there can be, less its last move.
const ALMOST_OVER: &str = "e6 f4 e3 f6 g5 d6 e7 f5";

#[test]
fn it_finds_the_last_move_of_the_shortest_game_however_that_is_written() {
    let input =
        format!("\u{feff}# a title\r\n{ALMOST_OVER}\r\n,,\r\nE6F4E3F6G5D6E7F5\r\n{ALMOST_OVER},c5");
    let output = run("othello", &["-", "--json", "--time-limit", "60"], input);
    let [spaced, packed, over] = &output.json()[..] else { panic!("{output:?}") };
    for answer in [spaced, packed] {
        assert_eq!((&answer["move"], &answer["outcome"]), (&"c5".into(), &1.into()));
    }
    assert!(over["move"].is_null() && over["outcome"] == 1);
}

#[test]
fn a_bad_move_is_named_with_its_place() {
    let output = run("othello", &["-"], "f5 f5\n\nf5 z9\n");
    assert_eq!(output.status, 2);
    assert!(
        output.stderr.contains("line 1: invalid: move 2, f5, is not legal for White"),
        "{output:?}"
    );
    assert!(output.stderr.contains("line 3: invalid: move 2, \"z9\""), "{output:?}");
}

#[test]
fn a_game_against_itself_reads_back_to_the_same_outcome() {
    let played =
        &run("othello", &["--json", "--time-limit", "0.002", "--threads", "2"], "").json()[0];
    let moves: Vec<_> =
        played["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    let again = &run("othello", &["-", "--json"], moves.join(" ")).json()[0];
    assert!(again["move"].is_null() && again["outcome"].is_number());
    assert_eq!(again["outcome"], played["outcome"]);
}
