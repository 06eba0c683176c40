use crate::runner::run;

#[test]
fn prints_a_row_for_each_engine_and_board() {
    let output = run("compare", &["--time-limit", "0.02"], "");
    for (engine, rows) in [("bfs", 8), ("dfs", 8), ("greedy", 4), ("astar", 4), ("ida", 4)] {
        let found = output.stdout.lines().filter(|line| line.trim_start().starts_with(engine));
        assert_eq!(found.count(), rows, "{output:?}");
    }
    assert!(output.stdout.contains("time limit"), "{output:?}");
}

#[test]
fn engines_agree_on_a_board_of_the_users() {
    let output = run("compare", &["-", "--json", "--time-limit", "60"], "4 5 0\n1 2 3\n");
    assert_eq!(output.status, 0);
    let runs = &output.json()[0]["runs"];
    for optimal in [0, 1, 5, 6] {
        assert_eq!(runs[optimal]["length"], 21, "{}", runs[optimal]);
    }
    for (hash, list) in [(0, 1), (2, 3)] {
        assert_eq!(runs[list]["visited"], "list");
        assert_eq!(runs[hash]["moves"], runs[list]["moves"]);
    }
}

#[test]
fn an_unsolvable_board_is_not_searched() {
    let output = run("compare", &["--board", "2 1 3 4 5 6 7 8 0"], "");
    assert_eq!(output.status, 1);
    assert!(!output.stdout.contains("bfs"), "{output:?}");
}
