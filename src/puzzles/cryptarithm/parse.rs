//! Reads the notation, by recursive descent. Only nesting recurses.

use std::collections::HashMap;
use std::str::FromStr;

use super::expression::{Expression, Operator};
use super::linear::Linear;
use super::puzzle::fold_case;
use super::{Cryptarithm, CryptarithmError, MAX_BASE, MAX_LENGTH, MAX_NESTING};
use crate::puzzles::text::narrow;

/// So many digits of the largest base fit in an `i64`.
const CHUNK: usize = 12;

impl Cryptarithm {
    /// Reads a puzzle in a base from 2 to 36. [`str::parse`] reads one in base 10.
    ///
    /// # Errors
    ///
    /// If the base or the syntax is wrong, or the text is too long or nests too deep. More letters
    /// than digits is no error: such a puzzle has no solution.
    #[inline]
    pub fn with_base(text: &str, base: u32) -> Result<Self, CryptarithmError> {
        if !(2..=MAX_BASE).contains(&base) {
            return Err(CryptarithmError::Base(base));
        }
        if text.chars().nth(MAX_LENGTH).is_some() {
            return Err(CryptarithmError::TooLong);
        }
        let joined = from_columns(text);
        let text = joined.as_deref().unwrap_or(text);
        let mut parser = Parser { symbols: symbols(text), base, ..Parser::default() };
        let equations = parser.equations()?;
        let Parser { letters, leading, .. } = parser;
        if letters.is_empty() {
            return Err(CryptarithmError::NoLetters);
        }
        Ok(Self { text: text.trim().to_owned(), base, letters, leading, equations })
    }
}

impl FromStr for Cryptarithm {
    type Err = CryptarithmError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, CryptarithmError> {
        Self::with_base(text, 10)
    }
}

/// Writes a sum in columns on one line, with `=` for the rule above its result.
#[inline]
fn from_columns(text: &str) -> Option<String> {
    let is_rule =
        |line: &str| line.chars().count() > 1 && line.chars().all(|c| "-=_─—–━═‾ ".contains(c));
    let lines = text
        .split(['\n', '\r'])
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    let mut lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    // The result may be underlined.
    lines.pop_if(|line| is_rule(line));
    let [terms @ .., rule, result] = &lines[..] else { return None };
    if !is_rule(rule) || terms.is_empty() || terms.iter().any(|it| is_rule(it) || it.contains('='))
    {
        return None;
    }
    let result = result.trim_start_matches(['=', ' ']);
    if let Some(addends) = addends(terms, result) {
        return Some(format!("{} = {result}", addends.join(" + ")));
    }
    let mut joined = String::new();
    for term in terms {
        // Two words with no sign between them stay apart, and are refused.
        let lacks_sign =
            joined.ends_with(char::is_alphanumeric) && term.starts_with(char::is_alphanumeric);
        joined.extend([if lacks_sign { "\n" } else { " " }, term]);
    }
    Some(format!("{} = {result}", joined.trim_start()))
}

/// Returns the words of a column whose only sign is `+`, which one row may carry for all.
#[inline]
fn addends<'a>(terms: &[&'a str], result: &str) -> Option<Vec<&'a str>> {
    let is_plus = |c: char| plain(c) == '+';
    let bare = |term: &&'a str| term.trim_matches(|c: char| is_plus(c) || c.is_whitespace());
    let words: Vec<&str> = terms.iter().map(bare).filter(|word| !word.is_empty()).collect();
    let is_word = |word: &&str| {
        let is_spaced_out = word.split_whitespace().all(|part| part.chars().count() == 1);
        word.chars().all(|c| c.is_alphanumeric() || (is_spaced_out && c.is_whitespace()))
    };
    // A title right above the column must not pass for its first addend.
    let length = |word: &str| word.chars().filter(|c| c.is_alphanumeric()).count();
    let has_small = |word: &&str| word.contains(char::is_lowercase);
    let is_mixed = |word: &&str| has_small(word) && word.contains(char::is_uppercase);
    let (first, others) = words.split_first()?;
    let may_be_title = length(first) > length(result)
        || (has_small(first) && !others.iter().any(has_small))
        || (is_mixed(first) && !others.iter().any(is_mixed));
    let has_plus = terms.iter().any(|term| term.contains(is_plus));
    (has_plus && words.iter().all(is_word) && !(may_be_title && others.len() > 1)).then_some(words)
}

/// Drops the spaces, but keeps a line break inside a word, where it would glue two puzzles into
/// one.
#[inline]
fn symbols(text: &str) -> Vec<(char, usize)> {
    let mut symbols: Vec<(char, usize)> = Vec::new();
    let mut line_break = None;
    for (symbol, column) in text.chars().zip(1..) {
        if matches!(symbol, '\n' | '\r') {
            let is_after_word = symbols.last().is_some_and(|last| last.0.is_alphanumeric());
            line_break = is_after_word.then_some((symbol, column));
        } else if !symbol.is_whitespace() && symbol != '\u{feff}' {
            symbols.extend(line_break.take().filter(|_| symbol.is_alphanumeric()));
            symbols.push((plain(symbol), column));
        }
    }
    symbols
}

#[inline]
fn plain(symbol: char) -> char {
    match symbol {
        '×' | '·' | '⋅' => '*',
        '÷' => '/',
        '−' | '–' => '-',
        // A letter is shown as it was typed.
        _ if symbol.is_alphabetic() => symbol,
        _ => narrow(symbol),
    }
}

#[derive(Default)]
struct Parser {
    /// Each with its column.
    symbols: Vec<(char, usize)>,
    next: usize,
    depth: usize,
    base: u32,
    letters: Vec<char>,
    indexes: HashMap<char, usize>,
    leading: u64,
    side: Expression,
}

impl Parser {
    /// Returns the expressions that a solution makes zero.
    #[inline]
    fn equations(&mut self) -> Result<Vec<Expression>, CryptarithmError> {
        let mut equations = Vec::new();
        loop {
            let mut sides = vec![self.side()?];
            while self.take('=') {
                self.take('=');
                sides.push(self.side()?);
            }
            if sides.len() == 1 {
                return Err(self.expected("an operator or '='"));
            }
            equations.extend(sides.windows(2).map(|pair| pair[0].minus(&pair[1])));
            if let [first, _, .., last] = &sides[..] {
                // It follows from the others, but may prune sooner.
                equations.push(first.minus(last));
            }
            if self.peek().is_none() {
                return Ok(equations);
            }
            if !(self.take('&') && self.take('&')) {
                return Err(self.expected("an operator, '=' or '&&'"));
            }
        }
    }

    #[inline]
    fn side(&mut self) -> Result<Expression, CryptarithmError> {
        self.sum()?;
        Ok(std::mem::take(&mut self.side))
    }

    #[inline]
    fn sum(&mut self) -> Result<(), CryptarithmError> {
        self.chain([('+', Operator::Add), ('-', Operator::Subtract)], Self::product)
    }

    #[inline]
    fn product(&mut self) -> Result<(), CryptarithmError> {
        self.chain([('*', Operator::Multiply), ('/', Operator::Divide)], Self::factor)
    }

    #[inline]
    fn chain(
        &mut self,
        operators: [(char, Operator); 2],
        operand: fn(&mut Self) -> Result<(), CryptarithmError>,
    ) -> Result<(), CryptarithmError> {
        operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|pair| self.take(pair.0)) {
            operand(self)?;
            self.side.apply(operator);
        }
        Ok(())
    }

    #[inline]
    fn factor(&mut self) -> Result<(), CryptarithmError> {
        if self.take('-') {
            self.side.push(Linear::constant(0));
            self.nested(Self::factor)?;
            self.side.apply(Operator::Subtract);
            return Ok(());
        }
        if self.take('(') {
            self.nested(Self::sum)?;
            if !self.take(')') {
                return Err(self.expected("an operator or ')'"));
            }
        } else {
            self.word_or_numeral()?;
        }
        if self.take('^') {
            self.nested(Self::factor)?;
            self.side.apply(Operator::Power);
        }
        Ok(())
    }

    #[inline]
    fn nested(
        &mut self,
        part: fn(&mut Self) -> Result<(), CryptarithmError>,
    ) -> Result<(), CryptarithmError> {
        if self.depth == MAX_NESTING {
            return Err(CryptarithmError::TooDeep { column: self.symbols[self.next - 1].1 });
        }
        self.depth += 1;
        part(self)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn word_or_numeral(&mut self) -> Result<(), CryptarithmError> {
        let mut places = Vec::new();
        if self.peek().is_some_and(char::is_alphabetic) {
            while let Some(letter) = self.peek().filter(|c| c.is_alphabetic()) {
                places.push(Linear::letter(self.index(letter)));
                self.next += 1;
            }
            self.leading |= u64::from(places.len() > 1) << places[0].terms()[0].0;
        } else {
            while let Some(digit) = self.peek().filter(char::is_ascii_digit) {
                let digit = digit.to_digit(self.base);
                let digit = digit.ok_or_else(|| self.expected("a digit below the base"))?;
                places.push(Linear::constant(digit.into()));
                self.next += 1;
            }
        }
        if places.is_empty() {
            return Err(self.expected("a word, a numeral or '('"));
        }
        for (index, chunk) in places.rchunks(CHUNK).rev().enumerate() {
            for (place, digit) in chunk.iter().enumerate() {
                self.side.push(digit.clone());
                if place > 0 {
                    self.join(1);
                }
            }
            if index > 0 {
                self.join(CHUNK);
            }
        }
        Ok(())
    }

    /// Puts the last operand, of `width` digits, behind the one before it.
    #[inline]
    fn join(&mut self, width: usize) {
        self.side.apply(Operator::Join(i64::from(self.base).pow(width as u32)));
    }

    #[inline]
    fn index(&mut self, letter: char) -> usize {
        let index = *self.indexes.entry(fold_case(letter)).or_insert_with(|| {
            self.letters.push(letter);
            self.letters.len() - 1
        });
        // With more letters than this, nothing is ever evaluated.
        index.min(MAX_BASE as usize - 1)
    }

    fn peek(&self) -> Option<char> {
        self.symbols.get(self.next).map(|symbol| symbol.0)
    }

    #[inline]
    fn take(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        self.next += usize::from(found);
        found
    }

    #[inline]
    fn expected(&self, expected: &'static str) -> CryptarithmError {
        let end = self.symbols.last().map_or(1, |symbol| symbol.1 + 1);
        let column = self.symbols.get(self.next).map_or(end, |symbol| symbol.1);
        CryptarithmError::Syntax { column, expected, found: self.peek() }
    }
}
