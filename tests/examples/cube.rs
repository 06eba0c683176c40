use std::collections::HashMap;

use crate::runner::run;
use crate::turn;

#[allow(dead_code)]
#[path = "../../examples/cube/net.rs"]
mod net;
#[path = "../../examples/cube/notation.rs"]
mod notation;
#[path = "../../examples/cube/pasted.rs"]
mod pasted;

/// The drawing follows stickers through space, and shares nothing with the solver's coordinates.
fn stickers(scramble: &str) -> String {
    net::draw(&net::scrambled(&notation::parse(scramble).unwrap()), false)
        .split_whitespace()
        .collect()
}

/// The same in the order URFDLB.
fn facelets(scramble: &str) -> String {
    let mut drawn: Vec<_> =
        net::rows().flatten().flatten().zip(stickers(scramble).chars()).collect();
    drawn.sort_unstable();
    drawn.into_iter().map(|(_, letter)| letter).collect()
}

#[test]
fn the_drawing_turns_as_a_cube_does() {
    assert!(stickers("R").starts_with("UUFUUFUUFLLLFFDRRRUBB"));
    assert!(stickers("U").starts_with("UUUUUUUUUFFFRRRBBBLLL"));
    // Published orders of these sequences.
    for (moves, order) in [("R U R' U' ", 6), ("R U ", 105), ("R U2 D' B D' ", 1260)] {
        let is_solved = |times: &usize| stickers(&moves.repeat(*times)) == stickers("");
        let divisors = (1..=order).filter(|times| order % times == 0);
        assert_eq!(divisors.into_iter().find(is_solved), Some(order));
    }
}

#[test]
fn solutions_solve_and_are_shortest() {
    // Breadth-first search over stickers gives the fewest turns for all cubes near the goal.
    let mut fewest = HashMap::from([(stickers(""), 0)]);
    let mut layer = vec![String::new()];
    for depth in 1..=3 {
        let longer =
            layer.iter().flat_map(|it| turn::Turn::all().map(move |turn| format!("{it} {turn}")));
        layer = longer.filter(|it| *fewest.entry(stickers(it)).or_insert(depth) == depth).collect();
    }
    assert_eq!(fewest.len(), 1 + 18 + 243 + 3_240);

    let mut scrambles: Vec<_> = layer.into_iter().step_by(7).map(|it| (it, 3)).collect();
    // The checkerboard and the six spots, with their published lengths.
    let known = [("U2 D2 F2 B2 L2 R2", 6), ("U D' R L' F B' U D'", 8), ("R R'", 0)];
    let typed = [("F R2 D Rw Uw'", 5), ("F y R2 x' D", 3), ("(F R2) (D B')", 4), ("M2 U M2", 5)];
    scrambles.extend(typed.map(|(moves, length)| (moves.to_owned(), length)));
    scrambles.extend(known.map(|(moves, length)| (moves.to_owned(), length)));
    let input: String = scrambles.iter().map(|(moves, _)| format!("{moves}\n")).collect();
    let directory = env!("CARGO_TARGET_TMPDIR");
    let directory = &format!("{directory}/cube-tables");
    std::fs::remove_dir_all(directory).ok();
    let output = run("cube", &["-", "--json", "--tables", directory], input);
    assert_eq!((output.status, output.json().len()), (0, scrambles.len()), "{}", output.stderr);
    for ((scramble, length), report) in scrambles.iter().zip(output.json()) {
        let moves = report["moves"].as_str().unwrap();
        assert_eq!(stickers(&format!("{scramble} {moves}")), stickers(""), "{scramble}");
        assert_eq!((&report["length"], &report["bound"]), (&(*length).into(), &(*length).into()));
        assert_eq!(report["optimal"], true, "{scramble}");
    }

    // The superflip needs 20 turns. The next cube is already in the group of the second phase.
    let mut deep = vec!["U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".to_owned()];
    deep.push("U R2 D' F2 L2 U2 B2 D R2 U' F2 D2 L2 U B2 R2 D' F2 U L2 ".repeat(3));
    let mut random = fastrand::Rng::with_seed(2);
    let mut any_turn = || turn::Turn::new(random.usize(..6), random.usize(1..4)).unwrap();
    deep.extend((0..6).map(|_| turn::write(&Vec::from_iter((0..60).map(|_| any_turn())))));
    let input: String = deep.iter().map(|it| facelets(it) + "\n").collect();
    let output = run("cube", &["-", "--json", "--tables", directory, "--threads", "2"], input);
    assert_eq!((output.status, output.json().len()), (0, deep.len()));
    for (scramble, report) in deep.iter().zip(output.json()) {
        let (length, bound) =
            (report["length"].as_u64().unwrap(), report["bound"].as_u64().unwrap());
        assert_eq!(
            stickers(&format!("{scramble} {}", report["moves"].as_str().unwrap())),
            stickers("")
        );
        assert!(
            bound <= length.min(20) && length <= 23 && report["optimal"] == (bound == length),
            "{report}"
        );
    }
    let flags = ["-", "--json", "--tables", directory, "--optimal", "--time-limit", "2"];
    let output = run("cube", &flags, &deep[0]);
    assert!(output.status == 3 && output.json()[0]["length"] == 20, "{output:?}");

    // The tables now load, and the scramble may be typed in other ways.
    for typed in ["\u{feff}# Title\r\n\r\nr,u2,f’,l\r\n", "RU2F'L", "R\tU2'\tF3;L"] {
        let output = run("cube", &["-", "--json", "--tables", directory, "--threads", "2"], typed);
        assert_eq!(output.json()[0]["moves"], "L' F U2 R'", "{typed}");
    }

    // A cube's facelets have the solutions of its scramble, however they are laid out.
    let mut random = fastrand::Rng::with_seed(1);
    let turns: Vec<_> = turn::Turn::all().collect();
    let (mut scrambles, mut input) = (Vec::new(), String::new());
    for round in 0..60 {
        let scramble: Vec<_> = (0..round % 9).map(|_| turns[random.usize(..18)]).collect();
        let plain = facelets(&turn::write(&scramble));
        let parted = |width: usize, mark: &str| {
            (0..54).step_by(width).map(|at| &plain[at..at + width]).collect::<Vec<_>>().join(mark)
        };
        let colour = |face| char::from(b"wrgyob"["URFDLB".find(face).unwrap()]);
        input += &match round % 7 {
            0 => plain.clone(),
            1 => parted(9, " ") + " // by faces",
            2 => parted(1, ","),
            3 => parted(9, "\n"),
            4 => parted(3, "\n"),
            5 => plain.chars().map(colour).collect(),
            _ => net::draw(&net::scrambled(&scramble), false),
        };
        input += "\n";
        scrambles.push(scramble);
    }
    let reports = run("cube", &["-", "--json", "--tables", directory], input).json();
    assert_eq!(reports.len(), scrambles.len());
    for (scramble, report) in scrambles.iter().zip(reports) {
        let moves = report["moves"].as_str().unwrap_or_else(|| panic!("{report}"));
        assert_eq!(stickers(&format!("{} {moves}", turn::write(scramble))), stickers(""));
        assert!(report["length"].as_u64().unwrap() <= scramble.len() as u64);
    }
}

#[test]
fn a_bad_move_is_named() {
    for (scramble, named) in
        [("R U4 F", r#"move 2, "U4""#), ("R q", r#"move 2, "q""#), ("\nR 3Rw", "line 2")]
    {
        let output = run("cube", &["-"], scramble);
        assert!(output.status == 2 && output.stderr.contains(named), "{output:?}");
    }
}

#[test]
fn building_the_tables_keeps_to_the_limits() {
    for limit in [["--time-limit", "0.05"], ["--memory-limit", "130MiB"]] {
        assert_eq!(run("cube", &limit, "").status, 3);
    }
}

#[test]
fn an_impossible_cube_is_refused_with_the_reason() {
    assert_eq!(facelets("R"), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
    let swapped = |pairs: &[(usize, usize)]| {
        let mut letters: Vec<char> = facelets("").chars().collect();
        pairs.iter().for_each(|&(a, b)| letters.swap(a, b));
        String::from_iter(letters)
    };
    for (cube, reason) in [
        (swapped(&[(8, 9), (9, 20)]), "a corner is twisted"),
        (swapped(&[(5, 10)]), "an edge is flipped"),
        (swapped(&[(10, 19)]), "two pieces are swapped"),
        (swapped(&[(9, 20)]), "the corner at URF shows UFR"),
        (swapped(&[(10, 25)]), "is there twice"),
        (swapped(&[(4, 13)]), "the centre facelets are RUFDLB"),
        (facelets("").replacen('U', "R", 1), "8 facelets are U"),
        (facelets("").replacen('U', "Q", 1), "facelet 1 is Q"),
        (facelets("").replacen('U', "", 1), "54 facelets, not 53"),
    ] {
        let output = run("cube", &["-"], cube);
        assert!(output.status == 2 && output.stderr.contains(reason), "{reason}: {output:?}");
    }
}

#[test]
fn wide_turns_slices_and_rotations_are_face_turns_of_the_cube_as_it_is_then_held() {
    for (written, plain) in [
        ("R y", "F"),
        ("U x", "B"),
        ("U z", "R"),
        ("F y' x2 z", "D"),
        ("Rw U", "L U"),
        ("U r", "B L"),
        ("u2 F", "D2 F"),
        ("M", "R L'"),
        ("F E", "R U D'"),
        ("U S'", "L F B'"),
        ("r u f' x", "R B U'"),
        ("(R U)2 (F D)' (L)x3", "R U R U D' F' L'"),
        ("[R, U] [F: [U, R]]", "R U R' U' F U R U' R' F'"),
        ("Ri U²", "R' U2"),
        ("[F: R, U]", "F R U R' U' F'"),
        ("F: D: [R, U]", "F D R U R' U' D' F'"),
        ("[R, U, F], D", "R U F D"),
    ] {
        assert_eq!(stickers(written), stickers(plain), "{written}");
    }
    for bad in ["(R U", "R U)", "(R U)99999", &"(".repeat(99), "R 2", "M w", "[R, U: F]"] {
        assert!(notation::parse(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_pasted_line_gives_its_scramble_an_error_or_nothing() {
    let read =
        |line: &str| Some(notation::parse(&pasted::moves_in(&pasted::without_markup(line))?));
    for line in [
        "1. R U2 F'",
        "12) R U2 F'",
        "1.R U2 F'",
        "#3 R U2 F'",
        "My scramble: R U2 F'",
        "Scramble:r u2 f'",
        "Scramble 3 R U2 F' (white on top)",
        "2. (10.11)   R U2 F'   @2020-01-01 12:00:00",
        "4. DNF(1:02.33)[pop] R U2 F'",
        "7;12.34+;;R U2 F';2020-01-01 12:00:00;12.34",
        "\"12.34\";\"R U2 F'\";\"2020-01-01T12:00:00.000+01:00\"",
        "> **R U2 F'** (3f*)",
        "- `R U2 F'`",
        "[b]R U2 F’[/b]",
        "<p>R&nbsp;U2 F&#39;</p>",
        "3x3: [R U2 F'] - 3 moves",
        "E1 R U2 F'",
        "2;DNF(13.20);bad F2L;R U2 F';2024-01-05 10:00:00;13.2",
        "2,13.20,U perm,R U2 F',2024-01-05 10:00:00,13.2",
        "\"333\";\"Normal\";\"12340\";\"1700000000000\";\"R U2 F'\";\"2\";\"\"",
        "R U2 F' by a friend",
        "Scramble B: R U2 F'",
        "F perm: R U2 F'",
        "3. 13.00+[lockup, U perm]   R U2 F'",
        "12\tR U2 F'\t3",
        "R U2 F': 12.34",
        "Time: 12.3,R U2 F'",
        "R U2 F' time: 12.34",
        "R\u{200b} U2 F&rsquo;",
    ] {
        assert_eq!(read(line), Some(notation::parse("R U2 F'")), "{line}");
    }
    for line in [
        "Generated By csTimer on 2020-01-01",
        "avg of 5: 12.34",
        "Time List:",
        "My scrambles",
        "```",
        "No.;Time;Scramble",
        "Group B",
    ] {
        assert_eq!(read(line), None, "{line}");
    }
    for (line, plain) in [
        ("(R U) x3", "(R U)3"),
        ("RUF nice one", "R U F"),
        ("(R U) * 2 F", "(R U)2 F"),
        ("(R U) x2", "R U x2"),
        ("U: [R, D]", "[U: [R, D]]"),
        ("Scramble: U: R, D", "[U: [R, D]]"),
        ("1;12.34;R U;F D", "R U F D"),
    ] {
        assert_eq!(read(line), Some(notation::parse(plain)), "{line}");
    }
    assert_eq!(pasted::without_markup("E2 R\nE1 U\nE2 F"), "E2 R\nU\nF\n");
    for line in [
        "today RU2F'LDB2R'U",
        "mine was UUFUUFUUF RRRRRRRRR",
        "3r U F",
        "B: R U F",
        "3x (R U)",
        "R U F&bogus;",
        &"012345".repeat(9),
    ] {
        assert!(read(line).is_some_and(|turns| turns.is_err()), "{line}");
    }
    for line in ["R U F Q", "Q R U F", "R U then F D", "R U 2", "R U F4", "RUFQ", "R U 12.3 F"] {
        assert!(read(line).is_some_and(|turns| turns.is_err()), "{line}");
    }
}
