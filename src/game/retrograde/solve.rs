//! Retrograde analysis: values spread backwards from the ends of the game.
//!
//! The widest wins go first. A position is won once its mover has a move to a won one, and lost
//! once all its moves are. Whatever is never reached so is a draw.

use std::cmp::Reverse;

use super::graph::Graph;
use crate::ErrorKind;
use crate::game::Game;
use crate::game::ending::Ending;
use crate::limits::Meter;
use crate::store::{Budgeted, NodeId, filled};

/// Returns the ending of each position under best play, if those in `drawn` are draws.
pub(super) fn solve<G: Game>(
    game: &G,
    graph: &Graph<G::State>,
    drawn: &[NodeId],
    meter: &mut Meter,
) -> Result<Vec<Ending>, ErrorKind> {
    let count = graph.ids().len();
    let predecessors = Predecessors::of(graph, meter)?;
    let mut endings = filled(count, Ending::default(), meter)?;
    // Moves not yet known to lose; zero once the position has its value.
    let mut open_moves = filled(count, 0, meter)?;
    let mut wins = Vec::new();
    for id in graph.ids() {
        meter.deadline.poll()?;
        open_moves[id as usize] = graph.successors(id).len() as u32;
        if let Some(outcome) = game.outcome(graph.state(id)).filter(|&outcome| outcome != 0) {
            wins.push_within((outcome, id), &mut meter.memory)?;
        }
    }
    drawn.iter().for_each(|&id| open_moves[id as usize] = 0);
    wins.sort_unstable_by_key(|&(outcome, _)| (Reverse(outcome.unsigned_abs()), outcome));

    let mut queue = Vec::new();
    queue.make_exact_room(count, &mut meter.memory)?;
    for equal_wins in wins.chunk_by(|a, b| a.0 == b.0) {
        let mut next = queue.len();
        for &(outcome, id) in equal_wins {
            endings[id as usize] = Ending::now(outcome);
            queue.push(id);
        }
        // Breadth first, so a winner hears of its fastest win first and a loser of its slowest
        // last.
        while let Some(&id) = queue.get(next) {
            let ending = endings[id as usize].one_ply_later();
            for &before in predecessors.of_position(id) {
                meter.deadline.poll()?;
                let open = &mut open_moves[before as usize];
                if *open == 0 {
                    continue;
                }
                let is_win = game.to_move(graph.state(before)).gain(ending.outcome) > 0;
                *open = if is_win { 0 } else { *open - 1 };
                if *open == 0 {
                    endings[before as usize] = ending;
                    queue.push(before);
                }
            }
            next += 1;
        }
    }
    Ok(endings)
}

/// The graph reversed, by a counting sort.
struct Predecessors {
    starts: Vec<usize>,
    sources: Vec<NodeId>,
}

impl Predecessors {
    fn of<S: Clone + Eq + std::hash::Hash>(
        graph: &Graph<S>,
        meter: &mut Meter,
    ) -> Result<Self, ErrorKind> {
        let mut starts = filled(graph.ids().len() + 1, 0, meter)?;
        for id in graph.ids() {
            meter.deadline.poll()?;
            graph.successors(id).iter().for_each(|&target| starts[target as usize] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut sources = filled(total, 0, meter)?;
        for id in graph.ids() {
            meter.deadline.poll()?;
            for &target in graph.successors(id) {
                starts[target as usize] -= 1;
                sources[starts[target as usize]] = id;
            }
        }
        Ok(Self { starts, sources })
    }

    fn of_position(&self, id: NodeId) -> &[NodeId] {
        &self.sources[self.starts[id as usize]..self.starts[id as usize + 1]]
    }
}
