//! The search behind all cheapest paths: A*, carried on through every tie with its answer.

use super::graph::Graph;
use super::near_ties::NearTies;
use crate::engine::{BestFirst, Ranking, Run, Setup, Starts, Storage};
use crate::limits::Meter;
use crate::problem::cost::{larger, saturating_sum, with_rounding};
use crate::store::{Budgeted, Lookup, NodeId};
use crate::{Cost, ErrorKind, Problem, Workspace};

/// Vertices are nodes, and the start is the first.
pub(super) struct TieSearch<P: Problem> {
    pub(super) run: BestFirst<P>,
    pub(super) cost: P::Cost,
    /// The steps that reach their state at its least cost.
    pub(super) graph: Graph,
    /// Only for the goals of least cost.
    pub(super) is_goal: Vec<bool>,
}

impl<P: Problem> TieSearch<P> {
    pub(super) fn new(problem: &P, meter: &mut Meter) -> Result<Self, ErrorKind> {
        let (starts, workspace) = (Starts::one(problem.initial()), &mut Workspace::new());
        let setup = Setup::new(problem, starts, workspace, meter);
        let mut run = BestFirst::with_lookup(Ranking::by_f(), Lookup::Keyed, setup);
        let cost = mark_candidates(&mut run, problem, meter)?;
        let (storage, action) = (&mut *run.storage, &mut run.action);
        storage.keep_duplicates();
        storage.registry.finish_growth(problem, meter)?;
        let (mut graph, mut is_goal, mut targets) = (Graph::default(), Vec::new(), Vec::new());
        let mut near_ties = NearTies::new();
        while graph.len() < storage.registry.len() as usize {
            let first = is_goal.len() as NodeId;
            for id in first..storage.registry.len() {
                let node = &storage.registry[id];
                let is_cheap = node.is_marked() && node.cost <= with_rounding(cost);
                is_goal.push_within(is_cheap && problem.is_goal(&node.state), &mut meter.memory)?;
                meter.deadline.poll()?;
                if node.is_marked() {
                    meter.check_limits()?;
                    storage.expand(id, action, problem, meter)?;
                }
                if !storage.is_gathering() {
                    break;
                }
            }
            storage.load_matches();
            let Storage { registry, waiting, .. } = storage;
            let mut children = waiting.drain(..).peekable();
            for id in first..is_goal.len() as NodeId {
                while let Some(child) = children.next_if(|child| child.node.parent() == Some(id)) {
                    let target = registry
                        .find_by(&child.node.state, child.key(problem), problem)
                        .filter(|&target| {
                            target != id && child.node.cost <= with_rounding(registry[target].cost)
                        });
                    if let Some(target) = target {
                        near_ties.note(id, target, child.step, meter)?;
                        targets.push(target);
                    }
                }
                graph.push(&mut targets, meter)?;
            }
        }
        let graph =
            near_ties.confirm(graph, |id| storage.registry[id].cost, &is_goal, cost, meter)?;
        Ok(Self { run, cost, graph, is_goal })
    }
}

/// Returns the least cost, after expanding and marking every node whose f is no higher. Each state
/// of a cheapest path is among them, at its own least cost.
fn mark_candidates<P: Problem>(
    run: &mut BestFirst<P>,
    problem: &P,
    meter: &mut Meter,
) -> Result<P::Cost, ErrorKind> {
    let mut least = None;
    meter.shrinking(
        run,
        |run, meter| run.shrink(problem, meter),
        |run, meter| {
            run.search(problem, meter, |_, node| {
                if let Some(least) = least {
                    let estimate = larger(problem.heuristic(&node.state), P::Cost::ZERO);
                    if saturating_sum(node.cost, estimate) > with_rounding(least) {
                        return true;
                    }
                }
                if least.is_none_or(|least| node.cost < least) && problem.is_goal(&node.state) {
                    least = Some(node.cost);
                }
                // Goals are expanded too: another may lie behind at no cost.
                node.mark();
                false
            })
        },
    )?;
    least.ok_or_else(|| meter.faults.check_exhaustive().err().unwrap_or(ErrorKind::NoSolution))
}
