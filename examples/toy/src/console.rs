//! The LEDs and the buttons, and their mirror on the UART.

use crate::screen::Screen;
use crate::serial::Serial;
use embedded_hal::digital::InputPin;
use microbit::display::blocking::Display;
use microbit::hal::Timer;
use microbit::hal::gpio::{Input, Pin, PullUp};
use microbit::pac::TIMER0;

/// The LEDs are wired in rows, which are lit in turn.
const ROWS: u32 = if cfg!(v2) { 5 } else { 3 };
const ROW_MS: u32 = 6 / ROWS;
/// The bit of the frame count that turns blinking LEDs off.
const BLINK: u8 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Next,
    Choose,
    Menu,
}

pub struct Console {
    display: Display,
    timer: Timer<TIMER0>,
    serial: Serial,
    buttons: [Pin<Input<PullUp>>; 2],
    screen: Screen,
    frames: u8,
    /// A bit for each button: down in the last frame, and down at some time since both were up.
    down: u8,
    chord: u8,
}

impl Console {
    pub fn new(
        display: Display,
        timer: Timer<TIMER0>,
        serial: Serial,
        buttons: [Pin<Input<PullUp>>; 2],
    ) -> Self {
        Self {
            display,
            timer,
            serial,
            buttons,
            screen: Screen::still("", 0),
            frames: 0,
            down: 0,
            chord: 0,
        }
    }

    pub fn print(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.serial.send(byte));
    }

    pub fn show(&mut self, screen: Screen) {
        (self.screen, self.frames) = (screen, 0);
        self.print("\r\n");
        self.print(screen.caption);
        let mut led = 1 << 24;
        for _ in 0..5 {
            self.print("\r\n");
            for _ in 0..5 {
                let lit = if screen.blinking & led == 0 { " #" } else { " o" };
                self.print(if screen.lit & led == 0 { " ." } else { lit });
                led >>= 1;
            }
        }
        self.print("\r\n");
    }

    /// Lights the LEDs for one frame. They are dark between calls.
    pub fn draw_frame(&mut self) {
        self.frames = self.frames.wrapping_add(1);
        let mut lit = if self.frames & BLINK == 0 {
            self.screen.lit
        } else {
            self.screen.lit & !self.screen.blinking
        };
        let mut image = [[0; 5]; 5];
        for led in image.as_flattened_mut().iter_mut().rev() {
            (*led, lit) = (lit as u8 & 1, lit >> 1);
        }
        // Said here, the delay is a constant, which spares the flash a division.
        self.display.set_delay_ms(ROW_MS);
        self.display.show(&mut self.timer, image, ROWS * ROW_MS);
    }

    /// Draws a frame, unless a key is waiting on the UART.
    pub fn poll(&mut self) -> Option<Key> {
        if let Some(byte) = self.serial.receive() {
            return match byte.to_ascii_lowercase() {
                b'a' | b' ' => Some(Key::Next),
                b'b' | b'\r' => Some(Key::Choose),
                b'm' => Some(Key::Menu),
                _ => None,
            };
        }
        self.draw_frame();
        self.released_buttons()
    }

    /// A press counts when it ends, so that both buttons can make one key. Two frames must agree,
    /// which debounces.
    fn released_buttons(&mut self) -> Option<Key> {
        let down = self
            .buttons
            .iter_mut()
            .fold(0, |down, button| down << 1 | u8::from(button.is_low() == Ok(true)));
        let was_down = core::mem::replace(&mut self.down, down);
        self.chord |= down & was_down;
        if down | was_down != 0 {
            return None;
        }
        match core::mem::take(&mut self.chord) {
            0b00 => None,
            0b10 => Some(Key::Next),
            0b01 => Some(Key::Choose),
            _ => Some(Key::Menu),
        }
    }

    pub fn wait_for_key(&mut self) -> Key {
        loop {
            if let Some(key) = self.poll() {
                return key;
            }
        }
    }

    /// Goes round the screens, from number `first`, until one is chosen.
    pub fn choose(&mut self, screens: &[Screen], first: usize) -> usize {
        let mut index = first;
        loop {
            let Some(&screen) = screens.get(index) else {
                index = 0;
                continue;
            };
            self.show(screen);
            match self.wait_for_key() {
                Key::Choose => return index,
                Key::Next => index += 1,
                Key::Menu => {}
            }
        }
    }
}
