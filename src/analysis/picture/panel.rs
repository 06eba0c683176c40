//! One search as text and shapes: all that SVG and DOT have in common.

use std::fmt::Display;

use super::Recording;
use super::text::{self, CAPTION_COLUMNS, LABEL_COLUMNS};
use super::trace::{Arrival, Place};
use crate::Cost;
use crate::wording::counted;

#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) title: Vec<String>,
    pub(super) caption: Vec<String>,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// Each node's column and row, if this is a grid.
    pub(super) cells: Option<Vec<(i64, i64)>>,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) label: Vec<String>,
    /// g and h.
    pub(super) costs: String,
    /// The first few numbers of its expansions; empty if there were none.
    pub(super) order: String,
    /// More of them, each with its g.
    pub(super) history: String,
    pub(super) parent: Option<usize>,
    /// Its parent is the next state on the way to a goal.
    is_backward: bool,
    pub(super) role: Role,
    pub(super) is_goal: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    /// Empty if every step costs one.
    pub(super) cost: String,
    /// `Expanded` if the g of `to` came this way.
    pub(super) role: Role,
    /// The step back was seen too, at the same cost.
    pub(super) is_two_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Reached,
    Expanded,
    Solution,
}

impl Role {
    #[inline]
    pub(super) fn name(self) -> &'static str {
        ["reached", "expanded", "solution"][self as usize]
    }

    pub(super) fn fill(self) -> &'static str {
        ["#ffffff", "#dbeafe", "#fde9b8"][self as usize]
    }

    pub(super) fn stroke(self) -> &'static str {
        ["#94a3b8", "#3b6fb6", "#c2570c"][self as usize]
    }
}

impl Panel {
    pub(super) fn new<S, A, C: Cost, L: Display>(
        recording: &Recording<S, A, C>,
        mut label: impl FnMut(&S) -> L,
        cells: Option<Vec<(i64, i64)>>,
    ) -> Self {
        let places = recording.trace.places.iter().zip(&recording.prospects);
        let nodes: Vec<Node> = places
            .map(|(place, &(h, is_goal))| node(place, &label(&place.state).to_string(), h, is_goal))
            .collect();
        let edges = edges(recording, &nodes);
        Self { title: Vec::new(), caption: caption(recording), nodes, edges, cells }
    }
}

fn node<S, C: Cost>(place: &Place<S, C>, label: &str, h: C, is_goal: bool) -> Node {
    let (shown, expansions) = (place.shown(), &place.expansions);
    let history = expansions.iter().map(|(order, by)| format!("#{order} at {}", so_far(by)));
    Node {
        label: text::lines(label, LABEL_COLUMNS),
        costs: format!("{} h={}", so_far(&shown), text::cost(h)),
        order: first_few(expansions.iter().map(|(order, _)| order.to_string()), 3, ","),
        history: first_few(history, 100, ", "),
        parent: shown.from,
        is_backward: shown.is_backward,
        role: match place.on_solution {
            Some(_) => Role::Solution,
            None if expansions.is_empty() => Role::Reached,
            None => Role::Expanded,
        },
        is_goal,
    }
}

fn so_far<C: Cost>(arrival: &Arrival<C>) -> String {
    format!("{}={}", if arrival.is_backward { "rest" } else { "g" }, text::cost(arrival.g))
}

fn first_few(items: impl ExactSizeIterator<Item = String>, most: usize, comma: &str) -> String {
    let more = items.len().saturating_sub(most);
    let list = items.take(most).collect::<Vec<_>>().join(comma);
    if more == 0 { list } else { format!("{list} +{more}") }
}

/// The least important come first, so that the others are drawn over them.
fn edges<S, A, C: Cost>(recording: &Recording<S, A, C>, nodes: &[Node]) -> Vec<Edge> {
    let steps = &recording.trace.steps;
    let has_costs = steps.values().any(|step| step.to_number() != Some(1.0));
    let role = |from: usize, to: usize| match (&nodes[from], &nodes[to]) {
        (_, head) if !head.is_backward && head.parent == Some(from) => {
            head.role.max(Role::Expanded)
        }
        (tail, _) if tail.is_backward && tail.parent == Some(to) => Role::Expanded,
        _ => Role::Reached,
    };
    let mut edges = Vec::new();
    for (&(from, to), &step) in steps {
        let is_two_way = from != to && steps.get(&(to, from)) == Some(&step);
        if !is_two_way || (role(from, to), to) > (role(to, from), from) {
            let cost = if has_costs { text::cost(step) } else { String::new() };
            let role = role(from, to);
            // A head at both ends would hide which way the search went.
            let is_two_way = is_two_way && role == Role::Reached;
            edges.push(Edge { from, to, cost, role, is_two_way });
        }
    }
    edges.sort_by_key(|edge| edge.role);
    edges
}

fn caption<S, A, C: Cost>(recording: &Recording<S, A, C>) -> Vec<String> {
    let (trace, expanded) = (&recording.trace, recording.stats.expanded);
    let mut caption = vec![match &recording.outcome {
        Ok(solution) => {
            let steps = counted(solution.actions().len() as u64, "step");
            format!("cost {}, {steps}, {expanded} expanded", text::cost(solution.cost()))
        }
        Err(stop) => format!("{}, {expanded} expanded", stop.kind()),
    }];
    if let Some(source) = recording.outcome.as_ref().err().and_then(std::error::Error::source) {
        caption.push(text::line(&source.to_string(), CAPTION_COLUMNS));
    }
    if trace.lost > 0 {
        let successors = counted(trace.lost, "successor");
        caption.push(format!("left out: {successors} of expansion {}", trace.expanded));
    }
    if expanded > trace.expanded {
        caption
            .push(format!("left out: {}", counted(expanded - trace.expanded, "later expansion")));
    }
    let marked = trace.places.iter().filter(|place| place.on_solution.is_some()).count();
    if let Ok(solution) = &recording.outcome
        && marked < solution.states().len()
    {
        let steps = counted((solution.states().len() - marked) as u64, "step");
        caption.push(format!("left out: the solution's last {steps}"));
    }
    caption
}
