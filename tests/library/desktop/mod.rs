//! The notation, its solver, and the reports.

mod analysis;
mod cram_search;
mod cycles;
pub mod games;
mod graphs;
mod large_hackenbush;
mod large_heaps;
pub mod misere;
mod move_words;
pub mod notation;
mod pasted_text;
mod spectrum;
mod tables;
mod working;
