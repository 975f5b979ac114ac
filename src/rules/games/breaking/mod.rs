//! Take-and-break games past the octal ones: hexadecimal and repeating codes, Lasker's Nim, and
//! subtraction games with an infinite set.
//!
//! They have the moves and the sweep of the other [`heaps`](super::heaps) games, but no period is
//! claimed. Lasker's Nim has a formula, so its heaps may have any size. Their rules are a type of
//! their own so that they add nothing to the flash of the others.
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

pub(crate) mod laskers;
pub(crate) mod rules;

use super::heaps::TakeAndBreak;

pub use super::heaps::moves::Break;
pub use laskers::laskers_nim;
pub use rules::BreakingRules;

/// A take-and-break game on up to `N` [`Heaps`](super::heaps::Heaps). A move needs a free place
/// for each heap that it breaks off.
///
/// A heap holds at most `u32::MAX` tokens, but in Lasker's Nim.
pub type BreakingGame<'a, const N: usize> = TakeAndBreak<BreakingRules<'a>, Break, N>;
