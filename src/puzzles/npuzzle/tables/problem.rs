//! The puzzle as a search sees it when tables guide it.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

use super::super::flip::Flip;
use super::super::{Board, BoardError, Goal, Move, Size};
use super::Tables;
use super::frame::Frame;
use super::view::{Children, Slide, View, total};
use crate::{Problem, Successors};

/// A state of [`TablePuzzle`]: a position that carries its places and costs in the tables.
///
/// To see a solution's boards, give its actions to [`Board::replay`].
#[derive(Clone, Copy, Debug)]
pub struct Indexed {
    /// The position, and its reflection in the main diagonal, which is as far from the tables'
    /// goal. That is unused unless the board is square.
    views: [View; 2],
    costs: [u32; 2],
}

impl PartialEq for Indexed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.views[0] == other.views[0]
    }
}

impl Eq for Indexed {}

impl Hash for Indexed {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.views[0].hash(hasher);
    }
}

/// A move, and what it does in each view.
#[derive(Clone, Copy, Debug)]
struct Exit {
    towards: Move,
    slides: [Slide; 2],
}

/// The moves from one cell.
#[derive(Clone, Copy, Debug)]
struct Exits {
    moves: [Exit; 4],
    count: u8,
}

impl Exits {
    #[inline]
    fn new(size: Size, flip: Flip, cell: usize, last: Option<Move>) -> Self {
        let unused = Exit { towards: Move::Up, slides: Default::default() };
        let mut exits = Self { moves: [unused; 4], count: 0 };
        for towards in Move::ALL.into_iter().filter(|towards| Some(towards.opposite()) != last) {
            if let Some(next) = size.neighbour(cell, flip.direction(towards)) {
                let is_vertical = matches!(towards, Move::Up | Move::Down);
                let slides = [(next, is_vertical), (reflect(size, next), !is_vertical)]
                    .map(|(cell, changes_row)| Slide { cell: cell as u8, changes_row });
                exits.moves[usize::from(exits.count)] = Exit { towards, slides };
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
    /// See [`Frame::detour`].
    detour: u32,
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
    #[inline]
    pub fn new(board: &Board, goal: Goal, tables: &Tables) -> Result<Self, BoardError> {
        Self::between(board, &Board::solved(board.size(), goal), tables)
            .map_err(|error| error.naming(goal))
    }

    /// [`Self::new`] with the goal as a board. The tables are at full strength if its blank is in a corner.
    /// Otherwise each estimate is lowered by the moves from there to the nearest corner.
    ///
    /// # Errors
    ///
    /// [`BoardError::WrongSize`] if the tables are for another size, [`BoardError::GoalSize`] if
    /// the goal is, and [`BoardError::Unreachable`] if no moves lead to it.
    #[inline]
    pub fn between(board: &Board, goal: &Board, tables: &Tables) -> Result<Self, BoardError> {
        let (size, cells) = (board.size(), board.size().cells());
        if size != tables.size() {
            return Err(BoardError::WrongSize { found: size, expected: tables.size() });
        }
        board.check_reaches(goal)?;
        let frame = Frame::new(goal);
        let tiles = frame.tiles(board);
        let is_square = size.width() == size.height();
        let (plain, costs) = View::new(&tiles, tables);
        let reflected = |cell| reflect(size, tiles[reflect(size, cell)].into()) as u8;
        let (mirror, mirror_costs) = match is_square {
            true => View::new(&(0..cells).map(reflected).collect::<Vec<_>>(), tables),
            false => Default::default(),
        };
        let exits = |cell| {
            std::array::from_fn(|last| {
                Exits::new(size, frame.flip, cell, Move::ALL.get(last).copied())
            })
        };
        Ok(Self {
            tables: tables.clone(),
            start: Indexed { views: [plain, mirror], costs: [costs, mirror_costs] },
            goal: View::new(&frame.tiles(goal), tables).0,
            detour: frame.detour,
            board: (1 << cells) - 1,
            is_square,
            exits: (0..cells).map(exits).collect(),
        })
    }

    /// The view with the higher total rules out most children, so the other is made only for the
    /// rest. In each, all entries are asked for before any is read, so the cache misses overlap.
    #[inline(always)]
    fn push_moves(&self, state: &Indexed, last: Option<Move>, out: &mut impl Successors<Self>) {
        let tables = &*self.tables.tables;
        let exits = &self.exits[usize::from(state.views[0].blank())];
        let exits = &exits[last.map_or(4, |last| last as usize)];
        let (moves, count) = (&exits.moves, usize::from(exits.count).min(4));
        let is_mirrored = total(state.costs[1]) > total(state.costs[0]);
        let (high, low) = (usize::from(is_mirrored), usize::from(!is_mirrored));
        let (mut highs, mut lows) = (Children::default(), Children::default());
        for (at, exit) in moves[..count].iter().enumerate() {
            highs.slide(at, state.views[high], exit.slides[high], self.board, tables);
        }
        // A child's key is its place in `moves`; for sorting, its two totals go above that.
        let (mut keys, mut high_costs, mut kept) = ([0; 4], [0; 4], 0);
        for (at, costs) in high_costs[..count].iter_mut().enumerate() {
            *costs = highs.costs(at, state.costs[high], tables);
            keys[kept % 4] = at as u32;
            if !out.try_prune(1, total(*costs).saturating_sub(self.detour)) {
                if self.is_square {
                    lows.slide(at, state.views[low], moves[at].slides[low], self.board, tables);
                }
                kept += 1;
            }
        }
        let (keys, mut low_costs) = (&keys[..kept.min(4)], [0; 4]);
        // The likeliest child goes first, which shortens the last iteration of IDA*.
        let mut sorted = [u32::MAX; 4];
        for &key in keys {
            let at = key as usize % 4;
            if self.is_square {
                low_costs[at] = lows.costs(at, state.costs[low], tables);
            }
            let mut key = (total(high_costs[at]) + total(low_costs[at])) << 2 | key;
            for other in &mut sorted {
                (*other, key) = (key.min(*other), key.max(*other));
            }
        }
        let [plain, mirror] = select_unpredictable(is_mirrored, [&lows, &highs], [&highs, &lows]);
        for at in sorted[..keys.len()].iter().map(|&key| key as usize % 4) {
            let (high, low) = (high_costs[at], low_costs[at]);
            let costs = select_unpredictable(is_mirrored, [low, high], [high, low]);
            let views = [plain.view(at), mirror.view(at)];
            out.push(moves[at].towards, Indexed { views, costs }, 1);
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
        state.views[0] == self.goal
    }

    #[inline]
    fn heuristic(&self, state: &Indexed) -> u32 {
        total(state.costs[0]).max(total(state.costs[1])).saturating_sub(self.detour)
    }
}
