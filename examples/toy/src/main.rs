//! Nim, Wythoff's game and Chomp on a micro:bit, v1 or v2.

#![no_std]
#![no_main]

mod console;
#[path = "../../own-game/src/flash.rs"]
mod flash;
mod rules;
mod screen;
mod serial;
mod toy;

use cortex_m::peripheral::SCB;
use grundy::play::FnRng;
use grundy::save::Store;
use microbit::Board;
use microbit::display::blocking::Display;
use microbit::hal::{Clocks, Rng, Timer};

/// The flash's erase page.
const PAGE_BYTES: usize = if cfg!(v2) { 4096 } else { 1024 };

#[cortex_m_rt::entry]
fn main() -> ! {
    let Some(board) = Board::take() else { SCB::sys_reset() };
    // Without the crystal the clock can be off by more than a UART bears.
    Clocks::new(board.CLOCK).enable_ext_hfosc();
    let serial = serial::Serial::new(board.UART0, board.uart.into());
    // The board has its own pull-ups, but QEMU's does not.
    let buttons = [
        board.buttons.button_a.into_pullup_input().degrade(),
        board.buttons.button_b.into_pullup_input().degrade(),
    ];
    let (display, timer) = (Display::new(board.display_pins), Timer::new(board.TIMER0));
    let console = console::Console::new(display, timer, serial, buttons);
    let Ok(store) = Store::new(flash::Flash(board.NVMC), 0..flash::BYTES as u32) else {
        SCB::sys_reset()
    };
    let mut noise = Rng::new(board.RNG);
    toy::Toy { console, store, dice: FnRng(move || noise.random_u32()) }.run()
}

/// A restart resumes the game, which is better than a dead toy.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}
