//! A strip of Treblecross as text: `treblecross ..x.....`. Each stretch of safe cells is a piece.
//!
//! The name is the heap game's, which hands over a part that starts with a cell.

mod stretch;
use crate::desktop::notation::cells::{self, Cell};
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{draw_row, join};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::heaps::sweep::mex::next_nimber;
use crate::rules::games::treblecross::rules::REACH;
use crate::rules::{Game, Invalid};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};
use core::ops::Range;
use stretch::{Stretch, Stretches};

/// Reading a strip computes the nimbers of its stretches, which takes quadratic time.
const MOST_CELLS: u32 = 5000;
const CAN_BE_MADE: &str = "the player to move wins at once: an x in cell {0} makes three in a row";

#[derive(PartialEq, Hash)]
struct Strip {
    length: u16,
    /// The cell of each x that was typed.
    crosses: Vec<u16>,
    /// Those of the heaps of 0.007, as far as the stretches need them.
    nimbers: Vec<u16>,
}

/// Refuses a strip on which the game is decided, and says where.
fn refuse_near_crosses(
    start: Scanner<'_>,
    Strip { length, crosses, .. }: &Strip,
) -> Result<(), ParseError> {
    let is_marked = |cell| crosses.contains(&cell);
    let mut pairs = crosses.windows(2).map(|pair| (pair[0], pair[1]));
    let Some((first, second)) = pairs.find(|(first, second)| second - first <= REACH) else {
        return Ok(());
    };
    let (message, cell) = match second - first {
        1 if is_marked(second + 1) => ("there are three in a row already, from cell {0}", first),
        1 if first == 0 || second + 1 < *length => (CAN_BE_MADE, second + 1),
        1 => (CAN_BE_MADE, first - 1),
        _ => (CAN_BE_MADE, first + 1),
    };
    let mut at = start;
    let mut passed = 0;
    while passed < usize::from(cell) {
        passed += cells::take(&mut at).map_or(usize::from(cell), <[Cell]>::len);
    }
    Err(Cause::with_numbers(message, [u64::from(cell) + 1, 0]).at(at.offset()))
}

/// Whether a strip follows the name, and not a list of heaps.
pub fn is_next(mut scanner: Scanner<'_>) -> bool {
    scanner.eat(SEPARATORS);
    cells::is_next(&scanner)
}

impl Strip {
    /// The safe cells before each x, and those after the last. Some stretches are empty.
    fn stretches(&self) -> impl Iterator<Item = Range<u16>> {
        self.crosses.iter().copied().chain([self.length + REACH]).scan(0, |first, cross| {
            Some(core::mem::replace(first, cross + REACH + 1)..cross.saturating_sub(REACH))
        })
    }

    fn letters(part: &Pieces<'_, Self>) -> impl Iterator<Item = char> {
        let (strip, mut passed) = (part.rules, 0);
        let mut stretches = strip.stretches();
        let mut cells = stretches.next().unwrap_or_default();
        (0..strip.length).map(move |cell| {
            let is_typed = strip.crosses.get(passed) == Some(&cell);
            if is_typed {
                (passed, cells) = (passed + 1, stretches.next().unwrap_or_default());
            }
            let is_played = cells.contains(&cell)
                && part.get(passed).is_some_and(|piece| piece.is_marked(cell - cells.start));
            if is_typed || is_played { 'x' } else { '.' }
        })
    }
}

pub fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    reader.scanner.eat(SEPARATORS);
    let (offset, start) = (reader.scanner.mark(), reader.scanner);
    let cells = Vec::from_iter(cells::read(&mut reader.scanner));
    if cells.len() < 3 {
        return Err(Cause::Invalid(Invalid::StripTooShort).at(offset));
    } else if cells.len() > MOST_CELLS as usize {
        return Err(Cause::Limit { most: MOST_CELLS, of: "cells in a strip" }.at(offset));
    }
    let length = cells.len() as u16;
    let crosses = (0..length).filter(|&cell| cells[usize::from(cell)] == Cell::Marked).collect();
    let mut strip = Strip { length, crosses, nimbers: Vec::new() };
    refuse_near_crosses(start, &strip)?;
    let lengths = Vec::from_iter(strip.stretches().map(|cells| cells.len() as u16));
    for _ in 0..=lengths.iter().max().unwrap_or(&0) + REACH {
        strip.nimbers.push(next_nimber(HeapRules::TREBLECROSS, &strip.nimbers) as u16);
    }
    reader.part(strip, lengths.into_iter().map(Stretch::new))
}

impl Notation for Strip {
    type Position = Stretch;
    type Move = u16;

    fn game(&self) -> impl Game<Position = Stretch, Move = u16> {
        Stretches(&self.nimbers)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        write!(f, "{} ", part.name)?;
        join(f, "", Self::letters(part))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, cell): (usize, u16),
    ) -> fmt::Result {
        let cells = part.rules.stretches().nth(index).ok_or(fmt::Error)?;
        write!(f, "mark cell {}", cells.start + cell + 1)
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u16)> {
        let cell = from_one(words.only_number(&[Label::Column])?)?;
        let (index, cells) =
            part.rules.stretches().enumerate().find(|(_, at)| at.contains(&cell))?;
        Some((index, cell - cells.start))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_row(f, &mut Self::letters(part))
    }

    fn nth_piece(left: Stretch, index: usize) -> Option<Stretch> {
        let sides = left.sides().filter(|_| left.is_long());
        sides.map_or((index == 0).then_some(left), |sides| sides.get(index).copied())
    }
}
