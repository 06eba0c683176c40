use crate::runner::{run, run_with_closed_pipe};

#[test]
fn a_batch_reports_each_puzzle() {
    let blanks = ".".repeat(72);
    let input = format!("1.....2..3.....4\n................\n{blanks}7.......7\n{blanks}\n");
    let output = run("sudoku", &["-", "--json", "--count"], input);
    let json = output.json();
    assert_eq!((output.status, json.len()), (2, 4));
    assert_eq!(json[0]["solution"], "1243342143122134");
    assert_eq!((&json[0]["unique"], &json[1]["unique"]), (&true.into(), &false.into()));
    assert_eq!((&json[1]["count"], &json[2]["count"]), (&288.into(), &0.into()));
    assert_eq!(json[2]["status"], "unsolvable");
    assert_eq!(json[2]["error"], "row 9, column 1 and row 9, column 9 both hold 7");
    assert_eq!((&json[3]["status"], &json[3]["line"]), (&"invalid".into(), &4.into()));
}

#[test]
fn generated_puzzles_read_back_and_both_solvers_agree() {
    let puzzles = run("sudoku", &["--generate", "3", "--size", "4"], "").stdout;
    let [smart, naive] = ["smart", "naive"].map(|solver| {
        let json =
            run("sudoku", &["-", "--json", "--animate", "--solver", solver], &puzzles).json();
        assert!(json.len() == 3 && json.iter().all(|puzzle| puzzle["unique"] == true));
        json.iter().map(|puzzle| puzzle["solution"].clone()).collect::<Vec<_>>()
    });
    assert_eq!(smart, naive);
}

#[test]
fn an_empty_grid_is_listed_but_not_counted() {
    let listed = run("sudoku", &["-", "--json", "--list", "5"], ".".repeat(81)).json();
    assert_eq!(listed[0]["solutions"].as_array().unwrap().len(), 5);
    for flags in [&["--count"][..], &["--list", "1000000"]] {
        let args = [&["-", "--time-limit", "0.02"], flags].concat();
        assert_eq!(run("sudoku", &args, ".".repeat(81)).status, 3);
    }
}

#[test]
fn it_runs_with_no_arguments_and_ends_quietly_on_a_closed_pipe() {
    assert!(run("sudoku", &[], "").stdout.contains("the only solution"));
    let output = run_with_closed_pipe("sudoku", &["-"], ".".repeat(81));
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[test]
fn threads_count_exactly_and_keep_the_order() {
    let grids = ["1234............", "1...............", "11..............", "12.............."];
    let counts = |input: String| -> Vec<_> {
        let output = run("sudoku", &["-", "--json", "--count", "--threads", "3"], input);
        output.json().iter().map(|report| report["count"].as_u64().unwrap()).collect()
    };
    assert_eq!(counts(grids.repeat(25).join("\n")), [12, 72, 0, 24].repeat(25));
    assert_eq!(counts(".".repeat(16)), [288]);
}
