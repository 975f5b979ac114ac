//! Fibonacci Nim: take from one pile, at most twice what was taken last. The first move may take
//! all but one.
//!
//! Outcomes and winning moves are exact for any `u64` pile, in both conventions, and need no
//! memory. Nimbers come from a sweep, which takes 96 bytes a counter.
//!
//! Write the counters as a sum of Fibonacci numbers, always taking the largest that fits. The player
//! to move wins by taking the last term, if they may. In misère play that holds of one counter fewer.
//!
//! ```
//! use grundy::Convention;
//! use grundy::games::fibonacci_nim::{self, Pile};
//!
//! // 20 is 13 + 5 + 2.
//! assert_eq!(fibonacci_nim::winning_move(Pile::start(20), Convention::Normal), Some(2));
//! assert_eq!(fibonacci_nim::winning_move(Pile::start(21), Convention::Normal), None);
//! ```

mod rules;
mod sweep;

pub use rules::{FibonacciNim, Pile, outcome, winning_move};
