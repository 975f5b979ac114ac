//! Writes the tables that tables.c plays by, as a Rust program would, into the folder that it is given.

use engine::build::TableBuilder;
use engine::games::chomp::{Board, Chomp};
use engine::{Convention, Game};
use std::error::Error;

/// The game of `pins` in own_games.c, on a narrower position.
struct Pins;

impl Game for Pins {
    type Position = u16;
    type Move = u32;

    fn next_move(&self, pins: u16, after: Option<u32>) -> Option<u32> {
        let balls = (0..16).flat_map(|pin| [1 << pin, 3 << pin]);
        let mut later = balls
            .skip_while(|&ball| after.is_some_and(|after| ball != after))
            .skip(after.is_some().into());
        later.find(|ball| ball & u32::from(pins) == *ball)
    }

    fn play(&self, pins: u16, ball: u32) -> u16 {
        pins ^ ball as u16
    }

    fn split(&self, pins: u16) -> Option<(u16, u16)> {
        let rest = pins & pins.wrapping_add(pins & pins.wrapping_neg());
        (rest != 0).then_some((pins ^ rest, rest))
    }

    fn canonical(&self, pins: u16) -> u16 {
        pins.unbounded_shr(pins.trailing_zeros())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    std::env::set_current_dir(std::env::args().nth(1).ok_or("name a folder")?)?;
    let pins = || TableBuilder::new(Pins).start(0x3FF);
    std::fs::write("pins.table", pins().build()?.0)?;
    std::fs::write("misere-pins.table", pins().convention(Convention::Misere).build()?.0)?;
    Ok(std::fs::write(
        "chomp.table",
        TableBuilder::new(Chomp).start(Board::rectangle(6, 8)?).build()?.0,
    )?)
}
