//! The C interface to `grundy`. The comments on public items become include/grundy.h.

#![no_std]
#![allow(
    clippy::missing_safety_doc,
    reason = "all functions share one contract, which opens the header"
)]

extern crate alloc;
#[cfg(not(target_os = "none"))]
extern crate std;

#[cfg(not(target_os = "none"))]
mod export;
mod game;
mod games;
mod pointers;
mod save;
mod sight;
mod slices;
mod solver;
mod status;
mod text;
mod thinker;
mod types;
mod workspace;

// A Rust program that mounts this code, as the fuzzer does, unwinds and has one of its own.
/// cbindgen:ignore
#[cfg(panic = "abort")]
mod allocator;
#[cfg(target_os = "none")]
mod runtime;

#[cfg(not(target_os = "none"))]
pub use export::*;
pub use {
    game::*, games::*, save::*, sight::*, solver::*, status::*, text::*, thinker::Reply, types::*,
};
