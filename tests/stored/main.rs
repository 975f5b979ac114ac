//! What users stored with a release opens, whole. The samples in the folders here were written by
//! releases, and must never be written again.

#[path = "../library/any_game.rs"]
mod any_game;
#[cfg(feature = "embedded-storage")]
mod pages;
mod quotients;
mod saves;
mod tables;
