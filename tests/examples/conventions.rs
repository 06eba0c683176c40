//! What all the examples promise alike.

use crate::runner::{run, run_with_closed_pipe};

/// Each example that reads a file, and the arguments that make it read standard input.
const READERS: [(&str, &[&str]); 15] = [
    ("anagram", &["--words", "-"]),
    ("compare", &["-"]),
    ("connect4", &["--solve", "-"]),
    ("cryptarithm", &["-"]),
    ("cube", &["-"]),
    ("fifteen", &["-"]),
    ("grid", &["examples/grid/sample.map", "-"]),
    ("knapsack", &["-"]),
    ("npuzzle", &["-"]),
    ("othello", &["-"]),
    ("sudoku", &["-"]),
    ("teams", &["-"]),
    ("tictactoe", &["-"]),
    ("tsp", &["-"]),
    ("tsptw", &["-"]),
];
const OTHERS: [&str; 3] = ["jugs", "pictures", "queens"];

#[test]
fn each_takes_the_limits_and_ends_quietly_on_a_closed_pipe() {
    for example in READERS.map(|(name, _)| name).into_iter().chain(OTHERS) {
        let flags = ["--time-limit", "0.01", "--memory-limit", "9MiB", "--json"];
        let output = run_with_closed_pipe(example, &flags, "");
        assert!(matches!(output.status, 0 | 3) && output.stderr.is_empty(), "{example} {output:?}");
    }
}

#[test]
fn too_many_lines_or_too_long_a_line_is_refused() {
    for input in ["1\n".repeat(4_000_001), "1".repeat((4 << 20) + 1)] {
        for (example, args) in READERS {
            let output = run(example, args, &input);
            assert!(output.status == 2 && output.stderr.contains("the limit of"), "{example}");
        }
    }
}

#[test]
fn a_message_quotes_only_the_ends_of_a_long_field() {
    let output = run("teams", &["-"], format!("Ann {}", "é".repeat(100_000)));
    assert!(output.stderr.len() < 500 && output.stderr.contains("é…é"), "{output:?}");
    assert!(output.stderr.ends_with("a line that is no player starts with #\n"));
}
