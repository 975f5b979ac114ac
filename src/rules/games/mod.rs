//! The games that come with the crate, one module each.

pub(crate) mod bits;
pub mod breaking;
pub mod chomp;
pub mod coins;
pub mod cram;
pub mod dag;
pub mod fibonacci_nim;
pub mod hackenbush;
pub mod heaps;
pub mod nim;
pub mod node_kayles;
pub mod notakto;
pub mod pins;
pub mod treblecross;
pub mod turning_corners;
pub mod wythoff;
