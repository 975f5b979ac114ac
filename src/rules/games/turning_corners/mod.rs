//! Turning Corners: turn the coins at a rectangle's corners, the farthest from heads to tails.
//!
//! Rows and columns count from 0, and a head is worth their
//! [nim product](crate::Nimber::nim_product). [`nimber`] and [`winning_move`] take heads at any
//! `u64` places. [`TurningCorners`] is the game on a board of up to 64 coins, for a solver, an
//! opponent or misère play.
//!
//! ```
//! use grundy::games::turning_corners::{nimber, winning_move};
//!
//! const HEADS: [[u64; 2]; 2] = [[1 << 40, 9], [2, 3]];
//! assert_eq!(nimber(&HEADS).get(), (9 << 40) ^ 1);
//! assert_eq!(winning_move(&HEADS).unwrap().head, [1 << 40, 9]);
//! ```

pub(crate) mod formula;
mod rules;

pub use formula::{Rectangle, nimber, winning_move};
pub use rules::TurningCorners;
