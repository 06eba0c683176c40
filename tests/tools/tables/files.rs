use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use statewalk::Limits;
use statewalk::heuristic::{PatternDatabase, TableBuilder, TableError};

use crate::tables::graph::Graph;

/// Five nodes in a line, in format version 1. Every later version of the crate must read it.
const VERSION_1: &[u8] = include_bytes!("line-v1.pdb");

/// The same in version 2.
const VERSION_2: &[u8] = include_bytes!("line-v2.pdb");

fn line() -> PatternDatabase {
    TableBuilder::new(&Limits::new()).build(&Graph::line(5), |_| {}).unwrap()
}

fn load(path: &Path, label: &str, entries: usize) -> Result<PatternDatabase, TableError> {
    TableBuilder::new(&Limits::new()).load(path, label, entries, |_| {})
}

#[test]
fn version_1_is_read_and_written() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("line.pdb");
    line().save(&path, "line").unwrap();
    assert_eq!(fs::read(&path).unwrap(), VERSION_1);
    assert_eq!(load(&path, "line", 5).unwrap().as_bytes(), [0, 1, 2, 3, 4]);
    for (label, entries, cause) in [
        ("lin", 5, r#"was built for "line", not "lin""#),
        ("lines", 5, r#"was built for "line", not "lines""#),
        ("line", 6, "has 5 entries, not 6"),
    ] {
        let error = load(&path, label, entries).unwrap_err().to_string();
        assert!(error.ends_with(cause), "{error}");
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_caught() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("line.pdb");
    let cuts = (0..VERSION_1.len()).map(|length| VERSION_1[..length].to_vec());
    let flips = (0..VERSION_1.len() * 8).map(|bit| {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for bytes in cuts.chain(flips).chain([[VERSION_1, b"\n"].concat()]) {
        fs::write(&path, &bytes).unwrap();
        assert!(matches!(load(&path, "line", 5), Err(TableError::BadFile { .. })), "{bytes:?}");
    }
}

#[test]
fn writers_at_once_never_show_a_partial_file() {
    let directory = tempfile::tempdir().unwrap();
    let (path, table) = (directory.path().join("line.pdb"), line());
    let save_and_load = || {
        for _ in 0..10 {
            table.save(&path, "line").unwrap();
            load(&path, "line", 5).unwrap();
        }
    };
    std::thread::scope(|scope| drop([(); 3].map(|()| scope.spawn(save_and_load))));
    assert_eq!(directory.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_failed_save_leaves_nothing_and_clears_what_a_kill_left() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name);
    fs::create_dir(path("taken")).unwrap();
    File::create(path(".statewalk-table-in-use")).unwrap();
    for old in [".statewalk-table-killed", "notes"] {
        File::create(path(old)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    assert!(matches!(line().save(path("taken"), "line"), Err(TableError::Io { .. })));
    let mut left: Vec<_> =
        directory.path().read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    left.sort();
    assert_eq!(left, [".statewalk-table-in-use", "notes", "taken"].map(path));
}

#[test]
fn a_compact_table_loads_from_either_version() {
    let directory = tempfile::tempdir().unwrap();
    let (old, new) = (directory.path().join("old.pdb"), directory.path().join("new.pdb"));
    fs::write(&old, VERSION_1).unwrap();
    let mut builder = TableBuilder::new(&Limits::new());
    builder.load_compact(&old, "line", 5, |_| {}).unwrap().save(&new, "line").unwrap();
    assert_eq!(fs::read(&new).unwrap(), VERSION_2);
    let table = builder.load_compact(&new, "line", 5, |_| {}).unwrap();
    assert!((0..5).map(|node| table.get(node)).eq(0..5));
    assert!(load(&new, "line", 5).unwrap_err().to_string().contains("load_compact"));
}
