//! The games that come with the crate, one module each.

mod bits;
pub(crate) mod braces;
pub mod chomp;
pub mod cram;
pub mod fibonacci_nim;
pub mod heaps;
pub mod nim;
pub mod node_kayles;
pub mod notakto;
pub mod pins;
pub mod wythoff;
