//! Lists of each vertex's neighbours, as NetworkX writes them.

use super::rows::{content, number, rows};
use super::{Builder, Fault, Text};
use grundy::notation::EdgeList;

/// `None` unless the file shows that it is such a list.
pub fn read_if_networkx(text: Text<'_>) -> Option<Result<EdgeList, Fault>> {
    // Lone vertices may come first, so it is the first line with attributes that tells.
    let with_attributes = content(text.lines).find_map(|(_, line)| line.split_once(" {"));
    let is_signed = text.lines.lines().nth(1).is_some_and(|line| line.starts_with("# GMT "));
    match with_attributes {
        Some((data, _)) if !data.contains([' ', ',', ';', '\t', '-']) => Some(read_multiline(text)),
        None if is_signed => Some(read_rows(text)),
        _ => None,
    }
}

/// A vertex and its neighbours on each line.
pub fn read_rows(text: Text<'_>) -> Result<EdgeList, Fault> {
    let mut builder = Builder::default();
    for row in rows(text) {
        let row = row?;
        let mut cells = row
            .filled()
            .flat_map(|cell| cell.split(':'))
            .map(str::trim)
            .filter(|cell| !cell.is_empty());
        let vertex = builder.vertex(cells.next().unwrap_or(""), row.line)?;
        builder.add(vertex, None, row.line)?;
        for cell in cells {
            let neighbour = builder.vertex(cell, row.line)?;
            builder.add(vertex, Some(neighbour), row.line)?;
        }
    }
    builder.finish()
}

/// A vertex and a count, and then a line for each of so many neighbours.
pub fn read_multiline(text: Text<'_>) -> Result<EdgeList, Fault> {
    let (mut builder, mut rows) = (Builder::default(), rows(text));
    while let Some(row) = rows.next().transpose()? {
        let count = row.cells.get(1).and_then(|cell| number(cell)).filter(|_| row.cells.len() == 2);
        let count = count
            .ok_or(Fault::at(row.line, "expected a vertex, and how many neighbours follow"))?;
        builder.add_named(&row.cells[0], None, row.line)?;
        for found in 0..count {
            let Some(next) = rows.next().transpose()?.filter(|next| next.cells.len() == 1) else {
                let message = format!("this promises {count} neighbours, but {found} follow");
                return Err(Fault::at(row.line, message));
            };
            builder.add_named(&row.cells[0], Some(&next.cells[0]), next.line)?;
        }
    }
    builder.finish()
}
