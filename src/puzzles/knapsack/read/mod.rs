//! Reads knapsacks from the text of a file.

mod extras;
mod lists;
mod marks;
mod row;
mod table;
mod totals;

use super::{Decimal, Item, Knapsack};
use crate::puzzles::text::plain;
use marks::Marks;
use row::{Row, number};
use totals::{Label, without_totals};

/// One knapsack of a text, or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where it starts, or that of its fault, from 1.
    pub line: usize,
    /// The knapsack.
    pub listing: Result<Listing, ReadError>,
}

/// A knapsack as a file gave it. Its numbers are scaled by powers of ten until they are whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Listing {
    knapsack: Knapsack,
    value_places: u32,
    weight_places: u32,
}

impl Listing {
    /// Returns the knapsack in whole numbers.
    #[must_use]
    pub fn knapsack(&self) -> &Knapsack {
        &self.knapsack
    }

    /// Returns a value of [`knapsack`](Self::knapsack) in the file's units.
    #[must_use]
    pub fn value(&self, scaled: u64) -> Decimal {
        Decimal::new(scaled, self.value_places)
    }

    /// Returns a weight of [`knapsack`](Self::knapsack) in the file's units.
    #[must_use]
    pub fn weight(&self, scaled: u64) -> Decimal {
        Decimal::new(scaled, self.weight_places)
    }
}

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    line: usize,
    cause: String,
}

impl ReadError {
    fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// Returns the line of the fault, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }
}

/// Reads every knapsack of `text`. A text with none gives one entry, an error.
/// A `capacity` replaces the one in the text, which a table may then lack.
///
/// | Form | Lines |
/// |---|---|
/// | Plain | `n capacity`, n of `value weight`, and perhaps n zeros and ones |
/// | kplib | `n`, `capacity`, n of `value weight` |
/// | Jooken | `n`, n of `id value weight`, `capacity` |
/// | Pisinger | any number of: a name, `n N`, `c CAPACITY`, N of `id,value,weight,chosen`, `-----` |
/// | Table | CSV whose header names value and weight, with a `capacity` column or line |
///
/// ```
/// use statewalk::puzzles::knapsack::read_knapsacks;
///
/// let listing = read_knapsacks("2 4\n3.1 3\n1.7 2\n", None).remove(0).listing?;
/// assert_eq!(listing.knapsack().items()[0].value, 31);
/// assert_eq!(listing.value(31).to_string(), "3.1");
/// # Ok::<(), statewalk::puzzles::knapsack::ReadError>(())
/// ```
#[must_use]
#[inline]
pub fn read_knapsacks(text: &str, capacity: Option<Decimal>) -> Vec<Entry> {
    let text = plain(text);
    let drafts = match table::read(&text) {
        Some(draft) => vec![draft],
        None => lists::read(&Row::all(&text)),
    };
    let entry = |draft: Result<Draft, ReadError>| match draft
        .and_then(|draft| Ok((draft.line, draft.scale(capacity)?)))
    {
        Ok((line, listing)) => Entry { line, listing: Ok(listing) },
        Err(error) => Entry { line: error.line, listing: Err(error) },
    };
    drafts.into_iter().map(entry).collect()
}

/// A knapsack whose numbers are as written.
struct Draft {
    line: usize,
    capacity: Option<Decimal>,
    /// The line, value and weight of each.
    items: Vec<(usize, Decimal, Decimal)>,
    /// One for each item of a table. A list states its length, so no total can hide in it.
    labels: Vec<Label>,
    marks: Marks,
}

impl Draft {
    #[inline]
    fn new(line: usize) -> Self {
        Self {
            line,
            capacity: None,
            items: Vec::new(),
            labels: Vec::new(),
            marks: Marks::default(),
        }
    }

    #[inline]
    fn add_item(&mut self, line: usize, value: &str, weight: &str) -> Result<(), ReadError> {
        self.items.push((line, number(line, "value", value)?, number(line, "weight", weight)?));
        self.marks.note(line, value);
        self.marks.note(line, weight);
        Ok(())
    }

    #[inline]
    fn set_capacity(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        let new = number(line, "capacity", text)?;
        self.marks.note(line, text);
        match self.capacity.replace(new) {
            Some(old) if old != new => {
                Err(ReadError::new(line, format!("the capacity is both {old} and {new}")))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn scale(self, capacity: Option<Decimal>) -> Result<Listing, ReadError> {
        self.marks.check()?;
        let Self { line, mut items, labels, .. } = self;
        let capacity = capacity.or(self.capacity).ok_or_else(|| {
            ReadError::new(line, "no capacity is given: add a line such as `capacity,50`")
        })?;
        if !labels.is_empty() {
            items = without_totals(&items, &labels, capacity)?;
        }
        let value_places = items.iter().map(|item| item.1.places()).max().unwrap_or(0);
        let weight_places = items.iter().map(|item| item.2.places()).max().unwrap_or(0);
        let whole = |line: usize, number: Decimal, places: u32| {
            number.scaled(places).ok_or_else(|| {
                let cause = format!(
                    "overflow: {number} to {places} decimals is over the limit of 19 digits"
                );
                ReadError::new(line, cause)
            })
        };
        let items = items.iter().map(|&(line, value, weight)| {
            let value = whole(line, value, value_places)?;
            Ok(Item { value, weight: whole(line, weight, weight_places)? })
        });
        let items = items.collect::<Result<Vec<Item>, ReadError>>()?;
        let knapsack = Knapsack::new(items, whole(line, capacity, weight_places)?)
            .map_err(|error| ReadError::new(line, error.to_string()))?;
        Ok(Listing { knapsack, value_places, weight_places })
    }
}
