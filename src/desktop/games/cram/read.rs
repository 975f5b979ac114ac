//! Reads a Cram board: `5x7`, or rows of free and covered cells.

use super::shape::Shape;
use crate::desktop::notation::Reader;
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::lists::{self, Brackets, SEPARATORS, side};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::symbols::{is_invisible, is_space};
use crate::desktop::position::Part;
use crate::rules::Invalid;
use crate::rules::games::cram::Cram;

const MOST_FREE_CELLS: u64 = 64;
/// Covered cells included.
const MOST_DRAWN_CELLS: u32 = 10_000;

const A_BOARD: &str = "a board: 5x7, or rows of free (.) and covered (x or #) cells";

pub fn board(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let scanner = &mut reader.scanner;
    scanner.skip_blanks();
    let start = scanner.offset();
    if let Some([rows, columns]) = lists::read_rectangle(scanner)? {
        let cram = Cram::new(side(rows), side(columns)).map_err(|invalid| match invalid {
            Invalid::CramTooLarge => {
                too_large(rows, columns, rows.saturating_mul(columns)).at(start)
            }
            _ => Cause::Invalid(invalid).at(start),
        })?;
        return reader.part(cram, [cram.empty()]);
    }
    scanner.eat_before_comment(SEPARATORS);
    let brackets = Brackets::open(scanner, is_at_row);
    let shape = read_rows(scanner)?;
    brackets.close(scanner)?;
    let Ok(cram) = Cram::new(side(shape.rows.into()), side(shape.columns.into())) else {
        let cells = shape.all_cells();
        return reader.part(shape, [cells]);
    };
    let cells = (0..cram.rows()).flat_map(|row| (0..cram.columns()).map(move |at| (row, at)));
    let mut covered =
        cells.filter(|&(row, column)| shape.cell(row.into(), column.into()).is_none());
    let board =
        covered.try_fold(cram.empty(), |board, (row, column)| cram.cover(board, row, column));
    reader.part(cram, [board.expect("they are the board's cells")])
}

/// Cram on a strip is Dawson's Kayles, which has no such limit.
fn too_large(rows: u64, columns: u64, free: u64) -> Cause {
    let message = match (rows.min(columns), rows.max(columns) == free) {
        (1, true) => {
            "a Cram board can have at most 64 cells; \
             a strip of {0} is the game `dawsons-kayles {0}`"
        }
        (1, false) => {
            "a Cram board can have at most 64 cells; \
             give `dawsons-kayles` the length of each free stretch"
        }
        _ => "a Cram board can have at most 64 cells, and this one has {0}",
    };
    if free == u64::MAX {
        Cause::Invalid(Invalid::CramTooLarge)
    } else {
        Cause::with_numbers(message, [free, 0])
    }
}

/// Whether each of the cells that a character draws is free. Editors turn `...` into an ellipsis.
fn cells_of(letter: char) -> &'static [bool] {
    match letter {
        '.' | '□' => &[true],
        '…' | '⋯' => &[true; 3],
        'x' | '#' | '■' => &[false],
        _ => &[],
    }
}

fn is_cell(letter: char) -> bool {
    !cells_of(letter).is_empty()
}

fn ends_row(letter: char) -> bool {
    is_space(letter) || "/|,;+\"')]}".contains(letter)
}

fn is_at_row(scanner: &Scanner<'_>) -> bool {
    let mut ahead = *scanner;
    ahead.skip_blanks();
    ahead.letter().is_some_and(is_cell)
}

fn read_rows(scanner: &mut Scanner<'_>) -> Result<Shape, ParseError> {
    scanner.skip_blanks();
    refuse_two_numbers(*scanner)?;
    let (mut shape, start) = (Shape::default(), scanner.offset());
    let (mut rows, mut columns, mut free) = (0, 0, 0);
    loop {
        scanner.skip_blanks();
        let (row_start, mut column) = (scanner.offset(), 0);
        while let Some(letter) = scanner.take_if(|letter| is_cell(letter) || is_invisible(letter)) {
            for &is_free in cells_of(letter) {
                // A board with too many free cells is read to its end, to tell if it is a strip.
                if free <= MOST_FREE_CELLS && rows * columns + column == u64::from(MOST_DRAWN_CELLS)
                {
                    return Err(Cause::Limit {
                        most: MOST_DRAWN_CELLS,
                        of: "free and covered cells",
                    }
                    .at(row_start));
                } else if is_free {
                    shape.add(rows as u16, column as u16);
                }
                (column, free) = (column + 1, free + u64::from(is_free));
            }
        }
        if column == 0 || !scanner.letter().is_none_or(ends_row) {
            return Err(scanner.expected(A_BOARD));
        } else if rows > 0 && column != columns {
            let message = "ragged rows: this row's length is {0}, and the first row's is {1}";
            return Err(Cause::with_numbers(message, [column, columns]).at(row_start));
        }
        (rows, columns) = (rows + 1, column);
        if !eat_row_separator(scanner)? {
            break;
        }
    }
    if free > MOST_FREE_CELLS {
        return Err(too_large(rows, columns, free).at(start));
    }
    (shape.rows, shape.columns) = (rows as u16, columns as u16);
    Ok(shape)
}

fn refuse_two_numbers(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    let start = scanner.offset();
    let Some(rows) = scanner.number_before_comment() else { return Ok(()) };
    scanner.eat(SEPARATORS);
    let Ok(columns) = scanner.number("") else { return Ok(()) };
    Err(Cause::with_numbers(
        "expected a board; for {0} rows of {1} cells, write {0}x{1}",
        [rows, columns],
    )
    .at(start))
}

/// Takes a `/` or `|`; or a comma, semicolon or line break that a row follows.
fn eat_row_separator(scanner: &mut Scanner<'_>) -> Result<bool, ParseError> {
    if scanner.eat_before_comment("/|").is_some() {
        return Ok(true);
    }
    let mut ahead = *scanner;
    ahead.take_while(|letter| is_space(letter) && letter != '\n');
    let is_separated =
        ahead.letter() == Some('\n') || ahead.eat_before_comment(SEPARATORS).is_some();
    ahead.skip_blanks();
    if !is_at_row(&ahead) || is_at_comment(ahead) {
        return Ok(false);
    } else if !is_separated {
        let message =
            "ambiguous: put `/` between rows, no space between cells, and words in a comment";
        return Err(Cause::Other(message).at(ahead.offset()));
    }
    *scanner = ahead;
    Ok(true)
}

/// After a row, a `#` starts a comment only if what follows could not be more of the position.
fn is_at_comment(mut scanner: Scanner<'_>) -> bool {
    if scanner.letter() != Some('#') {
        return false;
    }
    scanner.take_while(|letter| matches!(letter, '#' | ' ' | '\t'));
    scanner.take_while(|letter| {
        (is_cell(letter) || ends_row(letter)) && !matches!(letter, '#' | '+' | '\n')
    });
    !matches!(scanner.letter(), None | Some('#' | '+' | '\n'))
}
