//! Writes panels in Graphviz's DOT language.

use std::fmt::{self, Display, Formatter};

use super::panel::{Panel, Role};

pub(super) struct Dot<'a>(pub(super) &'a [Panel]);

impl Display for Dot<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph search {{")?;
        writeln!(f, "  graph [fontname=monospace]")?;
        writeln!(f, "  node [fontname=monospace, shape=box, style=\"rounded,filled\"]")?;
        writeln!(f, "  edge [fontname=monospace]")?;
        for (number, panel) in self.0.iter().enumerate() {
            writeln!(f, "  subgraph cluster_{number} {{")?;
            writeln!(f, "    label={}", quoted(panel.title.iter().chain(&panel.caption)))?;
            write_panel(f, panel, number)?;
            writeln!(f, "  }}")?;
        }
        writeln!(f, "}}")
    }
}

#[inline]
fn write_panel(f: &mut Formatter<'_>, panel: &Panel, number: usize) -> fmt::Result {
    for (id, node) in panel.nodes.iter().enumerate() {
        let order = (!node.order.is_empty()).then(|| format!("#{}", node.order));
        let label = quoted(order.iter().chain(&node.label).chain([&node.costs]));
        let (fill, rings) = (node.role.fill(), 1 + u8::from(node.is_goal));
        write!(f, "    s{number}_{id} [label={label}, {}", style(node.role))?;
        writeln!(f, ", fillcolor=\"{fill}\", peripheries={rings}]")?;
    }
    for edge in &panel.edges {
        write!(f, "    s{number}_{} -> s{number}_{} [{}", edge.from, edge.to, style(edge.role))?;
        if !edge.cost.is_empty() {
            write!(f, ", label={}", quoted([&edge.cost]))?;
        }
        if edge.is_two_way {
            write!(f, ", dir=both")?;
        }
        writeln!(f, "]")?;
    }
    Ok(())
}

#[inline]
fn style(role: Role) -> String {
    let width = if role == Role::Solution { 2.5 } else { 1.0 };
    format!("class={}, color=\"{}\", penwidth={width}", role.name(), role.stroke())
}

/// Graphviz reads entities such as `&lt;` even in a plain string.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let escape =
        |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("\\n"))
}
