//! The nimbers beside a small heap, at any size, by each row's additive period.
//!
//! From some column on, `G(a, b + p) = G(a, b) + p` (Dress, Flammenkamp and Pink). `build.rs`
//! proves that for each row, and keeps its cells to the end of the first period.

use crate::rules::Nimber;

mod built {
    include!(concat!(env!("OUT_DIR"), "/wythoff_rows.rs"));
}

/// The nimber of two heaps in Wythoff's game, if the smaller is at most 20. `None` otherwise, and
/// if the nimber is past `u64`.
///
/// ```
/// const FAR: u64 = grundy::tables::wythoff_row(1, 1_000_000_000_000).unwrap().get();
/// assert_eq!(FAR, 1_000_000_000_001);
/// ```
pub const fn wythoff_row(a: u64, b: u64) -> Option<Nimber> {
    let (row, column) = if a < b { (a, b) } else { (b, a) };
    if row >= built::STARTS.len() as u64 - 1 {
        return None;
    }
    let (start, end) = (built::STARTS[row as usize] as u64, built::STARTS[row as usize + 1] as u64);
    let period = built::PERIODS[row as usize] as u64;
    let preperiod = end - start - period;
    let place = if column < preperiod { column } else { preperiod + (column - preperiod) % period };
    let below_bound = built::CELLS[(start + place) as usize] as i64;
    match column.checked_add_signed(row as i64 - below_bound) {
        Some(nimber) => Some(Nimber::new(nimber)),
        None => None,
    }
}

/// Past this column the solver reads a row that has a period, and does not sweep it.
pub(super) const LONGEST_SWEPT: u64 = 1 << 12;

pub(super) const fn is_far(a: u64, b: u64) -> bool {
    let (row, column) = if a < b { (a, b) } else { (b, a) };
    column > LONGEST_SWEPT && row < built::STARTS.len() as u64 - 1
}
