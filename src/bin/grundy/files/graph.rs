//! Reads the bytes of an edge list, a DIMACS file or a graph6 file. It uses nothing else of the
//! command, so that the fuzzer can mount it.

pub const MOST_ITEMS: usize = 10_000_000;
/// A title and a row of column names.
const MOST_HEADERS: u8 = 2;
/// Lone vertices count only in Node Kayles, which refuses far fewer than this.
const LISTED_VERTICES: u64 = 1000;
const GRAPH6_HEADER: &str = ">>graph6<<";
const A_PAIR: &str = "expected two vertices, each a whole number from 0 up";

/// An edge, or with no `from` a lone vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub from: Option<u64>,
    pub to: u64,
    pub line: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u32,
    pub message: String,
    pub is_past_limit: bool,
}

#[derive(Debug, Default)]
pub struct Graph {
    pub items: Vec<Item>,
}

impl Graph {
    /// The first edge, if it might be meant as the number of vertices and of edges.
    pub fn possible_counts(&self) -> Option<Item> {
        let (first, rest) = self.items.split_first()?;
        let fits = |item: &Item| item.from.max(Some(item.to)) <= first.from;
        (first.to == rest.len() as u64 && first.to > 0 && rest.iter().all(fits)).then_some(*first)
    }
}

pub fn read(bytes: &[u8]) -> Result<Graph, Fault> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let is_content = |&(_, line): &(u32, &str)| {
        !(line.is_empty() || line.starts_with(['#', '%']) || line.starts_with("//"))
    };
    let lines = (1..).zip(lines(&text)).filter(is_content);
    let mut reader = Reader::default();
    let first = lines.clone().map(|(_, line)| line).find(|line| fields(line).next() != Some("c"));
    let is_problem = |line| fields(line).next() == Some("p") && fields(line).count() == 4;
    let is_graph6 = |line: &str| line.starts_with(GRAPH6_HEADER) || graph6(line).is_some();
    if first.is_some_and(is_problem) {
        reader.dimacs(lines)?;
    } else if first.is_some() && lines.clone().all(|(_, line)| is_graph6(line)) {
        reader.graph6(lines)?;
    } else {
        reader.edge_list(lines)?;
    }
    if reader.items.is_empty() {
        reader.line = reader.line.max(1);
        return Err(reader.fault("found no graph; vertices must be whole numbers"));
    }
    Ok(Graph { items: reader.items })
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{1A}' | '"' | '\'')
}

/// Each line under any ending, without the space and quotes around it.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines =
        text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    lines.map(|line| line.trim_matches(is_blank))
}

/// Up to a comment, or to the attributes that NetworkX writes in braces.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let data = line.split(['#', '{']).next().unwrap_or_default();
    let fields = data.split(|letter| is_blank(letter) || matches!(letter, ',' | ';' | '(' | ')'));
    fields.filter(|field| !matches!(*field, "" | "->" | "--"))
}

/// Spreadsheets write 3 as 3.0.
fn number(field: &str) -> Option<u64> {
    let digits = field.strip_suffix(".0").unwrap_or(field);
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

/// The number of vertices, and six bits a byte for the pairs, if the line is graph6.
fn graph6(line: &str) -> Option<(u64, &[u8])> {
    let bytes = line.strip_prefix(GRAPH6_HEADER).unwrap_or(line).as_bytes();
    bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)).then_some(())?;
    let (size, pairs) = match bytes {
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        _ => bytes.split_at_checked(1)?,
    };
    let vertices = size.iter().fold(0, |size, byte| size << 6 | u64::from(byte - b'?'));
    let pair_count = vertices * vertices.saturating_sub(1) / 2;
    (pairs.len() as u64 == pair_count.div_ceil(6)).then_some((vertices, pairs))
}

#[derive(Default)]
struct Reader {
    items: Vec<Item>,
    line: u32,
}

impl Reader {
    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { line: self.line, message: message.into(), is_past_limit: false }
    }

    fn push(&mut self, from: Option<u64>, to: u64) -> Result<(), Fault> {
        let message = if self.items.len() == MOST_ITEMS {
            format!("past the limit of {MOST_ITEMS} edges and vertices in a file")
        } else if self.items.try_reserve(1).is_err() {
            "the system has too little memory left".into()
        } else {
            self.items.push(Item { from, to, line: self.line });
            return Ok(());
        };
        Err(Fault { is_past_limit: true, ..self.fault(message) })
    }

    fn edge_list<'t>(&mut self, lines: impl Iterator<Item = (u32, &'t str)>) -> Result<(), Fault> {
        let (mut headers, mut has_index, mut has_weight) = (0, false, false);
        for (line_number, line) in lines {
            self.line = line_number;
            let mut cells = fields(line);
            if self.items.is_empty() && headers < MOST_HEADERS && is_header(line) {
                // R and pandas put each row's own number first, in a column with no name.
                has_index = line.starts_with([',', ';']) && cells.clone().count() >= 2;
                has_weight = cells.nth(2).is_some_and(|name| name.eq_ignore_ascii_case("weight"));
                headers += 1;
                continue;
            }
            let mut cells = cells.skip(has_index.into());
            let (from, to) = match [cells.next(), cells.next(), cells.nth(has_weight.into())] {
                [None, ..] => continue,
                [Some(_), Some(_), Some(_)] => {
                    let message = "expected only two vertices; cut the other columns off, \
                                   or head the third `weight`";
                    return Err(self.fault(message));
                }
                [Some(from), Some(to), _] => (Some(from), to),
                [Some(alone), ..] => match alone.split_once("->").or(alone.split_once('-')) {
                    Some((from, to)) => (Some(from), to),
                    // In `,5` and `5,` a vertex is missing.
                    None if line.contains([',', ';']) => return Err(self.fault(A_PAIR)),
                    None => (None, alone),
                },
            };
            let vertex = |field| number(field).ok_or_else(|| self.fault(A_PAIR));
            let (from, to) = (from.map(vertex).transpose()?, vertex(to)?);
            self.push(from, to)?;
        }
        self.refuse_count_of_vertices()
    }

    /// A number alone is a lone vertex. But at the top it is as likely to count them, which only
    /// comes to the same if an edge has that vertex.
    fn refuse_count_of_vertices(&mut self) -> Result<(), Fault> {
        let [Item { from: None, to: first, line }, Item { from: Some(_), .. }, ..] = self.items[..]
        else {
            return Ok(());
        };
        if self.items[1..].iter().any(|item| item.to == first || item.from == Some(first)) {
            return Ok(());
        }
        self.line = line;
        Err(self.fault("ambiguous: put `#` before a count, or list a lone vertex after the edges"))
    }

    /// `p edge VERTICES EDGES`, then `e FROM TO` for each edge, with the vertices from 1.
    fn dimacs<'t>(&mut self, lines: impl Iterator<Item = (u32, &'t str)>) -> Result<(), Fault> {
        let mut promised: Option<(u64, u64, u32)> = None;
        for (line_number, line) in lines {
            self.line = line_number;
            let mut cells = fields(line);
            let tag = cells.next();
            let mut numbers = cells.skip((tag == Some("p")).into()).map(number);
            match (tag, promised, numbers.next().flatten().zip(numbers.next().flatten())) {
                (None | Some("c" | "n"), ..) => {}
                (Some("p"), None, Some((vertices, edges))) => {
                    promised = Some((vertices, edges, line_number));
                    (1..=vertices.min(LISTED_VERTICES)).try_for_each(|at| self.push(None, at))?;
                }
                (Some("e" | "a"), Some((vertices, ..)), Some((from, to))) => {
                    if from.min(to) == 0 || from.max(to) > vertices {
                        return Err(self.fault(format!("the vertices are 1 to {vertices}")));
                    }
                    self.push(Some(from), to)?;
                }
                _ => {
                    return Err(self.fault("expected one `p edge 5 4`, then edges such as `e 1 2`"));
                }
            }
        }
        let (vertices, edges, line) = promised.unwrap_or_default();
        // Some files count each edge in both directions, and some list it so.
        let found = self.items.len() as u64 - vertices.min(LISTED_VERTICES);
        if found < edges && 2 * found != edges {
            self.line = line;
            return Err(self.fault(format!("this promises {edges} edges, but {found} follow")));
        }
        Ok(())
    }

    /// A bit for each pair: 0-1, 0-2, 1-2, 0-3 and so on.
    fn graph6<'t>(&mut self, lines: impl Iterator<Item = (u32, &'t str)>) -> Result<(), Fault> {
        for (line_number, line) in lines.filter(|&(_, line)| line != GRAPH6_HEADER) {
            if std::mem::replace(&mut self.line, line_number) != 0 {
                return Err(self.fault("a second graph; a file can hold only one"));
            }
            let (vertices, bytes) = graph6(line).ok_or_else(|| self.fault(DAMAGED))?;
            let mut bits =
                bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - b'?') >> bit & 1));
            for later in 0..vertices {
                self.push(None, later)?;
                for (earlier, _) in (0..later).zip(bits.by_ref()).filter(|&(_, bit)| bit == 1) {
                    self.push(Some(earlier), later)?;
                }
            }
            if bits.any(|bit| bit == 1) {
                return Err(self.fault(DAMAGED));
            }
        }
        Ok(())
    }
}

const DAMAGED: &str = "this graph6 text is damaged";

/// Whether a line is words, and not an edge with a slip in it such as `A,1` or `1O 2`.
fn is_header(line: &str) -> bool {
    let mut cells = fields(line);
    let is_numeric = |field: &str| field.starts_with(|letter: char| letter.is_ascii_digit());
    match [cells.next(), cells.next(), cells.next()] {
        [Some(first), Some(second), None] if number(second).is_some() => {
            first.chars().all(char::is_alphabetic)
                && first.len() > 1
                && !line.contains([',', ';', '\t'])
        }
        [Some(first), second, _] => {
            let has_word =
                fields(line).any(|field| !is_numeric(field) && field.contains(char::is_alphabetic));
            has_word && (number(first).is_none() || second.is_some_and(|second| second.len() > 3))
        }
        [None, ..] => false,
    }
}
