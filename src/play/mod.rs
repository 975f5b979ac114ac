//! What a toy needs: a game in progress, an opponent, fair starts, and a cursor for the human.
//!
//! Start with a [`Match`], which holds them together. [`Opponent`] is its opponent alone.

mod asking;
mod cells;
pub(crate) mod choice;
mod fair_start;
mod game;
mod generators;
mod level;
mod opponent;
mod picker;
mod reply;
pub mod save;
mod side;
pub(crate) mod sight;
mod source;
pub(crate) mod tabled;
pub(crate) mod view;
pub(crate) mod yielding;

pub use cells::{Cell, OnCells};
pub use fair_start::fair_start;
pub use game::Match;
pub use generators::{FnRng, SeededRng};
pub use level::Level;
pub use opponent::{Opponent, hint};
pub use picker::{Key, Pick, Picker};
pub use reply::{Reply, Verdict};
pub use side::Side;
pub use sight::short_sighted;
pub use source::Source;

static_assertions::assert_impl_all!(Opponent<crate::rules::games::chomp::Chomp>: Send);
static_assertions::assert_impl_all!(Match<tabled::Tabled<crate::rules::games::chomp::Chomp>, 8>: Send);
