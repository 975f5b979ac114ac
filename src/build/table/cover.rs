//! Makes sure that the device finds the positions of real play under the keys that were walked.
//!
//! The walk plays on from canonical forms, and a device from positions as they lie. Both meet the
//! same keys if `canonical` gives alike positions one form, but it need not: it may only half sort
//! a list, say. So real positions are tried, all of them in a small game and a sample in a large
//! one. If one has a key that the walk missed, every real part is walked.

use super::error::BuildError;
use super::solution::Solution;
use super::store::Store;
use crate::Game;
use std::vec::Vec;

/// The moves that one sample tries.
const SAMPLE_MOVES: usize = 1 << 18;

/// Returns the last sample: whole positions as they lie, with the starts first.
pub(super) fn cover<G: Game>(
    solution: &mut Solution<'_, G>,
    starts: &[G::Position],
) -> Result<Vec<G::Position>, BuildError> {
    let (mut walked, mut seed) = (Store::new(), 1);
    if !solution.has_split && !solution.has_merged {
        return Ok(Vec::new());
    }
    loop {
        let sample = sample(solution.game, starts, &mut seed, SAMPLE_MOVES)?;
        let is_missed = |&&position: &&G::Position| {
            solution.keys(position).any(|key| solution.values.get(key).is_none())
        };
        let mut pending = Vec::from_iter(sample.iter().filter(is_missed).copied());
        if pending.is_empty() {
            return Ok(sample);
        }
        pending.extend(starts);
        while let Some(position) = pending.pop() {
            solution.solve(position)?;
            for piece in solution.pieces(position).filter(|&piece| walked.set(piece, 0)) {
                for mv in solution.game.moves(piece) {
                    solution.count_move(piece)?;
                    pending.push(solution.game.play(piece, mv));
                }
            }
            solution.limits.allow_positions(walked.len())?;
        }
    }
}

/// Whether the game splits in any of a few thousand positions of real play.
pub(super) fn splits<G: Game>(game: &G, starts: &[G::Position]) -> bool {
    let sample = sample(game, starts, &mut 1, 1 << 13).unwrap_or_default();
    sample.into_iter().any(|position| game.split(position).is_some())
}

/// Goes mostly on from a recent position, to reach the end of the game, and now and then from any.
fn sample<G: Game>(
    game: &G,
    starts: &[G::Position],
    seed: &mut u64,
    most_moves: usize,
) -> Result<Vec<G::Position>, BuildError> {
    let (mut seen, mut found, mut moves) = (Store::new(), Vec::new(), 0);
    found.extend(starts.iter().filter(|&&start| seen.set(start, 0)));
    let mut pending = found.clone();
    while !pending.is_empty() && moves < most_moves {
        *seed = seed.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        let choices = if *seed >> 60 == 0 { pending.len() } else { pending.len().min(8) };
        let back = (*seed >> 28) as u32 as usize % choices;
        let position = pending.swap_remove(pending.len() - 1 - back);
        for mv in game.moves(position).take(most_moves) {
            let option = game.play(position, mv);
            game.check(option).map_err(|error| BuildError::rules(error, option))?;
            if seen.set(option, 0) {
                found.push(option);
                pending.push(option);
            }
            moves += 1;
        }
    }
    Ok(found)
}
