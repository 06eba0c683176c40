//! Whether `1.200` is a decimal or has a thousands separator, judged from the numbers around it.

use super::ReadError;

/// What the numbers of one knapsack show of their decimal mark.
#[derive(Default)]
pub(super) struct Marks {
    /// Decimal commas were seen, or the semicolons that go with them.
    pub suggests_commas: bool,
    has_decimal_point: bool,
    first_doubtful: Option<(usize, String)>,
}

impl Marks {
    #[inline]
    pub fn note(&mut self, line: usize, number: &str) {
        self.suggests_commas |= number.contains(',');
        if may_be_grouped(number, '.') {
            self.first_doubtful.get_or_insert_with(|| (line, number.to_owned()));
        } else {
            self.has_decimal_point |= number.contains('.');
        }
    }

    #[inline]
    pub fn check(&self) -> Result<(), ReadError> {
        match &self.first_doubtful {
            Some((line, number)) if self.suggests_commas && !self.has_decimal_point => {
                let cause =
                    format!("{number} is ambiguous: write {number}0, or leave out the point");
                Err(ReadError::new(*line, cause))
            }
            _ => Ok(()),
        }
    }
}

/// Tells whether `mark` could be a thousands separator in `number`.
#[inline]
pub(super) fn may_be_grouped(number: &str, mark: char) -> bool {
    number.split_once(mark).is_some_and(|(whole, rest)| {
        rest.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0"
    })
}
