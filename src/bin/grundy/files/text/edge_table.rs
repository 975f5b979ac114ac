//! An edge a row, with or without column names and weights.

use super::first_row;
use super::heading::{self, Certainty, Heading, stem};
use super::rows::{Row, is_weight, number, rows};
use super::{Builder, Fault, Text, adjacency};
use grundy::notation::EdgeList;

const OTHER_LAYOUTS: &str = "name the columns of the vertices `source` and `target`, or give \
    --graph-format: `edges` to ignore further columns, `contest` or `adjacency`";

/// What has been read, and what may show that it was misread.
#[derive(Default)]
pub(super) struct Table {
    pub builder: Builder,
    /// The cells of each edge's row.
    width: Option<usize>,
    /// The first row that is an edge, and whether that could be nothing else.
    pub first_edge: Option<(u32, bool)>,
    /// For each of the first lone vertices: its line, its number, and the edges before it.
    pub lone: Vec<(u32, Option<u64>, usize)>,
    /// The third cells of the first rows, if all third cells are whole numbers.
    thirds: Option<Vec<u64>>,
    /// The first name that would be a slip among numbers.
    odd_name: Option<Fault>,
    last_line: u32,
}

/// Takes every row for an edge or a lone vertex.
pub fn read_edges(text: Text<'_>) -> Result<EdgeList, Fault> {
    let mut builder = Builder::default();
    for row in rows(text) {
        let row = row?;
        let to = row.cells.get(1).map(|cell| &**cell).or(row.ends_empty.then_some(""));
        builder.add_named(&row.cells[0], to, row.line)?;
    }
    builder.finish()
}

pub fn read_any(text: Text<'_>) -> Result<EdgeList, Fault> {
    let mut headings = heading::find(&rows(text).take(3).collect::<Result<Vec<_>, _>>()?)?;
    let mut table = Table::read(text, &headings);
    if let [heading] = &headings[..]
        && heading.certainty == Certainty::Likely
        && table.as_ref().is_ok_and(|table| has_vertex_like(&table.builder.graph, heading))
    {
        (table, headings) = (Table::read(text, &[]), Vec::new());
    }
    let mut table = table?;
    let graph = &table.builder.graph;
    if let Some(heading) = headings.iter().find(|heading| has_vertex_like(graph, heading)) {
        let message = "ambiguous: put `#` before this line if it is a title, write `source` and \
                       `target` once if it names columns, or give --graph-format edges if it is an edge";
        return Err(Fault::at(heading.line, message));
    } else if let Some(fault) = table.odd_name.take()
        && graph.vertices().any(|vertex| vertex.number().is_some())
    {
        return Err(fault);
    }
    if headings.last().is_none_or(|heading| heading.ends.is_none()) {
        first_row::refuse_counts(&table)?;
        first_row::refuse_unknown_heading(&table)?;
        table.refuse_other_layouts(text)?;
    }
    table.builder.finish()
}

fn has_vertex_like(graph: &EdgeList, heading: &Heading) -> bool {
    let is_vertex = |word: &String| graph.names().any(|name| name == word);
    let has_stem = |word: &String| graph.names().any(|name| stem(name) == stem(word));
    match (heading.certainty, heading.ends) {
        (Certainty::Standard, Some(_)) => heading.words.iter().all(is_vertex),
        (Certainty::Likely, _) => heading.words.iter().any(has_stem),
        _ => heading.words.len() <= 2 && heading.words.iter().any(is_vertex),
    }
}

impl Table {
    fn read(text: Text<'_>, headings: &[Heading]) -> Result<Self, Fault> {
        let mut table = Self { thirds: Some(Vec::new()), ..Self::default() };
        let columns = headings.last().and_then(|heading| Some((heading, heading.ends?)));
        for row in rows(text).skip(headings.len()) {
            let row = row?;
            table.last_line = row.line;
            match columns {
                _ if row.cells.len() == 1 && !row.ends_empty => table.add_lone(&row)?,
                Some((heading, ends)) => table.add_by_columns(&row, heading, ends)?,
                None => table.add_by_place(&row)?,
            }
        }
        Ok(table)
    }

    pub fn has_no_weights(&self) -> bool {
        self.width == Some(2)
    }

    fn note_odd(&mut self, name: &str, line: u32) {
        self.odd_name.get_or_insert_with(|| {
            let message = format!(
                "`{}` is no whole number, as other vertices are; if it is a name, give --graph-format edges",
                name.escape_debug()
            );
            Fault::at(line, message)
        });
    }

    fn add_lone(&mut self, row: &Row<'_>) -> Result<(), Fault> {
        const NOTED: usize = 8;
        let (cell, edges) = (&*row.cells[0], self.builder.graph.edges().len());
        if number(cell).is_none() {
            self.note_odd(cell, row.line);
        }
        self.lone.extend((self.lone.len() < NOTED).then_some((row.line, number(cell), edges)));
        self.builder.add_named(cell, None, row.line)
    }

    fn add_by_columns(
        &mut self,
        row: &Row<'_>,
        heading: &Heading,
        ends: [usize; 2],
    ) -> Result<(), Fault> {
        if row.cells.len() > heading.width {
            return Err(Fault::at(row.line, "this row has more cells than there are column names"));
        }
        let cell =
            |column| row.cells.get(column).map_or("", |cell: &std::borrow::Cow<'_, str>| cell);
        let is_undirected =
            heading.kind.is_some_and(|kind| cell(kind).eq_ignore_ascii_case("undirected"));
        self.builder.graph.is_undirected |= is_undirected || heading.is_direction_doubtful;
        let [from, to] = ends.map(cell);
        for name in [from, to].into_iter().filter(|name| number(name).is_none()) {
            if !name.contains(char::is_alphabetic) || matches!(name, "NA" | "None") {
                self.note_odd(name, row.line);
            }
        }
        self.builder.add_named(from, Some(to), row.line)
    }

    fn add_by_place(&mut self, row: &Row<'_>) -> Result<(), Fault> {
        let (mut cells, width) = (row.filled(), row.filled().count());
        let (from, to, third) =
            (cells.next().unwrap_or(""), cells.next().unwrap_or(""), cells.next());
        self.builder.add_named(from, Some(to), row.line)?;
        if width > 3 || third.is_some_and(|third| !is_weight(third)) {
            let message = format!("expected two vertices and perhaps a weight; {OTHER_LAYOUTS}");
            return Err(Fault::at(row.line, message));
        } else if *self.width.get_or_insert(width) != width {
            let message =
                format!("this row's cells are not as many as those above; {OTHER_LAYOUTS}");
            return Err(Fault::at(row.line, message));
        }
        for name in [from, to].into_iter().filter(|name| number(name).is_none()) {
            if !name.contains(char::is_alphabetic) || name.ends_with(':') {
                let name = name.escape_debug();
                let message =
                    format!("`{name}` is neither a whole number nor a name; {OTHER_LAYOUTS}");
                return Err(Fault::at(row.line, message));
            } else if !name.starts_with(char::is_alphabetic) || matches!(name, "NA" | "None") {
                self.note_odd(name, row.line);
            }
        }
        self.first_edge.get_or_insert((row.line, row.has_attributes));
        match (&mut self.thirds, third.and_then(|third| third.parse::<u64>().ok())) {
            (Some(thirds), Some(third)) => thirds.extend((thirds.len() < 4).then_some(third)),
            (thirds, _) => *thirds = None,
        }
        Ok(())
    }

    /// Rows of two or three whole numbers need not be edges.
    fn refuse_other_layouts(&self, text: Text<'_>) -> Result<(), Fault> {
        let (edges, Some((line, _))) = (self.builder.graph.edges(), self.first_edge) else {
            return Ok(());
        };
        let is_zero = |vertex: &grundy::notation::Vertex| vertex.number() == Some(0);
        let mut firsts = std::collections::HashSet::new();
        let (line, message) = match (edges, self.thirds.as_deref()) {
            ([[a, _], [_, b], _], Some([_, _, 0])) if is_zero(a) && is_zero(b) => (
                line,
                "ambiguous: give --graph-format edges if these are weighted edges; an adjacency \
                 matrix is not read, so write its edges a line each",
            ),
            (_, Some(_)) if edges.iter().all(|[first, _]| firsts.insert(first)) => (
                line,
                "ambiguous: give --graph-format edges if the third number is a weight, or \
                 --graph-format adjacency if it is a vertex",
            ),
            ([earlier @ .., last], _)
                if last.iter().all(is_zero)
                    && !earlier.is_empty()
                    && !earlier.as_flattened().iter().any(is_zero) =>
            {
                (
                    self.last_line,
                    "ambiguous: delete `0 0` if it ends the list, or give --graph-format edges if it is a loop",
                )
            }
            _ if !self.lone.is_empty()
                && adjacency::read_multiline(text).is_ok_and(|graph| graph.edges().len() > 1) =>
            {
                (
                    line,
                    "ambiguous: give --graph-format multiline if a vertex and a count come before its \
                 neighbours, or --graph-format edges for edges and lone vertices",
                )
            }
            _ => return Ok(()),
        };
        Err(Fault::at(line, message))
    }
}
