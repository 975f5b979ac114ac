//! A sum of any of the listed games, chosen at run time: its position, solver and opponent.
//!
//! The crate adds games together in three ways, because each must give up something that the
//! others keep:
//!
//! - [`Sum`](crate::Sum) is a type. It links only its own games, so it suits firmware, but the
//!   games and their number are fixed when the program is compiled.
//! - `task` takes any number of any games in normal play. It runs a typed solver on one piece at a
//!   time and adds the nimbers, so a position need not fit a cache's key.
//! - `mixed` is for misère play, which has no nimbers to add. It joins the pieces into one `Game`
//!   whose position is a key of 62 bytes. `tame` and `quotient` spare that search where they can.

mod bag;
mod context;
mod formulas;
#[cfg(feature = "build")]
mod found;
mod kinds;
mod mixed;
mod opponent;
mod overview;
mod own_search;
mod piece;
mod position;
mod quotient;
mod slots;
mod solver;
#[cfg(feature = "build")]
mod spectrum;
mod store;
mod tables;
mod tame;
mod task;
mod worker;
mod yielding;

pub(crate) use kinds::{Kind, Listed, Rules, match_kind, match_rules, with_kind, with_rules};
pub(crate) use own_search::{OwnSearch, Searched};
pub(crate) use piece::{State, decode, encode};
pub(crate) use position::{Part, Place};
pub(crate) use solver::bytes_needed;
pub(crate) use store::{Extent, Writer, hash, sort_distinct, words_in};

pub use opponent::Opponent;
pub use position::{Move, Position, Ruleset};
pub use solver::Solver;

/// With no `std`, there are only the ready-made quotients.
#[cfg(not(feature = "build"))]
mod found {
    pub(super) struct Found;

    impl Found {
        pub const NONE: Self = Self;

        pub fn covering(&self) -> Option<super::quotient::Covering<'_>> {
            None
        }
    }
}
