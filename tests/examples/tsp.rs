use std::path::Path;

use serde_json::Value;

use crate::runner::run;

type Table = Vec<Vec<u64>>;

fn solve(file: &str) -> Value {
    run("tsp", &["-", "--json"], file).json().remove(0)
}

fn explicit(format: &str, cities: usize, entries: impl Iterator<Item = u64>) -> String {
    let entries: Vec<String> = entries.map(|entry| entry.to_string()).collect();
    format!(
        "DIMENSION: {cities}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {format}\n\
         EDGE_WEIGHT_SECTION\n{}\nEOF\n",
        entries.join(" ")
    )
}

fn points(kind: &str, lines: &str) -> String {
    let cities = lines.lines().count();
    format!("DIMENSION: {cities}\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n{lines}\n")
}

fn random_table(cities: usize, most: u64, symmetric: bool, seed: u64) -> Table {
    let mut random = fastrand::Rng::with_seed(seed);
    let table: Table =
        (0..cities).map(|_| (0..cities).map(|_| random.u64(..=most)).collect()).collect();
    let entry =
        |a: usize, b: usize| if symmetric { table[a.min(b)][a.max(b)] } else { table[a][b] };
    (0..cities).map(|a| (0..cities).map(|b| entry(a, b)).collect()).collect()
}

/// Dynamic programming over every set of cities.
fn shortest(table: &Table) -> u64 {
    let cities = table.len();
    let mut best = vec![vec![u64::MAX / 2; cities]; 1 << cities];
    best[0][0] = 0;
    for set in 0..1 << cities {
        for to in (0..cities).filter(|to| set >> to & 1 == 0) {
            let ways = (0..cities).map(|from| best[set][from] + table[from][to]);
            best[set | 1 << to][to] = ways.min().unwrap().min(u64::MAX / 2);
        }
    }
    best[(1 << cities) - 1][0]
}

fn assert_tour_has_its_length(answer: &Value, table: &Table) {
    let mut tour: Vec<usize> = serde_json::from_value(answer["tour"].clone()).unwrap();
    let legs = (0..tour.len()).map(|at| table[tour[at]][tour[(at + 1) % tour.len()]]);
    assert_eq!(answer["length"], legs.sum::<u64>());
    tour.sort_unstable();
    assert_eq!(tour, Vec::from_iter(0..table.len()));
}

#[test]
fn agrees_with_dynamic_programming() {
    for seed in 0..120 {
        let cities = if seed < 30 { 2 + seed as usize / 3 } else { 13 };
        let most = [9, 1_000, u32::MAX.into()][seed as usize % 3];
        let table = random_table(cities, most, seed % 2 == 0, seed);
        let answer = solve(&explicit("FULL_MATRIX", cities, table.concat().into_iter()));
        assert_eq!(answer["status"], "solved");
        assert_eq!(answer["length"], shortest(&table), "seed {seed}");
        assert_tour_has_its_length(&answer, &table);
    }
}

#[test]
fn reads_every_triangle() {
    let table = random_table(7, 1_000, true, 1);
    for side in ["UPPER", "LOWER"] {
        for order in ["ROW", "COL", "DIAG_ROW", "DIAG_COL"] {
            let cells = (0..49).map(|at| (at / 7, at % 7));
            let entries = cells
                .map(|(a, b)| if order.ends_with("ROW") { (a, b) } else { (b, a) })
                .filter(|&(row, column)| match row == column {
                    true => order.starts_with("DIAG"),
                    false => (row < column) == (side == "UPPER"),
                })
                .map(|(row, column)| table[row][column]);
            let answer = solve(&explicit(&format!("{side}_{order}"), 7, entries));
            assert_eq!(answer["length"], shortest(&table), "{side}_{order}");
            assert_tour_has_its_length(&answer, &table);
        }
    }
}

#[test]
fn measures_by_each_rule() {
    let (plane, space) = ("1 0 0\n2 10 -2", "1 0 0 0\n2 2 -3 6");
    for (kind, lines, distance) in [
        ("EUC_2D", plane, 10),
        ("CEIL_2D", plane, 11),
        ("MAN_2D", plane, 12),
        ("MAX_2D", plane, 10),
        ("ATT", plane, 4),
        ("EUC_3D", space, 7),
        ("MAN_3D", space, 11),
        ("MAX_3D", space, 6),
        ("GEO", "1 0 -0.30\n2 0 0.30", 112),
        ("EUC_2D", "1 5 5", 0),
    ] {
        assert_eq!(solve(&points(kind, lines))["length"], 2 * distance, "{kind}");
    }
}

#[test]
fn reads_a_file_however_it_was_saved() {
    let file = "\u{feff}My cities\r\ntype : tsp\r\ndimension 3\r\n\r\nEdge_Weight_Type:euc_2d\r\n\
                node_coord_section:\r\n3,0,4\r\n1\t0\t0\r\n2; 3.0e0; 0\r\n eof \r\n\r\n";
    assert_eq!(solve(file)["length"], 12);
}

#[test]
fn bad_files_name_their_cause() {
    for (file, cause) in [
        (String::new(), "no DIMENSION"),
        ("TYPE: CVRP".to_owned(), "CVRP"),
        ("DIMENSION: 99999999".to_owned(), "5000"),
        (points("XRAY1", "1 0 0"), "XRAY1"),
        (points("EUC_2D", "1 0 0\n2 nan 0"), "line 5"),
        (points("EUC_2D", "1 0 0\n1 2 0"), "already on line 4"),
        (points("EUC_2D", "1 0 0\n2 1e12 0"), "lines 4 and 5"),
        (points("EUC_2D", "1 0 0") + "2 1 1", "2 cities are listed"),
        (points("EUC_2D", "1 0 0") + "FIXED_EDGES_SECTION", "FIXED_EDGES_SECTION"),
        (explicit("UPPER_ROW", 3, 1..3), "takes 3 distances, not 2"),
        (explicit("UPPER_ROW", 2, 7..8).replace('7', "-7"), "line 5"),
    ] {
        let output = run("tsp", &["-"], file);
        assert!(output.status == 2 && output.stderr.contains(cause), "{cause}: {output:?}");
    }
}

#[test]
fn a_limit_gives_the_best_tour_so_far() {
    for cities in [60, 128, 129] {
        let table = random_table(cities, 1_000, false, 5);
        let file = explicit("FULL_MATRIX", cities, table.concat().into_iter());
        let output = run("tsp", &["-", "--json", "--time-limit", "0.02"], file);
        assert_eq!(output.status, 3);
        assert_tour_has_its_length(&output.json()[0], &table);
    }
    assert_eq!(run("tsp", &[], "").status, 0);
}

#[test]
fn proves_the_published_optima() {
    let Some(data) = std::env::var_os("STATEWALK_DATA") else {
        return eprintln!("skipped: STATEWALK_DATA is not set");
    };
    let read = |name: &str| std::fs::read_to_string(Path::new(&data).join("tsp").join(name));
    for row in read("optima.tsv").unwrap().lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let answer = solve(&read(row[0]).unwrap());
        assert_eq!(answer["status"], "solved", "{}", row[0]);
        assert_eq!(answer["length"].to_string(), row[2], "{}", row[0]);
    }
}

/// Listed so that the order of the file crosses itself.
fn rectangle(kind: &str, low: f64, right: f64, top: f64) -> String {
    let z = if kind.ends_with("3D") { " 0" } else { "" };
    let corners = [(low, low), (right, top), (right, low), (low, top)];
    let lines = (1..).zip(corners).map(|(city, (x, y))| format!("{city} {x} {y}{z} // corner\n"));
    points(kind, &lines.collect::<String>())
}

#[test]
fn cities_that_rounding_cannot_tell_apart_are_refused() {
    let plain = ["EUC_2D", "EUC_3D", "MAN_2D", "MAX_2D", "CEIL_2D", "ATT"];
    let files = plain.map(|kind| rectangle(kind, 0.1, 0.4, 0.4));
    for file in files.into_iter().chain([rectangle("GEO", 0.001, 0.002, 0.002)]) {
        let output = run("tsp", &["-"], file);
        assert!(output.status == 2 && output.stderr.contains("rounds each"), "{output:?}");
    }
}

#[test]
fn a_tie_from_rounding_gives_no_crossing_tour() {
    for (kind, right, top, length) in [
        ("EUC_2D", 1.0, 1.0, 4),
        ("EUC_2D", 100.0, 3.0, 206),
        ("CEIL_2D", 2.1, 2.1, 12),
        ("ATT", 4.0, 4.0, 8),
    ] {
        let answer = solve(&rectangle(kind, 0.0, right, top));
        assert_eq!((&answer["length"], &answer["tour"][2]), (&length.into(), &1.into()), "{kind}");
    }
}
