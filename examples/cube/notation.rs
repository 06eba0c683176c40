//! Reads what cubers write: face turns, wide turns, slices, rotations and groups.

use std::iter::Peekable;
use std::str::Chars;

use crate::turn::{FACES, Turn};

pub const PRIMES: [char; 7] = ['\'', '’', '‘', '′', '`', '´', 'i'];
const DEEPEST_GROUP: usize = 32;
/// What repetitions and commutators may make of one line.
const MOST_MOVES: usize = 10_000;

/// For U, R and F, the faces that a quarter turn of the whole cube carries each other through.
const RINGS: [[usize; 4]; 3] = [[2, 4, 5, 1], [2, 0, 5, 3], [0, 1, 3, 4]];

/// What moves with a face.
#[derive(Clone, Copy)]
enum Layers {
    Face,
    Wide,
    Slice,
    Whole,
}

type Move = (Layers, Turn);
type Mark = (char, usize);

/// Returns face turns that make the same cube, as it is held after the last move.
pub fn parse(scramble: &str) -> Result<Vec<Turn>, String> {
    // To cubers a small letter turns two layers. Only a line with no capitals is taken as typed so.
    let has_capitals = scramble.chars().any(char::is_uppercase);
    let mut reader = Reader { rest: scramble.chars().peekable(), scramble, has_capitals, count: 0 };
    let (moves, mut marks) = reader.parts(0)?;
    marks.retain(|mark| mark.1 < moves.len());
    match reader.rest.next() {
        // Outside brackets, commas only part the moves, unless a colon has come first.
        None if marks.iter().all(|mark| mark.0 == ',') => Ok(face_turns(&moves)),
        None if scramble.contains(['[', ',']) => Ok(face_turns(&reader.combined(&moves, &marks)?)),
        None => Err(
            "what stands before its colon may be a label or a setup; remove it, or write [A: B]"
                .to_owned(),
        ),
        Some(stray) => Err(format!("the {stray} after move {} closes no bracket", reader.count)),
    }
}

/// A wide turn is a turn of the opposite face and of the whole cube. A slice is a wide turn with its
/// face turned back.
fn face_turns(moves: &[Move]) -> Vec<Turn> {
    // For each side, the centre that is there now.
    let (mut centres, mut turns) = ([0, 1, 2, 3, 4, 5], Vec::new());
    for &(layers, turn) in moves {
        let (face, opposite) = (centres[turn.face()], centres[(turn.face() + 3) % 6]);
        match layers {
            Layers::Face => turns.push(turn.on_face(face)),
            Layers::Wide => turns.push(turn.on_face(opposite)),
            Layers::Slice => turns.extend([turn.on_face(opposite), turn.inverse().on_face(face)]),
            Layers::Whole => {}
        }
        if !matches!(layers, Layers::Face) {
            let quarters = if turn.face() < 3 { turn.quarters() } else { 4 - turn.quarters() };
            let (ring, before) = (RINGS[turn.face() % 3], centres);
            (0..4).for_each(|at| centres[ring[(at + quarters) % 4]] = before[ring[at]]);
        }
    }
    let side_of = |centre| centres.iter().position(|&it| it == centre).expect("six centres");
    turns.into_iter().map(|turn| turn.on_face(side_of(turn.face()))).collect()
}

fn inverse(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|&(layers, turn)| (layers, turn.inverse())).collect()
}

struct Reader<'a> {
    scramble: &'a str,
    rest: Peekable<Chars<'a>>,
    has_capitals: bool,
    /// The moves read so far.
    count: usize,
}

impl Reader<'_> {
    /// Reads up to a closing bracket. Also returns each comma or colon, with the moves before it.
    fn parts(&mut self, depth: usize) -> Result<(Vec<Move>, Vec<Mark>), String> {
        let (mut moves, mut marks) = (Vec::new(), Vec::new());
        while let Some(next) = self.rest.next_if(|it| !")]}".contains(*it)) {
            match next {
                ',' | ':' => marks.push((next, moves.len())),
                '(' | '[' | '{' => moves.extend(self.group(next, depth + 1)?),
                _ if next.is_whitespace() || ";.·\"".contains(next) => {}
                _ => moves.push(self.single(next)?),
            }
            self.check_length(moves.len())?;
        }
        Ok((moves, marks))
    }

    fn check_length(&self, moves: usize) -> Result<(), String> {
        if moves > MOST_MOVES.max(self.count) {
            return Err(format!("its groups are over the limit of {MOST_MOVES} moves"));
        }
        Ok(())
    }

    /// `A, B` is a commutator and `A: B` a conjugate, whose `B` may be either again.
    fn combined(&self, moves: &[Move], marks: &[Mark]) -> Result<Vec<Move>, String> {
        let setup = marks.iter().take_while(|mark| mark.0 == ':').last().map_or(0, |mark| mark.1);
        let commutator = match marks.iter().skip_while(|mark| mark.0 == ':').collect::<Vec<_>>()[..]
        {
            [] => Vec::new(),
            [&(_, at)] => [inverse(&moves[setup..at]), inverse(&moves[at..])].concat(),
            _ => return Err(format!("the commas before move {} need brackets", self.count + 1)),
        };
        self.check_length(moves.len() + commutator.len() + setup)?;
        Ok([moves, &commutator, &inverse(&moves[..setup])].concat())
    }

    /// A group may be repeated, as in `(R U)3` or `(R U)x3`, and inverted.
    fn group(&mut self, bracket: char, depth: usize) -> Result<Vec<Move>, String> {
        if depth > DEEPEST_GROUP {
            return Err(format!("its brackets are over the limit of {DEEPEST_GROUP} deep"));
        }
        let before = self.count;
        let (mut moves, marks) = self.parts(depth)?;
        self.rest
            .next()
            .ok_or_else(|| format!("the {bracket} before move {} is never closed", before + 1))?;
        let is_list = marks.iter().all(|mark| mark.0 == ',') && (bracket != '[' || marks.len() > 1);
        if !is_list {
            moves = self.combined(&moves, &marks)?;
        }
        let mut ahead = self.rest.clone();
        if ahead.next().is_some_and(|it| "x×*".contains(it))
            && ahead.peek().is_some_and(char::is_ascii_digit)
        {
            self.rest = ahead;
        }
        let digits: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)).collect();
        let times = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        self.check_length(moves.len().saturating_mul(times))?;
        let is_inverted = self.rest.next_if(|it| PRIMES.contains(it)).is_some();
        Ok(if is_inverted { inverse(&moves) } else { moves }.repeat(times))
    }

    fn single(&mut self, letter: char) -> Result<Move, String> {
        self.count += 1;
        let place = |letters: &str| letters.find(letter.to_ascii_uppercase());
        let (layers, face) = if let Some(face) = place(&String::from_iter(FACES)) {
            let is_wide = self.rest.next_if(|it| matches!(it, 'w' | 'W')).is_some()
                || (self.has_capitals && letter.is_lowercase());
            (if is_wide { Layers::Wide } else { Layers::Face }, face)
        } else if let Some(at) = place("SEM").filter(|_| letter.is_uppercase() == self.has_capitals)
        {
            (Layers::Slice, at + 2)
        } else {
            (Layers::Whole, place("YXZ").ok_or_else(|| self.unknown_move())?)
        };
        let is_suffix = |it: &char| it.is_numeric() || PRIMES.contains(it);
        let suffix: String = std::iter::from_fn(|| self.rest.next_if(is_suffix)).collect();
        let quarters = match suffix.replace(PRIMES, "'").replace('²', "2").as_str() {
            "" | "1" | "3'" => 1,
            "2" | "2'" | "'2" | "''" => 2,
            "'" | "3" | "1'" => 3,
            _ => return Err(self.unknown_move()),
        };
        Ok((layers, Turn::new(face, quarters).expect("one to three quarters")))
    }

    /// Names the word of the last character read.
    fn unknown_move(&self) -> String {
        let read = self.scramble.len() - self.rest.clone().map(char::len_utf8).sum::<usize>();
        let (before, after) = self.scramble.split_at(read);
        let start = before.rsplit(char::is_whitespace).next().unwrap_or("");
        let word = [start, after.split(char::is_whitespace).next().unwrap_or("")].concat();
        format!(
            "move {}, {word:?}, is no move of a 3x3 cube: write U, R, F, D, L, B, Rw, M, E, S, x, y \
             or z, alone or with ' or 2",
            self.count
        )
    }
}
