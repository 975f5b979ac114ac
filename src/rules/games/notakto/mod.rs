//! Notakto: both players put an x on any 3x3 board that has no line of three.
//!
//! By its rules the last mover loses, so ask in [`Convention::Misere`](crate::Convention::Misere).
//! Const tables hold its misère quotient and each board's nimber, so it needs no memory.
//!
//! ```
//! use grundy::games::notakto::{Board, Mark, Notakto};
//! use grundy::{Convention, Solver};
//!
//! let mark = Solver::new(Notakto, &mut []).winning_move([Board::EMPTY], Convention::Misere)?;
//! assert_eq!(mark, Some(Mark { board: 0, row: 1, column: 1 }));
//! # Ok::<(), grundy::Error>(())
//! ```

mod board;
mod rules;
pub(crate) mod table;

pub use board::Board;
pub use rules::{Mark, Notakto};
pub use table::misere_outcome;
