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
//! | Study how a game's nimbers grow | [`analysis`] |
//!
//! No feature is on by default. `build` is for build scripts and host tests, `desktop` adds the
//! notation, `embedded-storage` keeps saves in flash, `large-quotients` solves larger misère Dawson
//! heaps, `defmt` gives the public types `defmt::Format`, `simd` uses vector instructions on a
//! desktop, and `cli` builds the command. The manual is in the crate's `docs` folder.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "build")]
extern crate std;

#[cfg(feature = "desktop")]
mod desktop;
mod forward;
mod game;
mod lookup;
mod memory;
mod simd;
mod small_device;
mod solver;
mod sum;
mod sweep;
mod threads;
mod value;
mod yielding;

pub mod analysis;
#[cfg(feature = "build")]
pub mod build;
pub mod games;
pub mod misere;
pub mod play;
pub mod save;
pub mod tables;

#[cfg(feature = "desktop")]
pub use desktop::notation;
pub use game::{Game, Goal, Method};
pub use lookup::Lookup;
pub use memory::pack::{Bytes, Pack};
pub use memory::{Machine, MemoryNeeded};
pub use small_device::SmallDevice;
pub use solver::{Answer, Question, Solver, Usage};
pub use sum::{Either, Parts, Sum};
pub use sweep::{Need, Progress, Swept};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use threads::allow_threads;
pub use value::{Convention, Error, Invalid, Nimber, Outcome};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/opponent.md")]
struct OpponentPage;

#[cfg(all(doctest, feature = "build"))]
#[doc = include_str!("../docs/tables.md")]
struct TablesPage;
