use std::collections::{HashMap, VecDeque};
use std::fs;

use statewalk::heuristic::TableError;
use statewalk::puzzles::npuzzle::{
    Board, BoardError, Goal, Heuristic, Move, NPuzzle, Size, Solver, TablePuzzle, Tables, Wide,
};
use statewalk::{Collector, Engine, IdaStar, Limits, Problem};

const GOALS: [Goal; 2] = [Goal::BlankFirst, Goal::BlankLast];

fn tables(size: &str, memory: usize) -> Tables {
    Tables::build(size.parse().unwrap(), &Limits::new().memory(memory), |_| {}).unwrap()
}

fn estimate(board: &Board, goal: Goal, tables: &Tables) -> u32 {
    let puzzle = TablePuzzle::new(board, goal, tables).unwrap();
    puzzle.heuristic(&puzzle.initial())
}

/// By the cells of `group`, the fewest moves of those tiles, over all places of the blank.
fn group_costs(size: Size, group: &[u8]) -> HashMap<Vec<u8>, u32> {
    let width = size.width() as u8;
    let steps = |a: u8, b: u8| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width);
    let (mut seen, mut costs) = (HashMap::new(), HashMap::new());
    let mut queue = VecDeque::from([(group.to_vec(), 0, 0)]);
    while let Some((cells, blank, cost)) = queue.pop_front() {
        if seen.insert((cells.clone(), blank), ()).is_some() {
            continue;
        }
        for next in (0..size.cells() as u8).filter(|&next| steps(next, blank) == 1) {
            let moved = cells.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
            match moved == cells {
                true => queue.push_front((moved, next, cost)),
                false => queue.push_back((moved, next, cost + 1)),
            }
        }
        costs.entry(cells).or_insert(cost);
    }
    costs
}

#[test]
fn the_estimate_is_the_higher_sum_of_a_board_and_its_reflection() {
    let tables = tables("3x3", 200_000);
    assert_eq!(tables.to_string(), "4-4");
    let groups = [[1, 2, 3, 4], [5, 6, 7, 8]].map(|it| (it, group_costs(tables.size(), &it)));
    let sum = |cell_of: &dyn Fn(u8) -> u8| -> u32 {
        groups.iter().map(|(group, costs)| costs[&group.map(cell_of)[..]]).sum()
    };
    for seed in 0..500 {
        let board = Board::random(tables.size(), Goal::BlankFirst, seed);
        let cell_of = |tile| board.tiles().iter().position(|&it| it == tile).unwrap() as u8;
        let reflect = |cell: u8| cell % 3 * 3 + cell / 3;
        let expected = sum(&cell_of).max(sum(&|tile| reflect(cell_of(reflect(tile)))));
        assert_eq!(estimate(&board, Goal::BlankFirst, &tables), expected, "{board}");
    }
}

/// From one table to four, on boards that are square, wide and tall.
fn assorted() -> impl Iterator<Item = Tables> {
    let sizes = ["2x2", "3x2", "2x4", "3x3", "5x2", "4x3", "2x7", "8x2", "3x5", "4x4"];
    sizes.into_iter().map(|size| tables(size, if size == "3x3" { 9 << 20 } else { 5 << 20 }))
}

#[test]
fn solutions_are_as_short_as_without_tables() {
    for tables in assorted() {
        for (goal, seed) in GOALS.into_iter().cycle().zip(0..10) {
            let board = Board::scrambled(tables.size(), goal, 30, seed);
            let mut solver = Solver::with_tables(&board, goal, &tables, IdaStar::new()).unwrap();
            let moves = solver.solve_within(&Limits::new()).unwrap().unwrap();
            let end = moves.iter().try_fold(board, |board, &towards| board.apply(towards));
            assert_eq!(end, Some(Board::solved(tables.size(), goal)));
            let plain = NPuzzle::<Wide<16>>::new(&board, goal).unwrap();
            let manhattan =
                plain.clone().with_heuristic(Heuristic::Manhattan).heuristic(&plain.initial());
            let least = IdaStar::new().solve(plain).unwrap().cost();
            assert_eq!(moves.len() as u32, least, "{board}");
            assert!((manhattan..=least).contains(&estimate(&board, goal, &tables)), "{board}");
        }
    }
}

#[test]
fn a_state_kept_up_move_by_move_equals_a_fresh_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for (tables, goal) in assorted().zip(GOALS.into_iter().cycle()) {
        let mut board = Board::random(tables.size(), goal, 1);
        let puzzle = TablePuzzle::new(&board, goal, &tables).unwrap();
        let mut state = puzzle.initial();
        for _ in 0..1000 {
            let mut steps = Collector::new();
            puzzle.successors(&state, &mut steps);
            let legal = Move::ALL.iter().filter(|&&towards| board.apply(towards).is_some());
            assert_eq!(steps.steps().len(), legal.count());
            let &(towards, next, _) = random.choice(steps.steps()).unwrap();
            (board, state) = (board.apply(towards).unwrap(), next);
            assert_eq!(state, TablePuzzle::new(&board, goal, &tables).unwrap().initial());
            assert_eq!(puzzle.heuristic(&state), estimate(&board, goal, &tables), "{board}");
        }
    }
}

#[test]
fn stored_tables_are_kept_unless_they_are_wrong() {
    let directory = tempfile::tempdir().unwrap();
    let open = || {
        let limits = Limits::new().memory(200_000);
        Tables::open(directory.path(), "3x3".parse().unwrap(), &limits, |_| {}).unwrap()
    };
    let [first, second] = ["1-2-3-4", "5-6-7-8"]
        .map(|it| directory.path().join(format!("npuzzle-3x3-tiles-{it}.pdb")));
    open();
    let written = || fs::metadata(&first).unwrap().modified().unwrap();
    let (before, good) = (written(), fs::read(&second).unwrap());
    fs::copy(&first, &second).unwrap();
    open();
    assert_eq!((written(), fs::read(&second).unwrap()), (before, good));
}

#[test]
fn what_tables_cannot_serve_is_refused() {
    let build =
        |size: &str| Tables::build(size.parse().unwrap(), &Limits::new().memory(99 << 20), |_| {});
    assert!(matches!(build("5x5"), Err(TableError::TooLarge { .. })));
    assert!(matches!(build("13x2"), Err(TableError::Unsupported(_))));
    assert!(matches!(build("1x4"), Err(TableError::Unsupported(_))));
    let tables = build("3x2").unwrap();
    let solver = |text: &str| {
        Solver::with_tables(&text.parse().unwrap(), Goal::BlankLast, &tables, IdaStar::new())
    };
    assert!(matches!(solver("1 2 / 3 4 / 5 0"), Err(BoardError::WrongSize { .. })));
    assert_eq!(solver("2 1 3 / 4 5 0").unwrap().solve_within(&Limits::new()).unwrap(), None);
}
