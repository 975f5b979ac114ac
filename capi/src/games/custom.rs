//! Games whose rules are C functions.

use super::bridge::Bridge;
use crate::game::Game;
use crate::pointers;
use crate::status::Code::GRUNDY_BAD_POINTER;
use crate::status::Result;
use crate::types::{GRUNDY_MAX_WORDS, Move, Position};
use core::ffi::c_void;
use engine::{Error, Machine, MemoryNeeded, Need, Nimber, Solver};

/// The rules of a game of your own. A search needs it to end always. Start from all zeros: only `next_move`
/// and `play` are required, and later releases may add optional members at the end.
///
/// A position is the game's words, and a move is any number you choose. Each function must give
/// the same result for the same arguments, and must return: no exception and no longjmp.
#[repr(C)]
pub struct Callbacks {
    /// Sets `next` to the first move if `after` is NULL, else to the move that follows `after`, in
    /// any fixed order. Returns false if there is none.
    pub next_move: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            position: *const u64,
            after: *const u64,
            next: *mut u64,
        ) -> bool,
    >,
    /// Plays a legal move.
    pub play: Option<unsafe extern "C" fn(context: *mut c_void, position: *mut u64, played: u64)>,
    /// Passed to each function.
    pub context: *mut c_void,
    /// The most moves that a game lasts; it sizes the stack. If 0, a quarter of the workspace is
    /// the stack, and grundy_bytes_needed assumes 64.
    pub longest_game: u32,
    /// How many positions grundy_bytes_needed is to make room for in the cache. If 0, it assumes
    /// 1024.
    pub positions: u32,
    /// Whether the other functions can work on this position. It guards them against a wrong save.
    pub is_valid: Option<unsafe extern "C" fn(context: *mut c_void, position: *const u64) -> bool>,
    /// Turns a position into one representative of those with the same game tree, such as mirror
    /// images.
    pub canonical: Option<unsafe extern "C" fn(context: *mut c_void, position: *mut u64)>,
    /// If the position is the sum of two simpler ones, sets both and returns true. They start as
    /// zeros. `rest` is split again, and `part` is not.
    pub split: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            position: *const u64,
            part: *mut u64,
            rest: *mut u64,
        ) -> bool,
    >,
    /// If a formula or a table gives the position's nimber, sets it and returns true.
    pub known_value: Option<
        unsafe extern "C" fn(context: *mut c_void, position: *const u64, nimber: *mut u64) -> bool,
    >,
}

/// A game of your own whose position is one word. The callbacks are not copied.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_custom(callbacks: *const Callbacks) -> Game {
    Game { data: callbacks.cast(), ..Game::new(Custom::<1>::KIND, 1, 1) }
}

/// As grundy_custom, for a position of 1 to GRUNDY_MAX_WORDS words. It needs about three times the
/// memory.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_custom_wide(callbacks: *const Callbacks, words: usize) -> Game {
    Game {
        data: callbacks.cast(),
        ..Game::new(Custom::<GRUNDY_MAX_WORDS>::KIND, words, GRUNDY_MAX_WORDS)
    }
}

/// By the header's contract a callback is sound to call, with pointers to the game's words.
pub(crate) struct Custom<const WORDS: usize>(&'static Callbacks);

impl<const WORDS: usize> engine::Game for Custom<WORDS> {
    type Position = [u64; WORDS];
    type Move = u64;

    fn next_move(&self, position: [u64; WORDS], after: Option<u64>) -> Option<u64> {
        let (after, mut next) = (after.as_ref().map_or(core::ptr::null(), core::ptr::from_ref), 0);
        // SAFETY: see `Custom`.
        unsafe { self.0.next_move?(self.0.context, position.as_ptr(), after, &mut next) }
            .then_some(next)
    }

    fn play(&self, mut position: [u64; WORDS], mv: u64) -> [u64; WORDS] {
        if let Some(play) = self.0.play {
            // SAFETY: see `Custom`.
            unsafe { play(self.0.context, position.as_mut_ptr(), mv) };
        }
        position
    }

    fn check(&self, position: [u64; WORDS]) -> core::result::Result<(), Error> {
        // SAFETY: see `Custom`.
        let is_valid = self
            .0
            .is_valid
            .is_none_or(|is_valid| unsafe { is_valid(self.0.context, position.as_ptr()) });
        if is_valid { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    fn split(&self, position: [u64; WORDS]) -> Option<([u64; WORDS], [u64; WORDS])> {
        let (mut part, mut rest) = ([0; WORDS], [0; WORDS]);
        // SAFETY: see `Custom`.
        unsafe {
            self.0.split?(self.0.context, position.as_ptr(), part.as_mut_ptr(), rest.as_mut_ptr())
        }
        .then_some((part, rest))
    }

    fn canonical(&self, mut position: [u64; WORDS]) -> [u64; WORDS] {
        if let Some(canonical) = self.0.canonical {
            // SAFETY: see `Custom`.
            unsafe { canonical(self.0.context, position.as_mut_ptr()) };
        }
        position
    }

    fn known_nimber(&self, position: [u64; WORDS]) -> Option<Nimber> {
        let mut nimber = 0;
        // SAFETY: see `Custom`.
        unsafe { self.0.known_value?(self.0.context, position.as_ptr(), &mut nimber) }
            .then_some(Nimber::new(nimber))
    }

    fn memory_to_lend(&self, _: [u64; WORDS], _: Need, _: Machine) -> Option<MemoryNeeded> {
        let positions = if self.0.positions == 0 { 1024 } else { self.0.positions };
        // A cache that is half empty evicts next to nothing.
        let cache = usize::try_from(positions)
            .unwrap_or(usize::MAX)
            .saturating_mul(2 * Solver::<Self>::ENTRY_BYTES);
        let least = match self.0.longest_game {
            0 => (4 * Self::stack_bytes(64)).max(cache.saturating_add(cache / 2)),
            moves => Self::stack_bytes(moves).saturating_add(cache),
        };
        Some(MemoryNeeded::new(least as u64, u64::MAX))
    }
}

impl<const WORDS: usize> Custom<WORDS> {
    /// The callbacks must stay valid while it is in use.
    pub(crate) unsafe fn new(callbacks: *const Callbacks) -> Result<Self> {
        // SAFETY: the caller's promise.
        let callbacks = unsafe { pointers::input(callbacks) }?;
        callbacks.next_move.and(callbacks.play).map(|_| Self(callbacks)).ok_or(GRUNDY_BAD_POINTER)
    }

    /// A frame may add a tally of parts, and a bit for each nimber up to the game's length.
    fn stack_bytes(moves: u32) -> usize {
        const TALLY_BYTES: usize = 16;
        const NIMBERS: usize = 1 << 15;
        let moves = usize::try_from(moves).unwrap_or(usize::MAX).saturating_add(1);
        moves.saturating_mul(Solver::<Self>::FRAME_BYTES + TALLY_BYTES + moves.min(NIMBERS) / 8)
    }
}

impl<const WORDS: usize> Bridge for Custom<WORDS> {
    unsafe fn from_game(game: &Game) -> Result<Self> {
        // SAFETY: the caller promises that the callbacks are still valid.
        unsafe { Self::new(game.data.cast()) }
    }

    fn import(game: &Game, position: &Position) -> Result<[u64; WORDS]> {
        Ok(position.words(game.numbers()))
    }

    fn export(game: &Game, words: [u64; WORDS], target: &mut Position) -> Result {
        target.set_numbers(game.numbers(), &words);
        Ok(())
    }

    fn import_move(mv: &Move) -> Option<u64> {
        // SAFETY: all members are integers, which any bits are valid for.
        Some(unsafe { mv.custom })
    }

    fn export_move(custom: u64) -> Move {
        Move { custom }
    }

    /// In a workspace that is short for the longest game, the cache keeps a quarter.
    fn solver(self, memory: &'static mut [u8]) -> Solver<'static, Self> {
        let stack = match self.0.longest_game {
            0 => memory.len() / 4,
            moves if Self::stack_bytes(moves) <= memory.len() => Self::stack_bytes(moves),
            _ => memory.len() / 4 * 3,
        };
        Solver::with_stack(self, memory, stack)
    }
}
