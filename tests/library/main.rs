//! Tests of the library. Expected values come from `oracle`, which shares no code with it, or from
//! the published tables that are named beside them.

mod analysis;
mod any_game;
mod breaking;
mod builder_checks;
mod built_tables;
mod check;
mod classic_games;
mod const_tables;
mod counters;
mod cram_search;
mod every_game;
mod firmware;
mod formulas;
mod free_places;
mod hard_parts;
mod lookup;
mod memory_to_lend;
mod misere_sums;
mod misere_typed;
mod notakto;
mod notation;
mod opponent;
mod oracle;
mod pack_macro;
mod pasted;
mod pins;
mod quotients;
mod random;
mod saves;
mod search;
mod shared_memory;
mod slips;
mod small_boards;
mod spectrum;
mod sums;
mod sweeps;
mod table_limits;
mod table_witnesses;
mod threads;
mod typed_moves;
mod typed_rules;
mod wythoff_rows;

use grundy::Game;
