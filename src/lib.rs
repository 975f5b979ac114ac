//! Solves impartial games with no heap: the nimber, who wins, and the winning move.
//!
//! ```
//! use grundy::games::chomp::{Board, Chomp};
//! use grundy::Solver;
//!
//! let mut memory = [0; 4096];
//! assert_eq!(Solver::new(Chomp, &mut memory).nimber(Board::rectangle(6, 8)?)?.get(), 32);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Solve a position, at once or in slices | [`Solver`], with one of the [`games`] or a [`Sum`] |
//! | Write a game of your own | [`Game`] |
//! | Play any game on a toy from a const table | `build::TableBuilder`, [`play::Match`] |
//! | Look a nimber up in `const` code | [`tables`] |
//! | Solve misère sums of any size | [`misere`] |
//! | Give a toy an opponent, undo and saves | [`play`], [`save`] |
//! | Size a toy's memory and steps on a desktop | [`SmallDevice`] |
//! | Solve positions that are given as text | `notation`, with the feature `desktop` |
//! | Find draws, and how far the end is | `graph`, with that feature or `build` |
//! | Write an opponent in C or MicroPython | `export`, with both of those features |
//! | Study how a game's nimbers grow | `analysis`, with the feature `desktop` |
//!
//! With no feature, this is the library for firmware: rules, answers and play. `build` is for build
//! scripts and host tests. `desktop` adds what needs an allocator, and `simd` and `threads` make
//! that faster. `embedded-storage` keeps saves in flash, `large-quotients` solves larger misère
//! Dawson heaps, `defmt` gives the types `defmt::Format`, and `cli` builds the command. The manual is
//! in the crate's `docs` folder.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(feature = "build", feature = "desktop"))]
extern crate alloc;
#[cfg(any(feature = "build", feature = "threads"))]
extern crate std;

// The layers, from the ground up. Each uses only those before it.
mod rules;

mod answers;

pub mod play;

#[cfg(any(feature = "build", feature = "desktop"))]
pub mod graph;

#[cfg(feature = "build")]
pub mod build;

#[cfg(feature = "desktop")]
mod desktop;

pub use answers::{Answer, Lookup, Question, SmallDevice, Solver, Usage, misere};
#[cfg(all(feature = "build", feature = "desktop"))]
pub use desktop::export;
#[cfg(feature = "desktop")]
pub use desktop::{analysis, notation};
pub use play::save;
pub use rules::{Bytes, Convention, Error, Game, Goal, Invalid, Nimber, Outcome, Pack, TryPlay};
pub use rules::{Either, Parts, Remoteness, Sum, games};
pub use rules::{Lookups, Machine, MemoryNeeded, MemoryUse, Method, Need, Progress, Sweep, Swept};

/// Values that were computed at build time, read by `const fn`. An unused table is not linked.
///
/// [`Table`](tables::Table) is one that your own build script writes with `build::TableBuilder`, for
/// any game, and [`Tabled`](tables::Tabled) plays by it. The functions read those that come with
/// the crate. `GRUNDY_WYTHOFF_HEAPS` (default `64`) and `GRUNDY_CHOMP_BOARD` (default `5x7`), read
/// from the environment when the crate is built, set the sizes; `0` leaves a table empty.
///
/// ```
/// use grundy::tables;
///
/// const VALUE: u64 = tables::wythoff(9, 9).unwrap().get();
/// assert_eq!(VALUE, 16);
/// assert_eq!(tables::kayles(1_000_000_000_000).get(), 1);
/// ```
pub mod tables {
    #[doc(hidden)]
    pub use crate::answers::tables::table::IncludedTable;
    pub use crate::answers::tables::{Contents, Narrower, Reader, Storage, Table, TableError};
    pub use crate::play::tabled::Tabled;
    pub use crate::rules::games::chomp::table::{chomp, chomp_winning_move};
    pub use crate::rules::games::heaps::table::{HeapTable, dawsons_chess, dawsons_kayles, kayles};
    pub use crate::rules::games::wythoff::rows::wythoff_row;
    pub use crate::rules::games::wythoff::table::wythoff;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/opponent.md")]
struct OpponentPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/firmware.md")]
struct FirmwarePage;

#[cfg(all(doctest, feature = "build"))]
#[doc = include_str!("../docs/own-game.md")]
struct OwnGamePage;
