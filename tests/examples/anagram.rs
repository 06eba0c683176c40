use serde_json::json;

use crate::runner::run;

#[test]
fn finds_every_longest_word_of_the_built_in_list() {
    let output = run("anagram", &["Silent"], "");
    assert_eq!(output.stdout, "6: enlist inlets listen silent tinsel\n");
    assert_eq!(run("anagram", &[], "").status, 0);
}

#[test]
fn agrees_with_testing_each_word() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut letters = |most| -> String {
        (0..random.usize(1..=most)).map(|_| random.choice(['a', 'b', 'é', 'я']).unwrap()).collect()
    };
    for _ in 0..20 {
        let (rack, mut words) = (letters(9), Vec::from_iter((0..200).map(|_| letters(6))));
        let output = run("anagram", &[&rack, "--words", "-", "--all", "--json"], words.join("\n"));
        words.retain(|word| {
            word.chars().all(|letter| word.matches(letter).count() <= rack.matches(letter).count())
        });
        words.sort_by_key(|word| (std::cmp::Reverse(word.chars().count()), word.clone()));
        words.dedup();
        assert_eq!(output.json()[0]["words"], json!(words), "{rack}");
    }
}

#[test]
fn reads_a_list_however_it_was_saved() {
    for list in
        ["\u{feff}TEA\r\n\r\nEat\r\nat\r\n", "# ate\ntea, eat;\"at\"", "tea\t9\neat\t4\nat'e"]
    {
        assert_eq!(run("anagram", &["a", "e", "t", "--words", "-"], list).stdout, "3: eat tea\n");
    }
}

#[test]
fn each_outcome_has_its_exit_status() {
    assert_eq!(run("anagram", &["qqq"], "").status, 1);
    assert_eq!(run("anagram", &["ab3"], "").stderr, "invalid: '3' is not a letter\n");
    assert_eq!(run("anagram", &["--words", "-"], "\n").status, 2);
    assert!(run("anagram", &["--words", "-"], b"tea\ncaf\xe9").stderr.contains("line 2"));
    assert_eq!(run("anagram", &["--time-limit", "0"], "").status, 3);
}

#[test]
fn an_accent_may_be_typed_apart_from_its_letter() {
    for (letters, list) in [("hte\u{301}", "thé"), ("hté", "THE\u{301}")] {
        assert_eq!(run("anagram", &[letters, "--words", "-"], list).stdout, "3: thé\n");
    }
}
