use statewalk::puzzles::sudoku::{Grid, GridError, Size, read_grids};

use crate::support::strategies::check;

fn rows(grid: &Grid, blank: &str, separator: &str) -> Vec<String> {
    let cell = |&digit: &u8| if digit == 0 { blank.to_owned() } else { digit.to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(separator);
    grid.cells().chunks(grid.size().side()).map(row).collect()
}

#[test]
fn layouts_of_every_size_read_alike() {
    for size in [Size::Four, Size::Nine, Size::Sixteen] {
        let mut cells = Grid::empty(size).solve().unwrap().cells().to_vec();
        cells.iter_mut().step_by(3).for_each(|digit| *digit = 0);
        cells[..size.side()].fill(0);
        let grid = Grid::new(&cells).unwrap();
        for text in [
            grid.to_string(),
            format!("```text\n{grid}\n```"),
            grid.to_line().to_lowercase(),
            grid.to_line().replace('1', "１").replace('.', "．"),
            format!("\u{feff}puzzle,rating\r\n\"{}\",1.5\r\n", grid.to_line()),
            format!("Grid 01\n{}", rows(&grid, "0", " ").join("\n\n")),
            format!("[[{}]]", rows(&grid, "0", ", ").join("],\n [")),
            rows(&grid, "", ";").join("\r\n"),
            rows(&grid, "", "\t").join("\r"),
            rows(&grid, "_", " ").join(" "),
        ] {
            assert_eq!(text.parse(), Ok(grid.clone()), "{text}");
        }
    }
}

#[test]
fn a_bad_puzzle_is_placed_and_its_neighbours_are_kept() {
    let grid = Grid::generate(Size::Nine, 1);
    let (line, rows) = (grid.to_line(), rows(&grid, ".", ""));
    let text = format!(
        "{}\n{}%\n{}\n\n{}\n{line}",
        &line[1..],
        &line[1..],
        rows[1..].join("\n"),
        rows.join("\n")
    );
    let entries: Vec<_> =
        read_grids(&text).into_iter().map(|entry| (entry.line, entry.grid)).collect();
    let expected = [
        (1, Err(GridError::CellCount { found: 80 })),
        (2, Err(GridError::Symbol { line: 2, column: 81, symbol: '%' })),
        (3, Err(GridError::RowCount { found: 8, side: 9 })),
        (12, Ok(grid.clone())),
        (21, Ok(grid)),
    ];
    assert_eq!(entries, expected);
}

#[test]
fn errors_name_their_cause() {
    let error = |text: &str| text.parse::<Grid>().unwrap_err();
    let after_a_puzzle = error("1.....2..3.....4\n7,#N/A");
    assert_eq!(after_a_puzzle, GridError::Symbol { line: 2, column: 3, symbol: '#' });
    assert_eq!(error("just words"), GridError::Empty);
    assert_eq!(error(",,NaN,3,,,2,,9"), GridError::Symbol { line: 1, column: 3, symbol: 'N' });
    assert_eq!(
        error("1...\n..5.\n....\n...."),
        GridError::Digit { row: 2, column: 3, digit: 5, side: 4 }
    );
    assert_eq!(error("1...\n..2\n....\n...."), GridError::LineLength { line: 2, found: 3 });
    assert_eq!(error(&"1...............\n".repeat(16)), GridError::SeveralGrids { found: 16 });
}

#[test]
fn any_text_gives_entries_in_order() {
    check("([0-9.]{4}\n|[0-9.]{16}\n|[0-9a-z.,;|#é─ \t\n-]{0,20}){0,12}", |text| {
        let entries = read_grids(&text);
        assert!(!entries.is_empty() && entries.is_sorted_by(|a, b| a.line < b.line));
    });
}

#[test]
fn the_puzzle_is_taken_whichever_side_its_solution_is_on() {
    let grid = Grid::generate(Size::Nine, 1);
    let (puzzle, solution) = (grid.to_line(), grid.solve().unwrap().to_line());
    assert_eq!(format!("{solution},{puzzle}").parse(), Ok(grid.clone()));
    assert_eq!(format!("{puzzle},{solution}").parse(), Ok(grid));
}

#[test]
fn sixteen_lines_of_sixteen_are_one_grid_only_if_they_look_like_one() {
    let sizes = |text: String| -> Vec<_> {
        read_grids(&text).into_iter().map(|entry| entry.grid.ok().map(|it| it.size())).collect()
    };
    let puzzle = |seed| Grid::generate(Size::Four, seed).to_line() + "\n";
    let (fifteen, empty): (String, _) = ((0..15).map(puzzle).collect(), "................\n");
    assert_eq!(sizes(format!("{fifteen}{empty}")), [Some(Size::Four); 16]);
    assert_eq!(sizes(format!("{fifteen}5...............")).iter().flatten().count(), 15);

    let diagonal: String =
        (0..16).map(|row| format!("{:.<16}\n", ".".repeat(row / 4 + row % 4 * 4) + "1")).collect();
    for text in [diagonal, empty.repeat(16), format!("11..............\n{}", empty.repeat(15))] {
        assert_eq!(sizes(text), [Some(Size::Sixteen)]);
    }
}

#[test]
fn a_number_is_one_cell_but_a_box_of_digits_is_several() {
    let line = |text: &str| text.parse::<Grid>().unwrap().to_line();
    assert_eq!(line("0001 0020 0003 0000"), "...1..2....3....");
    assert_eq!(line("1.00E+00,,,\n,,2.0,\n,3e+0,,\n,,,04"), "1.....2..3.....4");
}
