//! Wythoff's const table: a triangle of nimbers, column by column.

use crate::rules::Nimber;
use static_assertions::const_assert_eq;

mod built {
    include!(concat!(env!("OUT_DIR"), "/wythoff.rs"));
}

const_assert_eq!(
    size_of_val(&built::WYTHOFF) / size_of::<built::WythoffCell>(),
    built::WYTHOFF_HEAPS * (built::WYTHOFF_HEAPS + 1) / 2
);

/// The nimber of two heaps in Wythoff's game; `None` outside the table.
pub const fn wythoff(a: u64, b: u64) -> Option<Nimber> {
    let (row, column) = if a < b { (a, b) } else { (b, a) };
    if column > u16::MAX as u64 {
        return None;
    }
    let index = column as u32 * (column as u32 + 1) / 2 + row as u32;
    if index < built::WYTHOFF.len() as u32 {
        Some(Nimber::new(built::WYTHOFF[index as usize] as u64))
    } else {
        None
    }
}
