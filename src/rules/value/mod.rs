//! What answers are made of: nimbers, outcomes and errors.

mod error;
mod nimber;
pub(crate) mod product;
pub(crate) mod quotient;
pub(crate) mod remoteness;

pub use error::{Error, Invalid};
pub use nimber::{Convention, Nimber, Outcome};
pub use remoteness::Remoteness;
