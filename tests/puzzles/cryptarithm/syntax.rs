use statewalk::puzzles::cryptarithm::{Cryptarithm, CryptarithmError};

use crate::cryptarithm::count;

fn error(text: &str) -> CryptarithmError {
    text.parse::<Cryptarithm>().unwrap_err()
}

#[test]
fn bad_syntax_names_its_column() {
    for (text, expected) in [
        ("", 1),
        ("A+B", 4),
        ("A + * B=C", 5),
        ("(A+B=C", 5),
        ("A+B)=C", 4),
        ("A===B", 4),
        ("A=B&C=D", 5),
        ("A=B&&C", 7),
        ("2A=B", 2),
        ("A=B\nC=D", 4),
        ("ДВА+?=ТРИ", 5),
    ] {
        let found = error(text);
        assert!(
            matches!(found, CryptarithmError::Syntax { column, .. } if column == expected),
            "{text}"
        );
    }
    assert_eq!(error("1+1=2"), CryptarithmError::NoLetters);
}

#[test]
fn numerals_are_in_the_base_of_the_puzzle() {
    assert_eq!(count("A+1=10", 16), 1);
    assert_eq!(count("A=10", 16), 0);
    let error = Cryptarithm::with_base("A=18", 8).unwrap_err();
    assert_eq!(error.to_string(), "column 4: expected a digit below the base, found '8'");
    for base in [0, 1, 37] {
        assert_eq!(Cryptarithm::with_base("A=A", base).unwrap_err(), CryptarithmError::Base(base));
    }
}

#[test]
fn case_spaces_and_typeset_signs_do_not_matter() {
    assert_eq!(count("\u{feff}Send +\tmore\n== MO NEY\r\n", 10), 1);
    assert_eq!(count("A×3÷2−1=2", 10), 1);
}

#[test]
fn any_number_of_letters_is_read() {
    let word: String = ('一'..).take(500).collect();
    assert_eq!(count(&format!("{word}=A"), 36), 0);
}

#[test]
fn nesting_and_length_have_limits() {
    let brackets = |depth| format!("{}A{}=1", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(count(&brackets(100), 10), 1);
    assert!(matches!(error(&brackets(101)), CryptarithmError::TooDeep { column: 101, .. }));
    for unit in ["-", "A^", "("] {
        assert!(matches!(error(&unit.repeat(100_000)), CryptarithmError::TooDeep { .. }));
    }
    assert_eq!(error(&"A".repeat(1_000_001)), CryptarithmError::TooLong);
}

#[test]
fn long_flat_input_needs_no_stack() {
    let solve = || {
        assert_eq!(count(&format!("{}A=150000", "A+".repeat(49_999)), 10), 1);
        assert_eq!(count(&format!("{}A=1", "A*".repeat(20_000)), 10), 1);
        assert_eq!(count(&format!("{}3", "A=".repeat(20_000)), 10), 1);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(solve).unwrap().join().unwrap();
}

#[test]
fn signs_and_numerals_may_be_full_width() {
    assert_eq!(count("（甲＋１）＊２＝乙", 10), 4);
}

#[test]
fn one_plus_serves_a_whole_column() {
    for column in [
        "FORTY\nTEN\n+ TEN\n=======\nSIXTY",
        "FORTY\n+TEN\nTEN\n-----\nSIXTY\n=====",
        "F O R T Y\nT E N\nT E N +\n- - - - -\nS I X T Y",
        "forty\r\nten\r\n＋ten\r\n_____\r\nsixty",
    ] {
        assert_eq!(count(column, 10), 1, "{column}");
    }
    for column in
        ["A\nB\n- C\n---\nD", "A\nB\n* C\n---\nD", "A\nB\n---\nC", "Money\nSEND\n+MORE\n---\nMONEY"]
    {
        assert!(matches!(error(column), CryptarithmError::Syntax { .. }), "{column}");
    }
}
