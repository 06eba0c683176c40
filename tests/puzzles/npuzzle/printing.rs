//! States as boards, and a board as the goal.

use statewalk::puzzles::npuzzle::{
    Board, Goal, Heuristic, Move, NPuzzle, Packed, Size, Solver, Tiles, Wide,
};
use statewalk::{AStar, Engine, Limits};

fn assert_prints<T: Tiles>(width: usize, height: usize) {
    let goal = Goal::from(Board::random(Size::new(width, height).unwrap(), Goal::BlankFirst, 1));
    let board = Board::scrambled(Size::new(width, height).unwrap(), goal, 9, 2);
    let solution = AStar::new().solve(NPuzzle::<T>::new(&board, goal).unwrap()).unwrap();
    let boards: Vec<Board> = board.replay(solution.actions()).collect();
    assert_eq!(Goal::Board(*boards.last().unwrap()), goal);
    assert!(solution.states().iter().map(T::to_string).eq(boards.iter().map(Board::to_string)));
    assert!(solution.states().iter().map(|&state| state.into()).eq(boards));
}

#[test]
fn a_solutions_states_print_as_its_boards() {
    for (width, height) in (1..=15).flat_map(|width| (1..=15 / width).map(move |it| (width, it))) {
        assert_prints::<Packed>(width, height);
        assert_prints::<Wide<20>>(width, height);
    }
    assert_prints::<Packed>(4, 4);
    assert_prints::<Wide<16>>(2, 8);
    assert_eq!(format!("{:?}", "1 2 3 / 4 0 5".parse::<Board>().unwrap()), "1 2 3 / 4 _ 5");
}

#[test]
fn a_goal_of_another_size_is_out_of_reach() {
    let (board, goal): (Board, Board) =
        ("1 2 3 0".parse().unwrap(), "1 2 3 / 4 5 0".parse().unwrap());
    let mut solver = Solver::new(&board, goal.into(), Heuristic::Manhattan, AStar::new());
    assert!(
        !board.is_solvable(goal.into()) && solver.solve_within(&Limits::new()).unwrap().is_none()
    );
}

#[test]
fn moves_are_read_as_they_print() {
    let moves: Vec<Move> = ["U", "d", " L", "R"].map(|text| text.parse().unwrap()).into();
    assert_eq!(moves, [Move::Up, Move::Down, Move::Left, Move::Right]);
    assert!("UD".parse::<Move>().unwrap_err().to_string().contains("not a move"));
}
