//! Picks the boards out of a CSV or TSV file that has other columns too.

use std::borrow::Cow;

use csv::StringRecord;

use crate::puzzles::delimited::LineReader;

/// Where the header put the column named `tiles`.
pub(super) struct TilesColumn<'a> {
    header: &'a str,
    names: StringRecord,
    place: usize,
    reader: LineReader,
    delimiter: char,
}

impl<'a> TilesColumn<'a> {
    #[inline]
    pub(super) fn find(header: &'a str) -> Option<Self> {
        if !header.to_ascii_lowercase().contains("tiles") {
            return None;
        }
        b"\t,;| ".iter().find_map(|&delimiter| {
            let mut reader = LineReader::new(delimiter);
            let names = reader.fields(header);
            let place = names.iter().position(|name| is_named(name, "tiles"))?;
            // With spaces alone, a title such as "Sliding tiles" would pass for a header.
            let is_header = names.len() > 1 && (delimiter != b' ' || is_named(&names[0], "id"));
            is_header.then(|| Self { header, names, place, reader, delimiter: delimiter.into() })
        })
    }

    /// Joined files repeat their header.
    pub(super) fn is_header(&self, line: &str) -> bool {
        line == self.header
    }

    /// The line's tiles, or all of it if it has too few fields.
    #[inline]
    pub(super) fn tiles<'b>(&mut self, line: &'b str) -> Cow<'b, str> {
        let fields = self.reader.fields(line);
        let Some(field) = fields.get(self.place) else {
            return line.into();
        };
        if field.contains([' ', ',', ';']) {
            return field.to_owned().into();
        }
        // Unquoted tiles, separated like the columns, take up all the fields that are to spare.
        let spare = fields.len().saturating_sub(self.names.len());
        let tiles: Vec<&str> = fields.iter().skip(self.place).take(1 + spare).collect();
        tiles.join(&self.delimiter.to_string()).into()
    }
}

#[inline]
fn is_named(heading: &str, name: &str) -> bool {
    heading.trim_matches(['"', '\'']).eq_ignore_ascii_case(name)
}

/// The line of a header that gives each board a goal of its own.
#[inline]
pub(super) fn line_with_goal_column(text: &str) -> Option<usize> {
    const HEADER_LINES: usize = 100;
    let is_goal = |heading: &str| is_named(heading, "goal") || is_named(heading, "target");
    let has_goal = |line: &str| {
        let column = TilesColumn::find(line).filter(|_| !line.starts_with('#'));
        column.is_some_and(|column| column.names.iter().any(is_goal))
    };
    Some(text.lines().take(HEADER_LINES).position(has_goal)? + 1)
}
