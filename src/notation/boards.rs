//! Reads Chomp bars, Cram boards and graphs.

use super::error::{Cause, ParseError};
use super::scanner::{DASHES, Scanner, TIMES};
use super::shape::Shape;
use super::store::Writer;
use crate::Invalid;
use crate::games::node_kayles::Graph;
use crate::games::{chomp, cram::Cram};
use arrayvec::ArrayVec;
use bytemuck::Zeroable;

/// Covered cells included.
const MOST_DRAWN_CELLS: u32 = 10_000;

/// Any number above 255 is past every encoding, as 255 is.
fn small(scanner: &mut Scanner<'_>, what: &'static str) -> Result<u8, ParseError> {
    scanner.number(what).map(|number| u8::try_from(number).unwrap_or(u8::MAX))
}

/// Reads `4x7`, if that comes next.
fn rectangle(scanner: &mut Scanner<'_>) -> Result<Option<(u8, u8)>, ParseError> {
    let mut ahead = *scanner;
    let Some(rows) = small(&mut ahead, "").ok().filter(|_| ahead.eat(TIMES)) else { return Ok(None) };
    *scanner = ahead;
    Ok(Some((rows, small(scanner, "the number of columns")?)))
}

pub(super) fn read_chomp(scanner: &mut Scanner<'_>) -> Result<chomp::Board, ParseError> {
    let start = scanner.mark();
    if let Some((rows, columns)) = rectangle(scanner)? {
        return chomp::Board::rectangle(rows, columns).map_err(|invalid| Cause::Invalid(invalid).at(start));
    }
    let (mut rows, mut rise) = (ArrayVec::<u8, 64>::new(), None);
    let has_comma = scanner.list(|scanner, _| {
        let offset = scanner.mark();
        let row = small(scanner, "a board, such as 4x7 or 5,5,3")?;
        rise = rise.or(rows.last().is_some_and(|&above| above < row).then_some(offset));
        rows.try_push(row).or(Err(Cause::Invalid(Invalid::ChompTooLarge).at(offset)))
    })?;
    if rows.len() == 2 && !has_comma {
        return Err(Cause::Other("ambiguous: write 7x4 for rows and columns, or 7,4 for two rows").at(start));
    }
    chomp::Board::from_rows(&rows).map_err(|invalid| Cause::Invalid(invalid).at(rise.unwrap_or(start)))
}

/// Writes the board's rules, and returns its free cells.
pub(super) fn read_cram(scanner: &mut Scanner<'_>, writer: &mut Writer<'_>) -> Result<u64, ParseError> {
    let start = scanner.mark();
    let invalid = |invalid| Cause::Invalid(invalid).at(start);
    if let Some((rows, columns)) = rectangle(scanner)? {
        let cram = Cram::new(rows, columns).map_err(invalid)?;
        writer.push(cram.0);
        return Ok(cram.empty().0);
    }
    let shape = read_shape(scanner)?;
    let side = |length| u8::try_from(length).unwrap_or(u8::MAX);
    let Ok(cram) = Cram::new(side(shape.rows), side(shape.columns)) else {
        writer.push(shape);
        return Ok(shape.all_cells());
    };
    writer.push(cram.0);
    Ok(shape.places().iter().map(|&[row, column]| 1 << cram.0.cell(side(row), side(column))).sum())
}

fn read_shape(scanner: &mut Scanner<'_>) -> Result<Shape, ParseError> {
    let (mut shape, mut cells) = (Shape::zeroed(), 0);
    loop {
        let start = scanner.mark();
        let mut column = 0;
        // Editors turn three points into an ellipsis.
        for letter in scanner.run(|letter| matches!(letter, '.' | '…') || TIMES.contains(&letter)).chars() {
            for _ in 0..if letter == '…' { 3 } else { 1 } {
                if !TIMES.contains(&letter) {
                    shape.add(shape.rows, column).ok_or(Cause::Invalid(Invalid::CramTooLarge).at(start))?;
                }
                (column, cells) = (column + 1, cells + 1);
            }
            if cells > MOST_DRAWN_CELLS {
                return Err(Cause::Limit { most: MOST_DRAWN_CELLS, of: "free and covered cells" }.at(start));
            }
        }
        if column == 0 {
            return Err(Cause::Expected("a board: 5x7, or rows of free (.) and covered (x) cells").at(start));
        } else if shape.rows > 0 && column != shape.columns {
            return Err(Cause::Other("ragged rows: each row must be the same length as the first").at(start));
        }
        (shape.rows, shape.columns) = (shape.rows + 1, column);
        if !scanner.eat(&['/']) {
            return Ok(shape);
        }
    }
}

pub(super) fn read_graph(scanner: &mut Scanner<'_>) -> Result<Graph, ParseError> {
    let mut graph = Graph::new();
    scanner.list(|scanner, _| {
        let mut previous = None;
        while previous.is_none() || scanner.eat(DASHES) {
            let offset = scanner.mark();
            let vertex = small(scanner, "a vertex, as in 0-1,1-2,5")?;
            match previous.replace(vertex) {
                Some(previous) => graph.add_edge(previous, vertex),
                None => graph.add_vertex(vertex),
            }
            .map_err(|invalid| Cause::Invalid(invalid).at(offset))?;
        }
        Ok(())
    })?;
    Ok(graph)
}
