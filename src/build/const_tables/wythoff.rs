//! The nimbers of Wythoff's game: a square of small heaps, and the first rows at any length.

use super::source::{array, byte_array, cell, finished, from_setting};
use crate::rules::games::wythoff::sweep::{memory_to_lend, sweep};
use crate::rules::memory::Machine;

const MOST_HEAPS: u64 = 1024;

pub fn source() -> Result<String, String> {
    let expected = format!("a whole number from 0 to {MOST_HEAPS}");
    from_setting("GRUNDY_WYTHOFF_HEAPS", "64", &expected, table)
}

fn table(setting: &str) -> Option<String> {
    let heaps = setting.parse().ok().filter(|&heaps| heaps <= MOST_HEAPS)?;
    let mut memory = vec![0; memory_to_lend(heaps, heaps, Machine::THIS).least as usize];
    let mut nimber =
        |row, column| finished(|budget| sweep::<usize>(row, column, &mut memory, budget));
    // The largest first, so that one table serves all.
    nimber(heaps, heaps);
    let cells = (0..heaps).flat_map(|column| (0..=column).map(move |row| (row, column)));
    let nimbers: Vec<u64> = cells.map(|(row, column)| nimber(row, column)).collect();
    let (cell, array) = (cell(&nimbers), array("WYTHOFF", &nimbers));
    Some(format!(
        "pub const WYTHOFF_HEAPS: usize = {heaps};\n\
         pub type WythoffCell = {cell};\n{array}"
    ))
}

/// The rows that get their period. The table grows as the cube of their number.
const ROWS: usize = 21;
const COLUMNS: usize = 2500;

/// The source that `rows.rs` includes.
///
/// A cell is `row + column` less its nimber, which is from 0 to `3 * row` (Landman). So no value
/// from more than `3 * row` columns back can be the mex, and the cells of one column follow from
/// those of the last `3 * row` columns, in this row and the lower ones. Once such a block repeats,
/// all that follows it does.
pub fn rows_source() -> Result<String, String> {
    let (last_row, last_column) = (ROWS as u64 - 1, COLUMNS as u64 - 1);
    let mut memory = vec![0; memory_to_lend(last_row, last_column, Machine::THIS).least as usize];
    let mut cell = |row, column| {
        (row + column - finished(|budget| sweep::<usize>(row, column, &mut memory, budget))) as u8
    };
    cell(last_row, last_column);
    let rows: Vec<Vec<u8>> = (0..=last_row)
        .map(|row| (0..=last_column).map(|column| cell(row, column)).collect())
        .collect();

    let (mut starts, mut periods, mut cells) = (vec![0], Vec::new(), Vec::new());
    for (number, row) in rows.iter().enumerate() {
        let block = COLUMNS - 3 * number - 1;
        let repeats = |row: &Vec<u8>, length| row[block..] == row[block - length..COLUMNS - length];
        let proved = (1..block - number)
            .find(|&length| rows[..=number].iter().all(|row| repeats(row, length)))
            .ok_or(format!(
                "row {number} of Wythoff's game shows no period in {COLUMNS} columns"
            ))?;
        let differs = |&column: &usize| row[column] != row[column + proved];
        let preperiod = (0..COLUMNS - proved).rfind(differs).map_or(0, |column| column + 1);
        cells.extend(&row[..preperiod + proved]);
        starts.push(cells.len() as u64);
        periods.push(proved as u64);
    }
    Ok(array("STARTS", &starts) + &array("PERIODS", &periods) + &byte_array("CELLS", &cells))
}
