//! A file's lines as rows of cells.

use super::{Fault, Text};
use std::borrow::Cow;

/// The lines by which the cells' separator is chosen.
const SAMPLE: usize = 20;

pub struct Row<'t> {
    pub line: u32,
    /// With none that are empty at the end.
    pub cells: Vec<Cow<'t, str>>,
    /// Whether NetworkX's `{...}` followed them.
    pub has_attributes: bool,
    /// Whether an empty cell followed them.
    pub ends_empty: bool,
}

impl Row<'_> {
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    /// The cells, if there are so many and all are whole numbers.
    pub fn numbers<const COUNT: usize>(&self) -> Option<[u64; COUNT]> {
        self.filled().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

/// Spreadsheets write 3 as 3.0.
pub fn without_point(cell: &str) -> &str {
    cell.strip_suffix(".0").filter(|digits| digits.parse::<u64>().is_ok()).unwrap_or(cell)
}

pub fn number(cell: &str) -> Option<u64> {
    without_point(cell).parse().ok().filter(|_| !cell.starts_with('+'))
}

pub fn is_weight(cell: &str) -> bool {
    cell.contains(|letter: char| letter.is_ascii_digit())
        && cell.replace(',', ".").parse::<f64>().is_ok()
}

/// `#N/A`, `#REF!`, and the `###` of a column that is too narrow.
fn is_error_cell(text: &str) -> bool {
    let Some(code) = text.strip_prefix('#') else { return false };
    let after_capitals = code.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    (after_capitals.len() < code.len() && after_capitals.starts_with(['!', '?', '/']))
        || (code.starts_with("##") && code.trim_start_matches('#').starts_with([',', ';', '\t']))
}

pub fn why_no_vertex(cell: &str) -> Option<String> {
    let is_missing = || ["nan", "null", "n/a"].iter().any(|word| cell.eq_ignore_ascii_case(word));
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        cell.is_empty().then(|| "a vertex is missing".into())
    } else if is_error_cell(cell) || is_missing() {
        Some(format!("`{}` stands where a vertex is missing", cell.escape_debug()))
    } else if cell.contains(char::REPLACEMENT_CHARACTER) {
        Some("a vertex's name is not UTF-8, so save the file as that".into())
    } else {
        cell.contains(char::is_control).then(|| "a vertex's name must fit one line".into())
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{1A}' | '\u{200B}')
}

fn is_comment(text: &str) -> bool {
    (text.starts_with(['#', '%']) && !is_error_cell(text)) || text.starts_with("//")
}

/// Each line that is no comment and is not blank, with its number.
pub fn content(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = (1..).zip(text.lines().map(|line| line.trim_matches(is_blank)));
    lines.filter(|(_, line)| !line.is_empty() && !is_comment(line))
}

/// The text before a comment or attributes in braces, and whether those follow it.
fn data_of(text: &str) -> (&str, bool) {
    let is_end = |&(at, letter): &(usize, char)| {
        let starts_cell = || at == 0 || text[..at].ends_with(|it: char| !it.is_alphabetic());
        letter == '{' || (letter == '#' && starts_cell() && !is_error_cell(&text[at..]))
    };
    let end = text.char_indices().find(is_end);
    end.map_or((text, false), |(at, letter)| (&text[..at], letter == '{'))
}

/// Cells that are parted by space, or loosely, as in `(0, 1)`, `0 -> 1;` and `0-1`.
fn loose_row(line: u32, text: &str) -> Row<'_> {
    let (data, has_attributes) = data_of(text);
    let words = data.split(|letter| is_blank(letter) || matches!(letter, ',' | ';' | '(' | ')'));
    let words = words.flat_map(|word| word.split("->")).map(|word| word.trim_matches(['"', '\'']));
    let mut cells =
        Vec::from_iter(words.filter(|word| !matches!(*word, "" | "-" | "--")).map(Cow::from));
    if let [Cow::Borrowed(word)] = cells[..]
        && let Some((from, to)) = word.split_once("--").or(word.split_once('-'))
        && !(from.is_empty() || to.is_empty() || to.contains('-'))
    {
        cells = vec![from.into(), to.into()];
    }
    let ends_empty = cells.len() == 1 && data.contains([',', ';']);
    Row { line, cells, has_attributes, ends_empty }
}

/// What parts the cells in most of the first lines, if they are those of a CSV file.
fn separator(text: &str) -> Option<u8> {
    let sample = content(text).take(SAMPLE).map(|(_, line)| data_of(line).0);
    let sample = Vec::from_iter(sample.map(|line| line.trim_end_matches([',', ';', ' ', '\t'])));
    let sample = Vec::from_iter(sample.into_iter().filter(|line| !line.is_empty()));
    let lines_with = |byte| {
        let has = |line: &&&str| line.as_bytes().contains(&byte) && !line.starts_with('(');
        sample.iter().filter(has).count()
    };
    // A decimal comma makes commas as common as the real separator.
    let best = [b',', b';', b'\t'].into_iter().max_by_key(|&byte| lines_with(byte));
    let quoted = || (lines_with(b'"') > 0).then_some(b' ');
    best.filter(|&byte| 2 * lines_with(byte) >= sample.len().max(1)).or_else(quoted)
}

fn csv_row(line: u32, record: &csv::StringRecord, separator: u8) -> Row<'static> {
    let mut row = Row { line, cells: Vec::new(), has_attributes: false, ends_empty: false };
    for cell in record.iter().filter(|cell| separator != b' ' || !cell.is_empty()) {
        let cell = cell.trim_matches(is_blank);
        // Only a number is sure not to have a `#` or a brace as part of its name.
        let (data, has_attributes) = data_of(cell);
        let data = data.trim_end_matches([' ', ';']);
        let ends_row =
            data != cell && (number(data).is_some() || (data.is_empty() && row.cells.len() > 1));
        let text = if ends_row { data } else { cell };
        let inner =
            ['\'', '"'].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark));
        row.cells.push(inner.unwrap_or(text).to_owned().into());
        if ends_row && cell.contains(['#', '{']) {
            row.has_attributes = has_attributes;
            break;
        }
    }
    while row.cells.pop_if(|cell| cell.is_empty()).is_some() {
        row.ends_empty = !row.has_attributes;
    }
    // A line may have another separator than the rest.
    if let [cell] = &row.cells[..]
        && let loose = loose_row(line, cell)
        && loose.cells.len() > 1
        && loose.filled().all(|cell| number(cell).is_some())
    {
        row.cells = loose.filled().map(|cell| cell.to_owned().into()).collect();
    }
    row
}

fn csv_rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row<'_>, Fault>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    std::iter::from_fn(move || {
        loop {
            let start = reader.position().byte() as usize;
            // It reads from memory, and the text is UTF-8.
            reader.read_record(&mut record).ok().filter(|&is_there| is_there)?;
            let raw = text[start..reader.position().byte() as usize].trim_matches(is_blank);
            let line = (reader.position().line() as usize - 1 - raw.matches('\n').count()) as u32;
            if raw.contains('\n') && (is_comment(raw) || raw.matches('"').count() % 2 == 1) {
                return Some(Err(Fault::at(line, "a quote is not closed on this line")));
            }
            let row = csv_row(line, &record, separator);
            if !is_comment(raw) {
                return Some(Ok(row));
            } else if raw
                .strip_prefix('#')
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
                && !raw.contains(' ')
                && record.iter().nth(1).is_some_and(|cell| cell.starts_with('#'))
            {
                let message =
                    "ambiguous: put a space after a comment's `#`, or quote a name that has one";
                return Some(Err(Fault::at(line, message)));
            }
        }
    })
}

/// The rows that have a cell.
pub fn rows(text: Text<'_>) -> impl Iterator<Item = Result<Row<'_>, Fault>> {
    const ROWS_UNTIMED: usize = 1 << 14;
    let rows: Box<dyn Iterator<Item = _>> = match separator(text.lines) {
        Some(separator) => Box::new(csv_rows(text.lines, separator)),
        None => Box::new(content(text.lines).map(|(line, text)| Ok(loose_row(line, text)))),
    };
    let timed = rows.enumerate().map(move |(index, row)| match row {
        Ok(row) if index % ROWS_UNTIMED == ROWS_UNTIMED - 1 && !(text.has_time)() => {
            Err(Fault::past_limit(row.line, "out of time"))
        }
        row => row,
    });
    timed.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}
