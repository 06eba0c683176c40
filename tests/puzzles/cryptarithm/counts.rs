use std::error::Error;

use statewalk::puzzles::cryptarithm::{Cryptarithm, Naive, NumberTooLarge, Smart};
use statewalk::{Dfs, Engine, Limits};

use crate::cryptarithm::{count, try_count};
use crate::data;

#[test]
fn both_solvers_get_counts_worked_out_on_paper() {
    for (text, expected) in [
        ("AB+C=AB", 72),
        ("A+A+A+A+A+A+A+A+A+A+A+A=BCD", 1),
        ("ABCDEF+GHIJK=ABCDEG", 0),
        ("A/A=1", 9),
        ("0*(1/A)=0", 9),
        ("A^0=1", 10),
        ("A/3+A/6=A/2", 10),
        ("2^-A=1/8", 1),
        ("-A^2=0-9", 1),
        ("A^(1/2)=B", 2),
        ("(-A)^(1/3)=-2", 1),
        ("A=A && 1=2", 0),
        ("2^3^A=512", 1),
        ("A^200+B=A^200+3", 9),
        ("A^200+2^61-1=A^200", 0),
        ("(A-B)^9^9=1", 9),
        ("A^9^9=B^9^9", 0),
        ("A^9^9=A^9^9 && A=1", 1),
    ] {
        assert_eq!(count(text, 10), expected, "{text}");
        assert_eq!(try_count(Naive::new(&text.parse().unwrap())).unwrap(), expected, "{text}");
    }
}

#[test]
fn words_may_be_longer_than_any_machine_integer() {
    let [a, b, ones] = ["A", "B", "1"].map(|symbol| symbol.repeat(100));
    assert_eq!(count(&format!("{a}+{a}={b}"), 10), 4);
    assert_eq!(count(&format!("{a}+{a}={b}"), 36), 17);
    assert_eq!(count(&format!("{a}/{ones}=7"), 10), 1);
    assert_eq!(count(&format!("{a}B={a}C+1"), 10), 64);
}

#[test]
fn a_number_past_the_limit_is_an_error_and_not_a_count() {
    let puzzle = "A^9^9=A^9^9".parse().unwrap();
    for outcome in [try_count(Smart::new(&puzzle)), try_count(Naive::new(&puzzle))] {
        let error = outcome.unwrap_err();
        assert!(error.source().unwrap().is::<NumberTooLarge>());
        assert!(format!("{error:#}").contains("65536 bits"));
    }
}

/// Planning that worked out these powers would keep the test from ending.
#[test]
fn huge_powers_are_left_to_the_search_and_its_limits() {
    let puzzle = Cryptarithm::with_base("(AB/CD)^9000=(AB/CD)^9000 && EF*GH=IJK", 12).unwrap();
    let stop = Dfs::new().solve_within(Smart::new(&puzzle), &Limits::new().expansions(1));
    assert_eq!(stop.unwrap_err().kind(), statewalk::ErrorKind::ExpansionLimit);
}

#[test]
fn smart_generates_a_thousandth_of_the_states() {
    let puzzle = "SEND+MORE=MONEY".parse().unwrap();
    let mut smart = Dfs::new().search(Smart::new(&puzzle));
    let mut naive = Dfs::new().search(Naive::new(&puzzle));
    assert_eq!(smart.count_solutions(&Limits::new()).unwrap(), 1);
    assert_eq!(naive.count_solutions(&Limits::new()).unwrap(), 1);
    assert!(smart.stats().generated * 1000 <= naive.stats().generated);
}

#[test]
fn the_published_puzzles_have_their_counts() {
    let Some(table) = data::read("cryptarithm/puzzles.tsv") else { return };
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let (text, base) = (cells[0], cells[1].parse().unwrap());
        assert_eq!(count(text, base).to_string(), cells[2], "{text}");
        if cells[2] == "1" {
            let puzzle = Cryptarithm::with_base(text, base).unwrap();
            let solution = Dfs::new().solve(Smart::new(&puzzle)).unwrap();
            assert_eq!(puzzle.substitute(solution.goal()), cells[3]);
        }
    }
}
