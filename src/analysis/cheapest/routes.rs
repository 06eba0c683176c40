//! The graph whose paths from the start to a goal are the cheapest paths.

use std::ops::Range;

use super::biconnected::between_entries_and_exits;
use super::components::for_each_component;
use super::graph::{Graph, Vertex};
use super::role::Role;
use super::walk::Walk;
use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::{Budgeted, filled};

/// Vertices joined by cycles, which cost nothing, form a strongly connected component; most
/// components are one vertex. A component's vertices are consecutive, an edge out of it leads to a
/// lower one, and the start is the highest. Every vertex leads to a goal.
pub(super) struct Routes {
    graph: Graph,
    roles: Vec<Role>,
    components: Vec<Range<Vertex>>,
}

impl Routes {
    /// Keeps what leads from vertex zero to a goal. Also returns the old number of each vertex.
    #[inline]
    pub(super) fn new(
        whole: &Graph,
        is_goal: &[bool],
        meter: &mut Meter,
    ) -> Result<(Self, Vec<Vertex>), ErrorKind> {
        let mut leads_to_goal = filled(whole.len(), false, meter)?;
        leads_to_goal.copy_from_slice(is_goal);
        whole.mark_ancestors(&mut leads_to_goal, meter)?;
        if !leads_to_goal[0] {
            meter
                .faults
                .fail("`successors` or `is_goal` is not pure: the path once found is gone".into());
            return Err(ErrorKind::Problem);
        }
        let mut routes =
            Self { graph: Graph::default(), roles: Vec::new(), components: Vec::new() };
        let mut renumbered: Vec<Option<Vertex>> = filled(whole.len(), None, meter)?;
        let (mut kept, mut targets) = (Vec::new(), Vec::new());
        for_each_component(whole, &leads_to_goal, meter, |members, meter| {
            let first = kept.len() as Vertex;
            for &old in members {
                meter.deadline.poll()?;
                renumbered[old as usize] = Some(kept.len() as Vertex);
                kept.push_within(old, &mut meter.memory)?;
            }
            for &old in members {
                targets.extend(whole.targets(old).iter().filter_map(|&to| renumbered[to as usize]));
                let is_goal = is_goal[old as usize];
                let mut role = Role { is_goal, is_entry: old == 0, is_exit: is_goal };
                for &outside in targets.iter().filter(|&&to| to < first) {
                    routes.roles[outside as usize].is_entry = true;
                    role.is_exit = true;
                }
                routes.roles.push_within(role, &mut meter.memory)?;
                routes.graph.push(&mut targets, meter)?;
            }
            routes.components.push_within(first..kept.len() as Vertex, &mut meter.memory)
        })?;
        renumbered.free(&mut meter.memory);
        leads_to_goal.free(&mut meter.memory);
        Ok((routes, kept))
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.graph.bytes()
            + self.roles.capacity() * size_of::<Role>()
            + self.components.capacity() * size_of::<Range<Vertex>>()
    }

    fn start(&self) -> Vertex {
        self.graph.len() as Vertex - 1
    }

    #[inline]
    fn entries(&self, component: &Range<Vertex>) -> impl Iterator<Item = Vertex> {
        component.clone().filter(|&vertex| self.roles[vertex as usize].is_entry)
    }

    /// Prepares a walk for [`next_goal`](Self::next_goal).
    #[inline]
    pub(super) fn walk(&self, meter: &mut Meter) -> Result<Walk, ErrorKind> {
        let mut walk = Walk::new(&self.graph, meter)?;
        walk.restart(self.start());
        Ok(walk)
    }

    #[inline]
    pub(super) fn next_goal(
        &self,
        walk: &mut Walk,
        meter: &mut Meter,
    ) -> Result<Option<Vertex>, ErrorKind> {
        walk.next(&self.graph, 0, |vertex| self.roles[vertex as usize].is_goal, meter)
    }

    #[inline]
    fn next_exit(
        &self,
        walk: &mut Walk,
        component: &Range<Vertex>,
        meter: &mut Meter,
    ) -> Result<Option<Vertex>, ErrorKind> {
        walk.next(&self.graph, component.start, |vertex| self.roles[vertex as usize].is_exit, meter)
    }

    /// No path returns to a component, so the paths on from an entry do not depend on the way to
    /// it. None of those numbers exceeds the total, so an overflow in any is an overflow of it.
    #[inline]
    pub(super) fn count(&self, meter: &mut Meter) -> Result<u128, ErrorKind> {
        let add = |sum: u128, more: u128| sum.checked_add(more).ok_or(ErrorKind::CountOverflow);
        let mut onward = filled(self.graph.len(), 0, meter)?;
        let mut walk = Walk::new(&self.graph, meter)?;
        for component in &self.components {
            meter.deadline.poll()?;
            let leaving = |exit: Vertex, onward: &[u128]| {
                let outside =
                    self.graph.targets(exit).iter().take_while(|&&to| to < component.start);
                let ending = u128::from(self.roles[exit as usize].is_goal);
                outside.map(|&to| onward[to as usize]).try_fold(ending, add)
            };
            if component.len() == 1 {
                onward[component.start as usize] = leaving(component.start, &onward)?;
                continue;
            }
            for entry in self.entries(component) {
                walk.restart(entry);
                while let Some(exit) = self.next_exit(&mut walk, component, meter)? {
                    onward[entry as usize] = add(onward[entry as usize], leaving(exit, &onward)?)?;
                }
            }
        }
        Ok(onward[self.start() as usize])
    }

    /// Tells of each vertex whether a path goes through it. In a component, one may lead to a goal
    /// only by way of a vertex that the path to it has used.
    #[inline]
    pub(super) fn used(&self, meter: &mut Meter) -> Result<Vec<bool>, ErrorKind> {
        let mut is_used = filled(self.graph.len(), true, meter)?;
        let mut walk = Walk::new(&self.graph, meter)?;
        for component in self.components.iter().filter(|component| component.len() > 1) {
            let members = &mut is_used[component.start as usize..component.end as usize];
            if between_entries_and_exits(&self.graph, &self.roles, component, members, meter)? {
                continue;
            }
            let mut in_doubt = members.iter().filter(|&&may_be_used| may_be_used).count();
            members.fill(false);
            for entry in self.entries(component) {
                walk.restart(entry);
                while in_doubt > 0 && self.next_exit(&mut walk, component, meter)?.is_some() {
                    for vertex in walk.path() {
                        let member = &mut members[(vertex - component.start) as usize];
                        in_doubt -= usize::from(!std::mem::replace(member, true));
                    }
                }
            }
        }
        Ok(is_used)
    }
}
