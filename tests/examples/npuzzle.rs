use crate::runner::{run, run_with_closed_pipe};

#[test]
fn solves_a_scramble_with_no_arguments() {
    let output = run("npuzzle", &[], "");
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
    assert!(output.stdout.contains(" moves ("), "{output:?}");
}

#[test]
fn a_batch_goes_on_after_a_bad_board() {
    let input = "1 2 3 4 0 6 7 5 8\n1 2 3 4 5 6 7 7 0\n2 1 3 4 5 6 7 8 0\n1 2 3 0\n";
    let output = run("npuzzle", &["-", "--json"], input);
    assert_eq!(output.status, 2);
    let reports = output.json();
    let statuses: Vec<_> = reports.iter().map(|report| &report["status"]).collect();
    assert_eq!(statuses, ["solved", "invalid", "unsolvable", "solved"]);
    assert_eq!(reports[0]["moves"], "DR");
    assert_eq!(reports[1]["line"], 2);
    assert_eq!(reports[1]["error"], "tile 7 is repeated, and tile 8 is missing");
    assert_eq!(reports[3]["length"], 0);
    assert!(reports.iter().all(|report| report["seconds"].is_number()));
}

#[test]
fn suggests_the_other_goal() {
    let board = "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15";
    let output = run("npuzzle", &["-"], board);
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("--goal first"), "{output:?}");
    assert_eq!(run("npuzzle", &["-", "--json", "--goal", "first"], board).json()[0]["moves"], "L");
}

#[test]
fn limits_are_named() {
    for (flag, value, cause) in [
        ("--time-limit", "0.25", "time limit of 250ms"),
        ("--memory-limit", "1MiB", "memory limit of 1.0 MiB"),
    ] {
        let output =
            run("npuzzle", &["--random", "--size", "5x5", "--engine", "bfs", flag, value], "");
        assert_eq!(output.status, 3);
        assert!(output.stdout.contains(cause), "{output:?}");
    }
}

#[test]
fn reads_utf16() {
    let bytes: Vec<u8> =
        "\u{feff}1 2\r\n_ 3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("npuzzle", &["-", "--json"], bytes).json()[0]["moves"], "R");
}

#[test]
fn unusable_input_is_explained() {
    let oversized = " ".repeat((16 << 20) + 1);
    for (file, input, cause) in [
        ("no-such-file", "", "cannot read no-such-file"),
        ("-", "", "no board"),
        ("-", "1 2 3 4 0 5", "--size"),
        ("-", &oversized, "limit of 16.0 MiB"),
    ] {
        let output = run("npuzzle", &[file], input);
        assert_eq!(output.status, 2);
        assert!(output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn ends_quietly_on_a_closed_pipe() {
    let output = run_with_closed_pipe("npuzzle", &["-"], "1 2 0 3\n".repeat(100));
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[test]
fn threads_keep_the_order_and_the_lengths() {
    let boards = ["8 6 7 2 5 4 3 0 1", "1 2 3 4 0 6 7 5 8", "1 1", "6 4 7 8 5 0 3 2 1"].repeat(20);
    let output = run("npuzzle", &["-", "--json", "--threads", "3"], boards.join("\n"));
    let lengths: Vec<_> = output.json().iter().map(|report| report["length"].as_u64()).collect();
    assert_eq!(lengths, [Some(31), Some(2), None, Some(31)].repeat(20));
    let alone = run("npuzzle", &["-", "--json", "--threads", "3"], boards[0]);
    assert_eq!(alone.json()[0]["length"], 31);
    let unread = run_with_closed_pipe("npuzzle", &["-", "--threads", "2"], boards[..2].join("\n"));
    assert_eq!((unread.status, unread.stderr.as_str()), (0, ""));
}

#[test]
fn quick_solves_a_large_board() {
    let output = run("npuzzle", &["--random", "--size", "10x10", "--quick", "--json"], "");
    let report = &output.json()[0];
    let mut tiles: Vec<_> = report["tiles"].as_array().unwrap().iter().collect();
    let mut blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    for letter in report["moves"].as_str().unwrap().chars() {
        let next = blank.wrapping_add_signed([-10, 10, -1, 1]["UDLR".find(letter).unwrap()]);
        tiles.swap(blank, next);
        blank = next;
    }
    assert!((1..100).zip(tiles).all(|(number, tile)| tile == number));
}

#[test]
fn tables_serve_each_size_and_are_rebuilt_when_damaged() {
    let directory = tempfile::tempdir().unwrap();
    let tables = directory.path().join("new");
    let args = ["-", "--json", "--threads", "2", "--tables", tables.to_str().unwrap()];
    let input = "8 6 7 2 5 4 3 0 1\n4 5 0 / 1 2 3\n2 1 3 0\n";
    for _ in 0..2 {
        let reports = run("npuzzle", &args, input).json();
        let lengths: Vec<_> = reports.iter().map(|report| report["length"].as_u64()).collect();
        assert_eq!(lengths, [Some(31), Some(21), None]);
        assert_eq!(reports[0]["expanded"], 31, "one table of all eight tiles is exact");
        let files: Vec<_> = tables.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(files.len(), 2);
        assert!(files.iter().all(|file| std::fs::read(file).unwrap().starts_with(b"SWALKPDB")));
        files.iter().for_each(|file| std::fs::write(file, "junk").unwrap());
    }
}

#[test]
fn tables_that_cannot_be_had_are_explained() {
    for (args, status, cause) in [
        (&["--size", "6x6", "--heuristic", "pdb"][..], 2, "at most 25 cells"),
        (&["--size", "5x5", "--heuristic", "pdb", "--memory-limit", "9MiB"], 3, "leaves 9.0 MiB"),
        (&["--size", "3x3", "--tables", "Cargo.toml"], 2, "cannot use Cargo.toml"),
    ] {
        let output = run("npuzzle", &[args, &["--json"]].concat(), "");
        assert_eq!(output.status, status, "{output:?}");
        assert!(output.stdout.contains(cause), "{output:?}");
    }
}

#[test]
fn tables_are_chosen_only_where_they_pay() {
    let expanded = |copies: usize| {
        let output = run("npuzzle", &["-", "--json"], "8 6 7 2 5 4 3 0 1\n".repeat(copies));
        output.json()[0]["expanded"].as_u64().unwrap()
    };
    assert!(expanded(1) > 1000);
    assert_eq!(expanded(1000), 31);
}

const SPIRAL: &str = "1 2 3 / 8 0 4 / 7 6 5";

#[test]
fn the_goal_may_be_a_board() {
    let args = ["--board", "2 8 3 / 1 6 4 / 7 0 5", "--goal", SPIRAL, "--json"];
    for more in [&[][..], &["--quick"], &["--heuristic", "pdb"], &["--engine", "bfs"]] {
        assert_eq!(run("npuzzle", &[&args, more].concat(), "").json()[0]["moves"], "UULDR");
    }
    assert_eq!(run("compare", &args, "").json()[0]["runs"][0]["length"], 5);
    let made = run("npuzzle", &["--goal", "1 2 3 / 5 0 4", "--scramble", "0", "--json"], "");
    assert_eq!(made.json()[0]["tiles"].to_string(), "[1,2,3,5,0,4]");
}

#[test]
fn a_goal_that_does_not_suit_is_explained() {
    for (board, goal, status, cause) in [
        ("1 2 3 4 5 6 7 8 0", SPIRAL, 1, "no moves lead to the goal board"),
        ("1 2 / 3 0", SPIRAL, 2, "the goal is 3x3"),
        ("1 2 3 0", SPIRAL, 2, "the goal is 3x3"),
        ("1 2 3 0", "1 2 2 0", 2, "tile 2 is repeated"),
        ("1 2 3 0", "middle", 2, "first, last or one board"),
    ] {
        let output = run("npuzzle", &["--board", board, "--goal", goal], "");
        assert_eq!(output.status, status, "{output:?}");
        assert!(output.stdout.contains(cause) || output.stderr.contains(cause), "{output:?}");
    }
}
