//! Writes panels as SVG.

use std::fmt::{self, Display, Formatter};

use super::curve::Point;
use super::frame::{ADVANCE, Frame, LINE, MARGIN, Metrics, most};
use super::layout::arrange;
use super::panel::{Node, Panel, Role};
use super::text::width;

const LEGEND_WIDTH: f64 = 540.0;
const ROLES: [Role; 3] = [Role::Solution, Role::Expanded, Role::Reached];

pub(super) struct Svg<'a>(pub(super) &'a [Panel]);

impl Display for Svg<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let metrics = Metrics::new(self.0);
        let frame = |(panel, spots): (&Panel, Vec<_>)| metrics.frame(panel, &spots);
        let frames: Vec<Frame> = self.0.iter().zip(arrange(self.0)).map(frame).collect();
        let widths = frames.iter().map(|frame| frame.width + MARGIN);
        let width = (widths.sum::<f64>() + MARGIN).max(LEGEND_WIDTH);
        let headroom = most(frames.iter().map(|frame| frame.headroom));
        let bottom = metrics.top + headroom + most(frames.iter().map(|frame| frame.height));
        let height = bottom + 38.0;
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12" fill="#1e293b" text-anchor="middle">"##
        )?;
        for role in ROLES {
            let (name, stroke) = (role.name(), role.stroke());
            writeln!(
                f,
                r#"<marker id="{name}" markerUnits="userSpaceOnUse" markerWidth="7" markerHeight="8" refX="5" refY="4" orient="auto"><path d="M0 0L7 4L0 8z" fill="{stroke}"/></marker>"#
            )?;
        }
        writeln!(f, r##"<rect width="{width}" height="{height}" rx="10" fill="#eef2f6"/>"##)?;
        let mut left = MARGIN;
        for (panel, frame) in self.0.iter().zip(&frames) {
            let width = frame.width;
            writeln!(f, r#"<g class="search" transform="translate({left})">"#)?;
            let (top, height) = (metrics.top, bottom - metrics.top);
            writeln!(
                f,
                r##"<rect y="{top}" width="{width}" height="{height}" rx="8" fill="#fff"/>"##
            )?;
            write_heading(f, panel, width / 2.0)?;
            writeln!(f, r#"<g transform="translate({} {})">"#, frame.indent, top + headroom)?;
            write_graph(f, panel, frame, metrics.size)?;
            writeln!(f, "</g>\n</g>")?;
            left += width + MARGIN;
        }
        write_legend(f, bottom + 23.0)?;
        writeln!(f, "</svg>")
    }
}

#[inline]
fn write_heading(f: &mut Formatter<'_>, panel: &Panel, x: f64) -> fmt::Result {
    let mut y = MARGIN - 5.0;
    for line in &panel.title {
        y += 20.0;
        write_text(f, (x, y - 2.0), r#"class="title" font-size="16" font-weight="bold""#, line)?;
    }
    for line in &panel.caption {
        y += LINE;
        write_text(f, (x, y), r#"class="caption""#, line)?;
    }
    Ok(())
}

#[inline]
fn write_graph(f: &mut Formatter<'_>, panel: &Panel, frame: &Frame, size: Point) -> fmt::Result {
    let mut costs = Vec::new();
    for (edge, curve) in panel.edges.iter().zip(&frame.curves) {
        let (name, stroke) = (edge.role.name(), edge.role.stroke());
        let width = [1.0, 1.3, 3.0][edge.role as usize];
        if edge.is_two_way {
            let back = curve.reversed();
            writeln!(f, r#"<path d="{back}" fill="none" marker-end="url(#reached)"/>"#)?;
        }
        writeln!(
            f,
            r#"<path class="step {name}" d="{curve}" fill="none" stroke="{stroke}" stroke-width="{width}" marker-end="url(#{name})"/>"#
        )?;
        costs.extend((!edge.cost.is_empty()).then(|| (curve.beside(&edge.cost), &edge.cost)));
    }
    for (at, cost) in costs {
        write_text(f, at, r##"font-size="10" fill="#475569""##, cost)?;
    }
    panel.nodes.iter().zip(&frame.centres).try_for_each(|(node, at)| write_node(f, node, *at, size))
}

#[inline]
fn write_node(f: &mut Formatter<'_>, node: &Node, (x, y): Point, size: Point) -> fmt::Result {
    let (left, top) = (x - size.0 / 2.0, y - size.1 / 2.0);
    writeln!(f, r#"<g class="state {}">"#, node.role.name())?;
    if !node.history.is_empty() {
        writeln!(f, "<title>expanded {}</title>", escaped(&node.history))?;
    }
    if node.is_goal {
        write_box(f, (left - 3.0, top - 3.0), (size.0 + 6.0, size.1 + 6.0), node.role)?;
    }
    write_box(f, (left, top), size, node.role)?;
    // Lines share a left edge, which keeps the columns of a board straight.
    let indent = x - width(&node.label) as f64 * 12.0 * ADVANCE / 2.0;
    for (line, row) in node.label.iter().zip(1..) {
        let at = (indent, top + 3.0 + f64::from(row) * LINE);
        write_text(f, at, r#"class="label" text-anchor="start" xml:space="preserve""#, line)?;
    }
    write_text(f, (x, top + size.1 - 8.0), r#"class="costs" font-size="10""#, &node.costs)?;
    write_badge(f, (left - 6.0, top - 8.0), &node.order, node.role)?;
    writeln!(f, "</g>")
}

#[inline]
fn write_box(f: &mut Formatter<'_>, (x, y): Point, size: Point, role: Role) -> fmt::Result {
    let ((width, height), fill, stroke) = (size, role.fill(), role.stroke());
    writeln!(
        f,
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width}" height="{height}" rx="5" fill="{fill}" stroke="{stroke}"/>"#
    )
}

#[inline]
fn write_badge(f: &mut Formatter<'_>, (x, y): Point, order: &str, role: Role) -> fmt::Result {
    if order.is_empty() {
        return Ok(());
    }
    let (width, fill) = (order.len() as f64 * 6.0 + 8.0, role.stroke());
    writeln!(
        f,
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width}" height="14" rx="7" fill="{fill}"/>"#
    )?;
    let style = r##"class="order" font-size="10" font-weight="bold" fill="#fff""##;
    write_text(f, (x + width / 2.0, y + 10.5), style, order)
}

#[inline]
fn write_legend(f: &mut Formatter<'_>, y: f64) -> fmt::Result {
    let (mut x, style) = (MARGIN, r#"text-anchor="start""#);
    for role in ROLES {
        write_box(f, (x, y - 11.0), (20.0, 14.0), role)?;
        write_text(f, (x + 26.0, y), style, role.name())?;
        x += 104.0;
    }
    write_badge(f, (x, y - 11.0), "1", Role::Expanded)?;
    write_text(f, (x + 20.0, y), style, "order of expansion")
}

#[inline]
fn write_text(f: &mut Formatter<'_>, (x, y): Point, style: &str, text: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escaped(text))
}

/// For the content of an element; no text of a user's goes into an attribute.
#[inline]
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
