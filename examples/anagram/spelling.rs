//! The problem: add a letter at a time, while some word starts that way.

use std::collections::{BTreeMap, BTreeSet};

use statewalk::{Problem, Successors};

pub struct Spelling {
    /// How often each letter may be used.
    pub rack: BTreeMap<char, usize>,
    /// Sorted, so the words that start alike stand together.
    pub words: BTreeSet<String>,
}

impl Problem for Spelling {
    type State = String; // the start of a word
    type Action = char;
    type Cost = usize;

    fn initial(&self) -> String {
        String::new()
    }

    fn successors(&self, start: &String, out: &mut impl Successors<Self>) {
        for (&letter, &count) in &self.rack {
            if start.matches(letter).count() < count {
                let longer = format!("{start}{letter}");
                let next_word = self.words.range::<String, _>(&longer..).next();
                if next_word.is_some_and(|word| word.starts_with(&longer)) {
                    out.push(letter, longer, 1);
                }
            }
        }
    }

    fn is_goal(&self, start: &String) -> bool {
        self.words.contains(start)
    }

    fn is_tree(&self) -> bool {
        true
    }

    fn heap_bytes(&self, start: &String) -> usize {
        start.capacity()
    }
}
