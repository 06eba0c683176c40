//! Kalah with six pits of four seeds a side. A last seed in the store earns another turn.

use statewalk::game::{Game, Player};

const STORE: usize = 6;
const SIDE: usize = STORE + 1;
const SEEDS: u8 = 4;
pub const PASS: u8 = STORE as u8;

#[derive(Clone, Copy)]
pub struct Kalah {
    /// The opponent passes before an extra turn.
    pub has_passes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// `First`'s pits and store, then `Second`'s.
    holes: [u8; 2 * SIDE],
    mover: Player,
    must_pass: bool,
}

fn first_pit(player: Player) -> usize {
    if player == Player::First { 0 } else { SIDE }
}

impl Game for Kalah {
    type State = Board;
    type Action = u8;

    fn initial(&self) -> Board {
        let holes = std::array::from_fn(|hole| if hole % SIDE == STORE { 0 } else { SEEDS });
        Board { holes, mover: Player::First, must_pass: false }
    }

    fn to_move(&self, board: &Board) -> Player {
        board.mover
    }

    /// The pit nearest to the store comes first.
    fn actions(&self, board: &Board, out: &mut Vec<u8>) {
        if board.must_pass {
            return out.push(PASS);
        }
        let pits = &board.holes[first_pit(board.mover)..];
        out.extend((0..PASS).rev().filter(|&pit| pits[usize::from(pit)] > 0));
    }

    fn apply(&self, &Board { mut holes, mover, .. }: &Board, &pit: &u8) -> Board {
        if pit == PASS {
            return Board { holes, mover: mover.opponent(), must_pass: false };
        }
        let (first, skipped) = (first_pit(mover), first_pit(mover.opponent()) + STORE);
        let mut hole = first + usize::from(pit);
        for _ in 0..std::mem::take(&mut holes[hole]) {
            hole += 1 + usize::from(hole + 1 == skipped);
            hole = if hole == 2 * SIDE { 0 } else { hole };
            holes[hole] += 1;
        }
        if (first..first + STORE).contains(&hole) && holes[hole] == 1 {
            let opposite = 2 * STORE - hole;
            if holes[opposite] > 0 {
                holes[first + STORE] += 1 + holes[opposite];
                (holes[hole], holes[opposite]) = (0, 0);
            }
        }
        let moves_again = hole == first + STORE;
        let mover = if moves_again && !self.has_passes { mover } else { mover.opponent() };
        Board { holes, mover, must_pass: moves_again && self.has_passes }
    }

    /// When one side is empty, each player keeps the seeds on their own.
    fn outcome(&self, board: &Board) -> Option<i32> {
        let (first, second) = board.holes.split_at(SIDE);
        let seeds = |side: &[u8]| side.iter().sum::<u8>();
        let is_over = first[..STORE] == [0; STORE] || second[..STORE] == [0; STORE];
        is_over.then(|| seeds(first).cmp(&seeds(second)) as i32)
    }

    fn evaluate(&self, board: &Board) -> i32 {
        i32::from(board.holes[STORE]) - i32::from(board.holes[SIDE + STORE])
    }

    fn max_margin(&self) -> u32 {
        1
    }

    fn can_repeat(&self) -> bool {
        false
    }
}
