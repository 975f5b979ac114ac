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

pub(crate) mod heaps;
pub(crate) mod quotient;
pub(crate) mod tame;
pub(crate) mod taming;
pub(crate) mod with_quotient;

pub use crate::games::heaps::table::{DAWSONS_CHESS, DAWSONS_KAYLES, KAYLES};
pub use crate::games::notakto::table::NOTAKTO;
pub use heaps::HeapQuotient;
pub use quotient::{Element, Quotient};
pub use tame::Tame;
pub use with_quotient::WithQuotient;
