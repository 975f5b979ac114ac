//! Take-and-break games past the octal ones: hexadecimal and repeating codes, Lasker's Nim, and
//! subtraction games with an infinite set.
//!
//! Nimbers come from a sweep of 10 bytes a heap, and no period is claimed. Lasker's Nim has a
//! formula, so its heaps may have any size. These games are apart from [`heaps`](super::heaps) so
//! that they add nothing to the flash of those.
//!
//! ```
//! use grundy::Solver;
//! use grundy::games::breaking::{BreakingGame, BreakingRules};
//! use grundy::games::heaps::Heaps;
//!
//! let mut memory = [0; 1024];
//! let game = BreakingGame::<3>::new(BreakingRules::code("0.08")?);
//! assert_eq!(Solver::new(game, &mut memory).nimber(Heaps::new(&[13])?)?.get(), 3);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod game;
pub(crate) mod rules;
pub(crate) mod sweep;

pub use game::{Break, BreakingGame};
pub use rules::{BreakingRules, laskers_nim};
