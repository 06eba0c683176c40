use statewalk::{Problem, Successors};

/// The tiles row by row, with 0 for the blank.
type Board = [u8; 9];

const START: Board = [7, 2, 4, 5, 0, 6, 8, 3, 1];
const GOAL: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

/// The cells next to each cell.
const NEIGHBOURS: [&[usize]; 9] = [
    &[1, 3], &[0, 2, 4], &[1, 5],
    &[0, 4, 6], &[1, 3, 5, 7], &[2, 4, 8],
    &[3, 7], &[4, 6, 8], &[5, 7],
];

struct Puzzle;

impl Problem for Puzzle {
    type State = Board;
    type Action = u8; // the tile that slides
    type Cost = u32;

    fn initial(&self) -> Board { START }
    fn is_goal(&self, board: &Board) -> bool { *board == GOAL }

    fn successors(&self, board: &Board, out: &mut impl Successors<Self>) {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        for &cell in NEIGHBOURS[blank] {
            let mut next = *board;
            next.swap(blank, cell);
            out.push(board[cell], next, 1); // action, next state, cost
        }
    }
}
