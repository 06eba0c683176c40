//! The one reader of tables whose fields are parted by a delimiter, such as CSV and TSV.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord, Trim};

/// Returns the rows that are not empty, each with the number of lines above it. A quoted field may
/// span lines.
#[inline]
pub(super) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    // Text in memory, in rows of any length, gives the reader nothing to fail on.
    let records = reader(text.as_bytes(), delimiter).into_records().flatten();
    records.filter(|record| record.iter().any(|field| !field.is_empty())).map(move |record| {
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        // A position is that of any blank lines before the row.
        let blank = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count();
        (line as usize - 1 + blank, without_padding(record, delimiter))
    })
}

/// Reads single lines as rows, so that a stray quote spoils no other line.
pub(super) struct LineReader {
    reader: Reader<Cursor<String>>,
    delimiter: u8,
}

impl LineReader {
    #[inline]
    pub(super) fn new(delimiter: u8) -> Self {
        Self { reader: reader(Cursor::default(), delimiter), delimiter }
    }

    #[inline]
    pub(super) fn fields(&mut self, line: &str) -> StringRecord {
        // To `csv`, a quote opens a field only straight after the delimiter.
        let opening = format!("{}\"", char::from(self.delimiter));
        let line = line.trim_start_matches(' ').replace(&opening.replace('"', " \""), &opening);
        *self.reader.get_mut() = Cursor::new(line);
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        let record = rewound.ok().and_then(|()| self.reader.records().next()?.ok());
        without_padding(record.unwrap_or_default(), self.delimiter)
    }
}

#[inline]
fn reader<R: std::io::Read>(source: R, delimiter: u8) -> Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(source)
}

/// A run of spaces is one delimiter.
#[inline]
fn without_padding(record: StringRecord, delimiter: u8) -> StringRecord {
    match delimiter {
        b' ' => record.iter().filter(|field| !field.is_empty()).collect(),
        _ => record,
    }
}
