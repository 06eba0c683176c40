//! Known answers from the directory that `STATEWALK_DATA` names.

use statewalk::puzzles::sudoku::Grid;

use crate::data;

fn grid(text: &str) -> Grid {
    text.parse().unwrap_or_else(|error| panic!("{error}:\n{text}"))
}

#[test]
fn every_count_is_right() {
    for row in data::read("sudoku/counts.tsv").unwrap_or_default().lines().skip(1) {
        let (puzzle, count) = row.split_once('\t').unwrap();
        assert_eq!(grid(puzzle).count_solutions().to_string(), count, "{puzzle}");
    }
}

#[test]
fn every_set_has_its_solutions() {
    let nines = ["easy", "clue17", "top1465", "hardest1106", "hardest11plus"];
    for set in nines.into_iter().chain(["sizes/4x4", "sizes/16x16-easy", "sizes/16x16-hard"]) {
        let read = |ending| data::read(&format!("sudoku/{set}.{ending}")).unwrap_or_default();
        for (puzzle, solution) in read("txt").lines().zip(read("solutions.txt").lines()).take(40) {
            assert_eq!(grid(puzzle).unique_solution().unwrap().to_line(), solution);
        }
    }
}

#[test]
fn every_layout_gives_the_same_puzzle() {
    let Some(easy) = data::read("sudoku/easy.txt") else { return };
    let directory = std::env::var("STATEWALK_DATA").unwrap() + "/sudoku/formats";
    let paths = std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| !path.ends_with("expected.txt")).collect();
    assert_eq!(paths.len(), 27);
    for path in paths {
        assert_eq!(
            grid(&std::fs::read_to_string(&path).unwrap()).to_line(),
            easy[..81],
            "{path:?}"
        );
    }
}
