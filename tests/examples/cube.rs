use std::collections::HashMap;

use crate::runner::run;
use crate::turn;

#[allow(dead_code)]
#[path = "../../examples/cube/net.rs"]
mod net;

/// The drawing follows stickers through space, and shares nothing with the solver's coordinates.
fn stickers(scramble: &str) -> String {
    net::draw(&turn::parse(scramble).unwrap(), false).split_whitespace().collect()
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
    scrambles.extend(known.map(|(moves, length)| (moves.to_owned(), length)));
    let input: String = scrambles.iter().map(|(moves, _)| format!("{moves}\n")).collect();
    let directory = env!("CARGO_TARGET_TMPDIR");
    for table in ["corners", "six-edges"] {
        std::fs::remove_file(format!("{directory}/cube-{table}.pdb")).ok();
    }
    let output = run("cube", &["-", "--json", "--tables", directory], input);
    assert_eq!((output.status, output.json().len()), (0, scrambles.len()), "{}", output.stderr);
    for ((scramble, length), report) in scrambles.iter().zip(output.json()) {
        let moves = report["moves"].as_str().unwrap();
        assert_eq!(stickers(&format!("{scramble} {moves}")), stickers(""), "{scramble}");
        assert_eq!(report["length"], *length, "{scramble}");
    }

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
            _ => net::draw(&scramble, false),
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
        [("R U4 F", r#"move 2, "U4""#), ("R u", r#"move 2, "u""#), ("\nRw", "line 2")]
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
