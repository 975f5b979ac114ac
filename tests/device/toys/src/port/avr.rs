//! An ATmega1284P in simavr.

#[path = "../../../board/src/avr_uart.rs"]
mod uart;
mod unmetered;

pub use uart::send;
pub use unmetered::*;
