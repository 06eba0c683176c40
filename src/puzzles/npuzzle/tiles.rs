//! Boards as a search stores them.

use std::fmt::{self, Debug, Display, Formatter};
use std::hash::{Hash, Hasher};
use std::ops::IndexMut;

use super::{Board, Size};

/// A position as a search stores it: [`Packed`] or [`Wide`].
///
/// The trait is sealed, so that the representations stay free to change.
pub trait Tiles:
    Cells + Copy + Eq + Hash + Debug + Display + Into<Board> + Send + Sync + 'static
{
}

/// What the rules need of a state. It cannot be named outside the crate.
pub trait Cells: Sized {
    const CAPACITY: usize;
    /// An array with an entry for each cell or each tile. Its length is fixed so that the
    /// compiler can drop bounds checks.
    type Table<X: Copy + Debug + Send + Sync>: IndexMut<usize, Output = X>
        + Copy
        + Debug
        + Send
        + Sync;

    fn table<X: Copy + Debug + Send + Sync>(fill: X) -> Self::Table<X>;
    /// The board must fit [`Self::CAPACITY`].
    fn from_board(board: &Board) -> Self;
    fn blank(&self) -> usize;
    fn tile(&self, cell: usize) -> usize;
    /// The state after the tile in `cell` slides into `blank`.
    fn slide(&self, blank: usize, cell: usize) -> Self;
}

/// A board of up to 16 cells in one `u64`, four bits to a cell.
///
/// It prints as a [`Board`], and converts into one. Sixteen cells leave no bit for the shape, so they
/// always come out as 4×4; for 2×8 use [`Board::replay`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Packed(u64);

/// The shape goes first, so that a small board is a small number, which takes fewer bytes.
#[cfg(feature = "distributed")]
impl serde::Serialize for Packed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.rotate_left(4).serialize(serializer)
    }
}

#[cfg(feature = "distributed")]
impl<'de> serde::Deserialize<'de> for Packed {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(|bits| Self(bits.rotate_right(4)))
    }
}

impl Tiles for Packed {}

impl Cells for Packed {
    const CAPACITY: usize = 16;
    type Table<X: Copy + Debug + Send + Sync> = [X; 16];

    fn table<X: Copy + Debug + Send + Sync>(fill: X) -> [X; 16] {
        [fill; 16]
    }

    #[inline]
    fn from_board(board: &Board) -> Self {
        // A smaller board keeps its width in the last four bits.
        let shape = if board.size().cells() < 16 { board.size().width() as u64 - 1 } else { 0 };
        Self(board.tiles().iter().rfold(0, |bits, &tile| bits << 4 | u64::from(tile)) | shape << 60)
    }

    #[inline]
    fn blank(&self) -> usize {
        const ONES: u64 = 0x1111_1111_1111_1111;
        // Subtracting one from every nibble first borrows at the lowest zero. A smaller board's
        // unused nibbles are zero too, but they lie above the blank.
        let zeros = self.0.wrapping_sub(ONES) & !self.0 & (ONES << 3);
        (zeros.trailing_zeros() as usize / 4) & 15
    }

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        (self.0 >> (4 * cell)) as usize & 15
    }

    #[inline]
    fn slide(&self, blank: usize, cell: usize) -> Self {
        let tile = self.tile(cell) as u64;
        Self(self.0 ^ (tile << (4 * cell)) ^ (tile << (4 * blank)))
    }
}

/// A board of up to `N` cells, one byte to a cell. It prints as a [`Board`], and converts into one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wide<const N: usize> {
    tiles: [u8; N],
    blank: u8,
    width: u8,
}

impl<const N: usize> Hash for Wide<N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The length is fixed and the blank follows from the tiles.
        hasher.write(&self.tiles);
    }
}

#[cfg(feature = "distributed")]
impl<const N: usize> serde::Serialize for Wide<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.width, &self.tiles[..]).serialize(serializer)
    }
}

#[cfg(feature = "distributed")]
impl<'de, const N: usize> serde::Deserialize<'de> for Wide<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, tiles) = <(u8, Vec<u8>)>::deserialize(deserializer)?;
        let (blank, tiles) = (tiles.iter().position(|&tile| tile == 0), tiles.try_into().ok());
        let board =
            blank.zip(tiles).map(|(blank, tiles)| Self { tiles, blank: blank as u8, width });
        board.ok_or_else(|| serde::de::Error::custom(format!("expected {N} tiles with a blank")))
    }
}

impl<const N: usize> Tiles for Wide<N> {}

impl<const N: usize> Cells for Wide<N> {
    const CAPACITY: usize = N;
    type Table<X: Copy + Debug + Send + Sync> = [X; N];

    fn table<X: Copy + Debug + Send + Sync>(fill: X) -> [X; N] {
        [fill; N]
    }

    fn from_board(board: &Board) -> Self {
        let mut tiles = [0; N];
        tiles[..board.tiles().len()].copy_from_slice(board.tiles());
        Self { tiles, blank: board.blank() as u8, width: board.size().width() as u8 }
    }

    #[inline]
    fn blank(&self) -> usize {
        self.blank.into()
    }

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        self.tiles[cell].into()
    }

    #[inline]
    fn slide(&self, blank: usize, cell: usize) -> Self {
        let mut tiles = self.tiles;
        tiles[blank] = self.tiles[cell];
        tiles[cell] = 0;
        Self { tiles, blank: cell as u8, ..*self }
    }
}

/// The highest tile tells how many cells there are.
#[inline]
fn board_of(tiles: &[u8], width: usize) -> Board {
    let cells = tiles.iter().max().map_or(1, |&highest| usize::from(highest) + 1);
    let size = Size::new(width, cells / width.max(1)).expect("the state of a board");
    Board::unchecked(size, tiles.iter().copied().take(cells))
}

impl From<Packed> for Board {
    #[inline]
    fn from(state: Packed) -> Self {
        let tiles: [u8; 16] = std::array::from_fn(|cell| state.tile(cell) as u8);
        let is_full = tiles.iter().fold(0, |seen, tile| seen | 1 << tile) == u16::MAX;
        if is_full { board_of(&tiles, 4) } else { board_of(&tiles[..15], state.tile(15) + 1) }
    }
}

impl<const N: usize> From<Wide<N>> for Board {
    fn from(state: Wide<N>) -> Self {
        board_of(&state.tiles, state.width.into())
    }
}

macro_rules! print_as_board {
    ($($format:ident),*) => {$(
        impl $format for Packed {
            #[inline]
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                $format::fmt(&Board::from(*self), f)
            }
        }

        impl<const N: usize> $format for Wide<N> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                $format::fmt(&Board::from(*self), f)
            }
        }
    )*};
}

print_as_board!(Debug, Display);
