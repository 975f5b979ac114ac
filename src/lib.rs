#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod batch;
mod chomp_board;
mod error;
mod game;
mod heap_rules;
mod nimber;
mod opaque;
mod pack;
mod simd;
mod solver;
mod sum;
mod sweep;

pub mod analysis;
pub mod games;
pub mod notation;
pub mod play;
pub mod save;
pub mod tables;

pub use error::{Error, Invalid};
pub use game::{Game, Goal, Method};
pub use nimber::{Convention, Nimber, Outcome};
pub use pack::{Bytes, Pack};
pub use solver::{Answer, Question, Solver};
pub use sum::{Either, Parts, Sum};
pub use sweep::{Need, Progress, Swept};

#[cfg(doctest)]
#[doc = include_str!("../docs/opponent.md")]
struct OpponentPage;
