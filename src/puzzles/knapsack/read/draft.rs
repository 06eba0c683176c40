//! Collects the numbers of one knapsack, and scales them until they are whole.

use super::marks::Marks;
use super::row::number;
use super::totals::{Label, without_totals};
use super::{Listing, ReadError};
use crate::puzzles::knapsack::{Decimal, Item, Knapsack};

/// A knapsack whose numbers are as written.
pub(super) struct Draft {
    pub(super) line: usize,
    capacity: Option<Decimal>,
    /// The line, value and weight of each.
    items: Vec<(usize, Decimal, Decimal)>,
    /// One for each item of a table. A list states its length, so no total can hide in it.
    pub(super) labels: Vec<Label>,
    pub(super) marks: Marks,
}

impl Draft {
    #[inline]
    pub(super) fn new(line: usize) -> Self {
        Self {
            line,
            capacity: None,
            items: Vec::new(),
            labels: Vec::new(),
            marks: Marks::default(),
        }
    }

    #[inline]
    pub(super) fn add_item(
        &mut self,
        line: usize,
        value: &str,
        weight: &str,
    ) -> Result<(), ReadError> {
        self.items.push((line, number(line, "value", value)?, number(line, "weight", weight)?));
        self.marks.note(line, value);
        self.marks.note(line, weight);
        Ok(())
    }

    #[inline]
    pub(super) fn set_capacity(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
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
    pub(super) fn scale(self, capacity: Option<Decimal>) -> Result<Listing, ReadError> {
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
