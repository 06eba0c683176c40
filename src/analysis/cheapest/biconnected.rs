//! Which vertices of a component a path can pass, if every edge could be taken both ways.

use std::ops::Range;

use super::graph::{Graph, Vertex};
use super::role::Role;
use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::{Budgeted, filled};

/// Clears `is_passed` for the members of `component` that no path from an entry to an exit can
/// pass, and tells whether the rest are certain, as they are when every edge has its reverse.
///
/// Join a source to the entries, a sink to the exits and those two to each other. The vertices on a
/// path between them are the biconnected component of that last edge.
#[inline]
pub(super) fn between_entries_and_exits(
    graph: &Graph,
    roles: &[Role],
    component: &Range<Vertex>,
    is_passed: &mut [bool],
    meter: &mut Meter,
) -> Result<bool, ErrorKind> {
    let (both_ways, is_symmetric) = undirected(graph, roles, component, meter)?;
    let (source, sink) = (component.len(), component.len() + 1);
    // The depth of each vertex in the search, from one, and the least that its subtree touches.
    let mut marks = filled(both_ways.len(), (0_u32, 0_u32), meter)?;
    let (mut pending, mut frames) = (Vec::new(), Vec::new());
    (marks[source], marks[sink]) = ((1, 1), (2, 1));
    frames.push_within((sink, 0, both_ways.targets(sink as Vertex)), &mut meter.memory)?;
    while let Some((vertex, first_pending, untried)) = frames.last_mut() {
        meter.deadline.poll()?;
        let (vertex, first_pending) = (*vertex, *first_pending);
        let (depth, low) = marks[vertex];
        if let Some(&target) = untried.split_off_first() {
            let seen_at = marks[target as usize].0;
            if seen_at == 0 {
                marks[target as usize] = (depth + 1, depth + 1);
                let frame = (target as usize, pending.len(), both_ways.targets(target));
                frames.push_within(frame, &mut meter.memory)?;
                pending.push_within(target, &mut meter.memory)?;
            } else {
                marks[vertex].1 = low.min(seen_at);
            }
            continue;
        }
        frames.pop();
        let Some(&(parent, ..)) = frames.last() else { break };
        marks[parent].1 = marks[parent].1.min(low);
        if low >= marks[parent].0 {
            pending.drain(first_pending..).for_each(|cut_off| is_passed[cut_off as usize] = false);
        }
    }
    marks.free(&mut meter.memory);
    pending.free(&mut meter.memory);
    frames.free(&mut meter.memory);
    both_ways.free(meter);
    Ok(is_symmetric)
}

/// The component numbered from zero, then the source and the sink; and whether no edge had to be
/// added.
#[inline]
fn undirected(
    graph: &Graph,
    roles: &[Role],
    component: &Range<Vertex>,
    meter: &mut Meter,
) -> Result<(Graph, bool), ErrorKind> {
    let (source, sink) = (component.len() as Vertex, component.len() as Vertex + 1);
    let mut neighbours: Vec<Vec<Vertex>> = filled(component.len() + 2, Vec::new(), meter)?;
    let mut is_symmetric = true;
    for vertex in component.clone() {
        let (role, local) = (roles[vertex as usize], vertex - component.start);
        let inside = graph.targets(vertex).iter().filter(|to| component.contains(to));
        is_symmetric &= inside.clone().all(|&to| graph.targets(to).binary_search(&vertex).is_ok());
        let terminals = [role.is_entry.then_some(source), role.is_exit.then_some(sink)];
        for other in inside.map(|to| to - component.start).chain(terminals.into_iter().flatten()) {
            meter.deadline.poll()?;
            neighbours[local as usize].push_within(other, &mut meter.memory)?;
            neighbours[other as usize].push_within(local, &mut meter.memory)?;
        }
    }
    let mut both_ways = Graph::default();
    for targets in &mut neighbours {
        both_ways.push(targets, meter)?;
        targets.free(&mut meter.memory);
    }
    neighbours.free(&mut meter.memory);
    Ok((both_ways, is_symmetric))
}
