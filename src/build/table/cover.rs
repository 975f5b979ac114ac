//! Makes sure that the device finds the positions of real play under the keys that were walked.
//!
//! The walk plays on from canonical forms, and a device from positions as they lie. Both meet the
//! same keys if `canonical` gives alike positions one form, but it need not: it may only half sort
//! a list, say. So if a sample of real play has a key that the walk missed, every real part is
//! walked.

use super::error::BuildError;
use super::limits::list_bytes;
use super::solution::Solution;
use super::store::Store;
use crate::rules::Game;
use std::vec::Vec;

/// Solves the pieces of these positions, and of all that follow from those pieces.
pub(super) fn cover<G: Game>(
    solution: &mut Solution<'_, G>,
    mut pending: Vec<G::Position>,
) -> Result<(), BuildError> {
    let mut walked = Store::new();
    while let Some(position) = pending.pop() {
        solution.solve(position)?;
        for piece in solution.pieces(position) {
            if !walked.set(piece, 0) {
                continue;
            }
            for mv in solution.game.moves(piece) {
                solution.count_move(piece)?;
                let bytes = solution.bytes() + walked.bytes_to_add_one() + list_bytes(&pending);
                solution.limits.allow_positions(walked.len(), bytes)?;
                pending.push(solution.game.play(piece, mv));
            }
        }
    }
    Ok(())
}
