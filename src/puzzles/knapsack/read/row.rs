//! Lines of numbers, as people write them.

use super::ReadError;
use super::marks::may_be_grouped;
use crate::puzzles::knapsack::Decimal;
use crate::puzzles::text::without_comment;

/// A line that holds something other than a comment.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: usize,
    text: &'a str,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn all(text: &'a str) -> Vec<Self> {
        (1..).zip(text.lines()).filter_map(|(line, text)| Self::new(line, text)).collect()
    }

    #[inline]
    pub fn new(line: usize, text: &'a str) -> Option<Self> {
        let text = without_comment(text).trim_matches(|c| is_separator(c) || c == ',');
        (!text.is_empty()).then_some(Self { line, text })
    }

    /// Commas part the fields unless something else does; then they may be decimal commas.
    #[inline]
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let commas_part = !self.text.contains(is_separator);
        let fields = self.text.split(move |c| is_separator(c) || commas_part && c == ',');
        fields.map(|field| field.trim_matches(',')).filter(|field| !field.is_empty())
    }

    #[inline]
    pub fn starts_with(&self, word: &str) -> bool {
        self.fields().next().is_some_and(|field| field.eq_ignore_ascii_case(word))
    }

    #[inline]
    pub fn is_numeric(&self) -> bool {
        let is_number = |field: &str| {
            field.contains(|c: char| c.is_ascii_digit())
                && !field.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
        };
        self.fields().all(is_number)
    }

    pub fn is_rule(&self) -> bool {
        self.text.starts_with("---")
    }

    /// Returns the fields, of which `shape` names the `N` that there must be.
    pub fn exactly<const N: usize>(&self, shape: &str) -> Result<[&'a str; N], ReadError> {
        self.fields().take(N + 1).collect::<Vec<_>>().try_into().map_err(|_| {
            ReadError::new(self.line, format!("expected `{shape}`, found {}", quote(self.text)))
        })
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '|' | '"' | ':' | '=')
}

/// Reads the number that a message would call `name`.
#[inline]
pub(super) fn number(line: usize, name: &str, text: &str) -> Result<Decimal, ReadError> {
    let fault =
        |cause: &str| ReadError::new(line, format!("the {name} {} is {cause}", quote(text)));
    let parsed = match text.split_once(',') {
        None => text.parse::<Decimal>(),
        Some(_) if may_be_grouped(text, ',') => {
            return Err(fault("ambiguous: write it with a decimal point or without the comma"));
        }
        Some((whole, rest)) => format!("{whole}.{rest}").parse(),
    };
    parsed.map_err(|error| fault(&error.to_string()))
}

#[inline]
fn quote(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
