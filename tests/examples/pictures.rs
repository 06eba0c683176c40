use crate::runner::run;

/// To renew it: `cargo run --example pictures > docs/searches.svg`.
#[test]
fn the_picture_in_the_docs_is_the_examples_output() {
    let output = run("pictures", &[], "");
    assert_eq!(output.status, 0);
    assert!(output.stdout.lines().eq(include_str!("../../docs/searches.svg").lines()));
}

#[test]
fn the_three_engines_take_three_ways() {
    let dot = run("pictures", &["--dot"], "").stdout;
    for caption in [r"first\ncost 14, 5 steps", r"Greedy\ncost 16, 7 steps", r"A*\ncost 7, 7 steps"]
    {
        assert!(dot.contains(caption), "{dot}");
    }
}

#[test]
fn a_search_that_reaches_a_limit_is_still_drawn() {
    let output = run("pictures", &["--time-limit", "0"], "");
    assert!(output.status == 3 && output.stdout.ends_with("</svg>\n"), "{output:?}");
    assert_eq!(run("pictures", &["bfs"; 11], "").status, 2);
}
