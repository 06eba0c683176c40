//! The travelling salesman with time windows.

use crate::runner::run;

const TRIANGLE: &str = "3\n0 1.5 9\n2 0 0.1\n0.2 4 0\n0 50\n0 9\n3 4\n";

fn text(travel: &[Vec<u64>], windows: &[[u64; 2]]) -> String {
    let line = |row: &[u64]| row.iter().map(|it| format!("{it} ")).collect::<String>() + "\n";
    let rows = travel.iter().map(|row| line(row)).chain(windows.iter().map(|it| line(it)));
    format!("{}\n{}", windows.len(), rows.collect::<String>())
}

fn cost(travel: &[Vec<u64>], windows: &[[u64; 2]], tour: &[usize]) -> Option<u64> {
    let (mut time, mut cost) = (windows[0][0], 0);
    for (&from, &to) in tour.iter().zip(tour[1..].iter().chain(&[0])) {
        time =
            Some(windows[to][0].max(time + travel[from][to])).filter(|&it| it <= windows[to][1])?;
        cost += travel[from][to];
    }
    Some(cost)
}

fn orders(places: usize) -> Vec<Vec<usize>> {
    (1..places).fold(vec![vec![0]], |tours, place| {
        let insert = |tour: Vec<usize>| {
            (1..=place).map(move |at| [&tour[..at], &[place], &tour[at..]].concat())
        };
        tours.into_iter().flat_map(insert).collect()
    })
}

#[test]
fn matches_brute_force_where_detours_can_be_quicker() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut solved = 0;
    for places in (2..8).cycle().take(60) {
        let travel: Vec<Vec<u64>> =
            (0..places).map(|_| (0..places).map(|_| random.u64(0..40)).collect()).collect();
        let mut windows: Vec<_> =
            (0..places).map(|_| random.u64(0..50)).map(|it| [it, it + 25]).collect();
        windows[0] = [random.u64(0..20), random.u64(70..140)];
        let least = orders(places).iter().filter_map(|tour| cost(&travel, &windows, tour)).min();
        let output = run("tsptw", &["-", "--json"], text(&travel, &windows));
        let answer = &output.json()[0];
        assert_eq!((answer["cost"].as_u64(), answer["bound"].as_u64()), (least, least));
        assert_eq!(output.status, i32::from(least.is_none()));
        if let Ok(tour) = serde_json::from_value::<Vec<usize>>(answer["tour"].clone()) {
            assert_eq!((tour.len(), cost(&travel, &windows, &tour)), (places, least));
            solved += 1;
        }
    }
    assert!((10..60).contains(&solved));
}

#[test]
fn hundreds_of_places_in_a_row() {
    let travel: Vec<Vec<u64>> =
        (0..300_u64).map(|from| (0..300).map(|to| from.abs_diff(to)).collect()).collect();
    let windows: Vec<_> = (0..300).map(|at| [at, if at == 0 { 999 } else { at + 2 }]).collect();
    assert_eq!(run("tsptw", &["-", "--json"], text(&travel, &windows)).json()[0]["cost"], 598);
}

#[test]
fn decimals_are_exact_however_the_file_is_saved() {
    let saved =
        format!("\u{feff}Depot run 7\r\n\r\n{}", TRIANGLE.replace(' ', ",").replace('\n', ",\r\n"));
    for input in
        [TRIANGLE, &saved, &TRIANGLE.replace('\n', " "), &TRIANGLE.replace("1.5", "1.50e+00")]
    {
        let output = run("tsptw", &["-", "--json"], input);
        assert!(output.stdout.contains(r#""cost":1.8,"tour":[0,1,2]"#), "{output:?}");
    }
}

#[test]
fn bad_input_is_refused_with_its_line() {
    for (from, to, message) in [
        ("0.1", "-1", "line 3: expected a time"),
        ("9\n2", "\n9 2", "line 2: expected 3 numbers, found 2"),
        ("3 4\n", "", "line 6: the file ends"),
        ("3 4\n", "3 4\n7\n", "line 8: numbers follow"),
        ("3 4", "4 3", "line 7: the window of place 2 closes"),
        ("50", "9000000000000000000", "line 5: 9000000000000000000 is too large"),
        ("3\n0 1.5", "5000\n0 1.5", "line 1: the number of places"),
    ] {
        let output = run("tsptw", &["-"], TRIANGLE.replace(from, to));
        assert!(output.status == 2 && output.stderr.contains(message), "{output:?}");
    }
}

#[test]
fn a_limit_leaves_a_tour_and_a_bound_around_the_optimum() {
    let best = run("tsptw", &["--json", "--threads", "2"], "").json()[0]["cost"].as_u64().unwrap();
    let output = run("tsptw", &["--json", "--memory-limit", "100KB"], "");
    let [bound, cost] = ["bound", "cost"].map(|field| output.json()[0][field].as_u64().unwrap());
    assert!(output.status == 3 && 0 < bound && bound < best && best <= cost, "{output:?}");
}

fn least_cost(file: &str) -> String {
    let answer = &run("tsptw", &["-", "--json"], file).json()[0];
    assert_ne!(answer["status"], "invalid", "{file}: {answer}");
    answer["cost"].to_string()
}

#[test]
fn the_tour_keeps_to_the_depots_window() {
    let file = "4\n0 10 12 10\n10 0 10 25\n12 10 0 10\n10 25 10 0\nDEPOT\n0 1000\n400 495\n0 1000";
    let costs = ["0 1000", "480 1000", "480 537", "480 536", "484 1000"]
        .map(|window| least_cost(&file.replace("DEPOT", window)));
    assert_eq!(costs, ["40", "57", "57", "null", "null"]);
}

#[test]
fn floats_are_added_as_they_are_printed() {
    let file = |back: &str, closes: &str| {
        least_cost(&format!("2\n0.0 0.14142135623730953\n{back} 0.0\n0 1440\n0 {closes}"))
    };
    assert_eq!(file("1000.1", "1440"), "1000.24142135623730953");
    assert_eq!(file("6.123233995736766e-17", "1e9"), "0.14142135623730959123234");
    assert_eq!(file("1", "0.14142135623730953"), "1.14142135623730953");
    assert_eq!(file("1", "0.14142135623730952"), "null");
}

#[test]
fn a_leg_may_not_exist_and_a_window_may_not_close() {
    let floats = ["9.223372036854776e+18", "1.7976931348623157e308", "1e999"];
    let words = ["inf", "Infinity", "+INF", "∞", "None", "-", "9223372036854775807"];
    for never in words.into_iter().chain(floats) {
        for closes in ["50", never] {
            let file = |back: &str| {
                let legs = format!("{never} 1.5 {never}\n2 -1 0.1\n{back} 4 nan");
                least_cost(&format!("3 // places\n{legs}\n0 {closes}\n0 {closes}\n3 {closes}"))
            };
            assert_eq!([file("0.2"), file(never)], ["1.8", "null"], "{never}");
        }
    }
    assert_eq!(least_cost(&TRIANGLE.replace("1.5 9", "1.5 4611686018427387903")), "1.8");
}
