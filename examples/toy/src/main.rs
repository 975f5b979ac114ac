//! Nim, Wythoff's game and Chomp on a micro:bit v1.

#![no_std]
#![no_main]

mod console;
mod dice;
mod flash;
mod rules;
mod screen;
mod toy;

use cortex_m::peripheral::SCB;
use embedded_io::WriteReady;
use microbit::Board;
use microbit::display::blocking::Display;
use microbit::hal::uart::{Baudrate, Parity, Uart};
use microbit::hal::{Rng, Timer};
use microbit::pac::UART0;

#[cortex_m_rt::entry]
fn main() -> ! {
    let Some(board) = Board::take() else { SCB::sys_reset() };
    let mut timer = Timer::new(board.TIMER0);
    let mut uart =
        Uart::new(board.UART0, board.uart.into(), Parity::EXCLUDED, Baudrate::BAUD115200);
    // The driver primes the UART with a byte before it enables it. QEMU drops that byte, and never
    // gets ready.
    timer.delay(1000);
    if uart.write_ready() == Ok(false) {
        // SAFETY: the UART is idle, and any byte may be sent.
        unsafe { (*UART0::ptr()).txd.write(|byte| byte.bits(0)) };
    }
    // The board has its own pull-ups, but QEMU's does not.
    let buttons = [
        board.buttons.button_a.into_pullup_input().degrade(),
        board.buttons.button_b.into_pullup_input().degrade(),
    ];
    let console = console::Console::new(Display::new(board.display_pins), timer, uart, buttons);
    toy::Toy { console, flash: flash::Flash(board.NVMC), dice: dice::Dice(Rng::new(board.RNG)) }
        .run()
}

/// A restart resumes the game, which is better than a dead toy.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}
