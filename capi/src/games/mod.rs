//! The games that C can name.

mod bridge;
pub(crate) mod chomp;
mod custom;
mod heaps;
mod lookup;
mod nim;
mod wythoff;

pub(crate) use custom::Custom;
pub use {chomp::grundy_chomp, custom::*, heaps::*, lookup::*, nim::*, wythoff::*};
