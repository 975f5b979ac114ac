//! For the boards on which only the replies are checked.

pub const GAMES: u16 = 16;

pub fn start_counting() {}

pub fn instructions() -> u32 {
    0
}

pub fn ram_used() -> u32 {
    u32::MAX
}
