//! Reads a file of cubes, and tells scrambles from facelets, which use the same letters.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::input::{Task, without_any_comment};
use crate::net::{self, Stickers};
use crate::turn::{self, Turn};
use crate::{facelets, notation, pasted};

/// Repetitions could otherwise make a small file hold any number.
const MOST_TURNS: usize = 20_000_000;
/// The facelets in each line of a cube that is drawn unfolded.
const NET_WIDTHS: [usize; 9] = [3, 3, 3, 12, 12, 12, 3, 3, 3];

/// A cube as it was given.
pub enum Start {
    Scramble(Vec<Turn>),
    Facelets(Box<Stickers>),
}

impl Start {
    pub fn stickers(&self) -> Stickers {
        match self {
            Self::Scramble(turns) => net::scrambled(turns),
            Self::Facelets(stickers) => **stickers,
        }
    }
}

pub fn cubes(text: &str) -> Vec<Task<Start>> {
    let text = pasted::without_markup(text);
    let lines: Vec<(usize, &str)> = (1..)
        .zip(text.lines().map(without_any_comment))
        .filter(|(_, line)| words(line).next().is_some())
        .collect();
    let (mut tasks, mut rest, mut total) = (Vec::new(), &lines[..], 0);
    while let [(number, line), ..] = *rest {
        let unlabelled = line.rsplit([':', '=']).next().unwrap_or(line);
        let facelets = facelets_on_one_line(unlabelled).or_else(|| facelets_in_rows(rest));
        rest = &rest[facelets.as_ref().map_or(1, |(_, used)| *used)..];
        let letters = facelets.map(|(letters, _)| letters);
        let moves = if letters.is_some() { None } else { pasted::moves_in(line) };
        let start =
            match (letters.or_else(|| Some(facelets_on_one_line(moves.as_ref()?)?.0)), moves) {
                (Some(letters), _) => {
                    facelets::parse(&letters).map(|it| Start::Facelets(it.into()))
                }
                (None, Some(moves)) => notation::parse(&moves).map(Start::Scramble),
                (None, None) => continue,
            };
        total += if let Ok(Start::Scramble(turns)) = &start { turns.len() } else { 0 };
        if total > MOST_TURNS {
            return vec![(
                Some(number),
                Err(format!("the input is over the limit of {MOST_TURNS} turns")),
            )];
        }
        tasks.push((Some(number), start));
    }
    tasks
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| it.is_whitespace() || ",;\"/|".contains(it)).filter(|it| !it.is_empty())
}

/// The line's letters as capitals, unless it holds anything else, such as the `'` of a turn, or far
/// more than a cube's facelets.
fn letters(line: &str) -> Option<Vec<char>> {
    let letter = |(at, it): (usize, char)| {
        (at < 64 && it.is_ascii_alphabetic()).then(|| it.to_ascii_uppercase())
    };
    words(line).flat_map(str::chars).enumerate().map(letter).collect()
}

/// Facelets with a few too many or too few must not pass for a scramble either.
fn facelets_on_one_line(line: &str) -> Option<(Vec<char>, usize)> {
    let letters = letters(line).filter(|letters| letters.len() >= 45)?;
    // A title has more kinds of letter.
    let kinds = BTreeSet::from_iter(&letters).len();
    let is_packed = kinds <= 8 && words(line).all(|word| word.len() > 1);
    let has_centres = letters.iter().skip(4).step_by(9).eq(&turn::FACES);
    (is_packed || has_centres || has_nine_of_each(&letters)).then_some((letters, 1))
}

/// Returns the facelets of a cube that takes several lines, and the number of lines.
fn facelets_in_rows(lines: &[(usize, &str)]) -> Option<(Vec<char>, usize)> {
    let (mut all, mut widths) = (Vec::new(), Vec::new());
    while all.len() < 52 && widths.len() < 18 {
        let row = letters(lines.get(widths.len())?.1).filter(|row| row.len() >= 2)?;
        widths.push(row.len());
        all.extend(row);
    }
    if widths == NET_WIDTHS {
        let mut drawn: Vec<_> = net::rows().flatten().flatten().zip(all).collect();
        drawn.sort_unstable();
        return Some((drawn.into_iter().map(|(_, letter)| letter).collect(), widths.len()));
    }
    // One row may be mistyped.
    let is_even = |width| widths.iter().filter(|&&it| it != width).count() <= 1;
    let is_cube = [3, 6, 9, 18, 27].into_iter().any(is_even) && has_nine_of_each(&all);
    is_cube.then_some((all, widths.len()))
}

/// Give or take a slip. A scramble is hardly ever so even.
fn has_nine_of_each(letters: &[char]) -> bool {
    let mut counts = BTreeMap::new();
    letters.iter().for_each(|letter| *counts.entry(letter).or_insert(0_usize) += 1);
    let nines = counts.values().filter(|&&count| count == 9).count();
    nines >= 4 && letters.len().abs_diff(54) <= 2
}
