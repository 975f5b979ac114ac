//! What answers are made of: nimbers, outcomes and errors.

mod error;
mod nimber;
pub(crate) mod product;
pub(crate) mod quotient;

pub use error::{Error, Invalid};
pub use nimber::{Convention, Nimber, Outcome};
