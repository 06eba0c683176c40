//! Finds a scramble among what timers and forums put around it.
//!
//! Only the ends of a line are trimmed, and only of words that are plainly no moves. Whatever is in
//! doubt stays, so that the reader of moves names it.

use super::notation::PRIMES;

const FORUM_TAGS: [&str; 10] =
    ["b", "i", "u", "code", "quote", "spoiler", "color", "size", "font", "alg"];
const SPELLINGS: [(&str, &str); 10] = [
    ("&#39;", "'"),
    ("&#x27;", "'"),
    ("&apos;", "'"),
    ("&rsquo;", "'"),
    ("&#8217;", "'"),
    ("&prime;", "'"),
    ("\u{2bc}", "'"),
    ("&quot;", "\""),
    ("&nbsp;", " "),
    ("\u{200b}", ""),
];
const MOVE_LETTERS: &str = "URFDLBMESXYZurfdlbmesxyz";

/// Blanks out HTML, BBCode and Markdown, line for line.
pub fn without_markup(text: &str) -> String {
    let text =
        SPELLINGS.iter().fold(text.to_owned(), |text, (other, plain)| text.replace(other, plain));
    let lines = text.lines().map(line_without_markup);
    // A competition's sheet numbers its extra scrambles E1 and E2, which look like slices.
    let mut is_extra = false;
    let without_number = |line: String| {
        let (first, rest) = line.trim_start().split_once(char::is_whitespace).unwrap_or_default();
        is_extra = (first == "E1" && !rest.contains('1')) || (is_extra && first == "E2");
        [if is_extra { rest } else { &line }, "\n"].concat()
    };
    lines.map(without_number).collect()
}

fn line_without_markup(line: &str) -> String {
    // `[u]` may be a move, so a tag of one letter needs its end.
    let has_end_tag = line.contains("[/");
    let is_tag = |inside: &str| {
        let name = inside.trim_start_matches('/').split('=').next().unwrap_or("").to_lowercase();
        FORUM_TAGS.contains(&name.as_str()) && (name.len() > 1 || has_end_tag)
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
    let is_amount = |it: char| it.is_numeric() || it == 'w' || PRIMES.contains(&it);
    let is_move_letter = |it: char| MOVE_LETTERS.contains(it);
    let is_solve = bare.starts_with("DNF") || bare.starts_with("DNS");
    let is_big_cube_turn = bare.len() < 6 && bare.contains(|it| "URFDLB".contains(it));
    // As in `3r` or `3x (R U)`. A length, such as `(9f)`, has brackets or a star.
    let is_count = word.len() < 5
        && word.strip_prefix(|it: char| it.is_ascii_digit()).is_some_and(|rest| {
            rest.strip_prefix(|it| "urfdlbx×".contains(it))
                .is_some_and(|it| it.chars().all(is_amount))
        });
    // As in `F?`: dropping it would lose a move.
    let is_damaged_move = word.strip_prefix(|it| "URFDLB".contains(it)).is_some_and(|rest| {
        rest.starts_with(|it: char| !it.is_alphabetic()) && !word.ends_with(':')
    });
    if bare
        .strip_prefix(is_move_letter)
        .is_some_and(|rest| rest.len() < 5 && rest.chars().all(is_amount))
    {
        return Word::Move;
    } else if is_count || is_damaged_move {
        return Word::Doubtful;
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
    } else if matches!(bare, "by" | "my" | "me")
        || !is_slip && (is_name || bare.contains(is_foreign))
    {
        Word::Prose
    } else {
        Word::Doubtful
    }
}

/// Tells whether facelets, or moves without spaces, seem to stand among the prose.
fn may_hold_a_cube(words: &[(&str, Word)]) -> bool {
    let runs = words.iter().flat_map(|word| word.0.split(|it| !"URFDLBWGYO2'".contains(it)));
    let is_long = |run: &&str| run.len() >= 3 && run.contains(char::is_alphabetic);
    let is_turns = |word: &str| word.len() >= 3 && word.chars().all(|it| "URFDLB'".contains(it));
    let is_digit_cube = |word: &str| word.len() > 44 && word.bytes().all(|it| it.is_ascii_digit());
    runs.filter(is_long).map(str::len).sum::<usize>() >= 9
        || words.first().is_some_and(|word| is_turns(word.0) || is_digit_cube(word.0))
}

/// In a timer's record, returns the one field that holds the moves.
fn scramble_field(line: &str) -> Option<&str> {
    let has_commutator = line.contains('[');
    let fields = line.split(|it| ";|\"\t".contains(it) || (it == ',' && !has_commutator));
    let count = |field: &str, kind| words(field).filter(|word| classify(word) == kind).count();
    let longest = fields.clone().max_by_key(|field| count(field, Word::Move))?;
    let could_be_moves = |field: &&str| {
        let is_part = |it: char| it.is_ascii_digit() || "URFDLBMESxyzw'’()[] ".contains(it);
        field.contains(char::is_alphabetic) && field.chars().all(is_part) && field.trim() != "F2L"
    };
    let is_time = |field: &str| count(field, Word::Figure) == words(field).count();
    let is_record = fields.clone().any(|field| field.contains(char::is_numeric) && is_time(field));
    let is_alone = could_be_moves(&longest) && fields.filter(could_be_moves).count() == 1;
    (is_record && is_alone && count(longest, Word::Move) > 1).then_some(longest)
}

/// Leaves out a comment on a time, as in `13.00+[bad PLL]`.
fn without_time_comment(line: &str) -> String {
    let is_time =
        |word: &str| word.contains('.') && word.ends_with(|it| "0123456789+)".contains(it));
    let parts = line.split_once('[').and_then(|(before, rest)| {
        let is_comment = before.rsplit(' ').next().is_some_and(is_time);
        Some([before, rest.split_once(']').filter(|_| is_comment)?.1])
    });
    parts.map_or_else(|| line.to_owned(), |parts| parts.join(" "))
}

/// Joins a count to its group, as in `(R U) * 3`. With a space before it, `x2` is a rotation.
fn with_counts_joined(line: &str) -> String {
    let join = |piece: &str| {
        let counted = piece.trim_start().strip_prefix(['x', '×', '*']).map(str::trim_start);
        let is_rotation = piece.starts_with(' ') && piece.trim_start().starts_with("x2");
        let count = counted.filter(|it| it.starts_with(char::is_numeric) && !is_rotation);
        count.unwrap_or(piece).to_owned()
    };
    let mut pieces = line.split_inclusive([')', ']']);
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(join)).collect()
}

/// Returns how many words the label has, as in `My scramble:`, `Scramble B:` or `F perm:`.
fn label_length(words: &[(&str, Word)]) -> usize {
    let last_move = words.iter().rposition(|it| it.1 == Word::Move);
    let second_move = (0..words.len()).filter(|&at| words[at].1 == Word::Move).nth(1);
    let ends_label = |&at: &usize| match words[at] {
        (_, Word::Label) => last_move.is_none_or(|last| at < last),
        (word, _) => word.ends_with(':') && at > 0 && words[at - 1].1 == Word::Prose,
    };
    (0..second_move.unwrap_or(words.len())).rfind(ends_label).map_or(0, |at| at + 1)
}

/// Returns the moves of a line, or `None` for a title or the like.
pub fn moves_in(line: &str) -> Option<String> {
    let line = without_time_comment(line);
    let line = with_counts_joined(scramble_field(&line).unwrap_or(&line));
    let words: Vec<(&str, Word)> = words(&line).map(|word| (word, classify(word))).collect();
    let words = &words[label_length(&words)..];
    let has = |kind: Word, words: &[(&str, Word)]| words.iter().any(|it| it.1 == kind);
    let first_move = words.iter().position(|it| it.1 == Word::Move);
    // As in `Group B`.
    let is_lettered = matches!(words, [.., (_, Word::Prose), (last, _)] if last.len() == 1)
        && first_move == Some(words.len() - 1);
    if (first_move.is_none() || is_lettered) && has(Word::Prose, words) && !may_hold_a_cube(words) {
        return None;
    }
    let before = &words[..first_move.unwrap_or(0)];
    let rest =
        &words[before.iter().rposition(|it| it.1 != Word::Doubtful).map_or(0, |at| at + 1)..];
    let is_figure = |it: &&(&str, Word)| it.1 == Word::Figure && !may_hold_a_cube(&[**it]);
    let rest = &rest[rest.iter().take_while(is_figure).count()..];
    // A 2 or a 3 may belong to the move before it.
    let ends_moves = |&(word, kind): &(&str, Word)| {
        !matches!(kind, Word::Move | Word::Doubtful) && !matches!(word, "2" | "3" | "'")
    };
    let (moves, tail) = rest.split_at(rest.iter().position(ends_moves).unwrap_or(rest.len()));
    let kept = if has(Word::Move, tail) || may_hold_a_cube(tail) { rest } else { moves };
    (!kept.is_empty()).then(|| kept.iter().map(|it| it.0).collect::<Vec<_>>().join(" "))
}

/// Parts a line at white space and between fields, and after `1.` or a label.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let ends_setup = |word: &str| word.ends_with(':') && classify(word) == Word::Move;
    let has_commutator =
        !line.contains('"') && (line.contains('[') || line.split_whitespace().any(ends_setup));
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
