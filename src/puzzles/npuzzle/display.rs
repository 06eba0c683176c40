//! Boards, sizes, goals and moves as text.

use std::fmt::{self, Debug, Display, Formatter};

use super::{Board, Goal, Move, Size};

/// One row a line, in aligned columns, with `_` for the blank and no final newline.
impl Display for Board {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let digits = (self.size().cells() - 1).max(1).ilog10() as usize + 1;
        for (cell, &tile) in self.tiles().iter().enumerate() {
            if cell > 0 {
                let starts_row = cell.is_multiple_of(self.size().width());
                f.write_str(if starts_row { "\n" } else { " " })?;
            }
            match tile {
                0 => write!(f, "{:>digits$}", "_")?,
                _ => write!(f, "{tile:>digits$}")?,
            }
        }
        Ok(())
    }
}

/// The rows on one line, as `1 2 3 / 4 _ 5`.
impl Debug for Board {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let drawn = self.to_string().replace('\n', " / ");
        f.pad(&drawn.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width(), self.height())
    }
}

impl Display for Goal {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlankFirst => "blank first",
            Self::BlankLast => "blank last",
            Self::Board(board) => return write!(f, "tiles {board:?}"),
        })
    }
}

impl Display for Move {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Up => "U",
            Self::Down => "D",
            Self::Left => "L",
            Self::Right => "R",
        })
    }
}
