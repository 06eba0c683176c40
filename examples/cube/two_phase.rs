//! Kociemba's two-phase algorithm, which finds short solutions fast.
//!
//! The first phase leads into the group of U, D and half turns: no corner is twisted, no edge is
//! flipped, and the middle slice has its own four edges. The second solves the cube within that group.
//! Each is a `Problem` for IDA*. Ever longer first phases are tried, since they may leave less to do.

use std::path::Path;

use statewalk::heuristic::{CompactDatabase, TableBuilder, TableError};
use statewalk::{Engine, ErrorKind, IdaStar, Limits, Problem, Search, SearchError, Successors};

use crate::coordinates::{MoveTables, TWISTS, quarter_turn_edge, rank, unrank};
use crate::facelets;
use crate::net::Stickers;
use crate::tables::open;
use crate::turn::{self, TURNS, Turn};

const FLIPS: usize = 1 << 11;
/// The sets of four places, the orders of eight pieces, and those of four.
const SLICES: usize = 495;
const EIGHTS: usize = 40_320;
const FOURS: usize = 24;
/// The edges of U and D, and then those of the middle slice.
const OUTER_EDGES: [usize; 8] = [0, 1, 2, 3, 6, 7, 8, 9];
const SLICE_EDGES: [usize; 4] = [4, 5, 10, 11];
/// The cube held with each of its axes upright.
const AXES: [[usize; 6]; 3] = [[0, 1, 2, 3, 4, 5], [1, 2, 0, 4, 5, 3], [2, 0, 1, 5, 3, 4]];
/// Another first phase is found sooner than a longer second.
const LONGEST_SECOND_PHASE: usize = 12;

fn is_in_group(turn: Turn) -> bool {
    turn.face().is_multiple_of(3) || turn.quarters() == 2
}

/// Where `turn` takes the edge at `place`, and whether it flips it.
fn turn_edge(place: usize, turn: Turn) -> (usize, bool) {
    (0..turn.quarters()).fold((place, false), |(place, is_flipped), _| {
        let (next, flips) = quarter_turn_edge(place, turn.face());
        (next, is_flipped != flips)
    })
}

/// For each value of a coordinate, its value after each turn.
type MoveTable = Vec<[u16; TURNS]>;

fn tabulate(rows: usize, turned: impl Fn(usize, Turn) -> usize) -> MoveTable {
    let turns: Vec<_> = Turn::all().collect();
    (0..rows).map(|row| std::array::from_fn(|at| turned(row, turns[at]) as u16)).collect()
}

/// The number of the order of edges that lie at `places`, all of which are among `homes`.
fn order<const N: usize>(places: [usize; N], homes: [usize; N]) -> usize {
    rank(places.map(|place| homes.iter().position(|&home| home == place).expect("a home")), N)
}

fn order_table<const N: usize>(rows: usize, homes: [usize; N]) -> MoveTable {
    tabulate(rows, |row, turn| match is_in_group(turn) {
        true => order(unrank::<N>(row, N).map(|at| turn_edge(homes[at], turn).0), homes),
        false => row,
    })
}

/// A bit for each place but the last, whose flip follows from the others.
fn flip_number(flipped_places: impl Iterator<Item = usize>) -> usize {
    flipped_places.map(|place| 1 << place).sum::<usize>() % FLIPS
}

pub struct TwoPhase {
    /// The places of each set of four as bits. The slice's own come first.
    slice_sets: Vec<usize>,
    flips: MoveTable,
    slices: MoveTable,
    outer_orders: MoveTable,
    slice_orders: MoveTable,
    edge_places: MoveTable,
    /// The fewest turns that solve two coordinates together.
    twist_and_slice: CompactDatabase,
    flip_and_slice: CompactDatabase,
    twist_and_flip: CompactDatabase,
    corners_and_slice: CompactDatabase,
    edges_and_slice: CompactDatabase,
    /// For each last face, and then for none, the turns worth trying: all, and those of the group.
    followers: [[Vec<Turn>; 2]; 7],
}

impl TwoPhase {
    pub const BYTES: usize = 6 << 20;

    /// Loads each table from `directory`, or builds it and saves it there.
    pub fn open(
        moves: &MoveTables,
        directory: Option<&Path>,
        limits: &Limits,
    ) -> Result<Self, TableError> {
        let home: usize = SLICE_EDGES.iter().map(|place| 1 << place).sum();
        let mut slice_sets: Vec<usize> =
            (0..1_usize << 12).filter(|set| set.count_ones() == 4).collect();
        slice_sets.sort_by_key(|&set| set != home);
        let slices = tabulate(SLICES, |row, turn| {
            let places = (0..12).filter(|place| slice_sets[row] >> place & 1 == 1);
            let set: usize = places.map(|place| 1 << turn_edge(place, turn).0).sum();
            slice_sets.iter().position(|&it| it == set).expect("four places")
        });
        let flips = tabulate(FLIPS, |row, turn| {
            let bits = row | (row.count_ones() as usize % 2) << 11;
            let edges = (0..12).map(|place| (turn_edge(place, turn), bits >> place & 1 == 1));
            flip_number(edges.filter(|&((_, flips), was)| flips != was).map(|((next, _), _)| next))
        });
        let corners_after =
            |number: usize, turn: Turn| moves.turn_corners(number as u32)[turn.index()] as usize;
        let twists = tabulate(TWISTS, |row, turn| corners_after(row, turn) % TWISTS);
        let corner_orders =
            tabulate(EIGHTS, |row, turn| corners_after(row * TWISTS, turn) / TWISTS);
        let (outer_orders, slice_orders) =
            (order_table(EIGHTS, OUTER_EDGES), order_table(FOURS, SLICE_EDGES));

        let followers = std::array::from_fn(|face| {
            let last = Turn::all().find(|it| it.face() == face);
            let all: Vec<_> =
                Turn::all().filter(|it| last.is_none_or(|last| it.may_follow(last))).collect();
            [all.clone(), all.into_iter().filter(|&it| is_in_group(it)).collect()]
        });
        let mut builder = TableBuilder::new(limits);
        let mut pair = |name, phase: usize, high: &MoveTable, low: &MoveTable| {
            let turns = |&index: &u32| {
                let (high, row) =
                    (&high[index as usize / low.len()], &low[index as usize % low.len()]);
                let next = |turn: &Turn| {
                    u32::from(high[turn.index()]) * low.len() as u32 + u32::from(row[turn.index()])
                };
                followers[6][phase].iter().map(move |turn| (next(turn), 1))
            };
            open(&mut builder, directory, name, high.len() * low.len(), turns, &mut |_| {})
        };
        Ok(Self {
            twist_and_slice: pair("twist-slice", 0, &twists, &slices)?,
            flip_and_slice: pair("flip-slice", 0, &flips, &slices)?,
            twist_and_flip: pair("twist-flip", 0, &twists, &flips)?,
            corners_and_slice: pair("corner-slice-orders", 1, &corner_orders, &slice_orders)?,
            edges_and_slice: pair("edge-slice-orders", 1, &outer_orders, &slice_orders)?,
            edge_places: tabulate(12, |place, turn| turn_edge(place, turn).0),
            slice_sets,
            flips,
            slices,
            outer_orders,
            slice_orders,
            followers,
        })
    }
}

/// `corners` has their order too, so that a phase may pass through the group and come back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Orientation {
    corners: u32,
    flip: u16,
    slice: u16,
    /// The last turn was none of the group's. Otherwise a shorter phase has done the same.
    may_end: bool,
}

struct FirstPhase<'a> {
    moves: &'a MoveTables,
    tables: &'a TwoPhase,
    start: Orientation,
}

impl FirstPhase<'_> {
    #[inline(always)]
    fn push_turns(&self, state: &Orientation, last_face: usize, out: &mut impl Successors<Self>) {
        let (tables, corners) = (self.tables, self.moves.turn_corners(state.corners));
        let (flips, slices) =
            (&tables.flips[usize::from(state.flip)], &tables.slices[usize::from(state.slice)]);
        for &turn in &tables.followers[last_face][0] {
            let (at, may_end) = (turn.index(), !is_in_group(turn));
            let next =
                Orientation { corners: corners[at], flip: flips[at], slice: slices[at], may_end };
            let index = next.corners as usize % TWISTS * SLICES + usize::from(next.slice);
            if !out.try_prune(1, tables.twist_and_slice.get(index)) {
                out.push(turn, next, 1);
            }
        }
    }
}

impl Problem for FirstPhase<'_> {
    type State = Orientation;
    type Action = Turn;
    type Cost = u32;

    fn initial(&self) -> Orientation {
        self.start
    }

    fn is_goal(&self, state: &Orientation) -> bool {
        state.may_end && (state.corners % TWISTS as u32, state.flip, state.slice) == (0, 0, 0)
    }

    fn successors(&self, state: &Orientation, out: &mut impl Successors<Self>) {
        self.push_turns(state, 6, out);
    }

    fn successors_after(&self, state: &Orientation, last: &Turn, out: &mut impl Successors<Self>) {
        self.push_turns(state, last.face(), out);
    }

    #[inline(always)]
    fn heuristic(&self, state: &Orientation) -> u32 {
        let (twist, flip, slice) =
            (state.corners as usize % TWISTS, usize::from(state.flip), usize::from(state.slice));
        let Self { tables, .. } = self;
        let with_slice = tables
            .twist_and_slice
            .get(twist * SLICES + slice)
            .max(tables.flip_and_slice.get(flip * SLICES + slice));
        with_slice.max(tables.twist_and_flip.get(twist * FLIPS + flip))
    }
}

/// The orders of the corners, of the outer edges and of the slice's.
type Orders = (u32, u16, u16);

struct SecondPhase<'a> {
    moves: &'a MoveTables,
    tables: &'a TwoPhase,
    start: Orders,
}

impl SecondPhase<'_> {
    #[inline(always)]
    fn push_turns(
        &self,
        &(corners, outer, slice): &Orders,
        last_face: usize,
        out: &mut impl Successors<Self>,
    ) {
        let (tables, corners) = (self.tables, self.moves.turn_corners(corners));
        let (outer, slice) =
            (&tables.outer_orders[usize::from(outer)], &tables.slice_orders[usize::from(slice)]);
        for &turn in &tables.followers[last_face][1] {
            out.push(turn, (corners[turn.index()], outer[turn.index()], slice[turn.index()]), 1);
        }
    }
}

impl Problem for SecondPhase<'_> {
    type State = Orders;
    type Action = Turn;
    type Cost = u32;

    fn initial(&self) -> Orders {
        self.start
    }

    fn is_goal(&self, state: &Orders) -> bool {
        *state == (0, 0, 0)
    }

    fn successors(&self, state: &Orders, out: &mut impl Successors<Self>) {
        self.push_turns(state, 6, out);
    }

    fn successors_after(&self, state: &Orders, last: &Turn, out: &mut impl Successors<Self>) {
        self.push_turns(state, last.face(), out);
    }

    #[inline(always)]
    fn heuristic(&self, &(corners, outer, slice): &Orders) -> u32 {
        let index = |order: usize| order * FOURS + usize::from(slice);
        let of_corners = self.tables.corners_and_slice.get(index(corners as usize / TWISTS));
        of_corners.max(self.tables.edges_and_slice.get(index(outer.into())))
    }
}

/// The search of one cube that is held in one way.
struct Axis<'a> {
    view: [usize; 6],
    edge_places: [usize; 12],
    first_phases: Search<FirstPhase<'a>, IdaStar>,
    /// The length of the last first phase.
    depth: usize,
}

pub struct Attempts<'a>([Axis<'a>; 3]);

impl<'a> Attempts<'a> {
    pub fn new(moves: &'a MoveTables, tables: &'a TwoPhase, stickers: &Stickers) -> Self {
        Self(AXES.map(|view| {
            let (corners, edges) = facelets::pieces(stickers, view);
            let flip =
                flip_number(edges.iter().filter(|it| it.orientation == 1).map(|it| it.place));
            let set: usize = SLICE_EDGES.iter().map(|&edge| 1 << edges[edge].place).sum();
            let slice = tables.slice_sets.iter().position(|&it| it == set).expect("four places");
            let start =
                Orientation { corners, flip: flip as u16, slice: slice as u16, may_end: true };
            let first_phases = IdaStar::new().search(FirstPhase { moves, tables, start });
            Axis { view, edge_places: edges.map(|it| it.place), first_phases, depth: 0 }
        }))
    }

    /// Tries one more first phase, the shortest of any axis. Returns a solution if that leads to one
    /// of at most `most` turns. It ends in `Pruned` once first phases alone are longer.
    pub fn next(&mut self, most: usize, limits: &Limits) -> Result<Option<Vec<Turn>>, SearchError> {
        let axis = self.0.iter_mut().min_by_key(|axis| axis.depth).expect("three axes");
        let first = axis.first_phases.next_solution(limits)?.filter(|_| axis.depth <= most);
        let first = first.ok_or(ErrorKind::Pruned)?;
        axis.depth = first.actions().len();
        let FirstPhase { moves, tables, .. } = *axis.first_phases.problem();
        let after =
            |place: usize, turn: &Turn| usize::from(tables.edge_places[place][turn.index()]);
        let place_of = |edge: usize| first.actions().iter().fold(axis.edge_places[edge], after);
        let outer = order(OUTER_EDGES.map(place_of), OUTER_EDGES) as u16;
        let start =
            (first.goal().corners, outer, order(SLICE_EDGES.map(place_of), SLICE_EDGES) as u16);
        // The first turn of the second phase may merge with the last of the first.
        let longest = (most + 1).saturating_sub(axis.depth).min(LONGEST_SECOND_PHASE);
        let engine = IdaStar::new().max_cost(longest as u32);
        let Ok(second) = engine.solve(SecondPhase { moves, tables, start }) else {
            return Ok(None);
        };
        let real_face =
            |turn: &Turn| axis.view.iter().position(|&it| it == turn.face()).expect("a face");
        let turns = first.actions().iter().chain(second.actions());
        let turns = turn::simplified(turns.map(|turn| turn.on_face(real_face(turn))));
        Ok(Some(turns).filter(|turns| turns.len() <= most))
    }
}
