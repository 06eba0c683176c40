//! Numbers the ways that the corners, or six of the edges, can lie, and tabulates what each turn
//! does to those numbers. The solved cube is 0 in both.

use crate::turn::{TURNS, Turn};

pub const TWISTS: usize = 3_usize.pow(7);
const FLIPS: usize = 1 << 6;
pub const CORNER_STATES: usize = 40_320 * TWISTS;
pub const EDGE_STATES: usize = 665_280 * FLIPS;

/// For each face, the places that a quarter turn carries a corner through. The places are URF, UFL,
/// ULB, UBR, DFR, DLF, DBL and DRB.
const CORNER_CYCLES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 3, 7, 4], [1, 0, 4, 5], [5, 4, 7, 6], [2, 1, 5, 6], [3, 2, 6, 7]];
/// The same for edges: UR, UF, UL, UB, FR, FL, DR, DF, DL, DB, BR and BL.
const EDGE_CYCLES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [4, 0, 10, 6], [1, 4, 7, 5], [7, 6, 9, 8], [2, 5, 8, 11], [3, 11, 9, 10]];

/// Move tables, with a row for each value of a coordinate and a column for each turn.
pub struct MoveTables {
    /// Already multiplied by the number of twists.
    corner_places: Vec<[u32; TURNS]>,
    corner_twists: Vec<[u32; TURNS]>,
    /// The edges' new places, and in the lowest six bits which of them flip.
    edges: Vec<[u32; TURNS]>,
}

impl MoveTables {
    pub const BYTES: usize = (CORNER_STATES / TWISTS + TWISTS + EDGE_STATES / FLIPS) * TURNS * 4;

    pub fn new() -> Self {
        let corner_places = tabulate(CORNER_STATES / TWISTS, TWISTS, |number| {
            let places = unrank::<8>(number, 8);
            CORNER_CYCLES.map(|cycle| (rank(places.map(|place| carried(place, cycle)), 8), 0))
        });
        let corner_twists =
            tabulate(TWISTS, 1, |number| std::array::from_fn(|face| (twisted(number, face), 0)));
        let edges = tabulate(EDGE_STATES / FLIPS, FLIPS, |number| {
            let places = unrank::<6>(number, 12);
            std::array::from_fn(|face| {
                let next = places.map(|place| quarter_turn_edge(place, face));
                let flipped = (0..6).filter(|&edge| next[edge].1);
                (rank(next.map(|it| it.0), 12), flipped.map(|edge| 1 << edge).sum())
            })
        });
        Self { corner_places, corner_twists, edges }
    }

    /// Returns the corners after each turn, by the turn's index.
    #[inline(always)]
    pub fn turn_corners(&self, corners: u32) -> [u32; TURNS] {
        let places = &self.corner_places[corners as usize / TWISTS];
        let twists = &self.corner_twists[corners as usize % TWISTS];
        std::array::from_fn(|turn| places[turn] + twists[turn])
    }

    #[inline(always)]
    pub fn turn_edges(&self, edges: u32, turn: Turn) -> u32 {
        self.edges[edges as usize / FLIPS][turn.index()] ^ (edges % FLIPS as u32)
    }

    #[inline(always)]
    pub fn prefetch_edges(&self, edges: u32) {
        let row = &self.edges[edges as usize / FLIPS];
        statewalk::prefetch(&row[0]);
        statewalk::prefetch(&row[TURNS - 1]);
    }
}

/// The number of the corners, from the place of each corner and the twist at each place.
pub fn corner_number(places: [usize; 8], twists: [usize; 8]) -> u32 {
    (rank(places, 8) * TWISTS + twist_number(twists)) as u32
}

/// The number of the first six edges, from the place and the flip of each.
pub fn edge_number(places: [usize; 6], flips: [usize; 6]) -> u32 {
    (rank(places, 12) * FLIPS + flips.iter().rfold(0, |bits, flip| 2 * bits + flip)) as u32
}

/// Makes a move table from what a quarter turn of each face does to a number: the next number, and
/// the bits that it flips. An entry is the number times `scale`, plus those bits.
fn tabulate(
    rows: usize,
    scale: usize,
    quarter_turns: impl Fn(usize) -> [(usize, usize); 6],
) -> Vec<[u32; TURNS]> {
    let mut table = vec![[0; TURNS]; rows];
    for (number, row) in table.iter_mut().enumerate() {
        for (face, (next, flips)) in quarter_turns(number).into_iter().enumerate() {
            row[3 * face] = (next * scale + flips) as u32;
        }
    }
    // A half turn is one quarter turn after another, and so on.
    for quarters in 1..3 {
        for number in 0..rows {
            for quarter_turn in (0..TURNS).step_by(3) {
                let so_far = table[number][quarter_turn + quarters - 1] as usize;
                table[number][quarter_turn + quarters] =
                    table[so_far / scale][quarter_turn] ^ (so_far % scale) as u32;
            }
        }
    }
    table
}

/// Where a quarter turn of `face` takes the edge at `place`, and whether it flips it. Only F and B do.
pub fn quarter_turn_edge(place: usize, face: usize) -> (usize, bool) {
    let next = carried(place, EDGE_CYCLES[face]);
    (next, face % 3 == 2 && next != place)
}

fn carried(place: usize, cycle: [usize; 4]) -> usize {
    cycle.iter().position(|&it| it == place).map_or(place, |at| cycle[(at + 1) % 4])
}

/// The twists of seven places are the digits of `number` in base 3. They fix the eighth.
fn twisted(number: usize, face: usize) -> usize {
    let mut before: [usize; 8] =
        std::array::from_fn(|place| number / 3_usize.pow(place as u32) % 3);
    before[7] = 2 * before.iter().sum::<usize>() % 3;
    let (mut after, cycle) = (before, CORNER_CYCLES[face]);
    // U and D twist nothing.
    let added = if face.is_multiple_of(3) { [0; 4] } else { [2, 1, 2, 1] };
    for at in 0..4 {
        after[cycle[at]] = (before[cycle[(at + 3) % 4]] + added[at]) % 3;
    }
    twist_number(after)
}

fn twist_number(twists: [usize; 8]) -> usize {
    twists[..7].iter().rfold(0, |number, twist| 3 * number + twist)
}

/// The Lehmer code of where `N` pieces lie among `count` places.
pub fn rank<const N: usize>(places: [usize; N], count: usize) -> usize {
    (0..N).fold(0, |number, piece| {
        let taken_below = places[..piece].iter().filter(|&&other| other < places[piece]).count();
        number * (count - piece) + places[piece] - taken_below
    })
}

pub fn unrank<const N: usize>(mut number: usize, count: usize) -> [usize; N] {
    let mut places = [0; N];
    for piece in (0..N).rev() {
        let place = number % (count - piece);
        number /= count - piece;
        places[piece] = place;
        places[piece + 1..].iter_mut().for_each(|later| *later += usize::from(*later >= place));
    }
    places
}
