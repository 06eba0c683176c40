//! Reads the letters and the word list.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

const MAX_LETTERS: usize = 100;

pub fn rack(letters: &str) -> Result<BTreeMap<char, usize>, String> {
    let mut rack = BTreeMap::new();
    for letter in folded(letters).chars().filter(|&symbol| !is_separator(symbol)) {
        if !letter.is_alphabetic() {
            return Err(format!("{letter:?} is not a letter"));
        }
        *rack.entry(letter).or_default() += 1;
    }
    match rack.values().sum() {
        1..=MAX_LETTERS => Ok(rack),
        count => Err(format!("expected 1 to {MAX_LETTERS} letters, found {count}")),
    }
}

pub fn words(text: &str) -> Result<BTreeSet<String>, String> {
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(format!("line {} of the word list is not UTF-8", index + 1));
    }
    let entries = text.lines().filter(|line| !line.starts_with('#'));
    let words: BTreeSet<String> = entries
        .flat_map(|line| line.split(is_separator))
        .map(folded)
        .filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
        .collect();
    if words.is_empty() { Err("the word list has no words".to_owned()) } else { Ok(words) }
}

/// In lower case, with each accent joined to its letter.
fn folded(word: &str) -> String {
    word.to_lowercase().nfc().collect()
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|\"".contains(symbol)
}
