//! The graph of a factored abstraction's first coordinate.

use std::ops::Range;

use super::abstraction::{Factored, checked_index, visit_predecessors};
use super::error::TableError;
use super::table_meter::{TableMeter, reserved};
use crate::ErrorKind;
use crate::store::FastMap;

const REFUSED: TableError = TableError::Stopped(ErrorKind::MemoryLimit);

/// The states that reach a goal, numbered so that those of one row stand together.
pub(super) struct Graph<Action> {
    /// By row, its first node. One more entry ends the last row.
    first_node: Vec<u32>,
    /// By node, its first link. One more entry ends the last node.
    first_link: Vec<u32>,
    /// The node that a step leads to, and the action with which that node named this one.
    links: Vec<(u32, Action)>,
    pub(super) goals: Vec<usize>,
}

impl<Action: Clone> Graph<Action> {
    pub(super) fn explore<A: Factored<Action = Action>>(
        abstraction: &A,
        table_meter: &mut TableMeter,
    ) -> Result<Self, TableError> {
        let spare = table_meter.spare_bytes();
        let mut found = Found { numbers: FastMap::default(), states: Vec::new() };
        for goal in abstraction.goals() {
            let row = checked_index(abstraction, &goal)?;
            found.number(abstraction, goal, row, table_meter)?;
        }
        let goals = found.states.len();
        let (mut steps, mut earlier, mut later) = (Vec::new(), Vec::new(), 0);
        while let Some((state, _)) = found.states.get(later) {
            table_meter.poll()?;
            visit_predecessors(abstraction, state, |action, state, cost| {
                earlier.push((action, state, cost));
            })?;
            for (action, state, cost) in earlier.drain(..) {
                let row = checked_index(abstraction, &state)?;
                if cost != 1 {
                    return Err(TableError::invalid(format!("a step costs {cost}, not 1")));
                }
                let from = found.number(abstraction, state, row, table_meter)?;
                table_meter.push(&mut steps, (from, later as u32, action))?;
            }
            later += 1;
        }
        if u32::try_from(steps.len() + later).is_err() {
            return Err(TableError::invalid("the first coordinate has over 2^32 steps".into()));
        }

        let rows = abstraction.entries();
        let numbers = (rows + later + 2) * size_of::<u32>();
        let kept = numbers + steps.len() * size_of::<(u32, Action)>();
        table_meter.claim(kept + numbers + steps.len() * size_of::<u32>())?;
        let (first_node, node) = sort_by_key(rows, found.states.iter().map(|&(_, row)| row))?;
        let sources = steps.iter().map(|&(from, ..)| node[from as usize] as usize);
        let (first_link, slots) = sort_by_key(later, sources)?;
        table_meter.poll()?;
        let mut links = reserved(steps.len())?;
        if let Some((.., action)) = steps.first() {
            links.resize(steps.len(), (0, action.clone()));
        }
        for ((_, to, action), slot) in steps.into_iter().zip(slots) {
            links[slot as usize] = (node[to as usize], action);
        }
        table_meter.release(spare - table_meter.spare_bytes() - kept);
        let goals = node[..goals].iter().map(|&goal| goal as usize).collect();
        Ok(Self { first_node, first_link, links, goals })
    }

    pub(super) fn len(&self) -> usize {
        self.first_link.len() - 1
    }

    /// The nodes of some rows.
    pub(super) fn nodes(&self, rows: Range<usize>) -> Range<usize> {
        self.first_node[rows.start] as usize..self.first_node[rows.end] as usize
    }

    pub(super) fn row_of(&self, node: usize) -> usize {
        self.first_node.partition_point(|&first| first as usize <= node) - 1
    }

    pub(super) fn links(&self, node: usize) -> &[(u32, Action)] {
        &self.links[self.first_link[node] as usize..self.first_link[node + 1] as usize]
    }
}

/// States in the order found, each with its row.
struct Found<S> {
    numbers: FastMap<S, u32>,
    states: Vec<(S, usize)>,
}

impl<S: Clone + Eq + std::hash::Hash> Found<S> {
    fn number<A: Factored<State = S>>(
        &mut self,
        abstraction: &A,
        state: S,
        row: usize,
        table_meter: &mut TableMeter,
    ) -> Result<u32, TableError> {
        if let Some(&number) = self.numbers.get(&state) {
            return Ok(number);
        }
        for _copy in 0..2 {
            table_meter.meter.memory.charge_state(&state, abstraction.heap_bytes(&state));
        }
        // While a hash map doubles, it has less than four slots for each item.
        table_meter.claim(4 * size_of::<(S, u32)>())?;
        let number = self.states.len() as u32;
        self.numbers.try_reserve(1).map_err(|_| REFUSED)?;
        self.numbers.insert(state.clone(), number);
        table_meter.push(&mut self.states, (state, row))?;
        Ok(number)
    }
}

/// A counting sort. Returns where each key below `count` starts, and where each item goes.
fn sort_by_key(
    count: usize,
    keys: impl Iterator<Item = usize> + Clone,
) -> Result<(Vec<u32>, Vec<u32>), TableError> {
    let mut starts = reserved(count + 1)?;
    starts.resize(count + 1, 0_u32);
    keys.clone().for_each(|key| starts[key] += 1);
    for key in 0..count {
        starts[key + 1] += starts[key];
    }
    let mut places = reserved(starts[count] as usize)?;
    places.extend(keys.map(|key| {
        starts[key] -= 1;
        starts[key]
    }));
    Ok((starts, places))
}
