//! Fills a table by a breadth-first search that keeps each node's columns as a set of bits.
//!
//! A node gathers its part of the next layer from its neighbours. So it writes only to its own
//! memory, which stays in the cache and needs no lock.

use std::ops::Range;

use super::builder::{jobs_per_round, run_all};
use super::coarse::Graph;
use super::database::{DEAD_END, HIGHEST};
use super::{Builder, Factored, TableError};
use crate::store::Block;

const MOST_COLUMNS: usize = 1 << u16::BITS;
const ENTRIES_PER_JOB: usize = 1 << 18;

/// Room for any `u16`, so that no bound is checked.
type Columns = [u64; MOST_COLUMNS / 64];

/// Some columns of each node.
struct Layer {
    bits: Block<u64>,
    /// By node. The bits of a node that counts none are stale.
    counts: Block<u32>,
}

impl Layer {
    fn new(nodes: usize, words: usize, builder: &mut Builder) -> Result<Self, TableError> {
        Ok(Self { bits: builder.filled(0, nodes * words)?, counts: builder.filled(0, nodes)? })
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
    builder: &mut Builder,
    progress: &mut dyn FnMut(f64),
) -> Result<Block<u8>, TableError> {
    let (rows, columns) = (abstraction.entries(), abstraction.columns());
    if !(1..=MOST_COLUMNS).contains(&columns) {
        return Err(TableError::invalid(format!("a row has {columns} columns")));
    }
    let (entries, words) = (rows.saturating_mul(columns), columns.div_ceil(64));
    builder.check(entries)?;
    let graph = Graph::explore(abstraction, builder)?;
    builder.check(entries.saturating_add(3 * graph.len() * (8 * words + 4)))?;
    let mut costs = builder.filled(DEAD_END, entries)?;
    let mut layer = || Layer::new(graph.len(), words, builder);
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
            builder.poll()?;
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
        let mut gathered: Columns = [0; MOST_COLUMNS / 64];
        next.counts.fill(0);
        for (row, costs) in rows.zip(costs.chunks_mut(self.columns)) {
            for node in self.graph.nodes(row..row + 1) {
                let at = node - first;
                if seen.counts[at] as usize == self.columns || !self.gather(node, &mut gathered)? {
                    continue;
                }
                let words = at * self.words..(at + 1) * self.words;
                let (seen_bits, next_bits) = (&mut seen.bits[words.clone()], &mut next.bits[words]);
                for ((next, seen), gathered) in
                    next_bits.iter_mut().zip(seen_bits).zip(&mut gathered)
                {
                    *next = std::mem::take(gathered) & !*seen;
                    *seen |= *next;
                }
                let (mut count, cost) = (0, self.cost);
                for_each_bit(next_bits, |column| {
                    count += 1;
                    costs.get_mut(column).map(|entry| *entry = cost.min(*entry))
                })
                .ok_or_else(bad_map)?;
                next.counts[at] = count;
                seen.counts[at] += count;
            }
        }
        if gathered.iter().any(|&stray| stray != 0) {
            return Err(bad_map());
        }
        Ok(next.counts.iter().map(|&count| u64::from(count)).sum())
    }

    /// Sets the columns of `node` that have a step into the last layer. Tells whether any has.
    #[inline]
    fn gather(&self, node: usize, gathered: &mut Columns) -> Result<bool, TableError> {
        let mut any = false;
        for (later, action) in self.graph.links(node) {
            let later = *later as usize;
            if self.last.counts[later] == 0 {
                continue;
            }
            any = true;
            let bits = &self.last.bits[later * self.words..][..self.words];
            match self.abstraction.column_map(action) {
                None => gathered.iter_mut().zip(bits).for_each(|(word, bits)| *word |= bits),
                Some(map) => for_each_bit(bits, |column| {
                    map.get(column).map(|&to| gathered[usize::from(to / 64)] |= 1 << (to % 64))
                })
                .ok_or_else(bad_map)?,
            }
        }
        Ok(any)
    }
}

fn bad_map() -> TableError {
    TableError::invalid("a column map is too short or leads out of the row".into())
}

/// Stops when `visit` returns `None`.
#[inline(always)]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize) -> Option<()>) -> Option<()> {
    for (at, &word) in words.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            visit(at * 64 + rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
        }
    }
    Some(())
}
