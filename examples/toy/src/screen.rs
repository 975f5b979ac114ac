//! What the toy shows.

pub const ALL_LEDS: u32 = (1 << 25) - 1;

/// A picture has a bit for each LED, row by row from the top left, which is bit 24.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Shown only on the UART.
    pub caption: &'static str,
    pub lit: u32,
    /// Of the lit LEDs, those that the move takes.
    pub blinking: u32,
}

impl Screen {
    pub const fn still(caption: &'static str, lit: u32) -> Self {
        Self { caption, lit, blinking: 0 }
    }
}

pub static GAMES: [Screen; 3] = [
    Screen::still("Game: Nim", 0b10001_11001_10101_10011_10001),
    Screen::still("Game: Wythoff", 0b10001_10001_10101_10101_01010),
    Screen::still("Game: Chomp", 0b01111_10000_10000_10000_01111),
];

pub static LEVELS: [Screen; 4] = [
    Screen::still("Level: easy", 0b00000_00000_00000_00000_10000),
    Screen::still("Level: medium", 0b00000_00000_00000_01000_11000),
    Screen::still("Level: hard", 0b00000_00000_00100_01100_11100),
    Screen::still("Level: perfect", 0b00000_00010_00110_01110_11110),
];

pub static CONVENTIONS: [Screen; 2] = [
    Screen::still("Last move: wins", 0b00100_00100_11111_00100_00100),
    Screen::still("Last move: loses", 0b00000_00000_11111_00000_00000),
];

pub static STARTERS: [Screen; 2] = [
    Screen::still("First: you", 0b00100_11111_00100_01010_10001),
    Screen::still("First: toy", 0b11111_10101_11111_10001_11111),
];

pub static MENU: [Screen; 4] = [
    Screen::still("Menu: hint", 0b01110_10001_00110_00000_00100),
    Screen::still("Menu: undo", 0b00100_01000_11111_01000_00100),
    Screen::still("Menu: new game", 0b10001_01010_00100_01010_10001),
    Screen::still("Menu: back", 0b01000_01100_01110_01100_01000),
];

pub static WON: [Screen; 1] = [Screen::still("You win", 0b00000_01010_00000_10001_01110)];
pub static LOST: [Screen; 1] = [Screen::still("The toy wins", 0b00000_01010_00000_01110_10001)];
