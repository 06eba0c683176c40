//! The travelling salesman with time windows.

use crate::runner::run;

const TRIANGLE: &str = "3\n0 1.5 9\n2 0 0.1\n0.2 4 0\n0 50\n0 9\n3 4\n";

fn text(travel: &[Vec<u64>], windows: &[[u64; 2]]) -> String {
    let line = |row: &[u64]| row.iter().map(|it| format!("{it} ")).collect::<String>() + "\n";
    let rows = travel.iter().map(|row| line(row)).chain(windows.iter().map(|it| line(it)));
    format!("{}\n{}", windows.len(), rows.collect::<String>())
}

fn cost(travel: &[Vec<u64>], windows: &[[u64; 2]], tour: &[usize]) -> Option<u64> {
    let (mut time, mut cost) = (0, 0);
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
        windows[0] = [0, 110];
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
