//! Reads boards as programs print them, and whose turn it is.

use statewalk::game::Player;

use crate::rules::Board;

const BLACK: &str = "XxBb●⚫";
const WHITE: &str = "OoWw○⚪";
/// Programs mark the legal moves with some of these, and `*` is black where nothing else is.
const OTHERS: &str = ".-_·*+?";
const CENTRE: u64 = 0x18_1800_0000;
/// While no more than half of the board is filled, hardly any game has had a pass.
const DISCS_BEFORE_PASSES: u32 = 32;

/// Returns the `count` marks that `line` starts with, and what follows them.
pub fn marks(line: &str, count: usize) -> Option<(Vec<char>, &str)> {
    let is_mark = |it: char| [BLACK, WHITE, OTHERS].iter().any(|marks| marks.contains(it));
    let is_bar = |it: char| "|│".contains(it);
    let is_padding = |it: char| it.is_whitespace() || is_bar(it) || ",;\"'[]/\u{fe0f}".contains(it);
    let line = line.trim_start_matches(is_padding);
    let number = line.strip_prefix(|it: char| it.is_ascii_digit());
    let mut rest = number.map_or(line, |rest| rest.trim_start_matches([':', ')']));
    let mut marks = Vec::new();
    while marks.len() < count {
        rest = rest.trim_start_matches(is_padding);
        let mark = rest.chars().next().filter(|&it| is_mark(it))?;
        marks.push(mark);
        rest = &rest[mark.len_utf8()..];
    }
    let after = rest.trim_start_matches(is_padding);
    let is_longer = count == 8 && after.starts_with(is_mark) && side(after).is_none();
    (!is_longer).then_some((marks, after))
}

/// Returns the marks of a row in a ruled grid, where an empty square may be blank.
pub fn boxed_row(line: &str) -> Option<(Vec<char>, &str)> {
    let cells: Vec<&str> = line.splitn(10, ['|', '│']).collect();
    let [_, cells @ .., rest] = &cells[..] else { return None };
    let mark = |cell: &&str| match cell.trim() {
        "" => Some('.'),
        cell => marks(cell, 1).filter(|(_, rest)| rest.is_empty()).map(|(marks, _)| marks[0]),
    };
    Some((cells.iter().map(mark).collect::<Option<Vec<_>>>().filter(|it| it.len() == 8)?, rest))
}

pub fn has_disc(marks: &[char]) -> bool {
    marks.iter().any(|&mark| BLACK.contains(mark) || WHITE.contains(mark) || mark == '*')
}

pub fn player(word: &str) -> Option<Player> {
    match word.to_lowercase().as_str() {
        "black" | "dark" | "b" | "x" | "*" | "●" | "⚫" => Some(Player::First),
        "white" | "light" | "w" | "o" | "○" | "⚪" => Some(Player::Second),
        _ => None,
    }
}

/// Reads `X`, `White to move`, `turn: black` and the like.
pub fn side(text: &str) -> Option<Player> {
    let text = text.to_lowercase();
    let words = text.split(|it: char| !it.is_alphanumeric() && !"*●○⚫⚪".contains(it));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
    let is_about_turn = has(&["move", "turn", "play", "next", "side", "current", "player"])
        && !has(&["last", "previous", "no", "cannot"]);
    let mut players = words.iter().filter_map(|word| player(word));
    let first = players.next()?;
    ((words.len() == 1 || is_about_turn) && players.all(|it| it == first)).then_some(first)
}

/// Makes a board of 64 marks, row by row from a1.
pub fn board(marks: &[char], turn: Option<Player>) -> Result<Board, String> {
    let squares = |of: &str| -> u64 {
        (0..64).filter(|&square| of.contains(marks[square])).map(|square| 1 << square).sum()
    };
    let (black, hints) = match squares(BLACK) {
        // With `*` for black, `-` is an empty square and `.` a legal move.
        0 => (squares("*"), if squares("-") == 0 { 0 } else { squares(".") }),
        black => (black, squares("*+?")),
    };
    let white = squares(WHITE);
    if (black | white) & CENTRE != CENTRE {
        return Err("the board has an empty square among the four in the centre".to_owned());
    }
    let with = |turn| Board::with_discs(black, white, turn);
    if let Some(turn) = turn {
        return Ok(with(turn));
    }
    let (first, second) = (with(Player::First), with(Player::Second));
    let discs = (black | white).count_ones();
    match (first.moves(), second.moves()) {
        (_, 0) => Ok(first),
        (0, _) => Ok(second),
        (a, b) if a != b && hints == a => Ok(first),
        (a, b) if a != b && hints == b => Ok(second),
        _ if discs <= DISCS_BEFORE_PASSES => Ok(if discs % 2 == 0 { first } else { second }),
        _ => Err("the board does not say whose turn it is: add `Black to move` or `White to move`"
            .to_owned()),
    }
}
