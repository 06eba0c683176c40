//! The cube as a search problem, after Korf (1997).

use statewalk::{Problem, Successors};

use crate::tables::Tables;
use crate::turn::{TURNS, Turn};

/// Ways to hold the cube, as the face that each face becomes. Each puts other edges where the
/// table's six lie, so one table serves for all. The first two cover all twelve.
pub const VIEWS: [[usize; 6]; 2] = [[0, 1, 2, 3, 4, 5], [3, 1, 5, 0, 4, 2]];

/// The default is the solved cube.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cube {
    pub corners: u32,
    pub edges: [u32; VIEWS.len()],
}

pub struct Rubik<'a> {
    tables: &'a Tables,
    start: Cube,
    /// For each view, what each turn looks like from there.
    pub seen_as: [[Turn; TURNS]; VIEWS.len()],
    /// For each last face, the turns worth trying next.
    pub followers: [Vec<Turn>; 6],
}

impl<'a> Rubik<'a> {
    pub fn new(tables: &'a Tables, start: Cube) -> Self {
        let all: Vec<_> = Turn::all().collect();
        let seen_as =
            VIEWS.map(|view| std::array::from_fn(|at| all[at].on_face(view[all[at].face()])));
        let followers = std::array::from_fn(|face| {
            Turn::all().filter(|it| it.may_follow(all[3 * face])).collect()
        });
        Self { tables, start, seen_as, followers }
    }

    #[inline(always)]
    fn turn_edges(&self, cube: &Cube, turn: Turn) -> [u32; VIEWS.len()] {
        std::array::from_fn(|view| {
            self.tables.moves.turn_edges(cube.edges[view], self.seen_as[view][turn.index()])
        })
    }

    /// A lookup waits on memory for as long as hundreds of instructions take. So all the children's
    /// entries in one table are fetched together, and only those that pass go on to the next.
    #[inline(always)]
    fn push_turns(&self, cube: &Cube, turns: &[Turn], out: &mut impl Successors<Self>) {
        let Tables { moves, corners: corner_table, edges: edge_table } = self.tables;
        let corners = moves.turn_corners(cube.corners);
        turns.iter().for_each(|turn| corner_table.prefetch(corners[turn.index()] as usize));
        cube.edges.into_iter().for_each(|edges| moves.prefetch_edges(edges));

        let (mut passed, mut count) = ([(Turn::default(), [0; VIEWS.len()]); TURNS], 0);
        for &turn in turns {
            if !out.try_prune(1, corner_table.get(corners[turn.index()] as usize)) {
                let edges = self.turn_edges(cube, turn);
                edges.into_iter().for_each(|edges| edge_table.prefetch(edges as usize));
                passed[count] = (turn, edges);
                count += 1;
            }
        }
        for &(turn, edges) in &passed[..count] {
            if !edges.iter().any(|&edges| out.try_prune(1, edge_table.get(edges as usize))) {
                out.push(turn, Cube { corners: corners[turn.index()], edges }, 1);
            }
        }
    }
}

impl Problem for Rubik<'_> {
    type State = Cube;
    type Action = Turn;
    type Cost = u32;

    fn initial(&self) -> Cube {
        self.start
    }

    fn is_goal(&self, cube: &Cube) -> bool {
        *cube == Cube::default()
    }

    fn successors(&self, cube: &Cube, out: &mut impl Successors<Self>) {
        self.push_turns(cube, &Turn::all().collect::<Vec<_>>(), out);
    }

    #[inline(always)]
    fn successors_after(&self, cube: &Cube, last: &Turn, out: &mut impl Successors<Self>) {
        self.push_turns(cube, &self.followers[last.face()], out);
    }

    #[inline(always)]
    fn heuristic(&self, cube: &Cube) -> u32 {
        let edges = cube.edges.map(|edges| self.tables.edges.get(edges as usize));
        edges.into_iter().fold(self.tables.corners.get(cube.corners as usize), u32::max)
    }
}
