//! The formats that count their vertices and edges first: DIMACS, PACE, and those of contests.

use super::rows::{Row, content, is_weight, number, rows};
use super::{Builder, Fault, Text};
use grundy::notation::EdgeList;
use std::collections::HashMap;

const MOST_VERTICES: u64 = (1 << 24) - 1;

/// A graph whose counts have been read.
struct Counted {
    builder: Builder,
    line: u32,
    vertices: u32,
    edges: u64,
}

impl Counted {
    fn new(line: u32, [vertices, edges]: [u64; 2]) -> Result<Self, Fault> {
        if vertices > MOST_VERTICES {
            return Err(Fault::past_limit(
                line,
                format!("past the limit of {MOST_VERTICES} vertices"),
            ));
        }
        Ok(Self { builder: Builder::default(), line, vertices: vertices as u32, edges })
    }

    /// Adds the edge of two vertices and perhaps a weight. The vertices count from `least`.
    fn add<'c>(
        &mut self,
        mut cells: impl Iterator<Item = &'c str>,
        least: u64,
        line: u32,
    ) -> Result<(), Fault> {
        let expected =
            || Fault::at(line, "expected an edge: two whole numbers, and perhaps a weight");
        let (from, to) = cells.next().zip(cells.next()).ok_or_else(expected)?;
        let (a, b) = number(from).zip(number(to)).ok_or_else(expected)?;
        if !cells.next().is_none_or(is_weight) || cells.next().is_some() {
            return Err(expected());
        } else if a.min(b) < least || a.max(b) > self.vertices.into() {
            return Err(Fault::at(line, format!("the vertices are {least} to {}", self.vertices)));
        }
        self.builder.add_named(from, Some(to), line)
    }

    fn miscount(&self) -> Fault {
        let (promised, found) = (self.edges, self.builder.graph.edges().len());
        Fault::at(self.line, format!("this promises {promised} edges, but {found} follow"))
    }

    fn finish(mut self, first: u32) -> EdgeList {
        self.builder.graph.count_vertices(first..first + self.vertices);
        self.builder.graph
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace()
}

pub fn is_dimacs(text: Text<'_>) -> bool {
    let first = content(text.lines).find(|(_, line)| words(line).next() != Some("c"));
    first.is_some_and(|(_, line)| {
        words(line).next() == Some("p")
            && words(line).count() >= 4
            && words(line).skip(2).all(|word| number(word).is_some())
    })
}

/// `p edge VERTICES EDGES`, then `e FROM TO` for each edge. PACE has no `e`.
pub fn read_dimacs(text: Text<'_>) -> Result<EdgeList, Fault> {
    let mut lines = content(text.lines).filter(|(_, line)| words(line).next() != Some("c"));
    let (line, problem) = lines.next().unwrap_or_default();
    let counts = Vec::from_iter(words(problem).skip(2).filter_map(number));
    let counts = match (words(problem).nth(1), &counts[..]) {
        (Some("cnf" | "wcnf" | "hs"), _) => {
            return Err(Fault::at(line, "this is a formula or a system of sets, and not a graph"));
        }
        (Some("ocr"), &[first, second, edges]) => [first.saturating_add(second), edges],
        (_, &[vertices, edges]) => [vertices, edges],
        _ => return Err(Fault::at(line, "expected `p edge`, the vertices and the edges")),
    };
    let mut graph = Counted::new(line, counts)?;
    for (line, edge) in lines {
        if line % (1 << 16) == 0 && !(text.has_time)() {
            return Err(Fault::past_limit(line, "out of time"));
        }
        match words(edge).next() {
            // A vertex's weight.
            Some("n") => {}
            Some("e" | "a") => graph.add(words(edge).skip(1), 1, line)?,
            _ => graph.add(words(edge), 1, line)?,
        }
    }
    let edges = graph.builder.graph.edges();
    if edges.len() as u64 != graph.edges {
        let mut balance = HashMap::new();
        for &[a, b] in edges {
            *balance.entry([a.min(b), a.max(b)]).or_insert(0i64) += if a < b { 1 } else { -1 };
        }
        if edges.len() as u64 != graph.edges.saturating_mul(2)
            || balance.values().any(|&more| more != 0)
        {
            return Err(graph.miscount());
        }
        graph.builder.graph.lists_both_ways = true;
    }
    Ok(graph.finish(1))
}

/// How a contest's graph starts.
#[derive(Clone, Copy)]
enum Counts {
    OnOneLine,
    OnTwoLines,
    /// Only the vertices are counted, and the edges are one fewer.
    OfTree,
}

/// Reads the file in the one way that its counts allow.
pub fn read_contest(text: Text<'_>) -> Result<Vec<(u32, EdgeList)>, Fault> {
    let ways = [Counts::OnOneLine, Counts::OnTwoLines, Counts::OfTree].into_iter();
    let (mut found, mut furthest) = (None, (0, Fault::at(1, "found no graph")));
    for (counts, has_cases) in ways.flat_map(|counts| [(counts, false), (counts, true)]) {
        let mut taken = 0;
        match read_cases(&mut rows(text).inspect(|_| taken += 1), counts, has_cases) {
            Ok(_) if found.is_some() => {
                let message =
                    "ambiguous: the counts fit in two ways; write each graph's `n m` on one line";
                return Err(Fault::at(1, message));
            }
            Ok(cases) => found = Some(cases),
            Err(fault) if fault.is_past_limit && taken > 2 => return Err(fault),
            Err(fault) if taken > furthest.0 => furthest = (taken, fault),
            Err(_) => {}
        }
    }
    found.ok_or(furthest.1)
}

fn read_cases<'t>(
    rows: &mut impl Iterator<Item = Result<Row<'t>, Fault>>,
    counts: Counts,
    has_cases: bool,
) -> Result<Vec<(u32, EdgeList)>, Fault> {
    fn take<'t, const COUNT: usize>(
        rows: &mut impl Iterator<Item = Result<Row<'t>, Fault>>,
    ) -> Result<(u32, [u64; COUNT]), Fault> {
        let row = rows.next().ok_or(Fault::at(1, "the file ends before its last graph"))??;
        let numbers = row
            .numbers()
            .ok_or(Fault::at(row.line, "expected the numbers of vertices and edges"))?;
        Ok((row.line, numbers))
    }

    let (mut cases, [count]) = (Vec::new(), if has_cases { take(rows)?.1 } else { [1] });
    for _ in 0..count {
        let (line, counted) = match counts {
            Counts::OnOneLine => take(rows)?,
            Counts::OnTwoLines => {
                let ((line, [vertices]), (_, [edges])) = (take(rows)?, take(rows)?);
                (line, [vertices, edges])
            }
            Counts::OfTree => take(rows)
                .map(|(line, [vertices])| (line, [vertices, vertices.saturating_sub(1)]))?,
        };
        let mut graph = Counted::new(line, counted)?;
        for _ in 0..graph.edges {
            let row = rows.next().ok_or_else(|| graph.miscount())??;
            graph.add(row.filled(), 0, row.line)?;
        }
        let has =
            |number| graph.builder.graph.vertices().any(|vertex| vertex.number() == Some(number));
        if has(0) && has(graph.vertices.into()) {
            return Err(Fault::at(
                line,
                format!("the vertices cannot be both 0 and {}", graph.vertices),
            ));
        }
        let first = u32::from(!has(0));
        cases.try_reserve(1).or(Err(Fault::no_room(line)))?;
        cases.push((line, graph.finish(first)));
    }
    match rows.next().transpose()? {
        Some(row) => Err(Fault::at(
            row.line,
            "this follows the last edge that is counted; put `#` before it",
        )),
        None if cases.is_empty() => Err(Fault::at(1, "found no graph")),
        None => Ok(cases),
    }
}
