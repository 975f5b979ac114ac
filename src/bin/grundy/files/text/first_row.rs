//! Refuses an edge list whose first rows may be something other than edges.

use super::Fault;
use super::edge_table::Table;
use grundy::notation::Vertex;

/// Whether these vertices could be all of a graph of `count`, numbered from 0 or from 1.
fn fit(vertices: &[[Vertex; 2]], count: u64) -> bool {
    let numbers = || vertices.as_flattened().iter().map(|vertex| vertex.number());
    let has = |number| numbers().any(|other| other == Some(number));
    numbers().all(|number| number.is_some_and(|number| number <= count)) && !(has(0) && has(count))
}

/// Contests start with the numbers of vertices and edges, and perhaps of cases before those.
pub fn refuse_counts(table: &Table) -> Result<(), Fault> {
    let (edges, Some((line, is_sure))) = (table.builder.graph.edges(), table.first_edge) else {
        return Ok(());
    };
    let leading = table.lone.iter().take_while(|&&(.., edges_before)| edges_before == 0).count();
    let (line, may_count) = match (&table.lone[..leading], edges[0].map(Vertex::number)) {
        (&[(line, Some(count @ 1..), _)], _) => {
            // If the edges have just the vertices from 1 to this one, both readings agree.
            let used = std::collections::HashSet::<_>::from_iter(edges.as_flattened());
            let is_from_one = used.iter().all(|vertex| vertex.number() > Some(0));
            (line, !(fit(edges, count) && is_from_one && used.len() as u64 == count))
        }
        (&[(line, Some(1..), _), _] | &[(line, Some(1..), _), _, _], _) => (line, true),
        ([], [Some(vertices), Some(promised)]) if !is_sure => {
            let (later, run) =
                (&edges[1..], table.lone.first().map(|&(.., before)| before as u64 - 1));
            let (found, recurs) =
                (later.len() as u64, |end| later.as_flattened().contains(&edges[0][end]));
            let is_tree = found > 1 && found + 1 == vertices;
            let is_cut_short = found > 1 && promised > found && !(recurs(0) && recurs(1));
            let is_counted = [Some(found), run, found.checked_sub(1).filter(|&less| less > 1)]
                .contains(&Some(promised));
            (line, (is_counted || is_tree || is_cut_short) && fit(later, vertices))
        }
        _ => (line, false),
    };
    let message = "ambiguous: give --graph-format contest if the file starts with counts, or \
                   --graph-format edges if this line is part of the graph";
    if may_count { Err(Fault::at(line, message)) } else { Ok(()) }
}

/// A name that only the first row has may be that of a column, or part of a title.
pub fn refuse_unknown_heading(table: &Table) -> Result<(), Fault> {
    let graph = &table.builder.graph;
    let line = match (table.lone.first(), table.first_edge, graph.edges()) {
        (Some(&(line, None, 0)), ..)
            if !graph.edges().as_flattened().iter().any(is_first_name(graph)) =>
        {
            line
        }
        (_, Some((line, false)), [first, later @ ..])
            if !later.is_empty() && table.has_no_weights() =>
        {
            let names = Vec::from_iter(first.iter().filter(|vertex| vertex.number().is_none()));
            let is_ground =
                graph.names().take(names.len()).any(|name| name.eq_ignore_ascii_case("ground"));
            if names.is_empty()
                || is_ground
                || later.as_flattened().iter().any(|end| names.contains(&end))
            {
                return Ok(());
            }
            line
        }
        _ => return Ok(()),
    };
    let message = "ambiguous: put `#` before this line if it is a title, write `source` and `target` \
                   if it names columns, or give --graph-format edges if it is part of the graph";
    Err(Fault::at(line, message))
}

/// Names are in the order in which they were met.
fn is_first_name(graph: &grundy::notation::EdgeList) -> impl Fn(&Vertex) -> bool {
    let first = graph.vertices().filter(|vertex| vertex.number().is_none()).min();
    move |&vertex| Some(vertex) == first
}
