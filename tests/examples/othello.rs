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

/// The squares after `ALMOST_OVER`.
const ROWS: [&str; 8] = [
    "--------", "--------", "----X---", "---OXX--", "---OOOX-", "---OXX--", "----X---", "--------",
];

fn answers(text: &str) -> Vec<serde_json::Value> {
    run("othello", &["-", "--json", "--time-limit", "0.01"], text).json()
}

#[test]
fn games_and_boards_are_read_as_they_are_written() {
    let drawn = |row: &dyn Fn(usize, Vec<String>) -> String| -> String {
        let marks = |text: &str| text.chars().map(String::from).collect();
        (1..).zip(ROWS).map(|(number, text)| row(number, marks(text)) + "\n").collect()
    };
    let numbered = drawn(&|number, marks| format!("{number} {} {number}", marks.join(" ")));
    let boxed = drawn(&|number, marks| format!("{number} | {} |\n  +---+", marks.join(" | ")));
    for text in [
        "1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5".to_owned(),
        "1.E6 2.F4 3.E3 4.F6! 5.G5 {not a1} 6.D6 (?) 7.E7 8.F5 // so far".to_owned(),
        "Ann v Bob\n1. e6 f4\n2. e3 f6\n3. g5 d6\n4. e7 f5".to_owned(),
        "[Event \"Club\"]\n[Black \"Ann\"]\n\n1. e6 f4 2. e3 f6\n3. g5 d6 4. e7 f5 *".to_owned(),
        "Black: e6, White: f4, e3-f6-g5-d6-e7-f5 6-6".to_owned(),
        format!("Game 1: {ALMOST_OVER}"),
        ALMOST_OVER.replace(' ', "\n"),
        "(;GM[Othello]PB[a1]B[e6//0.1]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5];)".to_owned(),
        ROWS.concat() + " X; c5:+64;",
        ROWS.concat(),
        ROWS.join("/").replace('X', "b").replace('O', "w") + " b",
        ROWS.join("\n").replace('-', "."),
        format!("  a b c d e f g h\n{numbered}Black (X) 7, White (O) 5\nBlack to move"),
        format!("Turn: black\n  A B C D E F G H\n{}", numbered.replace('X', "*")),
        boxed.replace(" - ", "   ").replace('X', "●").replace('O', "○"),
    ] {
        // The win is proved at once.
        let output = run("othello", &["-", "--json", "--time-limit", "10"], &text);
        let [answer] = &output.json()[..] else { panic!("{text}: {output:?}") };
        assert_eq!((&answer["move"], &answer["outcome"]), (&"c5".into(), &1.into()), "{text}");
    }
    let both = answers(&format!("{numbered}White to move\n\n{numbered}X"));
    assert_eq!([&both[0]["to_move"], &both[1]["to_move"]], ["white", "black"]);
}

#[test]
fn a_pass_may_be_written_where_it_is_forced() {
    const STUCK: &str = "d3 c3 b3 b2 f5 a3 a1 c1";
    assert_eq!(answers(STUCK)[0]["to_move"], "black");
    for pass in ["PA", "pass", "--", "5. Pass"] {
        assert_eq!(answers(&format!("{STUCK} {pass}"))[0]["to_move"], "white", "{pass}");
    }
    for game in [format!("{STUCK} e3"), format!("{STUCK}PAe3").replace(' ', "")] {
        assert_eq!(answers(&game)[0]["to_move"], "black", "{game}");
    }
}

#[test]
fn a_doubtful_game_or_board_is_refused() {
    for (text, cause) in [
        ("f5 PA d6".to_owned(), "move 2, pass, is not legal for White"),
        ("f5 d66".to_owned(), "\"d66\""),
        ("f5 (d3) d6".to_owned(), "\"(d3)\""),
        ("1. f5 d6\n2. c3 a1\n3. c4".to_owned(), "on line 2, move 4, a1"),
        (ROWS.concat()[..63].to_owned() + " X", "this has 63"),
        (ROWS[1..].join("\n"), "this has 7"),
        (ROWS.join("\n") + "\n--------", "this has 9"),
        ("XO".repeat(20) + &"-".repeat(8) + "-XO-----" + "--------", "whose turn"),
    ] {
        let [answer] = &answers(&text)[..] else { panic!("{text}: {:?}", answers(&text)) };
        assert!(answer["error"].as_str().is_some_and(|it| it.contains(cause)), "{text}: {answer}");
    }
}
