//! Finds the row of column names at the top of an edge list, and any title above it.

use super::Fault;
use super::rows::{Row, is_weight, number, why_no_vertex};

/// How sure it is that two words name columns, if the graph then has vertices like them.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    /// As `source,target`: a graph may well have a vertex of one of those names.
    Standard,
    /// As `start,end`: the row could then be either.
    Usual,
    /// As `node1,node2`: the row is then an edge.
    Likely,
}

/// The names of the two columns, the surest first.
const KNOWN: [(&[&str], &[&str], Certainty); 3] = [
    (
        &["source", "from", "src"],
        &["target", "to", "dst", "dest", "destination"],
        Certainty::Standard,
    ),
    (
        &["origin", "start", "parent", "tail"],
        &["destination", "dest", "end", "child", "head"],
        Certainty::Usual,
    ),
    (&["node1", "vertex1", "u", "nodea"], &["node2", "vertex2", "v", "nodeb"], Certainty::Likely),
];
const WEIGHTS: [&str; 7] = ["weight", "w", "cost", "length", "distance", "value", "capacity"];
const ABOUT_GRAPHS: [&str; 8] =
    ["graph", "edge", "arc", "network", "vertex", "vertices", "node", "list"];

pub struct Heading {
    pub line: u32,
    /// The columns of an edge's two ends; `None` if the row is only a title.
    pub ends: Option<[usize; 2]>,
    pub width: usize,
    /// The column in which Gephi says whether an edge is directed.
    pub kind: Option<usize>,
    /// As in `child,parent`, where the names and their order disagree on the direction.
    pub is_direction_doubtful: bool,
    /// The words that would be vertices if this were an edge.
    pub words: Vec<String>,
    pub certainty: Certainty,
}

/// `Source ID`, `source_id` and `sourceId` are all `source`.
fn plain(cell: &str) -> String {
    let word = cell.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let about = ["id", "name", "node", "vertex"];
    let shorter = about.iter().fold(&*word, |word, it| word.strip_suffix(it).unwrap_or(word));
    let shorter = about
        .iter()
        .find_map(|it| shorter.strip_prefix(it).filter(|rest| rest.len() > 1))
        .unwrap_or(shorter);
    if shorter.is_empty() { word.clone() } else { shorter.into() }
}

/// What `node1` and `node2` have in common. Single letters have the empty stem.
pub fn stem(word: &str) -> &str {
    let stem = word.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
    if word.chars().count() == 1 { "" } else { stem }
}

impl Heading {
    fn new(row: &Row<'_>, ends: Option<[usize; 2]>, certainty: Certainty) -> Self {
        let words = match ends {
            Some(ends) => ends.map(|end| row.cells[end].to_string()).into(),
            None => row.filled().map(String::from).collect(),
        };
        let kind = row.cells.iter().position(|cell| cell.eq_ignore_ascii_case("type"));
        let (line, width) = (row.line, row.cells.len());
        Self { line, ends, width, kind, is_direction_doubtful: false, words, certainty }
    }

    fn by_known_names(row: &Row<'_>) -> Option<Self> {
        let names = Vec::from_iter(row.cells.iter().map(|cell| plain(cell)));
        let find = |known: &[&str]| {
            known.iter().find_map(|word| names.iter().position(|name| name == word))
        };
        KNOWN.iter().filter(|_| !row.has_attributes).find_map(|&(from, to, certainty)| {
            let ends = [find(from)?, find(to)?];
            let is_direction_doubtful = certainty != Certainty::Standard && ends[0] > ends[1];
            Some(Self { is_direction_doubtful, ..Self::new(row, Some(ends), certainty) })
        })
    }

    /// For a row of words above numbers. `None` if it is as likely to be an edge.
    fn above_numbers(row: &Row<'_>, next: &Row<'_>) -> Result<Option<Self>, Fault> {
        // R and pandas put each row's own number first, in a column with no name.
        let first = usize::from(row.cells[0].is_empty());
        let is_about_graphs =
            |word: &str| ABOUT_GRAPHS.iter().any(|it| word.to_lowercase().contains(it));
        let ends = match &row.cells[first..] {
            [a, b]
                if stem(a) == stem(b) || is_about_graphs(a) || is_about_graphs(b) || first > 0 =>
            {
                (first > 0).then_some([first, first + 1])
            }
            [_, _] => return Ok(None),
            [_, _, third] if WEIGHTS.contains(&&*plain(third)) => Some([first, first + 1]),
            [_] => None,
            _ if next.filled().count() <= 2 => None,
            _ => {
                let message = "name the two columns of vertices `source` and `target`";
                return Err(Fault::at(row.line, message));
            }
        };
        Ok(Some(Self::new(row, ends, Certainty::Usual)))
    }
}

/// Whether the row has words, and is not an edge with a number at one end.
fn is_wordy(row: &Row<'_>) -> bool {
    let cells = Vec::from_iter(row.filled());
    let is_edge = match cells[..] {
        [a, b] => number(a).or(number(b)).is_some(),
        [_, _, weight] => is_weight(weight),
        _ => false,
    };
    let is_word = |cell: &&str| cell.starts_with(char::is_alphabetic);
    let is_missing = |cell: &&str| why_no_vertex(cell).is_some() && !cell.contains('\u{FFFD}');
    !is_edge && !row.has_attributes && cells.iter().any(is_word) && !cells.iter().any(is_missing)
}

/// The rows at the top that are no edges. `lead` has the first three rows.
pub fn find(lead: &[Row<'_>]) -> Result<Vec<Heading>, Fault> {
    let has_word = |row: &Row<'_>| row.filled().any(|cell| cell.starts_with(char::is_alphabetic));
    let known = |index| Heading::by_known_names(lead.get(index)?);
    if let Some(heading) = known(0) {
        return Ok(vec![heading]);
    } else if let Some(heading) =
        known(1).filter(|it| it.certainty == Certainty::Standard && has_word(&lead[0]))
    {
        return Ok(vec![Heading::new(&lead[0], None, Certainty::Standard), heading]);
    }
    let wordy = lead.iter().take_while(|row| is_wordy(row)).count();
    let is_numeric = |row: &&Row<'_>| row.filled().take(2).all(|cell| number(cell).is_some());
    let Some(next) = lead.get(wordy).filter(is_numeric) else { return Ok(Vec::new()) };
    let headings = (0..wordy).map(|index| match known(index) {
        None => Heading::above_numbers(&lead[index], next),
        known => Ok(known),
    });
    Ok(headings.collect::<Result<Option<_>, _>>()?.unwrap_or_default())
}
