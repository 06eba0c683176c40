//! Reads moves as people write them down, and plays them.

use statewalk::game::{Game, Player};

use crate::board_text;
use crate::rules::{Board, Othello, PASS};
use crate::text::{colour, name};

/// Words of a result, which say nothing of the moves.
const REMARKS: [&str; 7] = ["wins", "won", "draw", "resigns", "result", "score", "moves"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A square, or `PASS`.
    Move(u8),
    /// A pass, or only punctuation.
    Dashes,
    /// The number of a move, or a part of the score.
    Number(usize),
    /// Who makes the next move.
    Colour(Player),
    Unknown(String),
}

/// A game so far.
#[derive(Clone, Copy)]
pub struct Progress {
    pub board: Board,
    moves: usize,
}

/// Splits a line such as `1. f5 d6 2. c3` or `F5D6PAC3`. Notes in brackets are left out.
pub fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for part in line.to_lowercase().split_inclusive(['}', ')']) {
        let is_closed = part.ends_with(['}', ')']);
        let (text, note) = part.split_once(['{', '(']).filter(|_| is_closed).unwrap_or((part, ""));
        split(text, &mut tokens);
        // A variation could pass for the game, so it is refused.
        let mut inside = Vec::new();
        split(note, &mut inside);
        if part.ends_with(')') && has_square(&inside) {
            tokens.push(Token::Unknown(format!("({note}")));
        }
    }
    tokens
}

fn split(text: &str, tokens: &mut Vec<Token>) {
    for word in text.split_whitespace() {
        if matches!(word, "--" | "—" | "–" | "-") {
            tokens.push(Token::Dashes);
        }
        for mut rest in word.split(|it: char| !it.is_alphanumeric()) {
            if let Some(player) = board_text::player(rest) {
                tokens.push(Token::Colour(player));
            } else if !REMARKS.contains(&rest) {
                while !rest.is_empty() {
                    let (token, length) = first_token(rest);
                    tokens.push(token);
                    rest = &rest[length..];
                }
            }
        }
    }
}

fn first_token(word: &str) -> (Token, usize) {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let pass = ["passes", "pass", "pa", "ps"].into_iter().find(|pass| word.starts_with(pass));
    match (word.as_bytes(), pass, word[..digits].parse()) {
        // `f55` is no `f5`.
        ([b'a'..=b'h', b'1'..=b'8', b'0'..=b'9', ..], ..) => {}
        ([column @ b'a'..=b'h', row @ b'1'..=b'8', ..], ..) => {
            return (Token::Move(8 * (row - b'1') + (column - b'a')), 2);
        }
        (_, Some(pass), _) => return (Token::Move(PASS), pass.len()),
        (.., Ok(number)) => return (Token::Number(number), digits),
        _ => {}
    }
    (Token::Unknown(word.to_owned()), word.len())
}

pub fn has_square(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token, Token::Move(square) if *square != PASS))
}

impl Progress {
    pub fn new(board: Board) -> Self {
        Self { board, moves: 0 }
    }

    /// Plays on. A pass may be left out, but one that is written must be forced.
    pub fn play(self, tokens: &[Token]) -> Result<Self, String> {
        let Self { mut board, mut moves } = self;
        let (mut named, mut numbers) = (None, 0);
        for token in tokens {
            let number = moves + 1;
            let is_over = Othello.outcome(&board).is_some();
            let must_pass = board.moves() == 0 && !is_over;
            numbers = if matches!(token, Token::Number(_)) { numbers + 1 } else { 0 };
            let square = match token {
                Token::Unknown(word) => {
                    return Err(format!(
                        "move {number}, {word:?}, is no square from a1 to h8; a line that is no game starts with #"
                    ));
                }
                // More than a score such as 1/2-1/2.
                Token::Number(_) if numbers > 4 => {
                    return Err(format!("move {number} is a number, not a square from a1 to h8"));
                }
                Token::Colour(player) => {
                    named = Some(*player);
                    continue;
                }
                Token::Dashes if must_pass => PASS,
                Token::Move(PASS) if is_over => continue,
                Token::Move(square) => *square,
                Token::Dashes | Token::Number(_) => continue,
            };
            if must_pass && square != PASS {
                board = Othello.apply(&board, &PASS);
            }
            let mover = Othello.to_move(&board);
            let is_legal =
                if square == PASS { must_pass } else { board.moves() >> square & 1 == 1 };
            let player = named.take().unwrap_or(mover);
            if !is_legal || player != mover {
                let (square, player) = (name(square), colour(player));
                return Err(format!("move {number}, {square}, is not legal for {player}"));
            }
            (board, moves) = (Othello.apply(&board, &square), number);
        }
        Ok(Self { board, moves })
    }
}
