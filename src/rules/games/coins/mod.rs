//! Coin-turning games on a row of up to 64 coins: Turning Turtles, Mock Turtles and Ruler.
//!
//! A move turns some coins over, of which the rightmost must go from heads to tails. A position is
//! a `u64` with a bit for each head, the leftmost coin lowest, and a move has a bit for each coin
//! that it turns. The nimber is the nim-sum of what each head is worth alone.
//!
//! ```
//! use grundy::games::coins::Coins;
//! use grundy::{Convention, Solver};
//!
//! const NIMBER: u64 = Coins::MockTurtles.nimber(0b1101).get();
//! let turned = Solver::new(Coins::MockTurtles, &mut []).winning_move(0b1101, Convention::Normal)?;
//! assert_eq!((NIMBER, turned), (1 ^ 4 ^ 7, Some(0b1101)));
//! # Ok::<(), grundy::Error>(())
//! ```

mod rules;

pub use rules::Coins;
