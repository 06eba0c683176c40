use serde_json::json;

use crate::runner::run;

#[test]
fn solves_the_classic_with_no_arguments() {
    let output = run("cryptarithm", &[], "");
    assert_eq!(output.status, 0);
    assert!(output.stdout.contains("9567 + 1085 = 10652"));
}

#[test]
fn both_solvers_count_and_give_digits() {
    for solver in ["naive", "smart"] {
        let args = ["A+A=AB", "--base", "2", "--count", "--json", "--solver", solver];
        let report = &run("cryptarithm", &args, "").json()[0];
        assert_eq!(report["digits"], json!({"A": 1, "B": 0}));
        assert_eq!(report["count"], 1);
        assert_eq!(report["generated"], 2);
    }
}

#[test]
fn a_batch_goes_on_after_a_bad_line() {
    let output =
        run("cryptarithm", &["-", "--json", "--count"], "# Mine\nA+=B\r\n\nA=B\rAB+E\u{301}=AB");
    let reports = output.json();
    assert_eq!(output.status, 2);
    assert_eq!((&reports[0]["status"], &reports[0]["line"]), (&json!("invalid"), &json!(2)));
    assert_eq!((&reports[1]["status"], &reports[1]["count"]), (&json!("unsolvable"), &json!(0)));
    assert_eq!(reports[2]["count"], 72);
}

#[test]
fn too_many_letters_and_a_limit_have_their_statuses() {
    assert_eq!(run("cryptarithm", &["ABCDEF+GHIJK=ABCDEG"], "").status, 1);
    assert_eq!(run("cryptarithm", &["--solver", "naive", "--time-limit", "0"], "").status, 3);
}
