use crate::runner::run;

#[test]
fn counts_match_the_published_sequence() {
    for (n, count) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200]) {
        let output = run("queens", &[&n.to_string(), "--count", "--json"], "");
        assert_eq!(output.json()[0]["count"], count, "{n} queens");
        assert_eq!(output.status, i32::from(count == 0));
    }
}

#[test]
fn no_placed_queen_attacks_another() {
    for n in [1, 4, 8, 31, 64] {
        let output = run("queens", &[&n.to_string(), "--json"], "");
        let columns: Vec<usize> =
            serde_json::from_value(output.json()[0]["columns"].clone()).unwrap();
        assert_eq!(columns.len(), n);
        for (row, &column) in columns.iter().enumerate() {
            assert!(column < n);
            for (above, other) in columns[..row].iter().enumerate() {
                assert!(![0, row - above].contains(&other.abs_diff(column)), "{columns:?}");
            }
        }
    }
}

#[test]
fn each_outcome_has_its_exit_status() {
    assert_eq!(run("queens", &[], "").stdout.matches('Q').count(), 8);
    assert_eq!(run("queens", &["3"], "").status, 1);
    assert_eq!(run("queens", &["65"], "").status, 2);
    assert_eq!(run("queens", &["30", "--count", "--time-limit", "0.01"], "").status, 3);
}
