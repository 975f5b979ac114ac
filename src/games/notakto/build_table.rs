//! Writes the source that `table.rs` includes. Only `build.rs` mounts this.

use super::board::{BOARDS, Board, CELLS};
use crate::build::quotient::quotient_of;
use crate::source::byte_array;

/// The quotient, with each board in the place of a heap.
pub fn source() -> Result<String, String> {
    let mut graph = vec![Vec::new(); BOARDS];
    for board in (0..BOARDS as u16).map(Board).filter(|board| !board.is_dead()) {
        let options = (0..CELLS).map(|cell| Board(board.0 | 1 << cell));
        let moves = options.filter(|&option| option != board).map(|option| vec![option.place()]);
        graph[board.place()] = moves.collect();
    }
    let finder = quotient_of(&graph).map_err(|error| format!("Notakto's quotient: {error:?}"))?;
    Ok(byte_array("QUOTIENT", &finder.heap_table(0..BOARDS, 0)))
}
