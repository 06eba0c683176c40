//! One search to a depth, or to the end. Its line is on the heap, so that no game is too long.

use super::table::{Table, UNBOUNDED};
use crate::ErrorKind;
use crate::game::Decision;
use crate::game::repetitions::Repetitions;
use crate::game::stochastic::checked::{self, MOST_PLIES};
use crate::game::stochastic::rules::{StochasticGame, Turn};
use crate::game::strategy::fail;
use crate::limits::Meter;
use crate::store::{Budgeted, hash_state};

const NEEDS_A_LIMIT: &str = "so `Expectimax` needs a limit on its depth, time or expansions";
/// Nearer to the horizon, a position is cheaper to search than to look up.
const LEAST_STORED_DEPTH: u32 = 2;

/// A position on the line.
struct Frame<S> {
    state: S,
    /// `None` for chance.
    mover: Option<usize>,
    /// The plies to the horizon.
    depth: u32,
    /// The plies of the longest game below it, or `UNBOUNDED` once a line has met the horizon.
    height: u32,
    tried: usize,
    best_place: usize,
}

pub(super) struct Search<'a, G: StochasticGame> {
    game: &'a G,
    table: &'a mut Table<G::State>,
    meter: &'a mut Meter,
    /// The user has set the depth, so the table must not see past it.
    keeps_to_depth: bool,
    frames: Vec<Frame<G::State>>,
    /// The moves at each ply, with their probabilities if they are those of chance.
    moves: Vec<Vec<(G::Action, f64)>>,
    actions: Vec<G::Action>,
    /// A row of payoffs for each frame, from its moves so far. The next row is that of a child.
    rows: Vec<f64>,
    repetitions: Repetitions<'a, G::State>,
}

impl<'a, G: StochasticGame> Search<'a, G> {
    pub(super) fn new(
        game: &'a G,
        table: &'a mut Table<G::State>,
        keeps_to_depth: bool,
        meter: &'a mut Meter,
    ) -> Self {
        let (frames, moves, actions, rows) = Default::default();
        let repetitions = Repetitions::new(&[]);
        Self { game, table, meter, keeps_to_depth, frames, moves, actions, rows, repetitions }
    }

    /// Searches `root`, which is not over. Only a search that is complete changes the `decision`.
    pub(super) fn run(
        &mut self,
        root: &G::State,
        depth: Option<u32>,
        decision: &mut Decision<G::Action>,
    ) -> Result<(), ErrorKind> {
        let (players, mut results) = (self.game.players(), Vec::new());
        let turn = checked::turn(self.game, root, self.meter)?;
        self.push(root.clone(), turn, depth.unwrap_or(UNBOUNDED))?;
        loop {
            let ply = self.frames.len() - 1;
            let frame = &self.frames[ply];
            let height = if let Some((action, _)) = self.moves[ply].get(frame.tried) {
                let depth = frame.depth - u32::from(frame.depth != UNBOUNDED);
                let Some(height) = self.enter(self.game.apply(&frame.state, action), depth)? else {
                    continue;
                };
                height
            } else if ply > 0 {
                self.leave()?
            } else {
                break;
            };
            if let [Frame { mover: Some(mover), tried, .. }] = self.frames[..] {
                results.push((self.moves[0][tried].0.clone(), Some(self.rows[players + mover])));
            }
            self.back_up(height);
        }
        let Frame { height, best_place, .. } = self.pop();
        decision.line = results.get(best_place).map(|best| best.0.clone()).into_iter().collect();
        (decision.mean_results, decision.payoffs) = (results, self.rows[..players].to_vec());
        decision.has_exact_payoffs = height != UNBOUNDED;
        decision.depth = if height == UNBOUNDED { depth } else { Some(height) };
        Ok(())
    }

    /// Writes the payoffs of `state` in the child's row and returns its height, or else adds it to
    /// the line.
    #[inline(always)]
    fn enter(&mut self, state: G::State, depth: u32) -> Result<Option<u32>, ErrorKind> {
        self.meter.counts.generated += 1;
        self.meter.deadline.poll()?;
        let (turn, players) = (checked::turn(self.game, &state, self.meter)?, self.game.players());
        let row = &mut self.rows[self.frames.len() * players..][..players];
        if turn == Turn::Over || depth == 0 {
            checked::payoffs(self.game, &state, row, self.meter)?;
            return Ok(Some(if turn == Turn::Over { 0 } else { UNBOUNDED }));
        }
        let (mut key, tallest) =
            ((state, depth), if self.keeps_to_depth { depth } else { UNBOUNDED });
        if depth >= LEAST_STORED_DEPTH
            && let Some(height) = self.table.get(&mut key, tallest, row)
        {
            return Ok(Some(height));
        }
        self.push(key.0, turn, depth).map(|()| None)
    }

    /// Lists a position's moves and adds it to the line. That is one expansion.
    #[inline(always)]
    fn push(&mut self, state: G::State, turn: Turn, depth: u32) -> Result<(), ErrorKind> {
        self.meter.check_limits()?;
        self.meter.counts.expanded += 1;
        if depth == UNBOUNDED {
            self.check_that_it_ends(&state)?;
        }
        let (ply, meter) = (self.frames.len(), &mut *self.meter);
        if ply == self.moves.len() {
            self.frames.make_room(1, &mut meter.memory)?;
            let len = (ply + 2) * self.game.players();
            self.rows.make_room(len - self.rows.len(), &mut meter.memory)?;
            self.rows.resize(len, 0.0);
            self.moves.push_within(Vec::new(), &mut meter.memory)?;
        }
        let moves = &mut self.moves[ply];
        let (booked, mut mover) = (moves.bytes(), None);
        if let Turn::Player(player) = turn {
            checked::actions(self.game, &state, &mut self.actions, meter)?;
            moves.clear();
            moves.extend(self.actions.drain(..).map(|action| (action, 0.0)));
            mover = Some(player);
        } else {
            checked::chances(self.game, &state, moves, meter)?;
        }
        meter.memory.claim(moves.bytes().saturating_sub(booked))?;
        meter.memory.claim_state(&state, self.game.heap_bytes(&state))?;
        self.frames.push(Frame { state, mover, depth, height: 0, tried: 0, best_place: 0 });
        Ok(())
    }

    fn check_that_it_ends(&mut self, state: &G::State) -> Result<(), ErrorKind> {
        let (ply, line) = (self.frames.len(), |ply: usize| &self.frames[ply].state);
        if self.repetitions.enter(state, hash_state(state), ply, line, self.meter)?.is_some() {
            fail(self.meter, format!("the game can repeat a position, {NEEDS_A_LIMIT}"))
        } else if ply >= MOST_PLIES as usize {
            let fault = format!("the game can go on for over {MOST_PLIES} moves, {NEEDS_A_LIMIT}");
            fail(self.meter, fault)
        } else {
            Ok(())
        }
    }

    /// Takes the child's row into that of the last frame.
    #[inline(always)]
    fn back_up(&mut self, height: u32) {
        let (ply, players) = (self.frames.len() - 1, self.game.players());
        let (own, child) = self.rows[ply * players..][..2 * players].split_at_mut(players);
        let frame = &mut self.frames[ply];
        if let Some(mover) = frame.mover {
            if frame.tried == 0 || child[mover] > own[mover] {
                own.copy_from_slice(child);
                frame.best_place = frame.tried;
            }
        } else {
            let probability = self.moves[ply][frame.tried].1;
            for (own, child) in own.iter_mut().zip(child) {
                *own = if frame.tried == 0 { 0.0 } else { *own } + probability * *child;
            }
        }
        frame.height = frame.height.max(height.saturating_add(1));
        frame.tried += 1;
    }

    /// Takes the last position off the line, which makes its row the child's. Returns its height.
    #[inline(always)]
    fn leave(&mut self) -> Result<u32, ErrorKind> {
        let (Frame { state, depth, height, .. }, players) = (self.pop(), self.game.players());
        if depth >= LEAST_STORED_DEPTH {
            let row = &self.rows[self.frames.len() * players..][..players];
            let heap_bytes = |state: &G::State| self.game.heap_bytes(state);
            self.table.put((state, depth), height, row, heap_bytes, self.meter)?;
        }
        Ok(height)
    }

    #[inline(always)]
    fn pop(&mut self) -> Frame<G::State> {
        let frame = self.frames.pop().expect("a position is on the line");
        self.meter.memory.release_state(&frame.state, self.game.heap_bytes(&frame.state));
        frame
    }
}
