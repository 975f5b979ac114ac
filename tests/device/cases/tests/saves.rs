//! A save has the same bytes on every target.

#![no_std]
#![no_main]

use board::expect;
use cases::chomp_board;
use grundy::games::{chomp::Chomp, wythoff::Wythoff};
use grundy::play::{Level, Side};
use grundy::save::{self, Record, Save, SaveError};
use grundy::{Convention, Game};

// Laid out from the format's table, with zlib's CRC-32.
const WYTHOFF: [u8; 25] =
    [1, 18, 255, 2, 11, 8, 7, 6, 5, 4, 3, 2, 1, 9, 0, 0, 0, 0, 0, 0, 0, 86, 225, 18, 126];
const CHOMP: [u8; 17] = [1, 10, 0, 3, 12, 18, 0, 0, 0, 0, 0, 0, 0, 39, 9, 72, 11];

board::main!(same_bytes, later_slot, damage);

fn round_trip<G: Game, const N: usize>(
    game: G,
    save: Save<G::Position>,
    sequence: u8,
    bytes: [u8; N],
) {
    let mut written = [0; N];
    expect!(save.write(sequence, &mut written), Ok(()));
    expect!(written, bytes);
    assert!(Record::read(&bytes).and_then(|record| record.open(save.tag, &game)) == Ok(save));
}

fn same_bytes() {
    let heaps = (0x0102_0304_0506_0708, 9);
    round_trip(
        Wythoff,
        Save::new(2, heaps, Convention::Misere, Level::Hard, Side::Computer),
        255,
        WYTHOFF,
    );
    round_trip(
        Chomp,
        Save::new(3, chomp_board([3, 1]), Convention::Normal, Level::Perfect, Side::Human),
        0,
        CHOMP,
    );
}

/// Sequence number 0 follows 255.
fn later_slot() {
    expect!(save::latest([&CHOMP, &WYTHOFF]).map(|record| record.tag()), Ok(3));
    expect!(save::next_slot([&CHOMP, &WYTHOFF]), (1, 1));
}

fn damage() {
    expect!(Record::read(&[0xFF; 32]), Err(SaveError::Empty));
    for bit in 0..8 * CHOMP.len() {
        let mut flipped = CHOMP;
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(Record::read(&flipped).is_err());
        expect!(Record::read(&CHOMP[..bit / 8]), Err(SaveError::TooShort));
    }
}
