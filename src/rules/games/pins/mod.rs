//! Octal games on a row of pins that stay in place: Kayles, Dawson's games, or any code `0.…`.
//!
//! A position has a bit for each pin that stands, and a move names the pins that it knocks down,
//! as a screen needs. Each run of standing pins is a heap of the game in [`heaps`](super::heaps).
//! The nimber of every run is computed with the rules, so normal play needs no memory.
//!
//! ```
//! use grundy::games::pins::{Knock, PinGame, PinRules};
//! use grundy::{Convention, Solver};
//!
//! let mut solver = Solver::new(PinGame::new(&PinRules::KAYLES), &mut []);
//! let knock = solver.winning_move(0b11111, Convention::Normal)?;
//! assert_eq!(knock, Some(Knock { first: 2, count: 1 }));
//! # Ok::<(), grundy::Error>(())
//! ```

mod rules;

pub use rules::{Knock, PinGame, PinRules};
