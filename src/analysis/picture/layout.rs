//! Gives each node a column and a row.

use std::collections::{BTreeMap, BTreeSet};

use super::panel::{Node, Panel};

/// A column and a row, from zero. A parent may stand between two columns.
pub(super) type Spot = (f64, f64);

/// Returns the spots of each panel's nodes.
#[inline]
pub(super) fn arrange(panels: &[Panel]) -> Vec<Vec<Spot>> {
    let maps: Vec<_> = panels.iter().map(|panel| panel.cells.as_deref().map(unstack)).collect();
    let cells = || maps.iter().flatten().flatten();
    let columns = ranks(cells().map(|(column, _)| *column).collect());
    let rows = ranks(cells().map(|(_, row)| *row).collect());
    let spots = |(panel, map): (&Panel, &Option<Vec<_>>)| match map {
        Some(cells) => cells.iter().map(|(column, row)| (columns[column], rows[row])).collect(),
        None => tree(&panel.nodes),
    };
    panels.iter().zip(&maps).map(spots).collect()
}

/// Splits a column wherever states share a cell.
#[inline]
fn unstack(cells: &[(i64, i64)]) -> Vec<((i64, usize), i64)> {
    let mut taken = BTreeMap::new();
    let place = |&(column, row)| {
        let count = taken.entry((column, row)).and_modify(|count| *count += 1).or_insert(0);
        ((column, *count), row)
    };
    cells.iter().map(place).collect()
}

fn ranks<T: Ord>(values: BTreeSet<T>) -> BTreeMap<T, f64> {
    values.into_iter().zip(0..).map(|(value, rank)| (value, f64::from(rank))).collect()
}

/// Pushes subtrees together until they touch, and centres each parent above its children.
#[inline]
fn tree(nodes: &[Node]) -> Vec<Spot> {
    let (order, children) = spanning_tree(nodes);
    let mut offsets = vec![0.0; nodes.len()];
    // For each subtree, the leftmost and rightmost column of each row, measured from its root.
    let mut outlines = vec![Vec::<(f64, f64)>::new(); nodes.len()];
    for &id in order.iter().rev() {
        let (mut outline, mut last) = (Vec::<(f64, f64)>::new(), 0.0);
        for &child in &children[id] {
            let own = std::mem::take(&mut outlines[child]);
            let gaps = outline.iter().zip(&own).map(|(left, right)| left.1 - right.0 + 1.0);
            last = gaps.fold(0.0, f64::max);
            offsets[child] = last;
            for (row, (left, right)) in own.into_iter().enumerate() {
                match outline.get_mut(row) {
                    Some(span) => span.1 = right + last,
                    None => outline.push((left + last, right + last)),
                }
            }
        }
        let middle = last / 2.0;
        children[id].iter().for_each(|&child| offsets[child] -= middle);
        let below = outline.into_iter().map(|(left, right)| (left - middle, right - middle));
        outlines[id] = [(0.0, 0.0)].into_iter().chain(below).collect();
    }
    let mut spots = vec![(-outlines[0].iter().map(|span| span.0).fold(0.0, f64::min), 0.0)];
    spots.resize(nodes.len(), spots[0]);
    for &id in &order {
        for &child in &children[id] {
            spots[child] = (spots[id].0 + offsets[child], spots[id].1 + 1.0);
        }
    }
    spots
}

/// Returns the nodes with parents first, and the children of each.
#[inline]
fn spanning_tree(nodes: &[Node]) -> (Vec<usize>, Vec<Vec<usize>>) {
    // A goal that a backward search began at has no parent, and hangs below the start.
    let mut parents: Vec<usize> = nodes.iter().map(|node| node.parent.unwrap_or(0)).collect();
    let mut children = vec![Vec::new(); nodes.len()];
    for id in 1..nodes.len() {
        // Only a `Cost` whose sums can shrink could make the parents run in a circle.
        let mut lineage = std::iter::successors(Some(id), |&id| Some(parents[id]));
        if !lineage.by_ref().take(nodes.len()).any(|id| id == 0) {
            parents[id] = 0;
        }
        children[parents[id]].push(id);
    }
    let mut order = vec![0];
    for next in 0..nodes.len() {
        order.extend(&children[order[next]]);
    }
    (order, children)
}
