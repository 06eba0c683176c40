//! Lists the paths of a graph that repeat no vertex.

use super::graph::{Graph, Vertex};
use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::{Budgeted, filled};

struct Frame {
    vertex: Vertex,
    tried: u32,
    /// How many vertices were stuck when this one was entered.
    stuck_before: u32,
    has_led_to_end: bool,
}

/// A depth-first walk. A vertex that led nowhere stays blocked until the path that cut it off
/// changes, so the work between two paths is polynomial.
pub(super) struct Walk {
    root: Option<Vertex>,
    frames: Vec<Frame>,
    is_blocked: Vec<bool>,
    stuck: Vec<Vertex>,
}

impl Walk {
    #[inline]
    pub(super) fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, ErrorKind> {
        let is_blocked = filled(graph.len(), false, meter)?;
        Ok(Self { root: None, frames: Vec::new(), is_blocked, stuck: Vec::new() })
    }

    #[inline]
    pub(super) fn restart(&mut self, root: Vertex) {
        for vertex in self.frames.drain(..).map(|frame| frame.vertex).chain(self.stuck.drain(..)) {
            self.is_blocked[vertex as usize] = false;
        }
        self.root = Some(root);
    }

    pub(super) fn path(&self) -> impl Iterator<Item = Vertex> {
        self.frames.iter().map(|frame| frame.vertex)
    }

    /// Goes on to the next path that stays among the vertices from `lowest` up and stops at an end,
    /// which it returns. After a limit it can go on.
    pub(super) fn next(
        &mut self,
        graph: &Graph,
        lowest: Vertex,
        is_end: impl Fn(Vertex) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Vertex>, ErrorKind> {
        loop {
            meter.deadline.poll()?;
            let next = match self.frames.last() {
                None if self.root.is_none() => return Ok(None),
                None => self.root,
                // From the top, so that those below `lowest` come last.
                Some(top) => {
                    graph.targets(top.vertex).iter().rev().nth(top.tried as usize).copied()
                }
            };
            let Some(vertex) = next.filter(|&vertex| vertex >= lowest) else {
                self.back_up(meter)?;
                continue;
            };
            let is_free = !self.is_blocked[vertex as usize];
            if is_free {
                meter.check_limits()?;
                self.frames.make_room(1, &mut meter.memory)?;
            }
            match self.frames.last_mut() {
                Some(top) => top.tried += 1,
                None => self.root = None,
            }
            if is_free {
                meter.counts.expanded += 1;
                self.is_blocked[vertex as usize] = true;
                let (stuck_before, has_led_to_end) = (self.stuck.len() as u32, is_end(vertex));
                self.frames.push(Frame { vertex, tried: 0, stuck_before, has_led_to_end });
                if has_led_to_end {
                    return Ok(Some(vertex));
                }
            }
        }
    }

    #[inline]
    fn back_up(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.stuck.make_room(1, &mut meter.memory)?;
        let Some(left) = self.frames.pop() else { return Ok(()) };
        self.stuck.push(left.vertex);
        if left.has_led_to_end {
            for vertex in self.stuck.drain(left.stuck_before as usize..) {
                self.is_blocked[vertex as usize] = false;
            }
            if let Some(top) = self.frames.last_mut() {
                top.has_led_to_end = true;
            }
        }
        Ok(())
    }
}
