//! One game: the board, the moves made, and the solver's plan while it still applies.

use std::time::{Duration, Instant};

use statewalk::puzzles::npuzzle::{Board, Move};

use crate::GOAL;
use crate::plan::Plan;

pub struct Game {
    pub start: Board,
    pub board: Board,
    pub moves: Vec<Move>,
    /// Kept while the player follows it: a fresh quick plan at each move could lead in circles.
    plan: Option<Plan>,
    /// How many of the plan's moves have been made.
    pub followed: usize,
    pub hints: usize,
    pub used_solver: bool,
    first_move: Option<Instant>,
    /// The time from the first move to the latest.
    pub duration: Duration,
}

impl Game {
    pub fn new(board: Board) -> Self {
        Self {
            start: board,
            board,
            moves: Vec::new(),
            plan: None,
            followed: 0,
            hints: 0,
            used_solver: false,
            first_move: None,
            duration: Duration::ZERO,
        }
    }

    pub fn is_won(&self) -> bool {
        self.board == Board::solved(self.board.size(), GOAL)
    }

    /// Moves the blank, unless that would take it off the board.
    pub fn step(&mut self, towards: Move) {
        let Some(board) = self.board.apply(towards) else { return };
        if self.advice() == Some(towards) {
            self.followed += 1;
        } else {
            self.plan = None;
        }
        self.board = board;
        self.moves.push(towards);
        self.duration = self.first_move.get_or_insert_with(Instant::now).elapsed();
    }

    pub fn undo(&mut self) {
        let Some(last) = self.moves.pop() else { return };
        self.board = self.board.apply(last.opposite()).expect("the way back is open");
        match self.followed.checked_sub(1) {
            Some(followed) => self.followed = followed,
            None => self.plan = None,
        }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Takes a plan that starts from the present board.
    pub fn adopt(&mut self, plan: Plan) {
        (self.plan, self.followed) = (Some(plan), 0);
    }

    /// The plan's next move.
    pub fn advice(&self) -> Option<Move> {
        self.plan.as_ref()?.moves.get(self.followed).copied()
    }

    /// The tile that the plan's next move slides.
    pub fn advised_tile(&self) -> Option<u8> {
        Some(self.board.apply(self.advice()?)?.tiles()[self.blank()])
    }

    pub fn blank(&self) -> usize {
        self.board.tiles().iter().take_while(|&&tile| tile != 0).count()
    }
}
