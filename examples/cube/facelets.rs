//! A cube given by its 54 facelets: which piece lies where, and whether turns can lead there.

use crate::coordinates::{corner_number, edge_number};
use crate::net::{Stickers, sticker_index};
use crate::problem::{Cube, VIEWS};
use crate::turn::FACES;

/// The places in the order of the coordinates. A corner's faces go clockwise. A piece is neither
/// twisted nor flipped when its first face lies on the first face of its place.
const CORNERS: [&str; 8] = ["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"];
const EDGES: [&str; 12] = ["UR", "UF", "UL", "UB", "FR", "FL", "DR", "DF", "DL", "DB", "BR", "BL"];

const ORDER: &str = "give the faces in the order U, R, F, D, L, B, each row by row";

/// Where a piece lies, and how far it is twisted or flipped there.
#[derive(Clone, Copy)]
pub struct Piece {
    pub place: usize,
    pub orientation: usize,
}

/// Reads capitals that name faces, or colours, which the centres then give their faces.
pub fn parse(letters: &[char]) -> Result<Stickers, String> {
    if letters.len() != 54 {
        let count = letters.len();
        return Err(format!(
            "a cube has 54 facelets, not {count}; if these are turns, put spaces between them"
        ));
    }
    let centres: [char; 6] = std::array::from_fn(|face| letters[9 * face + 4]);
    let repeats = (1..6).any(|face| centres[..face].contains(&centres[face]));
    if repeats || (centres != FACES && centres.iter().all(|centre| FACES.contains(centre))) {
        return Err(format!("the centre facelets are {}: {ORDER}", String::from_iter(centres)));
    }
    let mut stickers = [0; 54];
    for (at, letter) in letters.iter().enumerate() {
        let face = centres.iter().position(|centre| centre == letter);
        stickers[at] =
            face.ok_or_else(|| format!("facelet {} is {letter}, which no centre is", at + 1))?;
    }
    for centre in centres {
        let count = letters.iter().filter(|&&letter| letter == centre).count();
        if count != 9 {
            return Err(format!("{count} facelets are {centre}, but a cube has 9 of each colour"));
        }
    }
    check(&stickers).map_err(|cause| format!("an impossible cube: {cause}"))?;
    Ok(stickers)
}

fn check(stickers: &Stickers) -> Result<(), String> {
    let corners = locate(CORNERS, "corner", stickers, VIEWS[0])?;
    let edges = locate(EDGES, "edge", stickers, VIEWS[0])?;
    let turned = |pieces: &[Piece]| pieces.iter().map(|piece| piece.orientation).sum::<usize>();
    if !turned(&corners).is_multiple_of(3) {
        return Err("a corner is twisted".to_owned());
    }
    if !turned(&edges).is_multiple_of(2) {
        return Err("an edge is flipped".to_owned());
    }
    if !(inversions(&corners) + inversions(&edges)).is_multiple_of(2) {
        return Err("two pieces are swapped, so the parity is wrong".to_owned());
    }
    Ok(())
}

/// The number of the corners and where each edge lies, on a possible cube that is held in `view`.
pub fn pieces(stickers: &Stickers, view: [usize; 6]) -> (u32, [Piece; 12]) {
    let corners = locate(CORNERS, "corner", stickers, view).expect("a possible cube");
    let mut twists = [0; 8];
    corners.iter().for_each(|corner| twists[corner.place] = corner.orientation);
    let edges = locate(EDGES, "edge", stickers, view).expect("a possible cube");
    (corner_number(corners.map(|it| it.place), twists), edges)
}

/// A possible cube, as the search for the fewest turns holds it.
pub fn cube(stickers: &Stickers) -> Cube {
    let seen = VIEWS.map(|view| pieces(stickers, view));
    let edges = seen.map(|(_, edges)| {
        let six: [Piece; 6] = std::array::from_fn(|edge| edges[edge]);
        edge_number(six.map(|it| it.place), six.map(|it| it.orientation))
    });
    Cube { corners: seen[0].0, edges }
}

/// Finds each of the pieces that `names` lists, on the cube as it is held in `view`.
fn locate<const N: usize>(
    names: [&str; N],
    kind: &str,
    stickers: &Stickers,
    view: [usize; 6],
) -> Result<[Piece; N], String> {
    let face_seen_as = |letter: char| {
        view.iter().position(|&face| FACES[face] == letter).expect("a view shows every face")
    };
    let mut pieces = [None; N];
    for (place, name) in names.iter().enumerate() {
        let faces: Vec<usize> = name.chars().map(face_seen_as).collect();
        let colour = |&face: &usize| FACES[view[stickers[sticker_index(face, &faces)]]];
        let shown: String = faces.iter().map(colour).collect();
        let found = (0..shown.len()).find_map(|orientation| {
            let upright = [&shown[orientation..], &shown[..orientation]].concat();
            Some((names.iter().position(|&name| name == upright)?, orientation))
        });
        let (piece, orientation) = found
            .ok_or_else(|| format!("the {kind} at {name} shows {shown}, as none does; {ORDER}"))?;
        if pieces[piece].replace(Piece { place, orientation }).is_some() {
            return Err(format!("the {kind} {} is there twice", names[piece]));
        }
    }
    Ok(pieces.map(|piece| piece.expect("as many pieces as places, and none twice")))
}

fn inversions(pieces: &[Piece]) -> usize {
    let before = |at: usize| pieces[..at].iter().filter(|it| it.place > pieces[at].place).count();
    (0..pieces.len()).map(before).sum()
}
