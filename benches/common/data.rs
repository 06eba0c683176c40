//! Public benchmark data, read from the directory that `STATEWALK_DATA` names.

use std::path::PathBuf;

/// Returns the text of a data file, or says why it is skipped. A directory without it is a fault.
pub fn read(name: &str) -> Option<String> {
    let Some(directory) = std::env::var_os("STATEWALK_DATA") else {
        eprintln!("skipping {name}: STATEWALK_DATA is not set");
        return None;
    };
    let text = std::fs::read_to_string(PathBuf::from(directory).join(name));
    let text = text.unwrap_or_else(|error| panic!("STATEWALK_DATA has no {name}: {error}"));
    assert!(!text.trim().is_empty(), "{name} in STATEWALK_DATA is empty");
    Some(text)
}

/// A sliding-tile board whose goal has the blank first.
pub struct Instance {
    pub id: u32,
    pub tiles: String,
    pub optimal: u32,
}

impl Instance {
    /// Four bits to a cell, the first cell lowest.
    pub fn packed(&self) -> u64 {
        let tiles = self.tiles.split(' ').map(|tile| tile.parse::<u64>().expect("a tile"));
        tiles.rfold(0, |bits, tile| bits << 4 | tile)
    }
}

/// Reads a file of the `tiles` directory. It is empty if the file is skipped.
pub fn instances(file: &str) -> Vec<Instance> {
    let text = read(&format!("tiles/{file}")).unwrap_or_default();
    let parse = |line: &str| {
        let [id, tiles, optimal] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        Some(Instance { id: id.parse().ok()?, tiles: tiles.into(), optimal: optimal.parse().ok()? })
    };
    text.lines().skip(1).map(|line| parse(line).expect("id, tiles and optimal")).collect()
}
