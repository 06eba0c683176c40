/// How far `tile` is from its home if it lies in `cell`, in rows plus columns.
fn distance(tile: usize, cell: usize) -> u32 {
    let home = (tile + 8) % 9;
    ((cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)) as u32
}

fn manhattan(board: &Board) -> u32 {
    (0..9).filter(|&cell| board[cell] != 0).map(|cell| distance(board[cell].into(), cell)).sum()
}

/// The same puzzle, with any heuristic.
struct Guided(fn(&Board) -> u32);

impl Problem for Guided {
    type State = Board;
    type Action = u8;
    type Cost = u32;

    fn initial(&self) -> Board { START }
    fn is_goal(&self, board: &Board) -> bool { *board == GOAL }
    fn heuristic(&self, board: &Board) -> u32 { self.0(board) }

    fn successors(&self, board: &Board, out: &mut impl Successors<Self>) {
        Puzzle.successors(board, out);
    }
}
