//! A table on disk. `docs/pattern-databases.md` gives the format.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::compact;
use super::error::TableError;
use super::table_meter::{CHUNK_BYTES, TableMeter};
use crate::store::Block;

const MAGIC: [u8; 8] = *b"SWALKPDB";
const HEADER_BYTES: u64 = 24;
const CHECKSUM_BYTES: u64 = 4;

const TEMPORARY_PREFIX: &str = ".statewalk-table-";
/// A temporary file that nobody has written to for this long was left by a killed process.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// How the entries are stored. Its number is the format's version.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Bytes = 1,
    Nibbles = 2,
}

impl Layout {
    #[inline]
    fn bytes(self, entries: u64) -> u64 {
        if self == Self::Bytes { entries } else { entries.div_ceil(2) }
    }
}

#[inline]
pub(super) fn write(
    path: &Path,
    label: &str,
    entries: usize,
    layout: Layout,
    costs: &[u8],
) -> Result<(), TableError> {
    replace(path, label, entries, layout, costs).map_err(TableError::io(path))
}

#[inline]
fn replace(
    path: &Path,
    label: &str,
    entries: usize,
    layout: Layout,
    costs: &[u8],
) -> io::Result<()> {
    let label_bytes = u32::try_from(label.len()).map_err(io::Error::other)?;
    let path = std::path::absolute(path)?;
    let directory = path.parent().unwrap_or(&path);
    remove_abandoned(directory);
    let (temporary, mut file) = create_temporary(directory)?;
    let (version, entries) = ((layout as u32).to_le_bytes(), (entries as u64).to_le_bytes());
    let parts =
        [&MAGIC[..], &version, &label_bytes.to_le_bytes(), &entries, label.as_bytes(), costs];
    let mut checksum = crc32fast::Hasher::new();
    parts.iter().for_each(|part| checksum.update(part));
    let checksum = checksum.finalize().to_le_bytes();
    let written =
        parts.into_iter().chain([&checksum[..]]).try_for_each(|part| file.write_all(part));
    let replaced =
        written.and_then(|()| file.sync_data()).and_then(|()| fs::rename(&temporary, &path));
    replaced.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

#[inline]
fn create_temporary(directory: &Path) -> io::Result<(PathBuf, File)> {
    let path = directory
        .join(format!("{TEMPORARY_PREFIX}{:016x}", RandomState::new().hash_one(directory)));
    File::create_new(&path).map(|file| (path, file))
}

/// A file that cannot be removed does no harm, so errors are ignored.
#[inline]
fn remove_abandoned(directory: &Path) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && age().is_some_and(|age| age > ABANDONED_AFTER)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[inline]
pub(super) fn read(
    path: &Path,
    label: &str,
    entries: usize,
    layout: Layout,
    table_meter: &mut TableMeter,
    progress: &mut dyn FnMut(f64),
) -> Result<Block<u8>, TableError> {
    let file = File::open(path).map_err(TableError::io(path))?;
    let mut reader = Reader { path, file, checksum: crc32fast::Hasher::new() };
    let stored = reader.expect_header(label, entries)?;
    if stored == Layout::Nibbles && layout == Layout::Bytes {
        return Err(
            reader.bad("has format version 2, with entries of four bits: use `load_compact`")
        );
    }
    let (total, mut unpacked) = (stored.bytes(entries as u64) as usize, Vec::new());
    let mut costs = table_meter.allocate(layout.bytes(entries as u64) as usize)?;
    for done in (0..total).step_by(CHUNK_BYTES) {
        table_meter.poll()?;
        progress(done as f64 / total as f64);
        let chunk = CHUNK_BYTES.min(total - done);
        if stored == layout {
            costs.push_copies(0, chunk);
            reader.fill(&mut costs[done..])?;
        } else {
            unpacked.resize(chunk, 0);
            reader.fill(&mut unpacked)?;
            compact::append(&mut costs, &unpacked);
        }
    }
    let checksum = reader.checksum.clone().finalize();
    if u32::from_le_bytes(reader.array()?) != checksum {
        return Err(reader.bad("is damaged: its checksum does not match"));
    }
    Ok(costs)
}

struct Reader<'a> {
    path: &'a Path,
    file: File,
    checksum: crc32fast::Hasher,
}

impl Reader<'_> {
    #[inline]
    fn expect_header(&mut self, label: &str, entries: usize) -> Result<Layout, TableError> {
        if self.array()? != MAGIC {
            return Err(self.bad("is not a pattern database"));
        }
        let layout = match u32::from_le_bytes(self.array()?) {
            1 => Layout::Bytes,
            2 => Layout::Nibbles,
            version => return Err(self.bad(format!("has format version {version}, not 1 or 2"))),
        };
        let label_bytes = u32::from_le_bytes(self.array()?);
        let stored = u64::from_le_bytes(self.array()?);
        let length = self.file.metadata().map_err(TableError::io(self.path))?.len();
        let expected = layout
            .bytes(stored)
            .saturating_add(HEADER_BYTES + u64::from(label_bytes) + CHECKSUM_BYTES);
        if length != expected {
            return Err(self.bad(format!("is damaged: it has {length} bytes, not {expected}")));
        }
        // Enough to tell a longer label and to show it, however long the header says it is.
        let mut found = vec![0; (label_bytes as usize).min(label.len() + 200)];
        self.fill(&mut found)?;
        if found != label.as_bytes() {
            let found = String::from_utf8_lossy(&found);
            return Err(self.bad(format!("was built for {found:?}, not {label:?}")));
        }
        if stored != entries as u64 {
            return Err(self.bad(format!("has {stored} entries, not {entries}")));
        }
        Ok(layout)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], TableError> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    #[inline]
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), TableError> {
        self.file.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.bad("is truncated"),
            _ => TableError::io(self.path)(error),
        })?;
        self.checksum.update(bytes);
        Ok(())
    }

    fn bad(&self, reason: impl Into<String>) -> TableError {
        TableError::BadFile { path: self.path.into(), reason: reason.into() }
    }
}
