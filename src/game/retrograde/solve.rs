//! Retrograde analysis: values spread backwards from the ends of the game.
//!
//! The widest wins go first. A position is won once its mover has a move to a won one, and lost
//! once all its moves are. Whatever is never reached so is a draw. A limit only pauses the work.

use std::collections::BinaryHeap;

use super::graph::Graph;
use crate::ErrorKind;
use crate::game::Game;
use crate::game::ending::Ending;
use crate::limits::Meter;
use crate::store::{Budgeted, NodeId, make_room_in_heap};

/// The first three are passes over all positions, which reverse the graph by a counting sort.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Count,
    Sum,
    Reverse,
    Spread,
    Done,
}

#[derive(Default)]
pub(super) struct Solver {
    pub(super) positions: usize,
    /// The positions that are draws by the game's history, in ascending order.
    pub(super) drawn: Vec<NodeId>,
    /// How each position ends under best play.
    pub(super) endings: Vec<Ending>,
    phase: Phase,
    /// The next position of a pass, or the next place in the queue.
    next: usize,
    /// Where each position's predecessors start in `sources`.
    starts: Vec<usize>,
    sources: Vec<NodeId>,
    /// Moves not yet known to lose; zero once the position has its value.
    open_moves: Vec<u32>,
    /// The margin and the outcome of each finished game that has a winner.
    wins: BinaryHeap<(u32, i32, NodeId)>,
    queue: Vec<NodeId>,
}

impl Solver {
    pub(super) fn new(positions: usize, drawn: Vec<NodeId>) -> Self {
        Self { positions, drawn, ..Self::default() }
    }

    pub(super) fn bytes(&self) -> usize {
        let wins = self.wins.capacity() * size_of::<(u32, i32, NodeId)>();
        let reversed = self.starts.bytes() + self.sources.bytes();
        self.endings.bytes() + reversed + self.open_moves.bytes() + wins + self.queue.bytes()
    }

    /// Goes on until every position has its ending.
    pub(super) fn advance<G: Game>(
        &mut self,
        game: &G,
        graph: &Graph<G::State>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if self.phase == Phase::Count {
            self.starts.resize_within(self.positions + 1, 0, meter)?;
            self.endings.resize_within(self.positions, Ending::default(), meter)?;
            self.open_moves.resize_within(self.positions, 0, meter)?;
            self.queue.make_exact_room(self.positions, &mut meter.memory)?;
            self.pass(Phase::Sum, meter, |this, id, meter| this.count(game, graph, id, meter))?;
        }
        if self.phase == Phase::Sum {
            self.pass(Phase::Reverse, meter, |this, id, _| {
                this.starts[id as usize + 1] += this.starts[id as usize];
                Ok(())
            })?;
        }
        if self.phase == Phase::Reverse {
            self.sources.resize_within(self.starts[self.positions], 0, meter)?;
            self.pass(Phase::Spread, meter, |this, id, _| {
                for &target in graph.successors(id) {
                    this.starts[target as usize] -= 1;
                    this.sources[this.starts[target as usize]] = id;
                }
                Ok(())
            })?;
        }
        if self.phase == Phase::Spread {
            self.spread(game, graph, meter)?;
            let (endings, drawn) = (std::mem::take(&mut self.endings), self.drawn.clone());
            meter.memory.release(self.bytes());
            *self = Self { endings, phase: Phase::Done, ..Self::new(self.positions, drawn) };
        }
        Ok(())
    }

    /// Goes on showing `visit` each position, and then begins the phase that comes `after`.
    fn pass(
        &mut self,
        after: Phase,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Self, NodeId, &mut Meter) -> Result<(), ErrorKind>,
    ) -> Result<(), ErrorKind> {
        while self.next < self.positions {
            visit(self, self.next as NodeId, meter)?;
            self.next += 1;
            meter.deadline.poll()?;
        }
        (self.phase, self.next) = (after, 0);
        Ok(())
    }

    fn count<G: Game>(
        &mut self,
        game: &G,
        graph: &Graph<G::State>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if let Some(outcome) = game.outcome(graph.state(id)).filter(|&outcome| outcome != 0) {
            make_room_in_heap(&mut self.wins, 1, &mut meter.memory)?;
            self.wins.push((outcome.unsigned_abs(), outcome, id));
        }
        if self.drawn.binary_search(&id).is_err() {
            self.open_moves[id as usize] = graph.successors(id).len() as u32;
        }
        graph.successors(id).iter().for_each(|&target| self.starts[target as usize] += 1);
        Ok(())
    }

    /// Breadth first, so a winner hears of its fastest win first and a loser of its slowest last.
    fn spread<G: Game>(
        &mut self,
        game: &G,
        graph: &Graph<G::State>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        loop {
            let waiting = self.queue.get(self.next).map(|&id| (id, self.endings[id as usize]));
            // All the games with one outcome are queued before it spreads.
            let is_due = |outcome| waiting.is_none_or(|(_, ending)| ending.outcome == outcome);
            if let Some(&(_, outcome, id)) = self.wins.peek().filter(|win| is_due(win.1)) {
                self.wins.pop();
                self.endings[id as usize] = Ending::now(outcome);
                self.queue.push(id);
            } else if let Some((id, ending)) = waiting {
                for place in self.starts[id as usize]..self.starts[id as usize + 1] {
                    let before = self.sources[place];
                    let open = &mut self.open_moves[before as usize];
                    if *open == 0 {
                        continue;
                    }
                    let is_win = game.to_move(graph.state(before)).gain(ending.outcome) > 0;
                    *open = if is_win { 0 } else { *open - 1 };
                    if *open == 0 {
                        self.endings[before as usize] = ending.one_ply_later();
                        self.queue.push(before);
                    }
                }
                self.next += 1;
            } else {
                return Ok(());
            }
            meter.deadline.poll()?;
        }
    }
}
