//! Draws the README's chart from the rows of one race.

use std::fmt::Write;

/// The rows that are drawn, and their captions.
const SHOWN: [(&str, &str); 8] = [
    ("everyday/grid-3", "A*, a 3×3 grid"),
    ("everyday/short/Berlin_0_256", "A*, short routes on a city map"),
    ("everyday/all/Berlin_0_256", "A*, routes of all lengths"),
    ("everyday/field/Berlin_0_256", "Distances to every cell"),
    ("everyday/grid-1500", "A*, a 1500×1500 grid"),
    ("everyday/hanoi", "BFS, Hanoi with four pegs"),
    ("astar/korf", "A*, 15-puzzles"),
    ("ida/korf", "IDA*, 15-puzzles"),
];
const LEFT: f64 = 220.0;
const LONGEST_BAR: f64 = 430.0;
const PLAIN: &str = "#2b6cb0";
const TUNED: &str = "#dd6b20";

/// Each row's name, and its speed against the peer: plain, and tuned if it was run so.
#[derive(Default)]
pub struct Chart(Vec<(String, Vec<f64>)>);

impl Chart {
    pub fn add(&mut self, row: &str, speeds: &[f64]) {
        self.0.push((row.to_owned(), speeds.to_vec()));
    }

    pub fn to_svg(&self) -> Result<String, std::fmt::Error> {
        let speeds = |name| self.0.iter().find(|row| row.0 == name).map(|row| &row.1);
        let rows: Vec<_> =
            SHOWN.iter().filter_map(|&(name, caption)| Some((caption, speeds(name)?))).collect();
        let scale =
            LONGEST_BAR / rows.iter().flat_map(|row| row.1).fold(1.0, |most, it| it.max(most));
        let (mut body, mut y) = (String::new(), 56);
        for (caption, speeds) in rows {
            let (right, middle) = (LEFT - 8.0, y + 4 + 7 * speeds.len());
            writeln!(body, r#"<text x="{right}" y="{middle}" text-anchor="end">{caption}</text>"#)?;
            for (speed, colour) in speeds.iter().zip([PLAIN, TUNED]) {
                let (width, end, base) = (speed * scale, LEFT + speed * scale + 5.0, y + 11);
                writeln!(
                    body,
                    r#"<rect x="{LEFT}" y="{y}" width="{width:.0}" height="13" fill="{colour}"/>"#
                )?;
                writeln!(body, r#"<text x="{end:.0}" y="{base}">{speed:.1}×</text>"#)?;
                y += 14;
            }
            y += 8;
        }
        let (par, height, foot) = (LEFT + scale, y + 22, y + 13);
        Ok(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}" font-family="sans-serif" font-size="12">
<rect width="700" height="{height}" fill="white"/>
<text x="{LEFT}" y="20" font-size="14" font-weight="bold">Speed against pathfinding, on the same user code</text>
<text x="{LEFT}" y="42" fill="{PLAIN}">■ as it is</text>
<text x="300" y="42" fill="{TUNED}">■ with a state index and a workspace</text>
{body}<path d="M{par:.0} 50V{y}" stroke="black" stroke-dasharray="3"/>
<text x="{par:.0}" y="{foot}" text-anchor="middle">pathfinding</text>
</svg>
"#
        ))
    }
}
