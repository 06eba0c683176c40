//! The user's code, which both sides run: four methods, `u32` costs and no actions.

use statewalk::{Problem, Successors};

use super::numbered::Numbered;

/// The 15-puzzle in a `u64`, with Manhattan distance computed afresh.
pub struct Fifteen(pub u64);

impl Problem for Fifteen {
    type State = u64;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> u64 {
        self.0
    }

    fn successors(&self, &board: &u64, out: &mut impl Successors<Self>) {
        let blank = (0..16).find(|cell| board >> (4 * cell) & 15 == 0).unwrap_or(0);
        let mut slide = |cell: u32| {
            let tile = board >> (4 * cell) & 15;
            out.push((), board ^ tile << (4 * cell) ^ tile << (4 * blank), 1);
        };
        if blank >= 4 {
            slide(blank - 4);
        }
        if blank % 4 > 0 {
            slide(blank - 1);
        }
        if blank % 4 < 3 {
            slide(blank + 1);
        }
        if blank < 12 {
            slide(blank + 4);
        }
    }

    fn is_goal(&self, &board: &u64) -> bool {
        board == 0xFEDC_BA98_7654_3210
    }

    fn heuristic(&self, &board: &u64) -> u32 {
        (0..16).map(|cell| u32::from(DISTANCE[cell][(board >> (4 * cell) & 15) as usize])).sum()
    }
}

/// By cell, then by tile.
const DISTANCE: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut entry = 0_usize;
    while entry < 256 {
        let (cell, tile) = (entry / 16, entry % 16);
        if tile != 0 {
            table[cell][tile] =
                ((cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4)) as u8;
        }
        entry += 1;
    }
    table
};

/// Four pegs, two bits to a disc.
pub struct Hanoi {
    pub discs: u32,
}

impl Problem for Hanoi {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> u32 {
        0
    }

    fn successors(&self, &pegs: &u32, out: &mut impl Successors<Self>) {
        let mut top = [u32::MAX; 4];
        for disc in (0..self.discs).rev() {
            top[(pegs >> (2 * disc) & 3) as usize] = disc;
        }
        for from in 0..4 {
            for to in 0..4 {
                if top[from] < top[to] {
                    out.push((), pegs ^ ((from ^ to) as u32) << (2 * top[from]), 1);
                }
            }
        }
    }

    fn is_goal(&self, &pegs: &u32) -> bool {
        pegs == (1 << (2 * self.discs)) - 1
    }
}

impl Numbered for Hanoi {
    fn number(&self, &pegs: &u32) -> usize {
        pegs as usize
    }

    fn size(&self) -> usize {
        1 << (2 * self.discs)
    }
}

/// A square grid, corner to corner, where entering a cell has a random cost.
pub struct Grid {
    side: i32,
    costs: Vec<u8>,
}

impl Grid {
    pub fn new(side: i32, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self { side, costs: (0..side * side).map(|_| random.u8(1..=9)).collect() }
    }
}

impl Problem for Grid {
    type State = (i32, i32);
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> (i32, i32) {
        (0, 0)
    }

    fn successors(&self, &(x, y): &(i32, i32), out: &mut impl Successors<Self>) {
        for (x, y) in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] {
            if (0..self.side).contains(&x) && (0..self.side).contains(&y) {
                out.push((), (x, y), self.costs[(y * self.side + x) as usize].into());
            }
        }
    }

    fn is_goal(&self, &cell: &(i32, i32)) -> bool {
        cell == (self.side - 1, self.side - 1)
    }

    fn heuristic(&self, &(x, y): &(i32, i32)) -> u32 {
        (2 * (self.side - 1) - x - y) as u32
    }
}

impl Numbered for Grid {
    fn number(&self, &(x, y): &(i32, i32)) -> usize {
        (y * self.side + x) as usize
    }

    fn size(&self) -> usize {
        self.costs.len()
    }
}

/// Crosses a square with walls, corner to corner. A step ahead costs 1 and a quarter turn 1,000.
pub struct Cart(Grid);

impl Cart {
    /// Cells of cost 1 and 2 are walls. There are none around the start.
    pub fn new(side: i32, seed: u64) -> Self {
        let mut grid = Grid::new(side, seed);
        grid.costs.chunks_mut(side as usize).take(8).for_each(|row| row[..8].fill(9));
        Self(grid)
    }
}

impl Problem for Cart {
    type State = (i32, i32, u8);
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> Self::State {
        (0, 0, 0)
    }

    fn successors(&self, &(x, y, heading): &Self::State, out: &mut impl Successors<Self>) {
        let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][usize::from(heading % 4)];
        let is_inside =
            (0..self.0.side).contains(&(x + dx)) && (0..self.0.side).contains(&(y + dy));
        if is_inside && self.0.costs[self.0.number(&(x + dx, y + dy))] > 2 {
            out.push((), (x + dx, y + dy, heading), 1);
        }
        out.push((), (x, y, (heading + 1) % 4), 1000);
        out.push((), (x, y, (heading + 3) % 4), 1000);
    }

    fn is_goal(&self, &(x, y, _): &Self::State) -> bool {
        self.0.heuristic(&(x, y)) < 8
    }
}

impl Numbered for Cart {
    fn number(&self, &(x, y, heading): &Self::State) -> usize {
        self.0.number(&(x, y)) * 4 + usize::from(heading)
    }

    fn size(&self) -> usize {
        self.0.size() * 4
    }
}

/// Sorts a stack by flipping its top. The state is an array or a `Vec`, and there is no heuristic.
pub struct Pancakes<S>(pub S);

impl<S: Clone + Eq + std::hash::Hash + AsRef<[u8]> + AsMut<[u8]>> Problem for Pancakes<S> {
    type State = S;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> S {
        self.0.clone()
    }

    fn successors(&self, stack: &S, out: &mut impl Successors<Self>) {
        for count in 2..=stack.as_ref().len() {
            let mut flipped = stack.clone();
            flipped.as_mut()[..count].reverse();
            out.push((), flipped, 1);
        }
    }

    fn is_goal(&self, stack: &S) -> bool {
        stack.as_ref().is_sorted()
    }
}

/// A random graph with many edges from each node, costs up to `most` and no heuristic. The goal is
/// behind a dear edge, so nearly all of the graph is searched.
pub struct Network {
    pub nodes: u32,
    pub degree: u32,
    pub most: u32,
}

impl Problem for Network {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> u32 {
        0
    }

    fn successors(&self, &node: &u32, out: &mut impl Successors<Self>) {
        let mut random = fastrand::Rng::with_seed(node.into());
        for _ in 0..self.degree {
            out.push((), random.u32(..self.nodes), random.u32(1..=self.most));
        }
        if node == 1 {
            out.push((), self.nodes, self.most);
        }
    }

    fn is_goal(&self, &node: &u32) -> bool {
        node == self.nodes
    }
}
