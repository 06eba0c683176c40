//! The bitboard.

/// A set of cells: three bands, and a zero that pads them to 128 bits.
pub(super) type Board = [u32; 4];

pub(super) const BAND: u32 = (1 << 27) - 1;
pub(super) const ALL: Board = [BAND, BAND, BAND, 0];
