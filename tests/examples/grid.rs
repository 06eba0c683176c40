use std::f64::consts::SQRT_2;
use std::path::Path;

use serde_json::Value;

use crate::runner::{Output, run, run_with_closed_pipe};

const ROOM: &str = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.T.@W\n...@W\n";
const AROUND: &str = "0\troom.map\t5\t3\t0\t0\t2\t0\t6\n";
const METHODS: [&[&str]; 4] = [&[], &["--frame", "0.1"], &["--flow"], &["--prepare"]];

fn grid(map: &str, scenario: &str, flags: &[&str]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, map).unwrap();
    run("grid", &[&[file.path().to_str().unwrap(), "-"], flags].concat(), scenario)
}

fn answers(map: &str, scenario: &str) -> Vec<Value> {
    grid(map, scenario, &["--json"]).json()
}

/// The cost from the top left to each cell, by relaxing every step until nothing changes.
fn relaxed(open: &[Vec<bool>]) -> Vec<Vec<f64>> {
    let (height, width) = (open.len(), open[0].len());
    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let mut costs = vec![vec![f64::INFINITY; width]; height];
    costs[0][0] = 0.0;
    loop {
        let before = costs.clone();
        for ((x, y), (u, v)) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            if x.abs_diff(u) <= 1 && y.abs_diff(v) <= 1 && open[v][u] && open[y][u] && open[v][x] {
                let step = if x == u || y == v { 1.0 } else { SQRT_2 };
                costs[v][u] = costs[v][u].min(costs[y][x] + step);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

fn map_text(open: &[Vec<bool>]) -> String {
    let mut map = format!("type octile\nheight {}\nwidth {}\nmap\n", open.len(), open[0].len());
    for row in open {
        map.extend(row.iter().map(|&open| if open { '.' } else { '@' }).chain(['\n']));
    }
    map
}

/// The higher the seed, the more is blocked. The top left is open.
fn random_cells(width: usize, height: usize, seed: u64) -> Vec<Vec<bool>> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..height)
        .map(|y| (0..width).map(|x| x + y < 3 || random.u64(..16) > seed).collect())
        .collect()
}

#[test]
fn costs_on_random_maps_match_brute_force() {
    let (width, height, mut unreachable) = (23, 17, 0);
    for seed in 0..6 {
        let open = random_cells(width, height, seed);
        let (mut scenario, mut expected) = ("version 1\n".to_owned(), Vec::new());
        for (y, costs) in relaxed(&open).into_iter().enumerate() {
            for x in (0..width).filter(|&x| open[y][x]) {
                scenario += &format!("0 m {width} {height} 0 0 {x} {y} 0\n");
                expected.push(costs[x]);
            }
        }
        for flags in METHODS {
            let answers = grid(&map_text(&open), &scenario, &[flags, &["--json"]].concat()).json();
            assert_eq!(answers.len(), expected.len());
            for (answer, cost) in answers.iter().zip(&expected) {
                if cost.is_finite() {
                    let error = answer["cost"].as_f64().unwrap() - cost;
                    assert!(error.abs() < 1e-9, "{flags:?} {answer} {cost}");
                } else {
                    assert_eq!(answer["status"], "unsolvable");
                    unreachable += 1;
                }
            }
        }
    }
    assert!(unreachable > 0);
}

#[test]
fn each_arrow_of_a_flow_field_is_a_step_of_a_shortest_path() {
    let (open, mut arrows) = (random_cells(23, 17, 3), 0);
    let costs = relaxed(&open);
    let drawn = grid(&map_text(&open), "0 m 23 17 1 0 0 0 1", &["--flow", "--draw"]).stdout;
    assert!(drawn.starts_with("GS"), "{drawn}");
    for (y, row) in drawn.lines().take(17).enumerate() {
        for (x, symbol) in row.chars().enumerate().filter(|&(x, _)| y > 0 || x > 1) {
            let Some(at) = "↖↑↗←·→↙↓↘".chars().position(|arrow| arrow == symbol)
            else {
                assert!(costs[y][x].is_infinite(), "no arrow at ({x}, {y})\n{drawn}");
                continue;
            };
            let (u, v) = (x + at % 3 - 1, y + at / 3 - 1);
            let step = if x == u || y == v { 1.0 } else { SQRT_2 };
            assert!(open[y][u] && open[v][x], "({x}, {y}) cuts a corner\n{drawn}");
            assert!((costs[v][u] + step - costs[y][x]).abs() < 1e-9, "({x}, {y})\n{drawn}");
            arrows += 1;
        }
    }
    assert!(arrows > 200, "{drawn}");
}

#[test]
fn a_flow_field_is_drawn_with_the_path_that_follows_it() {
    let drawn = |query| grid(ROOM, query, &["--flow", "--draw"]).stdout;
    assert!(drawn("0 m 5 3 0 2 2 0 4").starts_with("↓#G# \n↓#*#~\nS**#~\n"));
    assert!(drawn("0 m 5 3 4 0 2 0 0").starts_with("↓#G#S\n↓#↑#~\n→→↑#~\n"));
    assert_eq!(grid(ROOM, AROUND, &["--flow"]).stdout.lines().count(), 1);
}

/// Posts keep jumps short, and a wall sends a route to the top right through most of the map.
fn posts() -> Vec<Vec<bool>> {
    let is_open = |x, y| (x != 298 || y == 299) && (x % 2 == 0 || y % 3 != 1 || x == 299);
    (0..300).map(|y| (0..300).map(|x| is_open(x, y)).collect()).collect()
}

#[test]
fn a_search_in_frames_does_the_same_work_and_counts_them() {
    let open = posts();
    let answer = |flags: &[&str]| {
        let flags = [flags, &["--json"]].concat();
        grid(&map_text(&open), "0 m 300 300 0 0 299 0 0", &flags).json().remove(0)
    };
    let (whole, short, long) =
        (answer(&[]), answer(&["--frame", "0.1"]), answer(&["--frame", "3600000"]));
    assert_eq!((&short["cost"], &short["expanded"]), (&whole["cost"], &whole["expanded"]));
    assert!(short["frames"].as_u64().unwrap() > 1, "{short}");
    assert_eq!((long["frames"].as_u64(), whole.get("frames")), (Some(1), None));
    // The time limit is for all frames together.
    assert_eq!(answer(&["--frame", "0.1", "--time-limit", "0.0003"])["status"], "limit");
    assert!(grid(ROOM, AROUND, &["--frame", "3600000"]).stdout.ends_with(", 1 frame\n"));
}

#[test]
fn a_frame_that_cannot_work_is_refused() {
    for frame in ["0", "0.00001", "-1", "nan", "inf", "soon"] {
        let output = run("grid", &["--frame", frame], "");
        assert!(output.status == 2 && output.stderr.contains("from 0.1 up"), "{output:?}");
    }
    assert_eq!(run("grid", &["--prepare", "--flow"], "").status, 2);
}

#[test]
fn a_query_that_ran_out_of_memory_does_not_harm_the_next() {
    let scenario = "0 m 300 300 0 0 2 0 2\n0 m 300 300 0 0 299 0 0\n".repeat(2);
    let flags = ["--memory-limit", "300KB", "--json"];
    let answers = grid(&map_text(&posts()), &scenario, &flags).json();
    let statuses: Vec<&str> = answers.iter().flat_map(|it| it["status"].as_str()).collect();
    assert_eq!(statuses, ["solved", "limit"].repeat(2));
}

#[test]
fn published_lengths_match() {
    let Some(data) = std::env::var_os("STATEWALK_DATA") else {
        return eprintln!("skipping the Moving AI maps: STATEWALK_DATA is not set");
    };
    for name in ["Berlin_0_256", "brc202d", "maze512-32-0", "random512-10-0"] {
        let read =
            |end| std::fs::read_to_string(Path::new(&data).join(format!("grid/{name}.{end}")));
        let scenario = read("map.scen").unwrap();
        let lines: Vec<&str> = scenario.lines().skip(1).collect();
        let some: Vec<&str> = lines.iter().rev().step_by(lines.len() / 8).copied().collect();
        let answers = answers(&read("map").unwrap(), &some.join("\n"));
        assert_eq!(answers.len(), some.len());
        for (answer, line) in answers.iter().zip(some) {
            let stated: f64 = line.rsplit('\t').next().unwrap().parse().unwrap();
            assert!((answer["cost"].as_f64().unwrap() - stated).abs() <= 1e-5 * stated, "{line}");
        }
    }
}

#[test]
fn the_sample_is_drawn_and_has_its_stated_length() {
    let output = run("grid", &[], "");
    assert_eq!(output.status, 0);
    assert!(output.stdout.contains("****"), "{}", output.stdout);
    assert_eq!(run("grid", &["--json"], "").json()[0]["matches"], true);
    let unread = run_with_closed_pipe("grid", &[], "");
    assert_eq!((unread.status, unread.stderr.as_str()), (0, ""));
}

#[test]
fn a_drawing_shows_the_path_with_its_corners() {
    let scenario = format!("{AROUND}0 m 5 3 0 0 4 0 0\n");
    let drawn = |flags: &[&str]| grid(ROOM, &scenario, &[&["--draw"], flags].concat()).stdout;
    assert!(drawn(&["--line", "1"]).starts_with("S#G# \n*#*#~\n+*+#~\n"));
    assert!(drawn(&["--line", "2"]).starts_with("S# #G\n # #~\n   #~\n"));
    assert!(drawn(&["--line", "1", "--columns", "3"]).starts_with("SG~\n++~\n"));
}

#[test]
fn each_bad_query_is_named_and_the_others_still_run() {
    let queries = [
        ("0 m 5 3 0 0 2", "9 fields"),
        ("0 m 3 5 0 0 2 0 6", "map of 3x5"),
        ("0 m 5 3 0 0 5 0 6", "goal (5, 0) is outside"),
        ("0 m 5 3 65536 0 2 0 6", "start (65536, 0) is outside"),
        ("0 m 5 3 1 1 2 0 6", "start (1, 1) is a blocked"),
        ("0 m 5 3 0 -1 2 0 6", "start y"),
        ("0 m 5 3 0 0 2 0 far", "length"),
        ("0 m 5 3 4 0 4 1 1", "no path"),
    ];
    let lines: Vec<&str> = queries.iter().map(|query| query.0).collect();
    let scenario = format!("version 1\n{}\n0 m 5 3 4 1 4 2 7\n", lines.join("\n"));
    let output = grid(ROOM, &scenario, &["--json"]);
    let answers = output.json();
    for (at, (_, cause)) in queries.iter().enumerate() {
        assert!(answers[at]["error"].as_str().unwrap().contains(cause), "{}", answers[at]);
        assert_eq!(answers[at]["line"], at + 2);
    }
    assert_eq!((answers[8]["cost"].as_f64(), &answers[8]["matches"]), (Some(1.0), &false.into()));
    assert_eq!(output.status, 2);
    assert_eq!(grid(ROOM, "version 1\n", &[]).status, 2);
    assert_eq!(grid(ROOM, lines[7], &[]).status, 1);
}

#[test]
fn a_bad_map_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("octile", "hex", "line 1: the type"),
        ("height 3", "height 99999999999", "line 2: the height"),
        ("height 3", "height 2", "line 7: more rows"),
        ("height 3", "height 65535", "after 3 of its 65535 rows"),
        ("width 5\n", "", "`width` must come first"),
        ("map\n", "", "no line says `map`"),
        (".T.@W", ".T.@", "line 6: 4 cells"),
        ("T", "?", "line 6, column 2"),
    ] {
        let output = grid(&ROOM.replace(from, to), AROUND, &[]);
        assert!(output.status == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    let map = format!("\u{feff}My room\n\n{}\n", ROOM.to_uppercase()).replace('\n', " \r\n");
    for scenario in [
        format!("\u{feff}My queries\r\nVersion 1.0\r\n\r\n# first\r\n{AROUND}"),
        "version 1,,,,,,,,\n0,\"my room.map\",5,3,0,0,2,0,6.0\n,,,,,,,,\n".to_owned(),
        "0;room.map;5;3;0;0;2;0;6,0".to_owned(),
    ] {
        let answers = answers(&map, &scenario);
        assert_eq!(answers.len(), 1, "{answers:?}");
        assert_eq!(
            (answers[0]["cost"].as_f64(), &answers[0]["matches"]),
            (Some(6.0), &true.into())
        );
    }
}

#[test]
fn limits_end_a_query_with_status_three() {
    for limit in [["--time-limit", "0"], ["--memory-limit", "100B"]] {
        for flags in METHODS {
            let output = grid(ROOM, AROUND, &[flags, &limit, &["--json"]].concat());
            assert_eq!((output.status, &output.json()[0]["status"]), (3, &"limit".into()));
        }
    }
}
