//! Reads a file of games and boards, and tells where each ends.

use statewalk::game::{Game, Player};
use unicode_normalization::UnicodeNormalization;

use crate::board_text::{self, boxed_row, has_disc, marks, side};
use crate::common::input::{Task, without_comment};
use crate::rules::{Board, Othello};
use crate::transcript::{Progress, Token, has_square, tokens};

/// What a line holds.
enum Line {
    Blank,
    /// A row of a board, and whose turn the text beside it says it is.
    Row(Vec<char>, Option<Player>),
    /// A board, or a whole game in GGF.
    Whole(Result<Board, String>),
    /// A board on one line that leaves the turn to another.
    Squares(Vec<char>),
    Side(Player),
    Moves(String),
    /// A tag of PGN, such as `[Event "Final"]`.
    Tag(String),
    /// Text with no square in it.
    Caption(String),
}

pub fn positions(text: &str) -> Vec<Task<Board>> {
    let lines: Vec<(usize, Line)> =
        (1..).zip(text.lines()).filter_map(|(at, line)| Some((at, classify(line)?))).collect();
    let (mut tasks, mut rest, mut turn) = (Vec::new(), &lines[..], None);
    while let [(number, line), later @ ..] = rest {
        let here = std::mem::replace(&mut rest, later);
        let position = match line {
            Line::Blank => continue,
            Line::Side(player) if starts_board(later) => {
                turn = Some(*player);
                continue;
            }
            Line::Side(_) => Err("the side to move stands beside no board".to_owned()),
            Line::Tag(tag) if ["[fen", "[board"].iter().any(|it| tag.starts_with(it)) => {
                rest = &later[later.iter().take_while(|it| is_in_game(&it.1)).count()..];
                Err("a game cannot start from a board in a tag: give the board alone".to_owned())
            }
            Line::Tag(_) => continue,
            Line::Caption(text) if is_caption(text, tasks.is_empty() || starts_any(later)) => {
                continue;
            }
            Line::Caption(text) => {
                let cause = Progress::new(Othello.initial()).play(&tokens(text)).err();
                Err(cause.unwrap_or_else(|| "expected moves such as f5 d6, or a board".to_owned()))
            }
            Line::Whole(board) => board.clone(),
            Line::Squares(marks) => {
                board_text::board(marks, turn.take().or_else(|| side_below(&mut rest)))
            }
            Line::Row(..) => {
                rest = here;
                let Some(board) = drawn_board(&mut rest, turn.take()) else { continue };
                board
            }
            Line::Moves(first) => game(first, &mut rest),
        };
        tasks.push((Some(*number), position));
    }
    tasks
}

/// Returns `None` for a comment, or for a part of a board's frame.
fn classify(line: &str) -> Option<Line> {
    let line: String = line.trim().nfkc().collect();
    if line.is_empty() {
        return Some(Line::Blank);
    }
    if line.starts_with("(;") {
        return Some(Line::Whole(ggf(&line)));
    }
    let line = without_comment(&line).split("//").next().unwrap_or_default();
    if line.starts_with(['%', '`']) {
        return None;
    }
    if let Some((marks, rest)) = marks(line, 64).filter(|(marks, _)| has_disc(marks)) {
        // Files of problems list the moves' scores after a semicolon.
        let rest = rest.split(';').next().unwrap_or_default();
        return Some(match side(rest) {
            Some(turn) => Line::Whole(board_text::board(&marks, Some(turn))),
            None if rest.is_empty() && ends_with_side(line) => {
                Line::Whole(Err("a board has 64 squares, but this has 63".to_owned()))
            }
            None if rest.is_empty() => Line::Squares(marks),
            None => Line::Whole(Err(format!("expected X or O after 64 squares, found {rest:?}"))),
        });
    }
    if let Some((marks, rest)) = boxed_row(line).or_else(|| marks(line, 8)) {
        return Some(Line::Row(marks, side(rest)));
    }
    let letters: String = line.to_lowercase().matches(char::is_alphanumeric).collect();
    let tokens = tokens(line);
    let is_pass = |token: &Token| matches!(token, Token::Move(_));
    let is_text = tokens.iter().any(|token| matches!(token, Token::Unknown(_)));
    Some(match side(line) {
        _ if line.starts_with('[') && line.contains(" \"") && !line.starts_with("[\"") => {
            Line::Tag(line.to_lowercase())
        }
        _ if has_square(&tokens) || (!is_text && tokens.iter().any(is_pass)) => {
            Line::Moves(without_label(line).to_owned())
        }
        Some(player) => Line::Side(player),
        None if letters.is_empty() || letters.starts_with("abcdefgh") => return None,
        None => Line::Caption(line.to_owned()),
    })
}

/// Tells whether the last mark stands apart, where the others do not.
fn ends_with_side(line: &str) -> bool {
    let mut words = line.trim_end_matches([';', ' ']).split_whitespace();
    let is_single = |word: &str| word.chars().count() == 1;
    words.next_back().is_some_and(is_single) && !words.any(is_single)
}

/// Drops a label such as `Game 1:`.
fn without_label(line: &str) -> &str {
    let is_label = |text: &str| {
        let tokens = tokens(text);
        !has_square(&tokens) && matches!(tokens.first(), Some(Token::Unknown(_)))
    };
    line.split_once(':').filter(|(label, _)| is_label(label)).map_or(line, |(_, moves)| moves)
}

/// A title may stand above, and a score anywhere. A mistyped game or board is neither.
fn is_caption(text: &str, may_be_title: bool) -> bool {
    let tokens = tokens(text);
    let count = |test: fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
    let is_word = |token: &Token| match token {
        Token::Unknown(word) => word.chars().any(|it| !"xobw".contains(it)),
        _ => false,
    };
    let is_mistyped = |token: &Token| match token {
        Token::Unknown(word) => word.contains(char::is_numeric),
        _ => false,
    };
    let is_score = count(|token| matches!(token, Token::Unknown(_))) == 0
        && count(|token| matches!(token, Token::Number(_))) == 2;
    let is_title = count(is_word) > 0 && count(is_mistyped) == 0;
    is_score || (is_title && (may_be_title || count(|it| matches!(it, Token::Colour(_))) > 0))
}

fn is_in_game(line: &Line) -> bool {
    matches!(line, Line::Tag(_) | Line::Blank | Line::Moves(_))
}

fn starts_any(lines: &[(usize, Line)]) -> bool {
    matches!(lines.first(), Some((_, Line::Moves(_)))) || starts_board(lines)
}

/// Tells whether a board comes within a few lines, with no game before it.
fn starts_board(lines: &[(usize, Line)]) -> bool {
    let is_text = |line: &&Line| matches!(line, Line::Blank | Line::Caption(_) | Line::Side(_));
    let next = lines.iter().take(8).map(|(_, line)| line).find(|line| !is_text(line));
    matches!(next, Some(Line::Row(..) | Line::Squares(_) | Line::Whole(_)))
}

/// Takes the line below a board that says whose turn it is, unless it heads the next board.
fn side_below(lines: &mut &[(usize, Line)]) -> Option<Player> {
    let gap = lines.iter().take_while(|it| matches!(it.1, Line::Blank | Line::Caption(_))).count();
    let (between, [(_, Line::Side(player)), later @ ..]) = lines.split_at(gap) else { return None };
    let is_apart = between.iter().any(|(_, line)| matches!(line, Line::Blank));
    if is_apart && matches!(later.first(), Some((_, Line::Row(..) | Line::Squares(_)))) {
        return None;
    }
    *lines = later;
    Some(*player)
}

/// Takes the rows of a board. Returns `None` if they were only a ruled line.
fn drawn_board(
    lines: &mut &[(usize, Line)],
    mut turn: Option<Player>,
) -> Option<Result<Board, String>> {
    let mut squares = Vec::new();
    while let [(_, line), later @ ..] = *lines
        && squares.len() < 64
    {
        match line {
            Line::Row(marks, beside) => {
                squares.extend(marks);
                turn = beside.or(turn);
            }
            Line::Blank => {}
            _ => break,
        }
        *lines = later;
    }
    let mut rows = squares.len() / 8;
    if matches!(lines.first(), Some((_, Line::Row(..)))) {
        // Boards may follow each other directly, but a row or two more would shift this one.
        let more = lines.iter().take(8).take_while(|it| matches!(it.1, Line::Row(..))).count() % 8;
        (rows, *lines) = (rows + more, &lines[more..]);
    }
    has_disc(&squares).then(|| match rows {
        8 => board_text::board(&squares, turn.or_else(|| side_below(lines))),
        _ => Err(format!("a board has 8 rows of 8 squares, but this has {rows}")),
    })
}

/// Plays a game's first line, and takes the lines that go on with it: those that are legal only
/// so, and those whose numbers or earlier lines show that the game is wrapped.
fn game(first: &str, lines: &mut &[(usize, Line)]) -> Result<Board, String> {
    let start = Progress::new(Othello.initial());
    let (mut game, mut is_wrapped) = (start.play(&tokens(first)), false);
    loop {
        let blanks = lines.iter().take_while(|(_, line)| matches!(line, Line::Blank)).count();
        let [(number, Line::Moves(text)), later @ ..] = &lines[blanks..] else { break };
        let tokens = tokens(text);
        let is_numbered = matches!(tokens[..], [Token::Number(2..), ..]);
        let stands_alone = start.play(&tokens).is_ok();
        let seems_to_go_on = is_numbered || (is_wrapped && blanks == 0);
        game = match game.clone().map(|game| game.play(&tokens)) {
            Ok(Ok(longer)) if seems_to_go_on || (!stands_alone && blanks == 0) => Ok(longer),
            Ok(Err(cause)) if seems_to_go_on && !stands_alone => {
                Err(format!("on line {number}, {cause}"))
            }
            Err(cause) if seems_to_go_on && (is_wrapped || !stands_alone) => Err(cause),
            _ => break,
        };
        (*lines, is_wrapped) = (later, true);
    }
    game.map(|game| game.board)
}

/// Reads a record of the Generic Game Format, such as `(;GM[Othello]B[f5//0.1]W[d6];)`.
fn ggf(record: &str) -> Result<Board, String> {
    if !record.ends_with(')') {
        return Err("a GGF record must be on one line".to_owned());
    }
    let mut game = Progress::new(Othello.initial());
    for (key, value) in record.split(']').filter_map(|property| property.split_once('[')) {
        match key.trim_start_matches(['(', ';', ' ']) {
            "BO" => {
                let (marks, rest) = marks(value, 64).ok_or("BO holds no board of 8 by 8")?;
                game = Progress::new(board_text::board(&marks, side(rest))?);
            }
            colour @ ("B" | "W") => {
                let square = value.split('/').next().unwrap_or_default();
                game = game.play(&tokens(&format!("{colour} {square}")))?;
            }
            "TY" if value.contains('a') => return Err("anti-Othello is not supported".to_owned()),
            "AB" | "AW" => return Err(format!("the property {key} is not supported")),
            _ => {}
        }
    }
    Ok(game.board)
}
