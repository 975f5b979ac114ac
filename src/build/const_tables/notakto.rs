//! Notakto's misère quotient.

use super::source::byte_array;
use crate::build::quotient::quotient_of;
use crate::rules::games::notakto::board::{BOARDS, Board, CELLS};

/// The quotient, with each board in the place of a heap.
pub fn source() -> Result<String, String> {
    let moves = |place: usize| {
        let board = Board((BOARDS - 1 - place) as u16);
        let options = (0..CELLS).map(|cell| Board(board.0 | 1 << cell));
        let legal = options.filter(|&option| option != board && !board.is_dead());
        legal.map(|option| vec![option.place()]).collect()
    };
    let finder = quotient_of(BOARDS, moves, &mut || true)
        .map_err(|error| format!("Notakto's quotient: {error:?}"))?;
    Ok(byte_array("QUOTIENT", &finder.heap_table(0..BOARDS, 0)))
}
