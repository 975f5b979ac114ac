//! Draws the game or the menu.

use crate::frame::Frame;
use crate::handheld::{Handheld, Item, MENU, Mode};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii::FONT_5X8};
use embedded_graphics::pixelcolor::BinaryColor::{self, Off, On};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, renderer::TextRenderer};
use grundy::play::{Cell, OnCells, Side, Verdict};
use own_game::rules::NoRepeats;

const LINE_HEIGHT: i32 = 10;
const LAST_LINE: i32 = 56;

pub fn draw(handheld: &Handheld, frame: &mut Frame) {
    match handheld.mode {
        Mode::Menu(marked) => draw_menu(handheld, marked, frame),
        _ => draw_game(handheld, frame),
    }
}

fn draw_menu(handheld: &Handheld, marked: u8, frame: &mut Frame) {
    for (line, (_, name)) in (0..).zip(&MENU) {
        write(frame, name, 10, line * LINE_HEIGHT);
    }
    write(frame, handheld.level.name(), 45, Item::Level as i32 * LINE_HEIGHT);
    write(frame, ">", 0, i32::from(marked) * LINE_HEIGHT);
}

fn draw_game(handheld: &Handheld, frame: &mut Frame) {
    let Handheld { game, picker, score, .. } = handheld;
    let status = match (game.winner(), game.turn(), handheld.mode) {
        (Some(Side::Human), ..) => "You win!",
        (Some(Side::Computer), ..) => "I win.",
        (_, Side::Computer, _) | (.., Mode::SeekingHint) => "Thinking",
        (.., Mode::ShowingHint(Verdict::Winning)) => "Hint: this wins",
        (.., Mode::ShowingHint(_)) => "Hint: this holds out",
        _ => "Your move",
    };
    write(frame, status, 0, 0);
    write_number(frame, score.0, 108, 0);
    write(frame, ":", 113, 0);
    write_number(frame, score.1, if score.1 < 10 { 118 } else { 123 }, 0);
    write(frame, "Up: menu", 0, LAST_LINE);
    write(frame, handheld.level.name(), 88, LAST_LINE);

    let boards = game.position();
    for (row, &(counters, banned)) in (0..).zip(&boards) {
        if (1..=counters).contains(&banned) {
            write(frame, "no", 0, top_of(row));
            write_number(frame, banned, 12, top_of(row));
        }
        (0..counters).for_each(|column| draw_square(frame, Cell { row, column }, 6, On));
    }
    if let Some((before, mv)) = handheld.last_move {
        NoRepeats.cells_taken(before, mv).for_each(|cell| draw_square(frame, cell, 2, On));
    }
    if let Some(mv) = picker.selected(&NoRepeats, boards).filter(|_| game.turn() == Side::Human) {
        NoRepeats.cells_taken(boards, mv).for_each(|cell| draw_square(frame, cell, 4, Off));
    }
}

fn top_of(row: u8) -> i32 {
    14 + 13 * i32::from(row)
}

/// In the middle of a cell of 8 by 8 pixels.
fn draw_square(frame: &mut Frame, Cell { row, column }: Cell, side: u8, color: BinaryColor) {
    let margin = i32::from(4 - side / 2);
    let corner = Point::new(22 + 8 * i32::from(column) + margin, top_of(row) + margin);
    let Ok(()) = frame.fill_solid(&Rectangle::new(corner, Size::new_equal(side.into())), color);
}

fn write(frame: &mut Frame, text: &str, x: i32, y: i32) {
    // The font's own mapping is a search, which takes 350 bytes more.
    const FONT: MonoFont<'_> =
        MonoFont { glyph_mapping: &|letter| letter as usize - 32, ..FONT_5X8 };
    const STYLE: MonoTextStyle<'_, BinaryColor> = MonoTextStyle::new(&FONT, On);
    let Ok(_) = STYLE.draw_string(text, Point::new(x, y), Baseline::Top, frame);
}

/// Up to two digits, with the last at `x`. `write!` would take kilobytes of flash.
fn write_number(frame: &mut Frame, number: u8, x: i32, y: i32) {
    let digit = |value: u8| "0123456789".get(value.into()..=value.into()).unwrap_or("?");
    if number >= 10 {
        write(frame, digit(number / 10), x - 5, y);
    }
    write(frame, digit(number % 10), x, y);
}
