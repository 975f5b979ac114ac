//! The board: a micro:bit v1, a 128x64 SSD1306 display on its I2C pins, and five keys.

#![no_std]
#![no_main]

mod flash;
mod frame;
mod handheld;
mod screen;

use cortex_m::peripheral::SCB;
use embedded_hal::digital::InputPin;
use frame::Frame;
use grundy::play::{FnRng, Key};
use grundy::save::Store;
use handheld::Handheld;
use microbit::Board;
use microbit::hal::{Rng, Twi, twi::Frequency};
use microbit::pac::TWI0;
use ssd1306::mode::BasicMode;
use ssd1306::prelude::*;
use ssd1306::{I2CDisplayInterface, Ssd1306};

type Display = Ssd1306<I2CInterface<Twi<TWI0>>, DisplaySize128x64, BasicMode>;

/// The flash's erase page.
const PAGE_BYTES: usize = 1024;

#[cortex_m_rt::entry]
fn main() -> ! {
    run();
    restart()
}

/// It returns only if something fails.
fn run() -> Option<()> {
    let board = Board::take()?;
    // Each key joins its pin to ground.
    let mut keys = [
        (Key::Up, board.edge.e00.into_pullup_input().degrade()),
        (Key::Down, board.edge.e01.into_pullup_input().degrade()),
        (Key::Left, board.edge.e02.into_pullup_input().degrade()),
        (Key::Right, board.edge.e08.into_pullup_input().degrade()),
        (Key::Choose, board.buttons.button_a.into_pullup_input().degrade()),
    ];
    let bus = I2CDisplayInterface::new(Twi::new(board.TWI0, board.i2c.into(), Frequency::K400));
    let mut display = Ssd1306::new(bus, DisplaySize128x64, DisplayRotation::Rotate0);
    display.init().ok()?;

    let mut noise = Rng::new(board.RNG);
    let mut dice = FnRng(move || noise.random_u32());
    let store = Store::new(flash::Flash(board.NVMC), 0..flash::BYTES as u32).ok()?;
    let mut handheld = Handheld::new(store)?;
    handheld.resume();

    // A frame takes about 30 ms to send, which is longer than a key bounces.
    let mut held = None;
    loop {
        let down = keys.iter_mut().find_map(|(key, pin)| pin.is_low().ok()?.then_some(*key));
        handheld.update(down.filter(|_| down != held), &mut dice).ok()?;
        held = down;
        show(&handheld, &mut display)?;
    }
}

/// The frame takes half of the RAM, so it is on the stack only while nothing thinks or saves.
#[inline(never)]
fn show(handheld: &Handheld, display: &mut Display) -> Option<()> {
    let mut frame = Frame::BLANK;
    screen::draw(handheld, &mut frame);
    // The display keeps its place when the firmware restarts.
    display.set_draw_area((0, 0), (128, 64)).ok()?;
    display.draw(frame.bytes()).ok()
}

/// The saved game resumes, which is better than a dead toy or a wrong move.
fn restart() -> ! {
    SCB::sys_reset()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    restart()
}
