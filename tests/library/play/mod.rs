//! Matches, the opponent and saves.

mod generators_and_async;
mod levels;
mod opponent;
mod picker;
mod save;
mod wrong_setups;
