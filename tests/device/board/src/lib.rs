//! What a test needs of a board: `main!(case, ...)` runs functions in turn and exits with success,
//! and `expect!(got, wanted)` or a panic exits with failure.
//!
//! The micro:bit and RISC-V report through defmt, and AVR on its UART. The host is a board too.

#![no_std]

#[cfg_attr(target_arch = "avr", path = "avr.rs")]
#[cfg_attr(all(target_os = "none", not(target_arch = "avr")), path = "qemu.rs")]
#[cfg_attr(not(target_os = "none"), path = "host.rs")]
mod this;

pub use this::*;

/// Defines the entry point, which runs each of these functions.
#[macro_export]
macro_rules! main {
    ($($case:ident),+ $(,)?) => {
        $crate::entry! {
            $(
                // Through a pointer, so that the cases' stack frames do not add up.
                core::hint::black_box($case as fn())();
                $crate::passed!($case);
            )+
        }
    };
}
