//! Draws the README's chart from the rows of one race.

use std::fmt::{self, Write};

/// Against the peer: the router, the router once prepared, and the peer's code on statewalk's A*.
pub type Speeds = [f64; 3];

/// The rows that are drawn, and their captions.
const SHOWN: [(&str, &str); 8] = [
    ("all/maze512-32-0", "A maze"),
    ("all/brc202d", "A game level"),
    ("all/Berlin_0_256", "City streets"),
    ("all/caves", "Caves"),
    ("all/random512-10-0", "Noise, 10% blocked"),
    ("all/noise-35", "Noise, 35% blocked"),
    ("all/hills", "Hills, costs 1 to 9"),
    ("short/mean", "Routes shorter than 50"),
];
/// For each of `Speeds`: its colour, and the place and text of its legend.
const BARS: [(&str, u32, &str); 3] = [
    ("#2b6cb0", 160, "the router"),
    ("#dd6b20", 255, "the router, prepared"),
    ("#718096", 410, "the same user code on statewalk's A*"),
];
const LEFT: f64 = 160.0;
const LONGEST_BAR: f64 = 480.0;
const TOP: u32 = 76;

pub fn to_svg(rows: &[(String, Speeds)]) -> Result<String, fmt::Error> {
    let speeds = |name| rows.iter().find(|row| row.0 == name).map(|row| row.1);
    let rows: Vec<_> =
        SHOWN.iter().filter_map(|&(name, caption)| Some((caption, speeds(name)?))).collect();
    let decades = rows.iter().flat_map(|row| row.1).fold(10.0, f64::max).log10();
    let place = |speed: f64| LEFT + speed.log10() / decades * LONGEST_BAR;
    let (mut body, bottom) = (String::new(), TOP + 47 * rows.len() as u32);
    for (colour, x, text) in BARS {
        writeln!(body, r#"<text x="{x}" y="62" fill="{colour}">■ {text}</text>"#)?;
    }
    for speed in (0..=decades as u32).map(|power| 10_u32.pow(power)) {
        let (x, y) = (place(speed.into()), bottom + 13);
        writeln!(body, r##"<path d="M{x:.0} {}V{bottom}" stroke="#ddd"/>"##, TOP - 4)?;
        writeln!(body, r#"<text x="{x:.0}" y="{y}" text-anchor="middle">{speed}×</text>"#)?;
    }
    for ((caption, speeds), top) in rows.into_iter().zip((TOP..).step_by(47)) {
        let (right, middle) = (LEFT - 8.0, top + 23);
        writeln!(body, r#"<text x="{right}" y="{middle}" text-anchor="end">{caption}</text>"#)?;
        for ((speed, (colour, ..)), y) in speeds.into_iter().zip(BARS).zip((top..).step_by(13)) {
            let (x, width) = (place(speed).min(LEFT), (place(speed) - LEFT).abs());
            let (end, base, decimals) = (x + width + 5.0, y + 10, usize::from(speed < 10.0));
            writeln!(
                body,
                r#"<rect x="{x:.0}" y="{y}" width="{width:.0}" height="12" fill="{colour}"/>"#
            )?;
            writeln!(body, r#"<text x="{end:.0}" y="{base}">{speed:.decimals$}×</text>"#)?;
        }
    }
    let (height, foot) = (bottom + 40, bottom + 31);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}" font-family="sans-serif" font-size="12">
<rect width="700" height="{height}" fill="white"/>
<text x="{LEFT}" y="20" font-size="14" font-weight="bold">Routes on grids: speed against pathfinding's A*</text>
<text x="{LEFT}" y="40">The router's gain comes from a better algorithm, not from the same user code.</text>
{body}<text x="{LEFT}" y="{foot}">The scale is logarithmic, and pathfinding is 1×.</text>
</svg>
"#
    ))
}
