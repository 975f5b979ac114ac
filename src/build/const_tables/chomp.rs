//! Chomp's nimbers inside one bar.

use super::source::{array, cell, finished, from_setting};
use crate::rules::games::chomp::sweep::nimbers::sweep;
use crate::rules::games::chomp::sweep::rank::{MAX_ROWS, Ranks};

const MOST_BOARDS: usize = 1_000_000;

pub fn source() -> Result<String, String> {
    let expected = format!(
        "0, or ROWSxCOLUMNS such as 5x7, with rows + columns at most 64 \
         and at most {MOST_BOARDS} boards inside"
    );
    from_setting("GRUNDY_CHOMP_BOARD", "5x7", &expected, table)
}

fn table(setting: &str) -> Option<String> {
    if setting == "0" {
        return Some(array("CHOMP", &[]) + "pub static CHOMP_RANKS: [[u8; 0]; 0] = [];\n");
    }
    let (rows, columns) = setting.split_once(['x', 'X'])?;
    let (rows, columns): (u8, u8) = (rows.parse().ok()?, columns.parse().ok()?);
    let (height, width) = (usize::from(rows.min(columns)), rows.max(columns));
    if height == 0 || height + usize::from(width) > 64 {
        return None;
    }
    let mut outline = [0; MAX_ROWS];
    outline[..height].fill(width);

    let mut rank_memory = vec![0; 1 << 16];
    let ranks = Ranks::<usize>::open(&mut &mut rank_memory[..], &outline, true)?;
    let boards = Some(ranks.total()).filter(|&boards| boards <= MOST_BOARDS)?;
    let mut memory = vec![0; (1 << 16) + 40 * boards];
    let mut nimber =
        |board| finished(|budget| sweep::<usize>(&board, &mut memory, budget).ok_or("no room"));
    // The largest first, so that one table serves all.
    nimber(outline);
    let nimbers: Vec<u64> = (0..boards).map(|rank| nimber(ranks.tail(0, rank))).collect();

    let offsets =
        |row| (0..=width).map(|length| ranks.shorter(row, length.into()) as u64).collect();
    let offsets: Vec<Vec<u64>> = (0..height).map(offsets).collect();
    let row = format!("[{}; {}]", cell(&offsets[0]), width + 1);
    Some(
        array("CHOMP", &nimbers)
            + &format!("pub static CHOMP_RANKS: [{row}; {height}] = {offsets:?};\n"),
    )
}
