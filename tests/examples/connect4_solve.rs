use serde_json::Value;

use crate::runner::run;

#[allow(dead_code)]
#[path = "../../benches/common/data.rs"]
mod data;

fn solve(input: &str) -> Vec<Value> {
    run("connect4", &["--solve", "-", "--json"], input).json()
}

#[test]
fn scores_count_the_winners_spare_stones() {
    // A win at once, an open three to make, one to lose to, and a finished game.
    let reports = solve("\u{feff}moves,score\r\n121212,x\r\n\r\n4455 18\r\n44553\r\n1212121\r\n");
    let scores: Vec<_> = reports.iter().map(|report| &report["score"]).collect();
    assert_eq!(scores, [18, 18, -18, -18]);
    assert_eq!((&reports[0]["column"], &reports[3]["column"]), (&1.into(), &Value::Null));
}

#[test]
fn bad_lines_are_named_with_their_cause() {
    let reports = solve("about 4455\n,3\n448\n1111111\n12121212\n4 4 5\n");
    let causes = [
        "move 1 is 'a'",
        "is empty",
        "not a column",
        "which is full",
        "after the end",
        "nothing between",
    ];
    assert_eq!(reports.len(), causes.len());
    for (report, cause) in reports.iter().zip(causes) {
        assert!(report["error"].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
fn a_hard_position_stops_at_the_time_limit() {
    assert_eq!(run("connect4", &["--solve", "-", "--time-limit", "0.02"], "4").status, 3);
}

#[test]
fn a_time_limit_costs_no_work() {
    let limited = run("connect4", &["--solve", "-", "--json", "--time-limit", "600"], "32164625");
    assert_eq!(limited.json()[0]["expanded"], solve("32164625")[0]["expanded"]);
}

#[test]
fn published_scores_are_matched() {
    for set in ["L3_R1", "L2_R1", "L1_R1"] {
        let Some(text) = data::read(&format!("connect4/Test_{set}")) else { return };
        let reports = solve(&text);
        assert_eq!(reports.len(), text.lines().count());
        for (report, line) in reports.iter().zip(text.lines()) {
            assert_eq!(Some(&*report["score"].to_string()), line.split(' ').nth(1), "{line}");
        }
    }
}

#[test]
fn a_spreadsheet_loses_no_position() {
    let reports =
        solve("```csv\nMy games\nmoves,note\n#N/A,a\n121212.0,b\n１２１２１２ # c\n```\n");
    let scores: Vec<_> = reports.iter().map(|report| report["score"].as_i64()).collect();
    assert_eq!(scores, [None, Some(18), Some(18)]);
    assert_eq!(
        solve("id,moves\n1,121212")[0]["error"],
        "line 1: the moves must be the first column"
    );
}

#[test]
fn what_follows_a_position_is_its_score_or_refused() {
    let stray = ["4453 2211", "4453,2211", "4453 - 2211", "4453 0 2211", "4453 2281", "121212 12"];
    let reports = solve(&stray.join("\n"));
    assert_eq!(reports.len(), stray.len());
    for report in reports {
        assert!(report["error"].as_str().unwrap().contains("is not its score"), "{report}");
    }
    for text in ["121212 18", "121212 wins // 2211", "moves,id\n121212,2211"] {
        assert_eq!(solve(text)[0]["score"], 18, "{text}");
    }
    assert_eq!(solve("moves,id\n4453 2211,1")[0]["status"], "invalid");
}
