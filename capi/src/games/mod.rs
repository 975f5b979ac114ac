//! The games that C can name.

mod bridge;
pub(crate) mod chomp;
mod custom;
mod heaps;
mod lookup;
mod nim;
mod wythoff;

pub use {chomp::grundy_chomp, custom::*, heaps::*, lookup::*, nim::*, wythoff::*};
