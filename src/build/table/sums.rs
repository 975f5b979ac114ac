//! Tries a table of parts on sums that play does not reach, since it answers for those too.
//!
//! A game cannot be asked to put parts together. But most keep each part in bits of its own, so
//! parts are laid over each other, and the result counts if `split` takes it apart into just those.

use super::claims::{Scale, follows};
use super::solution::Solution;
use super::store::Store;
use crate::rules::memory::pack;
use crate::rules::{Game, Pack};
use core::panic::AssertUnwindSafe;
use std::{panic, vec::Vec};

/// The parts that are put together, which are the smallest of the first few thousand.
const PARTS: usize = 64;
const LOOKED_AT: usize = 1 << 12;
const MOST_SUMS: usize = 1 << 10;
const MOST_MOVES: usize = 1 << 15;

/// A sum whose value does not follow from its options'. `value_of` gives the table's answer.
pub(super) fn wrong_sum<G: Game>(
    solution: &Solution<'_, G>,
    real: impl Iterator<Item = G::Position>,
    scale: Scale,
    value_of: impl Fn(G::Position) -> Option<u32>,
) -> Option<G::Position> {
    let (game, mut moves) = (solution.game, 0..MOST_MOVES);
    let mut answer = |position| {
        moves.next()?;
        game.check(position).ok().and_then(|()| value_of(position))
    };
    let is_wrong = |&sum: &_| follows(game, sum, scale, |it| answer(it).ok_or(())) == Ok(false);
    // Rules with no `check` need not expect what play never reaches, so a panic is no fault.
    let search = AssertUnwindSafe(|| sums(solution, real)?.into_iter().find(is_wrong));
    panic::catch_unwind(search).ok()?
}

/// Sums of two parts, then of three, and so on.
fn sums<G: Game>(
    solution: &Solution<'_, G>,
    real: impl Iterator<Item = G::Position>,
) -> Option<Vec<G::Position>> {
    let game = solution.game;
    let keys = || solution.values.positions().map(|(key, _)| key).take(LOOKED_AT);
    let blank = game.canonical(end_of_play(solution, keys().next()?)?);

    let mut seen = Store::new();
    let pieces = real.flat_map(|position| solution.pieces(position)).take(LOOKED_AT).chain(keys());
    let mut parts = Vec::from_iter(pieces.filter(|&part| part != blank && seen.set(part, 0)));
    parts.sort_by_cached_key(|&part| bits_over(blank, part).map(u8::count_ones).sum::<u32>());
    parts.truncate(PARTS);

    let sorted_keys = |positions: &[G::Position]| {
        let keys = positions.iter().flat_map(|&position| solution.keys(position));
        let mut keys = Vec::from_iter(keys.filter(|&key| key != blank).map(Pack::pack));
        keys.sort_unstable_by(|a, b| bytemuck::bytes_of(a).cmp(bytemuck::bytes_of(b)));
        bytemuck::cast_slice::<_, u8>(&keys).to_vec()
    };
    let (mut found, mut extended) = (parts.clone(), 0);
    while let Some(&first) = found.get(extended).filter(|_| found.len() < MOST_SUMS) {
        for &second in &parts {
            found.extend(overlay(blank, first, second).filter(|&sum| {
                game.check(sum).is_ok()
                    && game.split(sum).is_some()
                    && seen.get(sum).is_none()
                    && sorted_keys(&[sum]) == sorted_keys(&[first, second])
                    && seen.set(sum, 0)
            }));
        }
        extended += 1;
    }
    Some(found.split_off(parts.len()))
}

/// A key with no move. The walk has shown that play from key to key ends.
fn end_of_play<G: Game>(solution: &Solution<'_, G>, key: G::Position) -> Option<G::Position> {
    let game = solution.game;
    let next = |&key: &_| solution.keys(game.play(key, game.next_move(key, None)?)).next();
    core::iter::successors(Some(key), next).last()
}

/// For each byte, the bits in which a position differs from the blank one.
fn bits_over<P: Pack>(blank: P, position: P) -> impl Iterator<Item = u8> {
    let (blank, position) = (blank.pack(), position.pack());
    (0..pack::size::<P>())
        .map(move |byte| bytemuck::bytes_of(&blank)[byte] ^ bytemuck::bytes_of(&position)[byte])
}

/// Both positions in one, if they use different bits.
fn overlay<P: Pack>(blank: P, first: P, second: P) -> Option<P> {
    let mut sum = blank.pack();
    let both = bits_over(blank, first).zip(bits_over(blank, second));
    for (byte, (first, second)) in bytemuck::bytes_of_mut(&mut sum).iter_mut().zip(both) {
        if first & second != 0 {
            return None;
        }
        *byte ^= first | second;
    }
    P::unpack(sum)
}
