//! Reads a Moving AI map: `type`, `height`, `width`, the word `map`, and the rows.

use super::map::{Map, Terrain};

/// The error is a message for the user.
pub fn parse(text: &str) -> Result<Map, String> {
    let lines = text.lines().map(str::trim).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty());
    let (width, height) = header(&mut lines)?;
    let (mut terrain, mut rows) = (Vec::new(), 0);
    for (line, number) in lines {
        if rows == height {
            return Err(format!("line {number}: more rows than the height of {height}"));
        }
        let before = terrain.len();
        for (symbol, column) in line.chars().zip(1..).filter(|(symbol, _)| !symbol.is_whitespace())
        {
            terrain.push(terrain_of(symbol).ok_or_else(|| {
                format!("line {number}, column {column}: {symbol:?} is none of . G S W @ O T")
            })?);
        }
        let cells = terrain.len() - before;
        if cells != usize::from(width) {
            return Err(format!("line {number}: {cells} cells, but the width is {width}"));
        }
        rows += 1;
    }
    if rows < height {
        return Err(format!("the map ends after {rows} of its {height} rows"));
    }
    Map::new(width, height, &terrain).map_err(|error| error.to_string())
}

/// Reads up to the word `map`, passing over titles and comments. Returns the width and height.
fn header<'a>(lines: impl Iterator<Item = (&'a str, usize)>) -> Result<(u16, u16), String> {
    let (mut width, mut height) = (None, None);
    for (line, number) in lines {
        let line = line.to_lowercase();
        let words = line.split(|c: char| c.is_whitespace() || ":=".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(3).collect();
        let side = |name: &str, value: &str| {
            value.parse().ok().filter(|&side: &u16| side > 0).ok_or_else(|| {
                format!("line {number}: the {name} must be from 1 to {}, not {value:?}", u16::MAX)
            })
        };
        match words[..] {
            ["width", value] => width = Some(side("width", value)?),
            ["height", value] => height = Some(side("height", value)?),
            ["type", kind] if kind != "octile" => {
                return Err(format!("line {number}: the type must be octile, not {kind:?}"));
            }
            ["map"] => {
                let missing = || format!("line {number}: `height` and `width` must come first");
                return width.zip(height).ok_or_else(missing);
            }
            _ => {}
        }
    }
    Err("no line says `map`; a map begins with `type octile`, `height H`, `width W`, `map`".into())
}

fn terrain_of(symbol: char) -> Option<Terrain> {
    match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Terrain::Land),
        'W' => Some(Terrain::Water),
        '@' | 'O' | 'T' => Some(Terrain::Blocked),
        _ => None,
    }
}
