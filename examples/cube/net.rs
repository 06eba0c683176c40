//! Draws a cube unfolded, by following each sticker through space.

use std::fmt::Write;

use crossterm::style::{Color, Stylize};

use crate::turn::{FACES, Turn};

/// To the right, up and towards the viewer.
type Vector = [i32; 3];

/// For each face: outwards, then rightwards and downwards in the drawing.
const AXES: [[Vector; 3]; 6] = [
    [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
    [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
    [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
];
/// White, red, green, yellow, orange and blue, of a terminal's 256.
const COLOURS: [u8; 6] = [231, 160, 34, 226, 208, 27];
/// The faces in each band of the drawing.
const LAYOUT: [&[Option<usize>]; 3] =
    [&[None, Some(0)], &[Some(4), Some(2), Some(1), Some(5)], &[None, Some(3)]];

/// The face that each sticker belongs on: face by face, and row by row as they are drawn.
pub type Stickers = [usize; 54];

/// The cube that `scramble` makes of a solved one.
pub fn scrambled(scramble: &[Turn]) -> Stickers {
    let offset = |index: usize| (index % 3) as i32 - 1;
    std::array::from_fn(|at| home_face(at / 9, offset(at), offset(at / 3), scramble))
}

/// Each sticker shows the letter of the face that it belongs on.
pub fn draw(stickers: &Stickers, in_colour: bool) -> String {
    let mut text = String::new();
    for (row, indexes) in rows().enumerate() {
        for (column, index) in indexes.enumerate() {
            let home = index.map(|index| stickers[index]);
            let sticker = format!(" {} ", home.map_or(' ', |home| FACES[home]));
            let _ = match home.filter(|_| in_colour) {
                Some(home) => {
                    write!(text, "{}", sticker.black().on(Color::AnsiValue(COLOURS[home])))
                }
                None => write!(text, "{sticker}"),
            };
            text += if column % 3 == 2 { " " } else { "" };
        }
        text += if row % 3 == 2 { "\n\n" } else { "\n" };
    }
    text.trim_end_matches('\n').to_owned()
}

/// For each row of the drawing, the index of each sticker, or `None` for a gap.
pub fn rows() -> impl Iterator<Item = impl Iterator<Item = Option<usize>>> {
    (0..9).map(|row| {
        let three = move |face: &Option<usize>| {
            [0, 1, 2].map(|column| face.map(|face| 9 * face + 3 * (row % 3) + column))
        };
        LAYOUT[row / 3].iter().flat_map(three)
    })
}

/// The index of the sticker on `face` of the piece that touches all of `faces`.
pub fn sticker_index(face: usize, faces: &[usize]) -> usize {
    let [_, across, along] = AXES[face];
    let offset = |axis| 1 + faces.iter().map(|&other| dot(AXES[other][0], axis)).sum::<i32>();
    9 * face + (3 * offset(along) + offset(across)) as usize
}

/// Undoes the scramble for one sticker, which lies 2 from the centre on its face's axis.
fn home_face(face: usize, right: i32, down: i32, scramble: &[Turn]) -> usize {
    let [out, across, along] = AXES[face];
    let mut sticker: Vector =
        std::array::from_fn(|i| 2 * out[i] + right * across[i] + down * along[i]);
    for turn in scramble.iter().rev() {
        let axis = AXES[turn.face()][0];
        let height = dot(sticker, axis);
        for _ in (0..turn.quarters()).filter(|_| height > 0) {
            let cross = |i: usize, j: usize| axis[i] * sticker[j] - axis[j] * sticker[i];
            sticker = std::array::from_fn(|i| cross((i + 1) % 3, (i + 2) % 3) + height * axis[i]);
        }
    }
    AXES.iter().position(|axes| dot(sticker, axes[0]) == 2).expect("a sticker is on a face")
}

fn dot(a: Vector, b: Vector) -> i32 {
    (0..3).map(|i| a[i] * b[i]).sum()
}
