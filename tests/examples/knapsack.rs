use serde_json::json;

use crate::runner::run;

#[test]
fn packs_a_rucksack_with_no_arguments() {
    let output = run("knapsack", &[], "");
    assert!(output.stdout.contains("optimal: value 27, weight 6.9 of 8"), "{output:?}");
}

#[test]
fn decimals_are_exact() {
    let table = "value,weight\n3.1,3\n1.7,2\n1.7,2\n";
    let output = run("knapsack", &["-", "--json", "--capacity", "4"], table);
    let answer = &output.json()[0];
    assert_eq!((output.status, answer["value"].to_string()), (0, "3.4".to_owned()));
    assert_eq!((&answer["weight"], &answer["items"]), (&json!(4), &json!([1, 2])));
}

#[test]
fn a_bad_block_is_reported_and_the_others_run() {
    let blocks = "a\nn 1\nc 5\n1,x,2,0\n-----\nb\nn 1\nc 5\n1,7,2,1\n-----\n";
    let output = run("knapsack", &["-", "--json"], blocks);
    let answers = output.json();
    assert_eq!((output.status, &answers[0]["status"]), (2, &json!("invalid")));
    assert_eq!(answers[1]["value"], 7);
}

#[test]
fn a_limit_gives_the_best_found_and_a_bound() {
    let mut rng = fastrand::Rng::with_seed(1);
    let sizes = (0..60).map(|_| rng.u64(1 << 49..1 << 50));
    let rows: String = sizes.map(|size| format!("{size} {size}\n")).collect();
    let text = format!("60 {}\n{rows}", 1u64 << 54);
    let output = run("knapsack", &["-", "--json", "--time-limit", "0.01"], text);
    let answer = &output.json()[0];
    assert_eq!((output.status, &answer["status"]), (3, &json!("limit")));
    assert!((1..answer["bound"].as_u64().unwrap()).contains(&answer["value"].as_u64().unwrap()));
}
