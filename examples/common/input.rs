//! Reads a file, or standard input for `-`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytesize::ByteSize;

/// With a file's size, these bound what a reader holds for each line, and for the fields of one.
const MAX_LINES: usize = 2_000_000;
const MAX_LINE: ByteSize = ByteSize::mib(4);

/// A puzzle or what is wrong with it, after its line if it was read from text.
pub type Task<T> = (Option<usize>, Result<T, String>);

/// Returns the text, which is UTF-8 unless a byte order mark says otherwise, with `\n` for each
/// line end. The error is a message for the user.
pub fn read_text(path: &Path, limit: ByteSize) -> Result<String, String> {
    read_text_up_to(path, limit, MAX_LINES)
}

/// The same, with a limit of `max_lines`.
pub fn read_text_up_to(path: &Path, limit: ByteSize, max_lines: usize) -> Result<String, String> {
    let name = name(path);
    let bytes = read_at_most(path, limit.as_u64() + 1)
        .map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.len() as u64 > limit.as_u64() {
        return Err(format!("{name} is larger than the limit of {limit}"));
    }
    let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    drop(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    for (number, line) in (1..).zip(text.lines()) {
        if number > max_lines {
            return Err(format!("{name} is longer than the limit of {max_lines} lines"));
        }
        if line.len() as u64 > MAX_LINE.as_u64() {
            return Err(format!("line {number} of {name} is longer than the limit of {MAX_LINE}"));
        }
    }
    Ok(text)
}

/// Returns what stands before a `#` comment. A spreadsheet's error, such as `#N/A`, is none.
pub fn without_comment(line: &str) -> &str {
    const CELL_ERRORS: [&str; 7] =
        ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    let mut starts = line.match_indices('#').map(|(at, _)| at);
    let start = starts.find(|&at| !CELL_ERRORS.iter().any(|error| line[at..].starts_with(error)));
    &line[..start.unwrap_or(line.len())]
}

/// Returns what stands before a comment in any usual style: `#`, `//`, `/*`, or a `%` or `--` that
/// stands apart and has words after it.
pub fn without_any_comment(line: &str) -> &str {
    let line = without_comment(line);
    let last_letter = line.rfind(char::is_alphabetic).unwrap_or(0);
    let starts_comment = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let is_apart = at == 0 || before.ends_with(char::is_whitespace);
        let is_doubtful = rest.starts_with('%') || rest.starts_with("-- ");
        rest.starts_with("//")
            || rest.starts_with("/*")
            || (is_doubtful && is_apart && (at == 0 || at < last_letter))
    };
    let start = line.match_indices(['/', '%', '-']).map(|(at, _)| at).find(starts_comment);
    &line[..start.unwrap_or(line.len())]
}

/// What to call the input in a message.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
