//! Makes, checks and moves boards.

use super::{Board, BoardError, Goal, Move, Size};

// Not beside `Size`, because a `BoardError` holds sizes.
impl Size {
    /// A size of `width` columns and `height` rows.
    ///
    /// # Errors
    ///
    /// [`BoardError::Empty`] if a side is zero, [`BoardError::TooLarge`] above [`Self::MAX_CELLS`].
    #[inline]
    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        match width.saturating_mul(height) {
            0 => Err(BoardError::Empty),
            1..=Self::MAX_CELLS => Ok(Self { width: width as u8, height: height as u8 }),
            cells => Err(BoardError::TooLarge { cells, limit: Self::MAX_CELLS }),
        }
    }
}

impl Board {
    /// A board with these tiles, row by row.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooFew`], [`BoardError::TooMany`], [`BoardError::OutOfRange`] or
    /// [`BoardError::Repeated`] unless each number below `size.cells()` occurs once.
    #[inline]
    pub fn new(size: Size, tiles: &[u8]) -> Result<Self, BoardError> {
        Self::from_numbers(size, tiles)
    }

    /// [`Self::new`] for numbers as typed, which may not fit a byte.
    pub(super) fn from_numbers<N: Copy + Into<u32>>(
        size: Size,
        numbers: &[N],
    ) -> Result<Self, BoardError> {
        let found = numbers.len();
        if found > size.cells() {
            return Err(BoardError::TooMany { size, found });
        }
        let tiles = numbers.iter().map(|&number| number.into());
        let mut counts = [0_u8; Size::MAX_CELLS];
        let counts = &mut counts[..size.cells()];
        for tile in tiles.clone() {
            if let Some(count) = counts.get_mut(tile as usize) {
                *count += 1;
            }
        }
        let Some(missing) = counts.iter().position(|&count| count == 0) else {
            return Ok(Self::unchecked(size, tiles.map(|tile| tile as u8)));
        };
        let missing = missing as u8;
        let fault = tiles.into_iter().find_map(|tile| match counts.get(tile as usize) {
            None => Some(BoardError::OutOfRange { tile, size, missing }),
            Some(2..) => Some(BoardError::Repeated { tile: tile as u8, missing }),
            Some(_) => None,
        });
        Err(fault.filter(|_| found == size.cells()).unwrap_or(BoardError::TooFew {
            size,
            found,
            missing,
        }))
    }

    #[inline]
    pub(super) fn unchecked(size: Size, tiles: impl IntoIterator<Item = u8>) -> Self {
        let mut board = Self { size, tiles: [0; Size::MAX_CELLS] };
        board.tiles.iter_mut().zip(tiles).for_each(|(cell, tile)| *cell = tile);
        board
    }

    /// The goal position. A [`Goal::Board`] has a size of its own, and `size` is then unused.
    #[must_use]
    #[inline]
    pub fn solved(size: Size, goal: Goal) -> Self {
        match goal {
            Goal::BlankFirst => Self::unchecked(size, 0..size.cells() as u8),
            Goal::BlankLast => Self::unchecked(size, 1..size.cells() as u8),
            Goal::Board(board) => board,
        }
    }

    /// The goal after `moves` random moves, so it can be solved in that many or fewer.
    ///
    /// No move undoes the last, except at the end of a one-row or one-column board.
    #[must_use]
    #[inline]
    pub fn scrambled(size: Size, goal: Goal, moves: usize, seed: u64) -> Self {
        Self::scrambled_from(&Self::solved(size, goal), moves, seed)
    }

    /// [`Self::scrambled`] with the goal as a board.
    #[must_use]
    #[inline]
    pub fn scrambled_from(goal: &Self, moves: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut board, size) = (*goal, goal.size);
        let mut blank = board.blank();
        let mut previous = blank;
        let mut choices = Vec::with_capacity(Move::ALL.len());
        for _ in 0..moves {
            let neighbours = Move::ALL.iter().filter_map(|&towards| size.neighbour(blank, towards));
            choices.clear();
            choices.extend(neighbours.filter(|&cell| cell != previous));
            let next = match choices.len() {
                0 => previous,
                count => choices[below(&mut random, count)],
            };
            board.tiles.swap(blank, next);
            (previous, blank) = (blank, next);
        }
        board
    }

    /// A board drawn uniformly from all those that can reach `goal`.
    #[must_use]
    #[inline]
    pub fn random(size: Size, goal: Goal, seed: u64) -> Self {
        Self::random_from(&Self::solved(size, goal), seed)
    }

    /// [`Self::random`] with the goal as a board.
    #[must_use]
    #[inline]
    pub fn random_from(goal: &Self, seed: u64) -> Self {
        let (mut random, size) = (fastrand::Rng::with_seed(seed), goal.size);
        if size.is_line() {
            let mut tiles: Vec<u8> = goal.order().collect();
            tiles.insert(below(&mut random, size.cells()), 0);
            return Self::unchecked(size, tiles);
        }
        let mut board = Self::solved(size, Goal::BlankFirst);
        for last in 1..size.cells() {
            board.tiles.swap(last, below(&mut random, last + 1));
        }
        // The swap pairs each unsolvable board with one solvable board, so the draw stays uniform.
        if !board.can_reach(goal) {
            let first = if board.blank() < 2 { 2 } else { 0 };
            board.tiles.swap(first, first + 1);
        }
        board
    }

    /// The width and height.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles row by row, with 0 for the blank.
    #[must_use]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.size.cells()]
    }

    /// The board after one move, or `None` if the blank would leave it.
    #[must_use]
    #[inline]
    pub fn apply(&self, towards: Move) -> Option<Self> {
        let blank = self.blank();
        let next = self.size.neighbour(blank, towards)?;
        let mut board = *self;
        board.tiles.swap(blank, next);
        Some(board)
    }

    /// This board, and then the board after each of `moves`. It ends before a move that is illegal.
    pub fn replay<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = Self> + use<'a> {
        let mut moves = moves.iter();
        std::iter::successors(Some(*self), move |board| board.apply(*moves.next()?))
    }

    /// Whether any moves lead to `goal`. It takes no search.
    #[must_use]
    #[inline]
    pub fn is_solvable(&self, goal: Goal) -> bool {
        self.can_reach(&Self::solved(self.size, goal))
    }

    /// [`Self::is_solvable`] with the goal as a board. One of another size is out of reach.
    #[must_use]
    pub fn can_reach(&self, goal: &Self) -> bool {
        self.check_reaches(goal).is_ok()
    }

    #[inline]
    pub(super) fn check_reaches(&self, goal: &Self) -> Result<(), BoardError> {
        if self.size != goal.size {
            return Err(BoardError::GoalSize { board: self.size, goal: goal.size });
        }
        let reaches = match self.size.is_line() {
            true => self.order().eq(goal.order()),
            // A move is one swap and takes the blank one step, so the counts keep the same parity.
            false => self.swaps_to(goal) % 2 == self.size.distance(self.blank(), goal.blank()) % 2,
        };
        reaches.then_some(()).ok_or(BoardError::Unreachable)
    }

    /// The tiles without the blank.
    fn order(&self) -> impl Iterator<Item = u8> {
        self.tiles().iter().copied().filter(|&tile| tile != 0)
    }

    /// How many exchanges of any two cells put every tile home.
    #[inline]
    fn swaps_to(&self, goal: &Self) -> usize {
        let (mut tiles, homes) = (self.tiles, goal.cells_by_tile());
        let mut swaps = 0;
        for cell in 0..self.size.cells() {
            loop {
                let home = homes[usize::from(tiles[cell])];
                if home == cell {
                    break;
                }
                tiles.swap(cell, home);
                swaps += 1;
            }
        }
        swaps
    }

    #[inline]
    pub(super) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.size.cells()];
        for (cell, &tile) in self.tiles().iter().enumerate() {
            cells[usize::from(tile)] = cell;
        }
        cells
    }

    pub(super) fn blank(&self) -> usize {
        self.tiles.iter().take_while(|&&tile| tile != 0).count()
    }
}

/// Draws 32 bits, as a `usize` would make a seed's board depend on the platform.
fn below(random: &mut fastrand::Rng, count: usize) -> usize {
    random.u32(..count as u32) as usize
}
