//! Face turns, and their notation.

use std::fmt;

/// A face and its opposite are three apart.
pub const FACES: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];
pub const TURNS: usize = 18;

/// Three times the face, plus 0 for a quarter turn clockwise, 1 for a half turn or 2 for a quarter
/// turn back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn(u8);

impl Turn {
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

/// Reads turns such as `R U2 F'`, with or without anything between them.
pub fn parse(scramble: &str) -> Result<Vec<Turn>, String> {
    // To cubers a small letter turns two layers. Only a line with no capitals is taken as typed so.
    let has_capitals = scramble.chars().any(char::is_uppercase);
    let scramble = if has_capitals { scramble.to_owned() } else { scramble.to_uppercase() };
    let mut turns = Vec::new();
    for word in scramble.split(|it: char| it.is_whitespace() || ",;\"".contains(it)) {
        let mut rest = word;
        while let Some(first) = rest.chars().next() {
            let after_face = &rest[first.len_utf8()..];
            let (amount, later) =
                after_face.split_at(after_face.find(FACES).unwrap_or(after_face.len()));
            let quarters = match amount.replace(['’', '‘', '′', '`', '´'], "'").as_str() {
                "" | "1" => Some(1),
                "2" | "2'" | "'2" => Some(2),
                "'" | "3" => Some(3),
                _ => None,
            };
            let face = FACES.iter().position(|&face| face == first);
            let Some((face, quarters)) = face.zip(quarters) else {
                let number = turns.len() + 1;
                return Err(format!(
                    "move {number}, {word:?}, is no face turn: write U, R, F, D, L or B, alone or with ' or 2"
                ));
            };
            turns.push(Turn(3 * face as u8 + quarters - 1));
            rest = later;
        }
    }
    Ok(turns)
}
