//! Tests of the library. Expected values come from `oracle`, which shares no code with it, or from
//! the published tables that are named beside them.

// A folder for each layer of the library.
mod answers;
mod build;
mod desktop;
mod play;
mod rules;

// What those share.
mod any_game;
mod counters;
mod oracle;
mod random;
mod threads;
mod typed_rules;

use grundy::Game;
