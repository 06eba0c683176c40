//! Random puzzles against a brute force that shares no code with the solvers.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use statewalk::puzzles::cryptarithm::{Cryptarithm, Smart};
use statewalk::{Dfs, Engine, Limits};

use crate::cryptarithm::count;
use crate::support::strategies::check;

const LETTERS: usize = 4;

#[derive(Clone, Debug)]
enum Term {
    Word(Vec<usize>),
    Numeral(i128),
    Binary(Box<Term>, char, Box<Term>),
}

/// A numerator and a denominator, which is zero after a division by zero.
type Ratio = (i128, i128);

impl Term {
    fn text(&self) -> String {
        match self {
            Self::Word(word) => word.iter().map(|&letter| (b'A' + letter as u8) as char).collect(),
            Self::Numeral(value) => value.to_string(),
            Self::Binary(left, sign, right) => format!("({}{sign}{})", left.text(), right.text()),
        }
    }

    /// `None` if it is too large for this oracle. A leading zero counts as a division by zero.
    fn value(&self, digits: &[i128], base: i128) -> Option<Ratio> {
        let (left, sign, right) = match self {
            Self::Word(word) if word.len() > 1 && digits[word[0]] == 0 => return Some((0, 0)),
            Self::Word(word) => {
                return Some((word.iter().fold(0, |n, &l| n * base + digits[l]), 1));
            }
            Self::Numeral(value) => return Some((*value, 1)),
            Self::Binary(left, sign, right) => (left, sign, right),
        };
        let ((a, b), (c, d)) = (left.value(digits, base)?, right.value(digits, base)?);
        if b == 0 || d == 0 {
            return Some((0, 0));
        }
        let (ad, cb, bd) = (a.checked_mul(d)?, c.checked_mul(b)?, b.checked_mul(d)?);
        let power = |n: i128| n.checked_pow(c.unsigned_abs() as u32);
        Some(match sign {
            '+' => (ad.checked_add(cb)?, bd),
            '-' => (ad.checked_sub(cb)?, bd),
            '*' => (a.checked_mul(c)?, bd),
            '/' => (ad, cb),
            _ if c < 0 => (power(b)?, power(a)?),
            _ => (power(a)?, power(b)?),
        })
    }
}

fn terms() -> impl Strategy<Value = Term> {
    let binary = |(left, sign, right)| Term::Binary(Box::new(left), sign, Box::new(right));
    let word = |most: usize| vec(0..LETTERS, 1..=most).prop_map(Term::Word);
    let leaf = prop_oneof![3 => word(1), 3 => word(3), 1 => (0..4_i128).prop_map(Term::Numeral)];
    leaf.prop_recursive(2, 4, 2, move |inner| {
        let exponent = prop_oneof![word(1), (word(1), Just('-'), word(1)).prop_map(binary)];
        prop_oneof![
            4 => (inner.clone(), select(&['+', '-', '*', '/'][..]), inner.clone()).prop_map(binary),
            1 => (inner, Just('^'), exponent).prop_map(binary),
        ]
    })
}

fn brute_force(equations: &[(Term, Term)], text: &str, base: i128) -> Option<u64> {
    let used: Vec<usize> =
        (0..LETTERS).filter(|&l| text.contains((b'A' + l as u8) as char)).collect();
    let mut solutions = 0;
    for code in 0..(base as u32).pow(used.len() as u32) {
        let (mut digits, mut seen) = ([0; LETTERS], 0_u64);
        for (place, &letter) in (0..).zip(&used) {
            digits[letter] = (code / (base as u32).pow(place) % base as u32).into();
            seen |= 1 << digits[letter];
        }
        let mut holds = seen.count_ones() as usize == used.len();
        for (left, right) in equations {
            holds = holds && {
                let ((a, b), (c, d)) = (left.value(&digits, base)?, right.value(&digits, base)?);
                b != 0 && d != 0 && a.checked_mul(d)? == c.checked_mul(b)?
            };
        }
        solutions += u64::from(holds);
    }
    (!used.is_empty()).then_some(solutions)
}

#[test]
fn smart_agrees_with_brute_force() {
    let solvable = std::cell::Cell::new(0);
    for (base, equations) in [(4, 2), (5, 1), (6, 2), (7, 1), (10, 1), (12, 1)] {
        check(vec((terms(), terms()), 1..=equations), |equations| {
            let texts = equations.iter().map(|(left, right)| left.text() + "=" + &right.text());
            let text = texts.collect::<Vec<_>>().join("&&");
            if let Some(expected) = brute_force(&equations, &text, base.into()) {
                assert_eq!(count(&text, base), expected, "{text} in base {base}");
                solvable.set(solvable.get() + u32::from(expected > 0));
            }
        });
    }
    assert!(solvable.get() > 100, "only {} puzzles had a solution", solvable.get());
}

/// Too large for brute force, but one solution is known, and it must not be pruned.
#[test]
fn a_planted_solution_of_a_wide_sum_is_found() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (base, width) in [(12, 9), (13, 14), (16, 20), (16, 40), (20, 30), (24, 50)] {
        let mut names: Vec<char> = ('A'..).take(base).collect();
        rng.shuffle(&mut names);
        let mut words = [String::new(), String::new(), String::new()];
        let mut carry = 0;
        for place in 1..=width {
            let range = if place == width { 1..base / 2 } else { 0..base };
            let (a, b) = (rng.usize(range.clone()), rng.usize(range));
            for (word, digit) in words.iter_mut().zip([a, b, (a + b + carry) % base]) {
                word.insert(0, names[digit]);
            }
            carry = (a + b + carry) / base;
        }
        let [a, b, sum] = words;
        let puzzle = Cryptarithm::with_base(&format!("{sum}-{a}={b}"), base as u32).unwrap();
        let mut search = Dfs::new().search(Smart::new(&puzzle));
        let limits = Limits::new().expansions(2_000_000);
        let mut solutions = std::iter::from_fn(|| search.next_solution(&limits).unwrap());
        let is_planted = |(letter, digit): (char, u8)| names[usize::from(digit)] == letter;
        assert!(solutions.any(|found| puzzle.digits(found.goal()).all(is_planted)), "{puzzle}");
    }
}

/// A power of one hides a sum from the pruning by carries.
#[test]
fn following_carries_loses_no_solution() {
    for (sum, base) in [("ABCDEF+GHIJA=KLBCDE", 13), ("ABCDEFG+HIJKLAB-CEGIK=LJHFDBA+7", 14)] {
        let (left, right) = sum.split_once('=').unwrap();
        assert_eq!(count(sum, base), count(&format!("({left})^1={right}"), base), "{sum}");
    }
}
