//! Finds a scramble among what timers and forums put around it.
//!
//! Only the ends of a line are trimmed, and only of words that are plainly no moves. Whatever is in
//! doubt stays, so that the reader of moves names it.

const FORUM_TAGS: [&str; 10] =
    ["b", "i", "u", "code", "quote", "spoiler", "color", "size", "font", "alg"];
const ENTITIES: [(&str, &str); 5] =
    [("&#39;", "'"), ("&#x27;", "'"), ("&apos;", "'"), ("&quot;", "\""), ("&nbsp;", " ")];
const MOVE_LETTERS: &str = "URFDLBMESXYZurfdlbmesxyz";

/// Blanks out HTML, BBCode and Markdown, line for line.
pub fn without_markup(text: &str) -> String {
    let text =
        ENTITIES.iter().fold(text.to_owned(), |text, (entity, plain)| text.replace(entity, plain));
    text.lines().map(|line| line_without_markup(line) + "\n").collect()
}

fn line_without_markup(line: &str) -> String {
    // `[u]` may be a move, so a tag of one letter needs its end.
    let is_tag = |inside: &str| {
        let name = inside.trim_start_matches('/').split('=').next().unwrap_or("").to_lowercase();
        FORUM_TAGS.contains(&name.as_str()) && (name.len() > 1 || line.contains("[/"))
    };
    let is_element =
        |inside: &str| inside.starts_with(|it: char| it == '/' || it.is_ascii_lowercase());
    let mut plain = String::new();
    for piece in line.split_inclusive([']', '>']) {
        let kept = piece.rsplit_once(['[', '<']).filter(|(_, tag)| {
            tag.strip_suffix(']').is_some_and(is_tag)
                || tag.strip_suffix('>').is_some_and(is_element)
        });
        plain.extend(kept.map_or([piece, ""], |(before, _)| [before, " "]));
    }
    // A backtick after a letter is a prime, unless it ends a span of code.
    if plain.starts_with('`') || plain.contains(" `") {
        plain = plain.replace('`', " ");
    }
    // `#3` numbers a scramble, and starts no comment.
    let mut parts = plain.split('#');
    let first = parts.next().unwrap_or("").to_owned();
    let mark =
        |part: &str| if part.starts_with(|it: char| it.is_ascii_digit()) { " " } else { "#" };
    parts.fold(first, |line, part| line + mark(part) + part).replace("**", " ")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    /// One move, such as `R`, `u2` or `Rw'`.
    Move,
    /// Several moves, a slip, or a short word such as `My`.
    Doubtful,
    /// A number, a time, a date or a bullet.
    Figure,
    Prose,
    /// Prose that ends in a colon.
    Label,
}

fn classify(word: &str) -> Word {
    let bare = word.trim_matches(|it| "()[]{},:*".contains(it));
    // What follows a closing bracket is the group's, as in `U)3`.
    let bare = bare.split([')', ']']).next().unwrap_or(bare);
    let is_amount = |it: char| it.is_numeric() || "'’‘′`´wi".contains(it);
    let is_move_letter = |it: char| MOVE_LETTERS.contains(it);
    let is_solve = bare.starts_with("DNF") || bare.starts_with("DNS");
    let is_big_cube_turn = bare.len() < 6 && bare.contains(|it| "URFDLB".contains(it));
    if bare
        .strip_prefix(is_move_letter)
        .is_some_and(|rest| rest.len() < 5 && rest.chars().all(is_amount))
    {
        return Word::Move;
    } else if is_solve || (bare.starts_with(|it: char| it.is_ascii_digit()) && !is_big_cube_turn) {
        return Word::Figure;
    } else if !bare.contains(char::is_alphabetic) {
        return if word.contains(['(', ')', '[', ']']) { Word::Doubtful } else { Word::Figure };
    }
    let is_foreign = |it: char| {
        it.is_alphabetic() && !it.is_uppercase() && !is_move_letter(it) && !"wi".contains(it)
    };
    let is_slip = bare.chars().count() <= if bare.starts_with(is_move_letter) { 2 } else { 1 };
    // Beside a capital, the slices have no small letters.
    let is_name = bare.starts_with(char::is_uppercase) && bare.contains(['e', 's', 'm']);
    if word.ends_with(':') && !word.contains(['[', ']']) {
        Word::Label
    } else if !is_slip && (is_name || bare.contains(is_foreign)) {
        Word::Prose
    } else {
        Word::Doubtful
    }
}

/// Tells whether facelets, or moves without spaces, seem to stand among the prose.
fn may_hold_a_cube(words: &[(&str, Word)]) -> bool {
    let runs = words.iter().flat_map(|word| word.0.split(|it| !"URFDLBWGYO2'".contains(it)));
    let is_long = |run: &&str| run.len() >= 3 && run.contains(char::is_alphabetic);
    runs.filter(is_long).map(str::len).sum::<usize>() >= 9
}

/// Returns the moves of a line, or `None` for a title or the like.
pub fn moves_in(line: &str) -> Option<String> {
    let words: Vec<(&str, Word)> = words(line).map(|word| (word, classify(word))).collect();
    let has = |kinds: &[Word], words: &[(&str, Word)]| words.iter().any(|it| kinds.contains(&it.1));
    let first_move = words.iter().position(|it| it.1 == Word::Move);
    let before = &words[..first_move.unwrap_or(words.len())];
    let after_label = before.iter().rposition(|it| it.1 == Word::Label).map_or(0, |at| at + 1);
    if first_move.is_none()
        && has(&[Word::Prose], &words[after_label..])
        && !may_hold_a_cube(&words)
    {
        return None;
    }
    let after_prose =
        before.iter().rposition(|it| it.1 != Word::Doubtful).filter(|_| first_move.is_some());
    let rest = &words[after_prose.map_or(after_label, |at| at + 1)..];
    let rest = &rest[rest.iter().take_while(|it| it.1 == Word::Figure).count()..];
    // A 2 or a 3 may belong to the move before it.
    let ends_moves = |&(word, kind): &(&str, Word)| {
        !matches!(kind, Word::Move | Word::Doubtful) && !matches!(word, "2" | "3" | "'")
    };
    let (moves, tail) = rest.split_at(rest.iter().position(ends_moves).unwrap_or(rest.len()));
    let kept = if has(&[Word::Move], tail) || may_hold_a_cube(tail) { rest } else { moves };
    (!kept.is_empty()).then(|| kept.iter().map(|it| it.0).collect::<Vec<_>>().join(" "))
}

/// Parts a line at white space and between fields, and after `1.` or a label.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let has_commutator = line.contains('[') && !line.contains('"');
    let parts = line.split(move |it: char| {
        it.is_whitespace() || ";|\"“”".contains(it) || (it == ',' && !has_commutator)
    });
    parts.flat_map(|word| {
        let ends_prefix = |(at, mark): (usize, &str)| {
            let (prefix, rest) = (&word[..at], &word[at + 1..]);
            let is_number = at > 0 && prefix.bytes().all(|it| it.is_ascii_digit());
            let is_label = mark == ":" && at > 2 && prefix.chars().all(char::is_alphabetic);
            ((is_number || is_label) && rest.starts_with(char::is_alphabetic)).then_some(at + 1)
        };
        let (prefix, rest) = word.split_at(
            word.match_indices(['.', ')', ':']).next().and_then(ends_prefix).unwrap_or(0),
        );
        [prefix, rest].into_iter().filter(|it| !it.is_empty())
    })
}
