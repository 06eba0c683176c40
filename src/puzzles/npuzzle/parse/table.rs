//! Picks the boards out of a CSV or TSV file that has other columns too.

/// Where the header put the column named `tiles`.
pub(super) struct TilesColumn<'a> {
    header: &'a str,
    delimiter: char,
    before: usize,
    after: usize,
}

impl<'a> TilesColumn<'a> {
    #[inline]
    pub(super) fn find(header: &'a str) -> Option<Self> {
        ['\t', ',', ';', '|', ' '].into_iter().find_map(|delimiter| {
            let names: Vec<&str> = fields(header, delimiter)
                .map(|(_, name)| name.trim().trim_matches(['"', '\'']))
                .collect();
            let before = names.iter().position(|name| name.eq_ignore_ascii_case("tiles"))?;
            // With spaces alone, a title such as "Sliding tiles" would pass for a header.
            let is_header =
                names.len() > 1 && (delimiter != ' ' || names[0].eq_ignore_ascii_case("id"));
            is_header.then(|| Self { header, delimiter, before, after: names.len() - before - 1 })
        })
    }

    /// Joined files repeat their header.
    pub(super) fn is_header(&self, line: &str) -> bool {
        line == self.header
    }

    /// The line's tiles, or all of it if it has too few fields.
    #[inline]
    pub(super) fn field<'b>(&self, line: &'b str) -> &'b str {
        let fields: Vec<(usize, &str)> = fields(line, self.delimiter).collect();
        let Some(&(start, field)) = fields.get(self.before) else {
            return line;
        };
        if field.trim().contains([' ', ',', ';']) {
            return field;
        }
        // Unquoted tiles, separated like the columns, take up all the fields that are to spare.
        let (last_start, last) =
            fields[fields.len().saturating_sub(self.after + 1).max(self.before)];
        &line[start..last_start + last.len()]
    }
}

/// Each field with its offset. A delimiter within double quotes does not count.
#[inline]
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = (usize, &str)> {
    let mut quoted = false;
    let split = line.split(move |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    split
        .scan(0, |offset, field| {
            Some((std::mem::replace(offset, *offset + field.len() + 1), field))
        })
        .filter(move |(_, field)| delimiter != ' ' || !field.is_empty())
}

/// The line of a header that gives each board a goal of its own.
#[inline]
pub(super) fn line_with_goal_column(text: &str) -> Option<usize> {
    const HEADER_LINES: usize = 100;
    let is_goal = |name: &str| {
        ["goal", "target"].iter().any(|it| name.trim().trim_matches('"').eq_ignore_ascii_case(it))
    };
    let has_goal = |line: &str| {
        let column = TilesColumn::find(line).filter(|_| !line.starts_with('#'));
        column.is_some_and(|column| fields(line, column.delimiter).any(|(_, name)| is_goal(name)))
    };
    Some(text.lines().take(HEADER_LINES).position(has_goal)? + 1)
}
