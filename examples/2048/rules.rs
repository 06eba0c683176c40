//! The rules of 2048, and an estimate of how long a board will last.

use std::sync::LazyLock;

use statewalk::game::{StochasticGame, Turn};

/// Two tiles of 32,768 do not merge, since a cell has four bits.
const HIGHEST: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

const DIRECTIONS: [Direction; 4] =
    [Direction::Left, Direction::Up, Direction::Right, Direction::Down];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Slide(Direction),
    /// Chance puts the tile 2^`exponent` in an empty cell.
    Place {
        cell: u8,
        exponent: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each cell's exponent of two, row by row from the lowest bits. Zero is an empty cell.
    cells: u64,
    /// The tiles that chance must place before the next slide.
    due: u8,
}

/// What is looked up for each possible row.
struct Row {
    /// After a slide towards its first cell, and towards its last.
    slid: [u16; 2],
    worth: f32,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| (0..=u16::MAX).map(Row::new).collect());

impl Row {
    fn new(bits: u16) -> Self {
        let [a, b, c, d] = [0, 4, 8, 12].map(|shift| (bits >> shift & 15) as u8);
        let pack = |cells: [u8; 4]| cells.iter().rfold(0, |bits, &it| bits << 4 | u16::from(it));
        let (left, mut right) = (slide([a, b, c, d]), slide([d, c, b, a]));
        right.reverse();
        Self { slid: [pack(left), pack(right)], worth: worth([a, b, c, d], left) }
    }
}

fn slide(row: [u8; 4]) -> [u8; 4] {
    let mut tiles = row.into_iter().filter(|&tile| tile > 0).peekable();
    std::array::from_fn(|_| {
        let tile = tiles.next().unwrap_or(0);
        tile + u8::from(tile < HIGHEST && tiles.next_if_eq(&tile).is_some())
    })
}

/// A good row has room, also after its merges, and rises or falls steadily. Tiles that are left
/// unmerged count against it.
fn worth(row: [u8; 4], slid: [u8; 4]) -> f32 {
    let empty = |cells: [u8; 4]| cells.iter().filter(|&&tile| tile == 0).count() as f32;
    let weights = row.map(|tile| f32::from(tile).powi(3));
    let rises = |sign: f32| weights.windows(2).map(|it| (sign * (it[1] - it[0])).max(0.0)).sum();
    let disorder = f32::min(rises(1.0), rises(-1.0));
    let merges = empty(slid) - empty(row);
    10.0 * empty(row) + 20.0 * merges - 4.0 * disorder - weights.iter().sum::<f32>()
}

fn rows(cells: u64) -> [&'static Row; 4] {
    let table = &**ROWS;
    [0, 16, 32, 48].map(|shift| &table[usize::from((cells >> shift) as u16)])
}

/// Swaps cells across the diagonal of each 2×2 block, and then the blocks.
fn transposed(cells: u64) -> u64 {
    [(12, 0x0000_F0F0_0000_F0F0), (24, 0x0000_0000_FF00_FF00)].into_iter().fold(
        cells,
        |cells, (gap, mask)| {
            let moved = (cells ^ cells >> gap) & mask;
            cells ^ moved ^ moved << gap
        },
    )
}

impl Board {
    pub const EMPTY: Self = Self { cells: 0, due: 2 };

    /// The number on each cell's tile, or zero.
    pub fn tiles(self) -> [u32; 16] {
        std::array::from_fn(|cell| 1 << (self.cells >> (4 * cell) & 15) & !1)
    }

    pub fn highest(self) -> u32 {
        self.tiles().into_iter().max().unwrap_or(0)
    }

    pub fn can_slide(self, direction: Direction) -> bool {
        self.slid(direction) != self.cells
    }

    fn slid(self, direction: Direction) -> u64 {
        let end = usize::from(matches!(direction, Direction::Right | Direction::Down));
        let slide =
            |cells| rows(cells).iter().rfold(0, |all, row| all << 16 | u64::from(row.slid[end]));
        match direction {
            Direction::Left | Direction::Right => slide(self.cells),
            Direction::Up | Direction::Down => transposed(slide(transposed(self.cells))),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The game ends at this tile.
    pub goal: Option<u32>,
}

impl StochasticGame for Rules {
    type State = Board;
    type Action = Move;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self, &board: &Board) -> Turn {
        if board.due > 0 {
            Turn::Chance
        } else if self.goal.is_some_and(|goal| board.highest() >= goal)
            || !DIRECTIONS.into_iter().any(|direction| board.can_slide(direction))
        {
            Turn::Over
        } else {
            Turn::Player(0)
        }
    }

    fn actions(&self, board: &Board, out: &mut Vec<Move>) {
        out.extend(DIRECTIONS.into_iter().filter(|&it| board.can_slide(it)).map(Move::Slide));
    }

    /// Nine new tiles in ten are a 2, and the others a 4.
    fn chances(&self, board: &Board, out: &mut Vec<(Move, f64)>) {
        let empty = (0..16).filter(|cell| board.cells >> (4 * cell) & 15 == 0);
        let share = 1.0 / empty.clone().count() as f64;
        for cell in empty {
            out.push((Move::Place { cell, exponent: 1 }, 0.9 * share));
            out.push((Move::Place { cell, exponent: 2 }, 0.1 * share));
        }
    }

    fn apply(&self, board: &Board, action: &Move) -> Board {
        match *action {
            Move::Slide(direction) => Board { cells: board.slid(direction), due: 1 },
            Move::Place { cell, exponent } => {
                Board { cells: board.cells | u64::from(exponent) << (4 * cell), due: board.due - 1 }
            }
        }
    }

    fn payoff(&self, board: &Board, _: usize) -> f64 {
        /// Far below the worth of any board in play.
        const STUCK: f64 = -200_000.0;
        let lines = rows(board.cells).into_iter().chain(rows(transposed(board.cells)));
        let worth = f64::from(lines.map(|line| line.worth).sum::<f32>());
        if board.due == 0 && self.turn(board) == Turn::Over { worth + STUCK } else { worth }
    }
}
