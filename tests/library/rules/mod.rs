//! Values, packing, sums, and each built-in game.

mod breaking;
mod coins_and_graphs;
mod const_tables;
mod formulas;
mod heap_places;
mod memory_to_lend;
mod notakto;
mod pack_macro;
mod pins;
mod small_cram_and_node_kayles;
mod sum;
pub mod sweeps;
mod wythoff_rows;
