//! Random starting positions with a chosen winner.

use super::asking::Position;
use super::source::winning_move;
use super::{SeededRng, Source};
use crate::rules::{Convention, Error, Game, Outcome};
use rand_core::Rng;

const ATTEMPTS: u32 = 64;
/// Random moves are drawn from this many first ones.
const MOVES: u16 = u16::MAX;

/// A random position with this outcome, a few moves on from `largest`, that still has a move.
///
/// Ask for [`Outcome::N`] if the side that starts should be able to win, and [`Outcome::P`] for the
/// other. If it can be, the start is about half as large or more, and no move ends the game. This
/// call is not sliced: it solves `largest`'s options, so keep those within what the device solves
/// at once. It takes one number from `rng`.
///
/// # Errors
/// [`Error::NoFairStart`] if 64 attempts find none, or what the source returns.
pub fn fair_start<S: Source>(
    source: &mut S,
    largest: Position<S>,
    outcome: Outcome,
    convention: Convention,
    rng: &mut (impl Rng + ?Sized),
) -> Result<Position<S>, Error> {
    let rng = &mut SeededRng::new(rng.next_u32());
    source.rules().check(largest)?;
    let (mut fallback, most_moves) =
        (Err(Error::NoFairStart), count_moves(source.rules(), largest));
    for attempts_left in (0..ATTEMPTS).rev() {
        let mut position = largest;
        for _ in 0..1 + rng.next_u32() % 4 {
            position = gentle_step(source.rules(), position, rng);
        }
        if attempts_left == 0 {
            position = largest;
        }
        // A winning move turns N into P, and any move turns P into N.
        match (winning_move(source, &position, convention), outcome) {
            // Another position may have room for its winning move.
            (Err(Error::TooManyParts), _) => {
                fallback = fallback.or(Err(Error::TooManyParts));
                continue;
            }
            (Err(error), _) => return Err(error),
            (Ok(Some(mv)), Outcome::P) => position = source.rules().play(position, mv),
            (Ok(None), Outcome::N) => position = gentle_step(source.rules(), position, rng),
            _ => {}
        }
        let (game, moves) = (source.rules(), count_moves(source.rules(), position));
        if moves == 0 {
            continue;
        }
        fallback = Ok(position);
        // At first it must have half as many moves as the largest; each attempt asks for less.
        if 2 * ATTEMPTS * moves >= most_moves * attempts_left
            && game
                .moves(position)
                .take(MOVES.into())
                .all(|mv| game.next_move(game.play(position, mv), None).is_some())
        {
            break;
        }
    }
    fallback
}

#[inline(never)]
fn count_moves<G: Game>(game: &G, position: G::Position) -> u32 {
    game.moves(position).take(MOVES.into()).count() as u32
}

/// Of three random moves, plays the one that leaves the most to play for.
fn gentle_step<G: Game>(game: &G, position: G::Position, rng: &mut SeededRng) -> G::Position {
    let (count, mut best, mut most) = (count_moves(game, position), position, 0);
    for _ in 0..3 {
        let Some(mv) = game.moves(position).nth((((rng.next_u32() >> 16) * count) >> 16) as usize)
        else {
            break;
        };
        let option = game.play(position, mv);
        let moves = count_moves(game, option);
        if moves >= most && game.check(option).is_ok() {
            (best, most) = (option, moves);
        }
    }
    best
}
