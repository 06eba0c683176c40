//! Counts the paths to the goals, by depth-first search with memoisation.

use super::stream::Stream;
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Budgeted, Lookup, NodeId, Registry};
use crate::{Collector, ErrorKind, Limits, Problem, SearchError};

/// Counts the sequences of actions that lead from the start to a goal, whatever they cost.
///
/// A path ends at its first goal, and two actions between the same states make two paths. Each
/// reachable state is expanded once.
///
/// ```
/// use statewalk::analysis::count_paths;
/// use statewalk::{Limits, from_fn};
///
/// // Each throw is of three three-sided dice.
/// let throws = |&sum: &u32| (0..27).map(move |dice| (sum + 3 + dice % 3 + dice / 3 % 3 + dice / 9, 0));
/// let game = from_fn(0, |sum| throws(sum).filter(|throw| throw.0 <= 21), |&sum| sum == 21);
/// assert_eq!(count_paths(game, &Limits::new())?, 74_594);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
///
/// # Errors
///
/// A limit, [`ErrorKind::InvalidCost`], [`ErrorKind::Problem`], or [`ErrorKind::CountOverflow`] if
/// there are 2¹²⁸ paths or more, as there are when a cycle leads on to a goal.
pub fn count_paths<P: Problem>(problem: P, limits: &Limits) -> Result<u128, SearchError> {
    Stream::new(0, limits).run(|meter| count(&problem, meter))
}

#[derive(Clone, Copy)]
enum Count {
    OnPath { is_on_cycle: bool },
    Done(u128),
}

struct Frame {
    id: NodeId,
    /// Its untried children are on their stack from here on.
    first_child: usize,
    paths: u128,
}

fn count<P: Problem>(problem: &P, meter: &mut Meter) -> Result<u128, ErrorKind> {
    let mut out = Collector::new();
    let (mut states, mut counts, mut frames) =
        (Registry::<P::State, u8>::new(Lookup::Keyed), Vec::new(), Vec::new());
    let (mut children, mut frame) = (Vec::new(), Frame { id: 0, first_child: 0, paths: 0 });
    children.push_within(problem.initial(), &mut meter.memory)?;
    loop {
        meter.deadline.poll()?;
        let paths = if children.len() > frame.first_child
            && let Some(child) = children.pop()
        {
            let (id, is_new) = states.intern(child, None, problem, meter)?;
            if is_new {
                let (first_child, state) = (children.len(), &states[id].state);
                let is_goal = problem.is_goal(state);
                if !is_goal {
                    meter.check_limits()?;
                    problem.on_expand(state);
                    problem.successors(state, &mut out);
                    meter.count_and_check(&mut out)?;
                    children.make_room(out.steps.len(), &mut meter.memory)?;
                    let steps = out.steps.drain(..).rev().filter(|step| is_step(step.2));
                    children.extend(steps.map(|step| step.1));
                }
                counts.push_within(Count::OnPath { is_on_cycle: false }, &mut meter.memory)?;
                let below = Frame { id, first_child, paths: is_goal.into() };
                frames.push_within(std::mem::replace(&mut frame, below), &mut meter.memory)?;
                continue;
            }
            match &mut counts[id as usize] {
                Count::Done(paths) => *paths,
                Count::OnPath { is_on_cycle } => {
                    *is_on_cycle = true;
                    0
                }
            }
        } else {
            let Some(above) = frames.pop() else { return Ok(frame.paths) };
            let Frame { id, paths, .. } = std::mem::replace(&mut frame, above);
            let count = std::mem::replace(&mut counts[id as usize], Count::Done(paths));
            if paths > 0 && matches!(count, Count::OnPath { is_on_cycle: true }) {
                return Err(ErrorKind::CountOverflow);
            }
            paths
        };
        frame.paths = frame.paths.checked_add(paths).ok_or(ErrorKind::CountOverflow)?;
    }
}
