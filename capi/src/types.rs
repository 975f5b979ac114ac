//! The plain data that C passes and gets. Choices are integers, since C can pass any number for
//! one.
//!
//! Some allocators, such as ESP-IDF's, align to only 4 bytes. So to Rust, each type that holds a
//! `u64` asks for no more. `cfg_attr` hides that from cbindgen, and moves no field.

use crate::pointers::Loose;
use crate::status::Code::GRUNDY_BAD_ARGUMENT;
use crate::status::Result;
use core::mem::MaybeUninit;
use core::{ptr, slice};
use engine::play;

/// The most heaps in a grundy_position.
pub const GRUNDY_MAX_HEAPS: usize = 16;
/// The most words in the position of a game of your own.
pub const GRUNDY_MAX_WORDS: usize = 4;

/// GRUNDY_NORMAL or GRUNDY_MISERE.
pub type Convention = u32;
/// The last mover wins.
pub const GRUNDY_NORMAL: Convention = 0;
/// The last mover loses.
pub const GRUNDY_MISERE: Convention = 1;

/// GRUNDY_P or GRUNDY_N; where a position can repeat, also GRUNDY_D.
pub type Outcome = u32;
/// The player to move loses.
pub const GRUNDY_P: Outcome = 0;
/// The player to move wins.
pub const GRUNDY_N: Outcome = 1;
/// Neither player can force a win.
pub const GRUNDY_D: Outcome = 2;

/// GRUNDY_BEGINNER, GRUNDY_EASY, GRUNDY_MEDIUM, GRUNDY_HARD or GRUNDY_PERFECT; or GRUNDY_BEGINNER + n
/// for a strength n from 0 to 10. From strength 2 up, it never misses a move that wins at once.
pub type Level = u32;
/// Strength 0. Moves at random, and passes over a move that wins at once.
pub const GRUNDY_BEGINNER: Level = 4;
/// Strength 4. Moves at random 3 times in 4.
pub const GRUNDY_EASY: Level = 0;
/// Strength 7. Moves at random 3 times in 8.
pub const GRUNDY_MEDIUM: Level = 1;
/// Strength 9. Moves at random 1 time in 8.
pub const GRUNDY_HARD: Level = 2;
/// Strength 10. Wins every won position, and drags out a lost one.
pub const GRUNDY_PERFECT: Level = 3;

/// What is proved of the opponent's move: GRUNDY_UNPROVED, GRUNDY_WINNING or GRUNDY_LOST; where a
/// position can repeat, also GRUNDY_DRAWN.
pub type Verdict = u32;
/// The level chose at random, or memory or time ran out.
pub const GRUNDY_UNPROVED: Verdict = 0;
/// The move wins against any defence.
pub const GRUNDY_WINNING: Verdict = 1;
/// Every move loses to best play.
pub const GRUNDY_LOST: Verdict = 2;
/// The move holds the draw, and none wins.
pub const GRUNDY_DRAWN: Verdict = 3;

/// GRUNDY_HUMAN or GRUNDY_COMPUTER.
pub type Side = u32;
/// The person who holds the toy.
pub const GRUNDY_HUMAN: Side = 0;
/// Their opponent.
pub const GRUNDY_COMPUTER: Side = 1;

/// A position. Set the member for your game, as in `{.heaps = {3, 5, 6}}` or
/// `{.rows = {7, 7, 7, 7}}`.
#[repr(C)]
#[cfg_attr(true, repr(packed(4)))]
#[derive(Clone, Copy)]
pub union Position {
    /// Nim, Wythoff and heap games: as many sizes as the game has heaps.
    pub heaps: [u64; GRUNDY_MAX_HEAPS],
    /// Chomp: the row lengths from the poisoned row on, then zeros.
    pub rows: [u8; 64],
    /// A game of your own: as many words as it has.
    pub words: [u64; GRUNDY_MAX_WORDS],
}

impl Position {
    /// Its first `count` words, and then zeros.
    pub(crate) fn words<const WORDS: usize>(&self, count: usize) -> [u64; WORDS] {
        let words = self.numbers(count);
        core::array::from_fn(|index| words.get(index).map_or(0, |word| word.0))
    }

    /// The first `count` heaps or words.
    pub(crate) fn numbers(&self, count: usize) -> &[Loose<u64>] {
        // SAFETY: the union starts with so many numbers, at that alignment. Any bits are valid.
        unsafe { slice::from_raw_parts(ptr::from_ref(self).cast(), count.min(GRUNDY_MAX_HEAPS)) }
    }

    pub(crate) fn numbers_mut(&mut self, count: usize) -> &mut [Loose<u64>] {
        let count = count.min(GRUNDY_MAX_HEAPS);
        // SAFETY: as for `numbers`.
        unsafe { slice::from_raw_parts_mut(ptr::from_mut(self).cast(), count) }
    }

    /// Lends `work` a copy of the first `count` numbers, which is fully aligned.
    #[inline(always)]
    pub(crate) fn with_numbers<R>(&self, count: usize, work: impl FnOnce(&mut [u64]) -> R) -> R {
        let (numbers, mut copy) = (self.numbers(count), [MaybeUninit::uninit(); GRUNDY_MAX_HEAPS]);
        for (copy, number) in copy.iter_mut().zip(numbers) {
            // SAFETY: it is a reference. A plain read would link `memcpy`, a third of a Nim toy.
            copy.write(unsafe { ptr::read_volatile(number) }.0);
        }
        // SAFETY: so many numbers have just been written.
        work(unsafe { slice::from_raw_parts_mut(copy.as_mut_ptr().cast(), numbers.len()) })
    }

    pub(crate) fn set_numbers(&mut self, count: usize, numbers: &[u64]) {
        for (target, &number) in self.numbers_mut(count).iter_mut().zip(numbers) {
            target.0 = number;
        }
    }
}

/// A move in Nim.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NimMove {
    /// The heap, counted from 0.
    pub heap: u32,
    /// The tokens taken.
    pub take: u64,
}

/// A move in Wythoff's game. One number is 0, or the two are equal.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WythoffMove {
    /// Taken from the first heap.
    pub first: u64,
    /// Taken from the second heap.
    pub second: u64,
}

/// A move in Chomp: the top left square of the bite.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ChompMove {
    /// 0 is the poisoned row.
    pub row: u32,
    /// 0 is the poisoned column.
    pub column: u32,
}

/// A move in a heap game.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HeapMove {
    /// The heap, counted from 0.
    pub heap: u32,
    /// The tokens taken.
    pub take: u64,
    /// 0, or the smaller heap that the rest is split into. It goes to the first heap that is empty.
    pub split: u64,
}

/// A move. Use the member for your game.
#[repr(C)]
#[cfg_attr(true, repr(packed(4)))]
#[derive(Clone, Copy)]
pub union Move {
    /// Nim.
    pub nim: NimMove,
    /// Wythoff's game.
    pub wythoff: WythoffMove,
    /// Chomp.
    pub chomp: ChompMove,
    /// Octal games, subtraction games, Grundy's game and subtract-a-square.
    pub heaps: HeapMove,
    /// A game of your own.
    pub custom: u64,
}

/// One of the engine's enums, as the numbers that C has for it.
pub(crate) trait Choice: Sized {
    fn from_c(number: u32) -> Result<Self>;
    fn to_c(self) -> u32;
}

macro_rules! choice {
    ($kind:ty: $($variant:ident = $number:ident),*) => {
        impl Choice for $kind {
            fn from_c(number: u32) -> Result<Self> {
                match number {
                    $($number => Ok(Self::$variant),)*
                    _ => Err(GRUNDY_BAD_ARGUMENT),
                }
            }

            #[allow(unreachable_patterns, reason = "some of the enums may grow")]
            fn to_c(self) -> u32 {
                match self {
                    $(Self::$variant => $number,)*
                    _ => u32::MAX,
                }
            }
        }
    };
}

choice!(engine::Convention: Normal = GRUNDY_NORMAL, Misere = GRUNDY_MISERE);
choice!(engine::Outcome: P = GRUNDY_P, N = GRUNDY_N);
choice!(play::Verdict:
    Unproved = GRUNDY_UNPROVED, Winning = GRUNDY_WINNING, Lost = GRUNDY_LOST, Drawn = GRUNDY_DRAWN
);
choice!(play::Side: Human = GRUNDY_HUMAN, Computer = GRUNDY_COMPUTER);

impl Choice for play::Level {
    fn from_c(number: u32) -> Result<Self> {
        use play::Level::*;
        const LEVELS: [play::Level; 15] = [
            Easy, Medium, Hard, Perfect, Beginner, Strength1, Strength2, Strength3, Easy,
            Strength5, Strength6, Medium, Strength8, Hard, Perfect,
        ];
        usize::try_from(number)
            .ok()
            .and_then(|index| LEVELS.get(index))
            .copied()
            .ok_or(GRUNDY_BAD_ARGUMENT)
    }

    fn to_c(self) -> u32 {
        self as u32
    }
}
