//! Kayles with no formula, and a bit for each pin. The build script mounts this too.

use grundy::Game;

pub const START: u32 = (1 << 30) - 1;

pub struct Kayles;

/// A move is twice its first pin, and 1 more if the next pin falls too.
fn fallen(mv: u8) -> u32 {
    (1 + 2 * u32::from(mv % 2)) << (mv / 2 % 32)
}

impl Game for Kayles {
    type Position = u32;
    type Move = u8;

    fn next_move(&self, pins: u32, after: Option<u8>) -> Option<u8> {
        (after.map_or(0, |mv| mv + 1)..63).find(|&mv| pins & fallen(mv) == fallen(mv))
    }

    fn play(&self, pins: u32, mv: u8) -> u32 {
        pins & !fallen(mv)
    }

    fn split(&self, pins: u32) -> Option<(u32, u32)> {
        let rest = pins & pins.wrapping_add(pins & pins.wrapping_neg());
        (rest != 0).then_some((pins ^ rest, rest))
    }

    fn canonical(&self, pins: u32) -> u32 {
        pins.unbounded_shr(pins.trailing_zeros())
    }
}
