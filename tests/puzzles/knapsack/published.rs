//! Public instances with known optima, from the directory that `STATEWALK_DATA` names.

use statewalk::Limits;
use statewalk::puzzles::knapsack::Solver;

use crate::data;
use crate::knapsack::{checked_value, optimum, read};

#[test]
fn optima_are_reached_or_on_jooken_files_enclosed() {
    let Some(table) = data::read("knapsack/optima.tsv") else { return };
    for row in table.lines().skip(1) {
        let [file, _, _, expected, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let listing =
            read(&data::read(&format!("knapsack/{file}")).unwrap(), None).remove(0).unwrap();
        let mut solver = Solver::new(listing.knapsack());
        if let Ok(best) = solver.solve_within(&Limits::new().expansions(500_000)) {
            let value = listing.value(checked_value(listing.knapsack(), &best));
            assert_eq!(value.to_string(), expected, "{file}");
        } else {
            assert!(file.contains("jooken"), "{file}");
            assert!((solver.best().value()..=solver.bound()).contains(&expected.parse().unwrap()));
        }
    }
}

#[test]
fn pisinger_blocks_reach_the_optima_that_they_state() {
    let Some(text) = data::read("knapsack/other_formats/pisinger_csv/knapPI_1_50_1000.csv") else {
        return;
    };
    let stated = text.lines().filter_map(|line| line.strip_prefix("z ")?.parse().ok());
    let found = read(&text, None).into_iter().map(|listing| optimum(listing.unwrap().knapsack()));
    assert_eq!(found.collect::<Vec<_>>(), stated.collect::<Vec<u64>>());
}
