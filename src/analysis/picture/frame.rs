//! Turns columns and rows into pixels.

use super::curve::{Curve, Point};
use super::layout::Spot;
use super::panel::{Edge, Node, Panel};
use super::text::width;
use crate::store::FastSet;

pub(super) const MARGIN: f64 = 16.0;
pub(super) const LINE: f64 = 15.0;
/// The advance of a monospace character, as a part of the font's size.
pub(super) const ADVANCE: f64 = 0.61;
const GAP: f64 = 30.0;

/// Where the parts of one panel go.
pub(super) struct Frame {
    pub(super) centres: Vec<Point>,
    pub(super) curves: Vec<Curve>,
    pub(super) width: f64,
    /// How far the drawing goes below zero, and how far above.
    pub(super) height: f64,
    pub(super) headroom: f64,
    /// The shift to the right that centres the drawing.
    pub(super) indent: f64,
}

/// The sizes that all panels share.
pub(super) struct Metrics {
    /// Of a node.
    pub(super) size: Point,
    /// From one column and row to the next.
    pitch: Point,
    /// Where the nodes begin.
    pub(super) top: f64,
}

impl Metrics {
    #[inline]
    pub(super) fn new(panels: &[Panel]) -> Self {
        let nodes = || panels.iter().flat_map(|panel| &panel.nodes);
        let text_width = |node: &Node| {
            let small = span([&node.costs, &node.order], 10.0);
            span(&node.label, 12.0).max(small)
        };
        let lines = nodes().map(|node| node.label.len()).max().unwrap_or(0);
        let size = (most(nodes().map(text_width)) + 8.0, (lines + 1) as f64 * LINE + 10.0);
        let costs = panels.iter().flat_map(|panel| &panel.edges).map(|edge| &edge.cost);
        let heading = |it: &Panel| it.title.len() as f64 * 20.0 + it.caption.len() as f64 * LINE;
        Self {
            size,
            pitch: (size.0 + GAP.max(span(costs, 10.0) + 16.0), size.1 + GAP),
            top: MARGIN + most(panels.iter().map(heading)) + 6.0,
        }
    }

    #[inline]
    pub(super) fn frame(&self, panel: &Panel, spots: &[Spot]) -> Frame {
        let centre = |spot: &Spot| ((spot.0 + 0.5) * self.pitch.0, (spot.1 + 0.5) * self.pitch.1);
        let centres: Vec<Point> = spots.iter().map(centre).collect();
        let pairs: FastSet<_> = panel.edges.iter().map(|edge| (edge.from, edge.to)).collect();
        let curve = |edge: &Edge| {
            let (from, to) = (spots[edge.from], spots[edge.to]);
            let (across, down) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
            let is_clear = (across <= 1.0 && down <= 1.0) || (down == 1.0 && panel.cells.is_none());
            let bend = match (is_clear, pairs.contains(&(edge.to, edge.from))) {
                (true, false) => 0.0,
                (true, true) => 16.0,
                (false, _) if across < down => self.pitch.0 - 6.0,
                (false, _) => self.pitch.1 - 6.0,
            };
            Curve::between(centres[edge.from], centres[edge.to], bend, self.size)
        };
        let curves: Vec<Curve> = panel.edges.iter().map(curve).collect();

        // Each part as a centre and half its size. A curve bulges most where its cost stands.
        let cells = centres.iter().map(|at| (*at, (self.pitch.0 / 2.0, self.pitch.1 / 2.0)));
        let bulges = curves.iter().zip(&panel.edges).map(|(curve, edge)| {
            (curve.beside(&edge.cost), (span([&edge.cost], 10.0) / 2.0 + 6.0, 12.0))
        });
        let parts: Vec<(Point, Point)> = cells.chain(bulges).collect();
        let reach = |far: fn(Point, Point) -> f64| {
            most(parts.iter().map(|(at, half)| far(*at, *half))).round()
        };
        let (left, right) = (reach(|at, half| half.0 - at.0), reach(|at, half| at.0 + half.0));
        let (headroom, height) = (reach(|at, half| half.1 - at.1), reach(|at, half| at.1 + half.1));
        let heading = span(&panel.title, 16.0).max(span(&panel.caption, 12.0)) + GAP;
        let width = heading.max(left + right);
        Frame { centres, curves, width, height, headroom, indent: (width + left - right) / 2.0 }
    }
}

/// The width of the longest of `lines`.
fn span<'a>(lines: impl IntoIterator<Item = &'a String>, font_size: f64) -> f64 {
    (width(lines) as f64 * font_size * ADVANCE).ceil()
}

pub(super) fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}
