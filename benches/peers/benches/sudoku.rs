//! Solves each puzzle and proves it unique, beside the `sudoku` crate doing the same.

#[allow(dead_code)]
#[path = "../../common/data.rs"]
mod data;
#[path = "../../common/duel.rs"]
mod duel;

use statewalk::puzzles::sudoku::Grid;

const SETS: [&str; 5] = ["easy", "clue17", "top1465", "hardest1106", "hardest11plus"];

/// The solution, if there is just one.
type Answer = Option<[u8; 81]>;

fn ours(grid: &Grid) -> Answer {
    grid.unique_solution()?.cells().try_into().ok()
}

fn theirs(grid: &sudoku::Sudoku) -> Answer {
    let mut solutions = [[0; 81]; 2];
    (grid.solutions_up_to_buffer(&mut solutions, 2) == 1).then_some(solutions[0])
}

fn main() {
    let options = duel::Options::from_args();
    let most = if options.is_smoke_test() { 20 } else { usize::MAX };
    println!("{}", duel::heading("sudoku"));
    for set in SETS.into_iter().filter(|set| options.selects(set)) {
        let Some(text) = data::read(&format!("sudoku/{set}.txt")) else { continue };
        let lines = || text.lines().take(most);
        let our_grids: Vec<Grid> = lines().map(|line| line.parse().expect("a puzzle")).collect();
        let their_grids: Vec<_> =
            lines().map(|line| sudoku::Sudoku::from_str_line(line).expect("a puzzle")).collect();
        let (our_time, their_time) = options.duel(
            || our_grids.iter().map(ours).collect::<Vec<_>>(),
            || their_grids.iter().map(theirs).collect(),
        );
        let count = our_grids.len() as u32;
        println!("{}", duel::row(set, (our_time / count, their_time / count)));
    }
}
