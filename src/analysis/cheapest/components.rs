//! Tarjan's strongly connected components, without recursion.

use super::graph::{Graph, Vertex};
use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::{Budgeted, filled};

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// Gives `found` each component that vertex zero reaches, after all the components that it leads
/// to. Vertex zero is the last member of the last one. Only wanted vertices are entered.
pub(super) fn for_each_component(
    graph: &Graph,
    is_wanted: &[bool],
    meter: &mut Meter,
    mut found: impl FnMut(&[Vertex], &mut Meter) -> Result<(), ErrorKind>,
) -> Result<(), ErrorKind> {
    // The earliest place in `pending`, counted from one, that each vertex is known to reach.
    let mut low = filled(graph.len(), UNSEEN, meter)?;
    let (mut pending, mut frames) = (Vec::new(), Vec::new());
    pending.push_within(0, &mut meter.memory)?;
    frames.push_within((0, 1, graph.targets(0)), &mut meter.memory)?;
    low[0] = 1;
    while let Some((vertex, place, untried)) = frames.last_mut() {
        meter.deadline.poll()?;
        let (vertex, place) = (*vertex as usize, *place);
        match untried.first() {
            Some(&target) if !is_wanted[target as usize] => *untried = &untried[1..],
            Some(&target) if low[target as usize] == UNSEEN => {
                pending.push_within(target, &mut meter.memory)?;
                low[target as usize] = pending.len() as u32;
                frames.push_within(
                    (target, pending.len() as u32, graph.targets(target)),
                    &mut meter.memory,
                )?;
            }
            Some(&target) => {
                low[vertex] = low[vertex].min(low[target as usize]);
                *untried = &untried[1..];
            }
            None => {
                frames.pop();
                if low[vertex] == place {
                    let members = &mut pending[place as usize - 1..];
                    members.reverse();
                    members.iter().for_each(|&member| low[member as usize] = DONE);
                    found(members, meter)?;
                    pending.truncate(place as usize - 1);
                }
            }
        }
    }
    low.free(&mut meter.memory);
    pending.free(&mut meter.memory);
    frames.free(&mut meter.memory);
    Ok(())
}
