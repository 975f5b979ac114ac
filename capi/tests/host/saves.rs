//! Writes the saves that saves.c expects, as a Rust program would.

use engine::Convention::{Misere, Normal};
use engine::Pack;
use engine::games::{chomp::Board, heaps::Heaps};
use engine::play::{Level, Side};
use engine::save::Save;
use std::error::Error;
use std::io::Write;

const TAG: u8 = 7;
const SEQUENCE: u8 = 200;

fn emit<P: Pack>(save: Save<P>) -> Result<(), Box<dyn Error>> {
    let mut bytes = vec![0; Save::<P>::BYTES];
    save.write(SEQUENCE, &mut bytes)?;
    Ok(std::io::stdout().write_all(&bytes)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    emit(Save::new(TAG, [3u64, 5, 6], Normal, Level::Easy, Side::Human))?;
    emit(Save::new(TAG, (u64::MAX, 9u64), Misere, Level::Medium, Side::Human))?;
    emit(Save::new(TAG, Board::from_rows(&[7, 7, 4, 1])?, Normal, Level::Hard, Side::Computer))?;
    emit(Save::new(TAG, Heaps::<16>::new(&[20, 0, 3])?, Misere, Level::Perfect, Side::Computer))?;
    emit(Save::new(TAG, [30u64, 4], Normal, Level::Easy, Side::Human))
}
