//! Fills a table by a breadth-first search that keeps each node's columns as a set of bits.
//!
//! A node gathers its part of the next layer from its neighbours. So it writes only to its own
//! memory, which stays in the cache and needs no lock.

use std::ops::Range;

use super::abstraction::Factored;
use super::coarse::Graph;
use super::columns::{ColumnUnion, MOST_COLUMNS, bad_map, for_each_bit};
use super::database::{DEAD_END, HIGHEST};
use super::error::TableError;
use super::table_meter::{TableMeter, jobs_per_round, run_all};
use crate::store::Block;

const ENTRIES_PER_JOB: usize = 1 << 18;

/// Some columns of each node.
struct Layer {
    bits: Block<u64>,
    /// By node. The bits of a node that counts none are stale.
    counts: Block<u32>,
}

impl Layer {
    #[inline]
    fn new(nodes: usize, words: usize, table_meter: &mut TableMeter) -> Result<Self, TableError> {
        Ok(Self {
            bits: table_meter.filled(0, nodes * words)?,
            counts: table_meter.filled(0, nodes)?,
        })
    }

    fn part(&mut self) -> Part<'_> {
        Part { bits: &mut self.bits, counts: &mut self.counts }
    }
}

/// Consecutive nodes of a layer.
struct Part<'a> {
    bits: &'a mut [u64],
    counts: &'a mut [u32],
}

impl Part<'_> {
    #[inline]
    fn split_off(&mut self, nodes: usize, words: usize) -> Self {
        Self { bits: front(&mut self.bits, nodes * words), counts: front(&mut self.counts, nodes) }
    }
}

fn front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    items.split_off_mut(..count).expect("the jobs divide the rows")
}

/// Some rows, and all that is written for them.
struct Job<'a> {
    rows: Range<usize>,
    costs: &'a mut [u8],
    seen: Part<'a>,
    next: Part<'a>,
}

pub(super) fn fill<A: Factored>(
    abstraction: &A,
    table_meter: &mut TableMeter,
    progress: &mut dyn FnMut(f64),
) -> Result<Block<u8>, TableError> {
    let (rows, columns) = (abstraction.entries(), abstraction.columns());
    if !(1..=MOST_COLUMNS).contains(&columns) {
        return Err(TableError::invalid(format!("a row has {columns} columns")));
    }
    let (entries, words) = (rows.saturating_mul(columns), columns.div_ceil(64));
    table_meter.check(entries)?;
    let graph = Graph::explore(abstraction, table_meter)?;
    table_meter.check(entries.saturating_add(3 * graph.len() * (8 * words + 4)))?;
    let mut costs = table_meter.filled(DEAD_END, entries)?;
    let mut layer = || Layer::new(graph.len(), words, table_meter);
    let (mut seen, mut last, mut next) = (layer()?, layer()?, layer()?);
    for &goal in &graph.goals {
        costs[graph.row_of(goal) * columns] = 0;
        for layer in [&mut seen, &mut last] {
            (layer.bits[goal * words], layer.counts[goal]) = (1, 1);
        }
    }

    let rows_per_job = ENTRIES_PER_JOB / columns;
    let (mut cost, mut reached) = (0, 0);
    while last.counts.iter().any(|&count| count > 0) {
        cost = HIGHEST.min(cost + 1);
        let sweep = Sweep { abstraction, graph: &graph, last: &last, columns, words, cost };
        let mut rest = (&mut *costs, seen.part(), next.part());
        let mut jobs = (0..rows).step_by(rows_per_job).map(|first| {
            let rows = first..rows.min(first + rows_per_job);
            let nodes = graph.nodes(rows.clone()).len();
            let (seen, next) = (rest.1.split_off(nodes, words), rest.2.split_off(nodes, words));
            Job { costs: front(&mut rest.0, rows.len() * columns), rows, seen, next }
        });
        while jobs.len() > 0 {
            table_meter.poll()?;
            let round = jobs.by_ref().take(jobs_per_round()).collect();
            for count in run_all(round, |job| sweep.run(job)) {
                reached += count?;
            }
            progress(reached as f64 / (graph.len() as f64 * columns as f64));
        }
        std::mem::swap(&mut last, &mut next);
    }
    Ok(costs)
}

/// Finds the layer after `last`.
struct Sweep<'a, A: Factored> {
    abstraction: &'a A,
    graph: &'a Graph<A::Action>,
    last: &'a Layer,
    columns: usize,
    words: usize,
    cost: u8,
}

impl<A: Factored> Sweep<'_, A> {
    /// Returns how many columns were new.
    fn run(&self, job: Job<'_>) -> Result<u64, TableError> {
        let Job { rows, costs, seen, next } = job;
        let first = self.graph.nodes(rows.clone()).start;
        let words = |node: usize| (node - first) * self.words..(node - first + 1) * self.words;
        let (mut column_union, mut unentered) = (ColumnUnion::new(self.words), Vec::new());
        next.counts.fill(0);
        for (row, costs) in rows.zip(costs.chunks_mut(self.columns)) {
            let nodes = self.graph.nodes(row..row + 1);
            for node in nodes.clone() {
                if seen.counts[node - first] as usize == self.columns {
                    continue;
                }
                self.gather(node, &mut column_union)?;
                let new = &mut next.bits[words(node)];
                let count = column_union.take_unseen(&seen.bits[words(node)], new);
                if count == 0 {
                    continue;
                }
                // Costs only rise, so the first node of a row to reach a column has the least.
                unentered.clear();
                unentered.extend_from_slice(new);
                for other in nodes.clone().filter(|&other| other != node) {
                    let known = &seen.bits[words(other)];
                    unentered.iter_mut().zip(known).for_each(|(word, known)| *word &= !known);
                }
                let cost = self.cost;
                for_each_bit(&unentered, |column| costs.get_mut(column).map(|it| *it = cost))
                    .ok_or_else(bad_map)?;
                seen.bits[words(node)].iter_mut().zip(new).for_each(|(word, new)| *word |= *new);
                next.counts[node - first] = count;
                seen.counts[node - first] += count;
            }
        }
        column_union.finish()?;
        Ok(next.counts.iter().map(|&count| u64::from(count)).sum())
    }

    /// Gathers the columns of `node` that have a step into the last layer.
    #[inline]
    fn gather(&self, node: usize, column_union: &mut ColumnUnion) -> Result<(), TableError> {
        for (later, action) in self.graph.links(node) {
            let later = *later as usize;
            if self.last.counts[later] > 0 {
                let bits = &self.last.bits[later * self.words..][..self.words];
                column_union.add(bits, self.abstraction.column_map(action))?;
            }
        }
        Ok(())
    }
}
