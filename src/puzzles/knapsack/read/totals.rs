//! Tells a table's rows of totals from its items.

use num_integer::gcd;

use super::ReadError;
use crate::puzzles::knapsack::Decimal;

const TOTALS: &str = "total totals subtotal subtotals sum sums summe gesamt gesamtsumme insgesamt \
                      zwischensumme totaal totale totales totalt totaux somme somma suma soma summa \
                      razem итого всего сумма 合計 合计 总计 小計 小计 합계 σ ∑";
const OTHER_SUMMARIES: &str = "all overall average avg mean median";
/// Words that may stand beside those.
const QUALIFIERS: &str = "grand sub items of the general général";

/// Bare numbers as small and round as 1, 2 and 3 add up by chance. The odds against that must be
/// this long for a row to be taken for a total.
const LEAST_ODDS: u128 = 20;

/// What the text in a row says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Missing,
    Name,
    /// Such as `Total Recall` or `total for March`.
    MentionsTotal,
    Summary,
}

impl Label {
    #[inline]
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut label = Self::Missing;
        let is_letter = |c: char| c.is_alphabetic() || c == '∑';
        for cell in cells.filter(|cell| cell.contains(is_letter)) {
            let cell = cell.to_lowercase();
            let words = || cell.split(|c| !is_letter(c)).filter(|word| !word.is_empty());
            let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
            let sums_up = |word: &str| is_in(TOTALS, word) || is_in(OTHER_SUMMARIES, word);
            let says_no_more = words().all(|word| sums_up(word) || is_in(QUALIFIERS, word));
            if label == Self::Missing && says_no_more && words().any(sums_up) {
                return Self::Summary;
            } else if words().any(|word| is_in(TOTALS, word)) {
                return Self::MentionsTotal;
            }
            label = Self::Name;
        }
        label
    }
}

/// A row's line, value and weight.
type Row = (usize, Decimal, Decimal);
/// A value and a weight, in the table's last decimal place.
type Amounts = [u128; 2];

/// Returns the rows that are items. One that is labelled a total and adds up is left out. One that
/// only does one of the two is refused, unless it is too heavy to change the answer.
#[inline]
pub(super) fn without_totals(
    rows: &[Row],
    labels: &[Label],
    capacity: Decimal,
) -> Result<Vec<Row>, ReadError> {
    let places = rows.iter().map(|row| row.1.places().max(row.2.places())).max().unwrap_or(0);
    let amounts = |row: &Row| [row.1, row.2].map(|number| number.widened(places));
    let add = |a: Amounts, b: Amounts| [0, 1].map(|at| a[at].saturating_add(b[at]));
    let is_plain = |label: Label| matches!(label, Label::Missing | Label::Name);
    let plain = || rows.iter().zip(labels).filter(|(_, label)| is_plain(**label));
    let whole = plain().map(|(row, _)| amounts(row)).fold([0; 2], add);
    let largest = [0, 1].map(|at| plain().map(|(row, _)| amounts(row)[at]).max().unwrap_or(0));
    let has_several = plain().nth(1).is_some();
    let has_names = labels.contains(&Label::Name);
    let is_telling = |sum: Amounts| {
        let odds = |at: usize| sum[at] / rows.iter().map(|it| amounts(it)[at]).fold(0, gcd).max(1);
        has_names || odds(0).saturating_mul(odds(1)) >= LEAST_ODDS
    };

    let mut items = Vec::with_capacity(rows.len());
    // The sums of the items so far, and of those since the last total.
    let (mut above, mut group, mut group_size) = ([0; 2], [0; 2], 0);
    for (at, (row, &label)) in rows.iter().zip(labels).enumerate() {
        let own = amounts(row);
        let sums_above = own == above || own == group;
        let sums_several = (own == above && items.len() > 1)
            || (own == group && group_size > 1)
            || (own == whole && has_several);
        let is_total = match label {
            Label::Summary => sums_above || own == whole,
            Label::MentionsTotal => sums_several,
            Label::Missing | Label::Name => false,
        };
        if is_total {
            (group, group_size) = ([0; 2], 0);
            continue;
        }
        let fits = own[1] <= capacity.widened(places);
        let is_at_an_end = rows.len() > 2 && (at == 0 || at + 1 == rows.len());
        let sums_the_rest = is_at_an_end && add(own, own) == whole && is_telling(own);
        let is_subtotal = label == Label::Missing && has_names && sums_several;
        let cause = match label {
            Label::Summary => "this may be a row of totals: remove or rename it",
            Label::MentionsTotal if fits && own[0] >= largest[0] && own[1] >= largest[1] => {
                "this may be a row of totals: remove or rename it"
            }
            _ if fits && (sums_the_rest || is_subtotal) => {
                "this row is the sum of others, and may be their total: remove it or, if it is an \
                 item, move it between them"
            }
            _ => {
                items.push(*row);
                (above, group, group_size) = (add(above, own), add(group, own), group_size + 1);
                continue;
            }
        };
        return Err(ReadError::new(row.0, cause));
    }
    Ok(items)
}
