//! Nim by its formulas alone, within 2,048 bytes of flash.
//!
//! The engine's opponent would double that, so Nim has a short one here. It takes each level's odds
//! from the engine, and like the engine's it varies, and sees a move that wins at once.

use crate::game::{Game, Kind};
use crate::status::Code::*;
use crate::status::Result;
use crate::thinker::{Ask, Reply, Thinker};
use crate::types::{Choice, GRUNDY_LOST, GRUNDY_MAX_HEAPS, GRUNDY_UNPROVED, GRUNDY_WINNING};
use crate::types::{Move, NimMove, Position};
use crate::workspace::Workspace;
use core::cell::Cell;
use engine::Convention;
use engine::games::nim::{self, Take};
use engine::play::{Level, SeededRng};
use rand_core::Rng;

/// Nim on 1 to GRUNDY_MAX_HEAPS heaps: take any number of tokens from one heap.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_nim(heaps: usize) -> Game {
    Game::new(&(&Rules as &dyn Kind), heaps, GRUNDY_MAX_HEAPS)
}

struct Rules;

struct Session {
    heaps: usize,
}

fn import(mv: &Move) -> (usize, u64) {
    // SAFETY: all members are integers, which any bits are valid for.
    let NimMove { heap, take } = unsafe { mv.nim };
    (usize::try_from(heap).unwrap_or(usize::MAX), take)
}

impl Kind for Rules {
    unsafe fn next_move(
        &self,
        game: &Game,
        position: &Position,
        after: Option<&Cell<Move>>,
        next: &Cell<Move>,
    ) -> Result {
        let (mut heap, mut taken) = after.map_or((0, 0), |mv| import(&mv.get()));
        while taken >= position.numbers(game.numbers()).get(heap).ok_or(GRUNDY_NO_MOVE)?.0 {
            (heap, taken) = (heap + 1, 0);
        }
        next.set(Move { nim: NimMove { heap: heap as u32, take: taken + 1 } });
        Ok(())
    }

    unsafe fn play(&self, game: &Game, position: &mut Position, mv: &Move) -> Result {
        let (heap, take) = import(mv);
        let size = position
            .numbers_mut(game.numbers())
            .get_mut(heap)
            .filter(|size| take > 0 && take <= size.0);
        size.map(|size| size.0 -= take).ok_or(GRUNDY_ILLEGAL_MOVE)
    }

    unsafe fn bytes_needed(&self, _: &Game, _: &Position, _: Convention) -> Result<usize> {
        Ok(Workspace::bytes_for::<Session>())
    }

    unsafe fn open(
        &self,
        game: &Game,
        mut workspace: Workspace,
    ) -> Result<&'static mut dyn Thinker> {
        Ok(workspace.take()?.write(Session { heaps: game.numbers() }))
    }
}

impl Thinker for Session {
    fn think(
        &mut self,
        position: &Position,
        convention: Convention,
        _: u32,
        ask: &mut Ask<'_>,
    ) -> Result {
        position.with_numbers(self.heaps, |heaps| {
            match ask {
                Ask::Value(target) => target.0 = nim::nimber(heaps).get(),
                Ask::Outcome(target) => **target = nim::outcome(heaps, convention).to_c(),
                Ask::WinningMove(target) => return winning_move(heaps, convention, target),
                Ask::Reply(target, level, seed) => {
                    return reply(
                        heaps,
                        convention,
                        *level,
                        SeededRng::new(*seed).next_u32(),
                        target,
                    );
                }
            }
            Ok(())
        })
    }
}

#[inline(never)]
fn winning_move(heaps: &[u64], convention: Convention, target: &mut Move) -> Result {
    let Take { heap, count } = nim::winning_move(heaps, convention).ok_or(GRUNDY_NO_MOVE)?;
    target.nim = NimMove { heap: heap.into(), take: count };
    Ok(())
}

/// The moves of a heap that a random choice is made among; 16 times as many fit 16 bits.
#[inline(never)]
fn choices(tokens: u64) -> u32 {
    tokens.min(4095) as u32
}

#[inline(never)]
fn reply(
    heaps: &mut [u64],
    convention: Convention,
    level: Level,
    roll: u32,
    target: &mut Reply,
) -> Result {
    let (eighth, strength) = (roll >> 29, u32::from(level.strength()));
    let (is_random, is_merciful) = (eighth + 2 >= strength, eighth / 4 >= strength);
    let (mut moves, mut used, mut has_single) = (0, 0, false);
    for count in heaps.iter().map(|&size| choices(size)) {
        (moves, used) = (moves + count, used + u32::from(count > 0));
        has_single |= count == 1;
    }
    // A won game ends at once if one heap is left, or in misère play one beside a single token.
    let may_end = used <= 1 + u32::from(has_single & (convention == Convention::Misere));
    let (mut heap, mut choice) = (0, ((roll & 0xFFFF) * moves) >> 16);
    while let Some(later) = choice.checked_sub(choices(*heaps.get(heap).ok_or(GRUNDY_NO_MOVE)?)) {
        (heap, choice) = (heap + 1, later);
    }
    // The formula takes the first heap that has a winning move, so the random one goes first.
    heaps.swap(0, heap);
    let heap = heap as u32;
    if (!is_random || may_end && !is_merciful)
        && winning_move(heaps, convention, &mut target.choice).is_ok()
    {
        // SAFETY: it has just been written.
        let found = unsafe { &mut target.choice.nim.heap };
        if *found == 0 || *found == heap {
            *found ^= heap;
        }
        target.verdict = GRUNDY_WINNING;
    } else {
        // Taking one token makes the game longest.
        let take = if is_random && !may_end { choice + 1 } else { 1 };
        let verdict = if is_random { GRUNDY_UNPROVED } else { GRUNDY_LOST };
        (target.choice.nim, target.verdict) = (NimMove { heap, take: take.into() }, verdict);
    }
    Ok(())
}
