//! Files as they are published, and limits that cover more than the search.

use crate::runner::run;

const SUDOKU: &str =
    "003020600900305001001806400008102900700000008006708200002609500800203009005010300";

#[test]
fn a_board_may_have_its_number_first_and_its_length_last() {
    let tiles = "1 2 3 7 4 5 6 0 8 9 10 11 12 13 14 15";
    let answer = |text: String| {
        let mut report = run("npuzzle", &["-", "--json", "--goal", "first"], text).json().remove(0);
        report["seconds"].take();
        report
    };
    let plain = answer(tiles.into());
    assert_eq!(plain["status"], "solved");
    for text in [format!(" 1   {tiles}"), format!("{tiles} 4"), format!("79 {tiles}  4")] {
        assert_eq!(answer(text), plain);
    }
    let output = run("npuzzle", &["-"], "tiles,goal\n1 2 3 0,1 2 0 3\n");
    assert!(output.status == 2 && output.stderr.contains("`goal`"), "{output:?}");
}

#[test]
fn a_length_of_two_decimals_is_no_mismatch() {
    let map = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&map, "type octile\nheight 2\nwidth 2\nmap\n..\n..\n").unwrap();
    let matches = |length| {
        let scenario = format!("version 1.0\n0 m.map 2 2 0 0 1 1 {length}\n");
        run("grid", &[map.path().to_str().unwrap(), "-", "--json"], scenario).json()[0]["matches"]
            .as_bool()
    };
    assert_eq!(["1.41", "1.42"].map(matches), [Some(true), Some(false)]);
}

#[test]
fn a_cryptarithm_may_stand_in_columns() {
    let text = "  BASE\n+ BALL\n-------\n GAMES\n\nSEND+MORE=MONEY\n";
    let reports = run("cryptarithm", &["-", "--json", "--count"], text).json();
    let summary: Vec<_> =
        reports.iter().map(|it| (it["line"].as_u64(), it["count"].as_u64())).collect();
    assert_eq!(summary, [(Some(1), Some(1)), (Some(6), Some(1))]);
    let text = "FORTY\n# twice\n  TEN\n+ TEN # last\n=======\nSIXTY\n";
    assert!(run("cryptarithm", &["-"], text).stdout.contains("29786 + 850 + 850 = 31486"));
}

#[test]
fn empty_rows_and_a_players_progress_are_no_sudokus() {
    let rows: Vec<_> = (0..9).map(|row| &SUDOKU[9 * row..][..9]).collect();
    let grid = rows.join("\n");
    for (text, puzzles) in [
        (format!("id,puzzle,clues,rating\n1,{SUDOKU},32,1\n,,,\n2,{SUDOKU},32,1\n,,,\n"), 2),
        (format!("[Puzzle]\n{grid}\n[State]\n{grid}\n"), 1),
    ] {
        let output = run("sudoku", &["-", "--json"], text);
        assert_eq!((output.status, output.json().len()), (0, puzzles), "{output:?}");
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let output = run("teams", &["-"], "Ann\u{1b}[2J 3\nBob 4\n");
    assert!(output.stdout.contains("Ann\\u{1b}[2J"), "{output:?}");
}

#[test]
fn an_unknown_section_of_a_tour_is_refused_by_name() {
    let text =
        "DIMENSION 1\nEDGE_WEIGHT_TYPE EUC_2D\nNODE_COORD_SECTION\n1 0 0\nDEMAND_SECTION\n1 5\n";
    assert!(run("tsp", &["-"], text).stderr.contains("DEMAND_SECTION is not supported"));
}

#[test]
fn preparation_and_answers_count_towards_the_limits() {
    let items = format!("300000 9\n{}", "2 3\n".repeat(300_000));
    for (example, args, input) in [
        ("sudoku", &["-", "--list", "1000000", "--memory-limit", "1MiB"][..], ".".repeat(81)),
        ("sudoku", &["--generate", "3", "--size", "16", "--time-limit", "0"], String::new()),
        ("knapsack", &["-", "--memory-limit", "10MiB"], items),
        (
            "npuzzle",
            &["-", "--heuristic", "pdb", "--time-limit", "0"],
            "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15".into(),
        ),
    ] {
        assert_eq!(run(example, args, input).status, 3, "{example} {args:?}");
    }
}
