//! The puzzle and its rules.

use std::fmt;

use super::arithmetic::is_zero;
use super::assignment::contains;
use super::expression::Expression;
use super::{Assignment, NumberTooLarge};

/// One or more equations over words, such as `SEND + MORE = MONEY`.
///
/// The notation has words in any alphabet and either case, numerals in the puzzle's base,
/// `+ - * / ^`, brackets, chains of `=` or `==`, and `&&`. Different letters take different digits,
/// and no word of two or more letters begins with zero. Arithmetic is exact; an assignment that
/// divides by zero, or takes a root that is no fraction, is no solution.
#[derive(Clone, Debug)]
pub struct Cryptarithm {
    pub(super) text: String,
    pub(super) base: u32,
    pub(super) letters: Vec<char>,
    /// A bit for each letter that cannot be zero.
    pub(super) leading: u64,
    /// Each is zero in a solution.
    pub(super) equations: Vec<Expression>,
}

impl Cryptarithm {
    /// Returns the number of digits.
    #[must_use]
    pub fn base(&self) -> u32 {
        self.base
    }

    /// Returns each letter once, in the order and the case in which it first appears.
    #[must_use]
    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// Returns the letters that have a digit in `assignment`, each with its digit.
    #[inline]
    pub fn digits(&self, assignment: &Assignment) -> impl Iterator<Item = (char, u8)> {
        let pairs = self.letters.iter().copied().zip(assignment.digits).enumerate();
        pairs.filter(|pair| contains(assignment.assigned, pair.0)).map(|pair| pair.1)
    }

    /// Returns the puzzle with digits in place of letters, `A` to `Z` standing for 10 to 35.
    #[must_use]
    #[inline]
    pub fn substitute(&self, assignment: &Assignment) -> String {
        let digits: Vec<_> = self.digits(assignment).map(|(c, d)| (fold_case(c), d)).collect();
        let digit = |symbol: char| {
            let letter = fold_case(symbol);
            let &(_, digit) = digits.iter().find(|pair| pair.0 == letter)?;
            Some(char::from_digit(digit.into(), self.base)?.to_ascii_uppercase())
        };
        self.text.chars().map(|symbol| digit(symbol).unwrap_or(symbol)).collect()
    }

    pub(super) fn has_enough_digits(&self) -> bool {
        self.letters.len() <= self.base as usize
    }

    /// Returns a bit for each digit that the rules leave to `letter`.
    #[inline]
    pub(super) fn choices(&self, state: &Assignment, letter: usize) -> u64 {
        state.free & !u64::from(contains(self.leading, letter))
    }

    /// Tests a full assignment. One false equation settles it, even if another is too large.
    #[inline]
    pub(super) fn holds(&self, state: &Assignment) -> Result<bool, NumberTooLarge> {
        let mut verdict = Ok(true);
        for equation in &self.equations {
            match is_zero(equation, state) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(error) => verdict = Err(error),
            }
        }
        verdict
    }
}

impl fmt::Display for Cryptarithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Returns what a letter has in common with its other case.
#[inline]
pub(super) fn fold_case(letter: char) -> char {
    let mut lower = letter.to_lowercase();
    lower.next().filter(|_| lower.len() == 0).unwrap_or(letter)
}
