use proptest::collection::vec;
use statewalk::puzzles::sudoku::{Backtracking, Grid, Size, Sudoku};
use statewalk::{Bfs, Dfs, Engine, ErrorKind, Limits};

use crate::support::strategies::check;

fn fits(cells: &[u8], cell: usize) -> bool {
    let (side, n) = (cells.len().isqrt(), cells.len().isqrt().isqrt());
    let units = |at: usize| [at / side, at % side, at / side / n * n + at % side / n];
    let sees = |other: usize| units(cell).iter().zip(units(other)).any(|(&a, b)| a == b);
    (0..cells.len()).all(|other| other == cell || cells[other] != cells[cell] || !sees(other))
}

fn obeys_rules(cells: &[u8]) -> bool {
    (0..cells.len()).all(|cell| cells[cell] == 0 || fits(cells, cell))
}

/// All solutions, in order.
fn brute_force(cells: &mut [u8], found: &mut Vec<Vec<u8>>) {
    let Some(cell) = cells.iter().position(|&digit| digit == 0) else {
        return found.extend(obeys_rules(cells).then(|| cells.to_vec()));
    };
    for digit in 1..=cells.len().isqrt() as u8 {
        cells[cell] = digit;
        if fits(cells, cell) {
            brute_force(cells, found);
        }
    }
    cells[cell] = 0;
}

#[test]
fn both_problems_agree_with_brute_force() {
    for (size, blanks) in [(Size::Four, 30), (Size::Nine, 85), (Size::Sixteen, 100)] {
        let full = Grid::empty(size).solve().unwrap();
        let (cell, digit) = (0..full.cells().len(), 1..=size.side() as u8);
        check((vec(cell.clone(), 0..blanks), vec((cell, digit), 0..2)), |(blanks, slips)| {
            let mut cells = full.cells().to_vec();
            blanks.into_iter().for_each(|cell| cells[cell] = 0);
            slips.into_iter().for_each(|(cell, digit)| cells[cell] = digit);
            let (grid, mut expected) = (Grid::new(&cells).unwrap(), Vec::new());
            assert_eq!(grid.clash().is_none(), obeys_rules(&cells));
            if obeys_rules(&cells) {
                brute_force(&mut cells, &mut expected);
            }
            let mut found: Vec<_> = grid.solutions().map(|grid| grid.cells().to_vec()).collect();
            found.sort();
            assert_eq!(found, expected);
            assert_eq!(grid.unique_solution().is_some(), expected.len() == 1);
            let naive = Dfs::new().search(Backtracking::new(&grid)).count_solutions(&Limits::new());
            assert_eq!(naive.unwrap(), expected.len() as u64);
        });
    }
}

#[test]
fn impossible_grids_fail_at_once() {
    let repeated_in_last_row = format!("{}7.......7", ".".repeat(72));
    let no_digit_left = format!("12345678.{}9{}", ".".repeat(35), ".".repeat(36));
    let mut full = Grid::empty(Size::Nine).solve().unwrap().to_line();
    full.replace_range(80.., &full.clone()[79..80]);
    // The last box has two cells for 1, 2 and 3.
    let crowded = format!("{:.<54}{:.<27}", "......1........2........3", "123.............45");
    for text in [repeated_in_last_row, no_digit_left, full, crowded] {
        let problem = Sudoku::new(&text.parse().unwrap());
        let error = Dfs::new().solve_within(problem, &Limits::new().expansions(1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoSolution, "{text}");
    }
}

#[test]
fn sparse_grids_are_answered_at_once() {
    check(vec((0..81_usize, 1..=9_u8), 0..28), |givens| {
        let mut cells = [0; 81];
        for (cell, digit) in givens {
            cells[cell] = digit;
            cells[cell] *= u8::from(fits(&cells, cell));
        }
        let problem = Sudoku::new(&Grid::new(&cells).unwrap());
        match Dfs::new().solve_within(problem, &Limits::new().expansions(10_000)) {
            Ok(solution) => assert!(obeys_rules(solution.goal().grid().cells())),
            Err(error) => assert_eq!(error.kind(), ErrorKind::NoSolution),
        }
    });
}

#[test]
fn other_engines_count_the_288_small_grids() {
    let problem = Sudoku::new(&Grid::empty(Size::Four));
    assert_eq!(Bfs::new().search(problem).count_solutions(&Limits::new()).unwrap(), 288);
}

#[test]
fn generated_puzzles_have_one_solution_and_no_spare_given() {
    for (size, seed) in [(Size::Four, 0), (Size::Four, 1), (Size::Nine, 0), (Size::Nine, 7)] {
        let grid = Grid::generate(size, seed);
        assert_eq!(grid, Grid::generate(size, seed));
        assert_ne!(grid, Grid::generate(size, seed + 1));
        let naive = Dfs::new().search(Backtracking::new(&grid)).count_solutions(&Limits::new());
        assert_eq!(naive.unwrap(), 1);
        for cell in (0..grid.cells().len()).filter(|&cell| grid.cells()[cell] != 0) {
            let mut cells = grid.cells().to_vec();
            cells[cell] = 0;
            assert_eq!(Grid::new(&cells).unwrap().solutions().take(2).count(), 2);
        }
    }
    assert!(obeys_rules(Grid::generate(Size::Sixteen, 1).unique_solution().unwrap().cells()));
}
