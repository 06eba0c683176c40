use serde_json::json;

use crate::runner::{run, run_with_closed_pipe};

#[test]
fn without_a_terminal_it_analyses_the_empty_board() {
    let output = run("tictactoe", &[], "");
    assert!(output.stdout.starts_with("X to move: a draw in 9"), "{output:?}");
    assert_eq!(run_with_closed_pipe("tictactoe", &[], "").stderr, "");
}

#[test]
fn a_batch_mixes_lines_grids_and_bad_positions() {
    let input =
        "# a title\r\nXO..X....\r\nXXXOOO...\r\n\r\nx . .\r\n. o .\r\nx . .\r\nXOXOXOOXX\r\n";
    let output = run("tictactoe", &["-", "--json"], input);
    let answers: Vec<_> = (output.json().iter())
        .map(|it| json!([it["line"], it["status"], it["value"], it["best_moves"]]))
        .collect();
    let expected = [
        json!([2, "solved", 1, [8]]),
        json!([3, "invalid", null, null]),
        json!([5, "solved", 0, [3]]),
        json!([8, "solved", 1, []]),
    ];
    assert_eq!((output.status, answers), (2, expected.to_vec()));
}

#[test]
fn a_limit_claims_no_value() {
    let output = run("tictactoe", &["--board", "8,8,5", "--time-limit", "0.01", "--json"], "");
    assert_eq!((output.status, &output.json()[0]["value"]), (3, &json!(null)));
}

#[test]
fn a_match_is_tallied() {
    let output = run("tictactoe", &["--match", "random", "alphabeta", "--json"], "");
    let tally = |name: &str| output.json()[0][name].as_u64().unwrap();
    assert_eq!((tally("x_wins"), tally("o_wins") + tally("draws")), (0, 20));
    assert!(tally("o_wins") > 10);
}

#[test]
fn an_empty_spreadsheet_line_never_shifts_a_grid() {
    let first = |input: &str| run("tictactoe", &["-", "--json"], input).json().remove(0);
    assert_eq!(first(",,\nX,O,.\n.,X,.\n.,.,.\n")["board"], "XO..X....");
    assert_eq!(first("X,O,\n,X,\n,,\n")["board"], "XO..X....");
    assert_eq!(first(",,\nX,O,\n,X,\n,,\n")["error"], "the grid has 4 rows, not 3");
}

#[test]
fn a_short_grid_spares_the_next_which_may_hold_an_empty_line() {
    let answers = run("tictactoe", &["-", "--json"], "X..\n...\n\nXO.\n.X.\n\n...\n").json();
    let boards: Vec<_> = answers.iter().map(|answer| answer["board"].as_str()).collect();
    assert_eq!(boards, [None, Some("XO..X....")]);
}

#[test]
fn a_title_is_skipped_but_a_position_never_is() {
    let answers = run(
        "tictactoe",
        &["-", "--json"],
        "My boards\n```\nX........ with a remark\n#N/A\nXO..X....\n```",
    );
    let lines: Vec<_> = answers.json().iter().map(|it| json!([it["line"], it["status"]])).collect();
    assert_eq!(lines, [json!([3, "invalid"]), json!([4, "invalid"]), json!([5, "solved"])]);
}
