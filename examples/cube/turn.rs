//! Face turns.

use std::fmt;

/// A face and its opposite are three apart.
pub const FACES: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];
pub const TURNS: usize = 18;

/// Three times the face, plus 0 for a quarter turn clockwise, 1 for a half turn or 2 for a quarter
/// turn back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn(u8);

impl Turn {
    /// Returns `None` for whole turns.
    pub fn new(face: usize, quarters: usize) -> Option<Self> {
        (quarters % 4).checked_sub(1).map(|more| Self((3 * face + more) as u8))
    }

    pub fn inverse(self) -> Self {
        Self(self.0 + 2 - self.0 % 3 * 2)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..TURNS as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn face(self) -> usize {
        self.index() / 3
    }

    /// Quarter turns clockwise, from 1 to 3.
    pub fn quarters(self) -> usize {
        self.index() % 3 + 1
    }

    /// The same amount of turning, on another face.
    pub fn on_face(self, face: usize) -> Self {
        Self(3 * face as u8 + self.0 % 3)
    }

    /// Two turns of one face are one turn, and opposite faces commute, so one order is enough.
    pub fn may_follow(self, last: Self) -> bool {
        self.face() != last.face() && self.face() + 3 != last.face()
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", FACES[self.face()], ["", "2", "'"][self.quarters() - 1])
    }
}

pub fn write(turns: &[Turn]) -> String {
    turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ")
}

/// Joins turns of one face, also across a turn of the opposite face.
pub fn simplified(turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
    let mut kept: Vec<Turn> = Vec::new();
    for turn in turns {
        let on_axis = kept.iter().rev().take_while(|it| it.face() % 3 == turn.face() % 3).count();
        let same = (kept.len() - on_axis..kept.len()).find(|&at| kept[at].face() == turn.face());
        let quarters = turn.quarters() + same.map_or(0, |at| kept.remove(at).quarters());
        kept.extend(Turn::new(turn.face(), quarters));
    }
    kept
}
