//! Matches, the opponent and saves.

mod generators_and_async;
mod opponent;
mod save;
mod wrong_setups;
