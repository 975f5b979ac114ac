//! Reads a Chomp bar, and a bite of it.

use crate::Invalid;
use crate::games::chomp::{Bite, Board};
use crate::notation::error::{Cause, ParseError};
use crate::notation::lists::{self, Gap, side};
use crate::notation::move_words::{MoveWords, from_one};
use crate::notation::rules::{Step, encode};
use crate::notation::scanner::Scanner;
use arrayvec::ArrayVec;

pub fn read(scanner: &mut Scanner<'_>) -> Result<Board, ParseError> {
    let start = { *scanner }.mark();
    if let Some([rows, columns]) = lists::read_rectangle(scanner)? {
        return Board::rectangle(side(rows), side(columns)).map_err(|invalid| Cause::Invalid(invalid).at(start));
    }
    let (mut rows, mut last_two) = (ArrayVec::<u8, 64>::new(), [u64::MAX; 2]);
    let (mut rise, mut last_gap) = (None, Gap::Start);
    lists::read(scanner, Scanner::is_at_digit, &mut |scanner, gap| {
        let offset = scanner.offset();
        let row = scanner.number("a board, such as 4x7 or 5,5,3")?;
        (last_two, last_gap) = ([last_two[1], row], gap);
        rise = rise.or((last_two[0] < row).then_some(offset));
        rows.try_push(side(row)).or(Err(Cause::Invalid(Invalid::ChompTooLarge).at(offset)))
    })?;
    let (message, offset) = match (rows.len(), last_gap, rise) {
        (2, Gap::Space, None) => ("ambiguous: write {0}x{1} for rows and columns, or {0},{1} for two rows", start),
        (2, Gap::Space, Some(_)) => ("ambiguous: write {0}x{1} for rows and columns, or {1},{0} for two rows", start),
        (2, _, Some(rise)) => {
            ("a Chomp row cannot be longer than the row before it; for a whole bar, write {0}x{1}", rise)
        }
        _ => return Board::from_rows(&rows).map_err(|invalid| Cause::Invalid(invalid).at(rise.unwrap_or(start))),
    };
    Err(Cause::WithNumbers(message, last_two).at(offset))
}

/// Reads `bite at row 3, column 4`.
pub fn read_move(words: &MoveWords) -> Option<Step> {
    let [row, column] = words.rows_and_columns()?;
    Some(encode(Bite { row: from_one(row)?, column: from_one(column)? }))
}
