//! Misère sums at any size, by the tame rule and by quotients.
//!
//! In misère play nimbers add only in a [`Tame`] game. In others a [`Quotient`] takes their place:
//! each part has an [`Element`], and the product of those decides who wins. The quotients here are
//! computed from the rules and proved when the crate is built. An unused one is not linked.
//!
//! ```
//! use grundy::{Outcome, misere};
//!
//! const WINNER: Option<Outcome> = misere::KAYLES.outcome(&[974_513_335_547, 476_310_476_574]);
//! assert_eq!(WINNER, Some(Outcome::P));
//! assert_eq!(misere::KAYLES.quotient().order(), 40);
//! assert_eq!(misere::DAWSONS_KAYLES.outcome(&[1000]), None);
//! ```
//!
//! [`WithQuotient`] plays by one. The feature `build` finds the quotients of other games.

mod tame;

pub use crate::rules::games::heaps::quotient::HeapQuotient;
pub use crate::rules::games::heaps::table::{DAWSONS_CHESS, DAWSONS_KAYLES, KAYLES};
pub use crate::rules::games::heaps::with_quotient::WithQuotient;
pub use crate::rules::games::notakto::table::NOTAKTO;
pub use crate::rules::value::quotient::{Element, Quotient};
pub use tame::Tame;
