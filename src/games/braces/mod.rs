//! Games given by their options: `{0, *, {*2}}`. They exist only in the notation.

mod evaluate;
pub(crate) mod notation;
mod rules;
