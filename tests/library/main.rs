//! Tests of the library. Expected values come from `oracle`, which shares no code with it, or from
//! the published tables that are named beside them.

// A folder for each layer of the library.
mod answers;
mod build;
mod desktop;
mod graph;
mod play;
mod rules;

// What those share.
mod any_game;
mod arcs;
mod counters;
mod l_game;
mod oracle;
mod random;
mod tac_tix;
mod threads;
mod typed_rules;

use grundy::Game;
