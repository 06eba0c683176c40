//! Reads knapsacks from the text of a file.

mod draft;
mod error;
mod extras;
mod listing;
mod lists;
mod marks;
mod row;
mod table;
mod totals;

use super::Decimal;
use crate::puzzles::text::plain;
use draft::Draft;
pub use error::ReadError;
pub use listing::Listing;
use row::Row;

/// One knapsack of a text, or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where it starts, or that of its fault, from 1.
    pub line: usize,
    /// The knapsack.
    pub listing: Result<Listing, ReadError>,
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
        Err(error) => Entry { line: error.line(), listing: Err(error) },
    };
    drafts.into_iter().map(entry).collect()
}
