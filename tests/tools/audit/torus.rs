//! A sound problem with both hooks, into which one fault can be planted.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use statewalk::{Problem, Successors};

pub type Point = (i32, i32);
pub const MOVES: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// Where the faults that have a place are.
pub const SPOT: Point = (2, 1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plant {
    Nothing,
    Overestimate,
    Dip,
    AtGoal,
    DeadEnd,
    RandomHeuristic,
    FlakyStep,
    FlakyCost,
    Shuffled,
    HashesLastMove,
    /// Only a walk right round the torus changes the hash.
    HashesLaps,
    ReadsLastMove,
    GoalReadsLastMove,
    Tree,
    HookLoses,
    HookAdds,
    HookMisprices,
    HookMisguesses,
    NegativeStep,
    Fails,
}

#[derive(Clone, Debug)]
pub struct Walker {
    pub at: Point,
    last: usize,
    /// Hashed, but not compared.
    salt: usize,
}

impl PartialEq for Walker {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Walker {}

impl Hash for Walker {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.salt).hash(hasher);
    }
}

pub struct Torus {
    side: i32,
    plant: Plant,
    calls: Cell<usize>,
}

impl Torus {
    pub fn new(side: i32, plant: Plant) -> Self {
        Self { side, plant, calls: Cell::new(0) }
    }

    pub fn moved(&self, (x, y): Point, action: usize) -> Point {
        let (dx, dy) = MOVES[action];
        ((x + dx).rem_euclid(self.side), (y + dy).rem_euclid(self.side))
    }

    fn has(&self, plant: Plant, state: &Walker) -> bool {
        self.plant == plant && state.at == SPOT
    }

    fn is_odd_call(&self) -> bool {
        self.calls.replace(self.calls.get() + 1) % 2 == 1
    }

    fn walk(&self, state: &Walker, last: usize) -> Walker {
        let at = self.moved(state.at, last);
        let salt = match self.plant {
            Plant::HashesLastMove => last,
            Plant::HashesLaps => state.salt ^ usize::from((at.0 - state.at.0).abs() > 1),
            _ => 0,
        };
        Walker { at, last, salt }
    }
}

impl Problem for Torus {
    type State = Walker;
    type Action = usize;
    type Cost = i32;

    fn initial(&self) -> Walker {
        Walker { at: (0, 0), last: 0, salt: 0 }
    }

    fn successors(&self, state: &Walker, out: &mut impl Successors<Self>) {
        let (mut actions, mut cost) = (vec![0, 1, 2, 3], 1);
        match self.plant {
            _ if state.at != SPOT => {}
            Plant::FlakyStep if self.is_odd_call() => actions.truncate(3),
            Plant::FlakyCost if self.is_odd_call() => cost = 2,
            Plant::Shuffled if self.is_odd_call() => actions.reverse(),
            Plant::ReadsLastMove if state.last == 2 => actions.truncate(3),
            Plant::NegativeStep => out.push(0, self.walk(state, 0), -1),
            Plant::Fails => out.fail("the map is torn".into()),
            _ => {}
        }
        actions.into_iter().for_each(|action| out.push(action, self.walk(state, action), cost));
    }

    fn successors_after(&self, state: &Walker, last: &usize, out: &mut impl Successors<Self>) {
        let is_lost = |action| self.has(Plant::HookLoses, state) && action == *last;
        let cost = if self.has(Plant::HookMisprices, state) { 2 } else { 1 };
        for action in (0..4).rev().filter(|&it| it != (last + 2) % 4 && !is_lost(it)) {
            out.push(action, self.walk(state, action), cost);
        }
        if self.has(Plant::HookAdds, state) {
            out.push(0, self.initial(), 1);
        }
    }

    fn is_goal(&self, state: &Walker) -> bool {
        state.at == (3, 3) && !(self.plant == Plant::GoalReadsLastMove && state.last == 2)
    }

    fn heuristic(&self, state: &Walker) -> i32 {
        let gap = |from: i32| (from - 3).abs().min(self.side - (from - 3).abs());
        let exact = gap(state.at.0) + gap(state.at.1);
        match self.plant {
            Plant::AtGoal => exact.max(1),
            _ if state.at != SPOT => exact,
            Plant::Overestimate => exact + 1,
            Plant::Dip => -5,
            Plant::DeadEnd => i32::MAX,
            Plant::RandomHeuristic => exact - i32::from(self.is_odd_call()),
            _ => exact,
        }
    }

    fn heuristic_after(&self, _: &Walker, estimate: i32, _: &usize, state: &Walker) -> i32 {
        assert_ne!(estimate, i32::MAX, "no engine goes on from a dead end");
        self.heuristic(state) + i32::from(self.has(Plant::HookMisguesses, state))
    }

    fn is_tree(&self) -> bool {
        self.plant == Plant::Tree
    }
}
