//! The puzzle as a search sees it when tables guide it.
//!
//! Tables are built for the goal with the blank first. The other goal is that one turned half a
//! circle, so its boards are turned too, and each move becomes its opposite.

use std::hash::{Hash, Hasher};

use super::super::{Board, BoardError, Goal, Move, Size};
use super::Tables;
use super::view::{Moved, View, total};
use crate::{Problem, Successors};

/// A state of [`TablePuzzle`]: a position that carries its places and costs in the tables.
#[derive(Clone, Copy, Debug)]
pub struct Indexed {
    plain: View,
    /// The position reflected in the main diagonal, which is as far from the goal. Unused unless
    /// the board is square.
    mirror: View,
    costs: [u32; 2],
}

impl PartialEq for Indexed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.plain == other.plain
    }
}

impl Eq for Indexed {}

impl Hash for Indexed {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.plain.hash(hasher);
    }
}

/// A move, and the cell that the blank goes to in each view.
#[derive(Clone, Copy, Debug)]
struct Exit {
    towards: Move,
    cell: u8,
    mirror_cell: u8,
}

/// The moves from one cell.
#[derive(Clone, Copy, Debug)]
struct Exits {
    moves: [Exit; 4],
    count: u8,
}

impl Exits {
    fn new(size: Size, goal: Goal, cell: usize, last: Option<Move>) -> Self {
        let unused = Exit { towards: Move::Up, cell: 0, mirror_cell: 0 };
        let mut exits = Self { moves: [unused; 4], count: 0 };
        for towards in Move::ALL.into_iter().filter(|towards| Some(towards.opposite()) != last) {
            let turned = if goal == Goal::BlankFirst { towards } else { towards.opposite() };
            if let Some(next) = size.neighbour(cell, turned) {
                let (cell, mirror_cell) = (next as u8, reflect(size, next) as u8);
                exits.moves[usize::from(exits.count)] = Exit { towards, cell, mirror_cell };
                exits.count += 1;
            }
        }
        exits
    }
}

fn reflect(size: Size, cell: usize) -> usize {
    cell % size.width() * size.height() + cell / size.width()
}

/// A solvable board as a [`Problem`] whose heuristic is the sum of its [`Tables`], or that of its
/// reflection if that is higher. It never overestimates, but one move may change it by more than 1.
#[derive(Clone, Debug)]
pub struct TablePuzzle {
    tables: Tables,
    start: Indexed,
    goal: View,
    /// A bit for each cell.
    board: u32,
    is_square: bool,
    /// By cell: after each move, without its undoing, and last with every move.
    exits: Vec<[Exits; 5]>,
}

impl TablePuzzle {
    /// The problem of taking `board` to `goal`.
    ///
    /// # Errors
    ///
    /// [`BoardError::WrongSize`] if the tables are for another size, and
    /// [`BoardError::Unsolvable`] if the board cannot reach the goal.
    pub fn new(board: &Board, goal: Goal, tables: &Tables) -> Result<Self, BoardError> {
        let (size, cells) = (board.size(), board.size().cells());
        if size != tables.size() {
            return Err(BoardError::WrongSize { found: size, expected: tables.size() });
        }
        if !board.is_solvable(goal) {
            return Err(BoardError::Unsolvable { goal });
        }
        let mut tiles = board.tiles().to_vec();
        if goal == Goal::BlankLast {
            tiles.reverse();
            tiles.iter_mut().for_each(|tile| *tile = (cells as u8 - *tile) % cells as u8);
        }
        let is_square = size.width() == size.height();
        let (plain, costs) = View::new(&tiles, tables);
        let reflected = |cell| reflect(size, tiles[reflect(size, cell)].into()) as u8;
        let (mirror, mirror_costs) = match is_square {
            true => View::new(&(0..cells).map(reflected).collect::<Vec<_>>(), tables),
            false => Default::default(),
        };
        let exits = |cell| {
            std::array::from_fn(|last| Exits::new(size, goal, cell, Move::ALL.get(last).copied()))
        };
        Ok(Self {
            tables: tables.clone(),
            start: Indexed { plain, mirror, costs: [costs, mirror_costs] },
            goal: View::new(Board::solved(size, Goal::BlankFirst).tiles(), tables).0,
            board: (1 << cells) - 1,
            is_square,
            exits: (0..cells).map(exits).collect(),
        })
    }

    /// Every child's entries are asked for before any is read, so the cache misses overlap.
    #[inline(always)]
    fn push_moves(&self, state: &Indexed, last: Option<Move>, out: &mut impl Successors<Self>) {
        let tables = &*self.tables.tables;
        let exits = &self.exits[usize::from(state.plain.blank())];
        let exits = &exits[last.map_or(4, |last| last as usize)];
        let moves = &exits.moves;
        let exits = || exits.moves.iter().take(exits.count.into());
        let mut children = [[Moved::default(); 2]; 4];
        for (exit, [plain, mirror]) in exits().zip(&mut children) {
            let is_vertical = matches!(exit.towards, Move::Up | Move::Down);
            *plain = state.plain.slide(exit.cell, is_vertical, self.board, tables);
            if self.is_square {
                *mirror = state.mirror.slide(exit.mirror_cell, !is_vertical, self.board, tables);
            }
        }
        for (_, [plain, mirror]) in exits().zip(&children) {
            plain.prefetch(tables);
            mirror.prefetch(tables);
        }
        // The likeliest child goes first, which shortens the last iteration of IDA*.
        let (mut costs, mut keys) = ([[0; 2]; 4], [u32::MAX; 4]);
        for (at, (_, [plain, mirror])) in exits().zip(&children).enumerate() {
            let mirror_costs =
                if self.is_square { mirror.costs(state.costs[1], tables) } else { 0 };
            costs[at] = [plain.costs(state.costs[0], tables), mirror_costs];
            keys[at] = (total(costs[at][0]) + total(costs[at][1])) << 2 | at as u32;
        }
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (keys[low], keys[high]) = (keys[low].min(keys[high]), keys[low].max(keys[high]));
        }
        for (_, key) in exits().zip(keys) {
            let at = key as usize % 4;
            let [plain, mirror] = children[at].map(|it| it.view);
            out.push(moves[at].towards, Indexed { plain, mirror, costs: costs[at] }, 1);
        }
    }
}

impl Problem for TablePuzzle {
    type State = Indexed;
    type Action = Move;
    type Cost = u32;

    fn initial(&self) -> Indexed {
        self.start
    }

    #[inline(always)]
    fn successors(&self, state: &Indexed, out: &mut impl Successors<Self>) {
        self.push_moves(state, None, out);
    }

    #[inline(always)]
    fn successors_after(&self, state: &Indexed, last: &Move, out: &mut impl Successors<Self>) {
        self.push_moves(state, Some(*last), out);
    }

    #[inline]
    fn is_goal(&self, state: &Indexed) -> bool {
        state.plain == self.goal
    }

    #[inline]
    fn heuristic(&self, state: &Indexed) -> u32 {
        total(state.costs[0]).max(total(state.costs[1]))
    }
}
