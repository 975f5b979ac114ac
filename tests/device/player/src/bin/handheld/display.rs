//! An SSD1306 on the emulated I2C bus, and what a person reads on it.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_5X8};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use std::sync::LazyLock;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;

#[derive(Clone, PartialEq)]
pub struct Frame {
    bytes: Vec<u8>,
    /// How often the display has been switched on, which is once for each start of the firmware.
    pub starts: u32,
}

/// The frames that these writes to the bus's registers send.
pub fn frames(writes: impl Iterator<Item = (u32, u32)>) -> impl Iterator<Item = Frame> {
    let (mut message, mut frame) = (Vec::new(), Frame { bytes: Vec::new(), starts: 0 });
    writes.filter_map(move |(register, value)| {
        match (register, &message[..]) {
            (0x588, _) => assert_eq!(value, 0x3C, "the display's address"),
            (0x008, _) => message.clear(),
            (0x51C, _) => message.push(value as u8),
            (0x014, [0x00, 0xAF]) => frame.starts += 1,
            (0x014, [0x00, 0x22, 0, 7]) => frame.bytes.clear(),
            (0x014, [0x40, pixels @ ..]) => {
                frame.bytes.extend(pixels);
                return (frame.bytes.len() == WIDTH * HEIGHT / 8).then(|| frame.clone());
            }
            _ => {}
        }
        None
    })
}

fn glyph(is_lit: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    (0..8).flat_map(|y| (0..5).map(move |x| (x, y))).map(|(x, y)| is_lit(x, y)).collect()
}

static LETTERS: LazyLock<Vec<(char, Vec<bool>)>> = LazyLock::new(|| {
    let style = MonoTextStyle::new(&FONT_5X8, BinaryColor::On);
    let drawn = |letter: char| {
        let (mut display, text) = (MockDisplay::new(), letter.to_string());
        let Ok(_) =
            Text::with_baseline(&text, Point::zero(), style, Baseline::Top).draw(&mut display);
        (letter, glyph(|x, y| display.get_pixel(Point::new(x as i32, y as i32)).is_some()))
    };
    (' '..='~').map(drawn).collect()
});

impl Frame {
    fn is_lit(&self, x: usize, y: usize) -> bool {
        self.bytes[y / 8 * WIDTH + x] >> (y % 8) & 1 == 1
    }

    /// So many letters from this corner on, without spaces round them.
    pub fn text(&self, left: usize, top: usize, letters: usize) -> String {
        let read = |index| {
            let seen = glyph(|x, y| self.is_lit(left + 5 * index + x, top + y));
            LETTERS.iter().find(|(_, shape)| *shape == seen).map_or('?', |(letter, _)| *letter)
        };
        String::from_iter((0..letters).map(read)).trim().into()
    }

    /// `#` for a counter, `o` for a selected one, and `.` where the last move took one.
    pub fn counters(&self, row: usize) -> String {
        let read = |column: usize| {
            let is_lit = |inset| self.is_lit(22 + 8 * column + inset, 14 + 13 * row + inset);
            [[' ', '.'], ['o', '#']][usize::from(is_lit(1))][usize::from(is_lit(3))]
        };
        String::from_iter((0..13).map(read)).trim_end().into()
    }

    pub fn svg(&self) -> String {
        let pixels = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        let lit = pixels.filter(|&(x, y)| self.is_lit(x, y));
        let path = String::from_iter(lit.map(|(x, y)| format!("M{x} {y}h1v1h-1z")));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-4 -4 136 72\" width=\"408\" \
             style=\"background:#000\" shape-rendering=\"crispEdges\">\
             <path fill=\"#8df\" d=\"{path}\"/></svg>\n"
        )
    }
}
