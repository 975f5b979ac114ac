//! The engine's short sight, on a game as C holds it.

use crate::game::{Game, Kind};
use crate::pointers::{self, Output};
use crate::status::{Status, status_of};
use crate::types::{Choice, GRUNDY_MAX_HEAPS, Level, Move, Position};
use core::cell::Cell;

type Heaps = [u64; GRUNDY_MAX_HEAPS];

/// A C game for the engine. A move is its number in the list, since a `Move` has padding.
struct Numbered<'a> {
    game: &'a Game,
    kind: &'a dyn Kind,
}

impl Numbered<'_> {
    fn listed(&self, heaps: Heaps) -> impl Iterator<Item = Move> {
        let (next, mut has_begun) = (Cell::new(Move { custom: 0 }), false);
        core::iter::from_fn(move || {
            let after = core::mem::replace(&mut has_begun, true).then_some(&next);
            // SAFETY: the game is of this kind, and lasts for the call that made `self`.
            unsafe { self.kind.next_move(self.game, &Position { heaps }, after, &next) }.ok()?;
            Some(next.get())
        })
    }
}

impl engine::Game for Numbered<'_> {
    type Position = Heaps;
    type Move = u16;

    fn next_move(&self, heaps: Heaps, after: Option<u16>) -> Option<u16> {
        self.moves(heaps).nth(after.map_or(0, |number| usize::from(number) + 1))
    }

    fn moves(&self, heaps: Heaps) -> impl Iterator<Item = u16> {
        (0..u16::MAX).zip(self.listed(heaps)).map(|(number, _)| number)
    }

    /// A move that the position cannot hold leaves zeros, which have few moves or none.
    fn play(&self, heaps: Heaps, number: u16) -> Heaps {
        let (mv, mut position) = (self.listed(heaps).nth(number.into()), Position { heaps });
        // SAFETY: as for `listed`; and all of the union was written as heaps.
        unsafe {
            let played = mv.and_then(|mv| self.kind.play(self.game, &mut position, &mv).ok());
            played.map_or([0; GRUNDY_MAX_HEAPS], |()| position.heaps)
        }
    }
}

/// Lowers `level` to random play, unless no more than `last_moves` of the game are left. Call it
/// once a turn, before grundy_solver_reply, for an opponent that sees only the end. It is not
/// sliced, and looks at up to about 2,000 moves for each that it sees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_short_sighted(
    game: Game,
    position: *const Position,
    last_moves: u8,
    level: *mut Level,
) -> Status {
    // SAFETY: the header's contract covers the game and each pointer.
    status_of(|| unsafe {
        let (position, kind) = (pointers::input(position)?, game.kind()?);
        let full = Choice::from_c(*pointers::input(level)?)?;
        game.check(position)?;
        let numbers = if game.variant == crate::games::chomp::BOARD { 8 } else { game.numbers() };
        let rules = Numbered { game: &game, kind };
        let seen = engine::play::short_sighted(full, last_moves, &rules, position.words(numbers));
        Output::new(level)?.set(seen.to_c());
        Ok(())
    })
}
