//! A strip of Treblecross as text: `treblecross 8`, or `treblecross ..x.....`. Each stretch of safe
//! cells is a piece.

mod stretch;

use crate::desktop::games::heaps::sweep::Sweep;
use crate::desktop::games::heaps::{HeapNotation, Rules};
use crate::desktop::notation::cells::{self, Cell};
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{draw_row, join};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, MAX_TEXT_BYTES, ParseError, Reader, heap_lists};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::desktop::room;
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::treblecross::rules::REACH;
use crate::rules::{Game, Invalid};
use alloc::{rc::Rc, vec::Vec};
use core::fmt::{self, Formatter};
use core::ops::Range;
use stretch::{Stretch, Stretches};

pub const LISTINGS: &[Listing] = &[Listing::new(
    ["treblecross", "treblecross 20", "Put an x in a free cell of a strip; three in a row wins."],
    read,
)];

/// Reading a strip computes the nimbers of its stretches, which takes quadratic time.
const MOST_CELLS: u32 = 60_000;
const TOO_LONG: Cause = Cause::Limit {
    most: MOST_CELLS,
    of: "cells in a strip; n free cells have the nimber of heap n + 2 of octal:0.007",
};
const CAN_BE_MADE: &str = "the player to move wins at once: an x in cell {0} makes three in a row";

#[derive(PartialEq, Hash)]
struct Strip {
    length: u16,
    /// The cell of each x that was typed.
    crosses: Vec<u16>,
    /// Those of the heaps of 0.007, as far as the stretches need them.
    nimbers: Rc<[u16]>,
    /// Whether it was typed by its length.
    is_counted: bool,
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

impl Strip {
    /// The safe cells before each x, and those after the last. Some stretches are empty.
    fn stretches(&self) -> impl Iterator<Item = Range<u16>> {
        self.crosses.iter().copied().chain([self.length + REACH]).scan(0, |first, cross| {
            Some(core::mem::replace(first, cross + REACH + 1)..cross.saturating_sub(REACH))
        })
    }

    fn into_part(self, listing: &'static Listing) -> Part {
        let pieces = Vec::from_iter(self.stretches().map(|cells| Stretch::new(cells.len() as u16)));
        Part::new(listing, self, pieces)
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

fn checked_length(cells: u64) -> Result<u16, Cause> {
    match cells {
        ..3 => Err(Cause::Invalid(Invalid::StripTooShort)),
        _ if cells > MOST_CELLS.into() => Err(TOO_LONG),
        _ => Ok(cells as u16),
    }
}

/// The nimbers for stretches of up to so many cells.
fn nimbers(cells: u16) -> Result<Rc<[u16]>, Cause> {
    const MOST_BYTES: usize = 16 << 20;
    let rules = HeapNotation::new(Rules::Heaps(HeapRules::TREBLECROSS));
    let (mut sweep, last) = (Sweep::new(rules.into(), MOST_BYTES), usize::from(cells + REACH));
    while sweep.reach(last as u64, &mut { u32::MAX }).or(Err(Cause::OutOfMemory))?.is_pending() {}
    Ok(sweep.sequence().nimbers[..=last].into())
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let mut start = reader.scanner;
    start.eat(SEPARATORS);
    let offset = { start }.mark();
    if !cells::is_next(&start) {
        let lengths = heap_lists::read(reader)?;
        return empty_strips(reader, &lengths).map_err(|cause| cause.at(offset));
    }
    start.mark();
    reader.scanner = start;
    let cells = Vec::from_iter(cells::read(&mut reader.scanner));
    let length = checked_length(cells.len() as u64).map_err(|cause| cause.at(offset))?;
    let crosses = (0..length).filter(|&cell| cells[usize::from(cell)] == Cell::Marked).collect();
    let mut strip = Strip { length, crosses, nimbers: Rc::default(), is_counted: false };
    refuse_near_crosses(start, &strip)?;
    let longest = strip.stretches().map(|cells| cells.len() as u16).max().unwrap_or(0);
    strip.nimbers = nimbers(longest).map_err(|cause| cause.at(offset))?;
    Ok(strip.into_part(reader.listing))
}

/// Each is a part of its own. It gives the last, and the reader the others.
fn empty_strips(reader: &mut Reader<'_>, lengths: &[u64]) -> Result<Part, Cause> {
    // After a move a strip is printed cell by cell, and must then still fit a line.
    let cells =
        lengths.iter().try_fold(0, |sum, &cells| Ok(sum + u64::from(checked_length(cells)?)))?;
    let too_many = Cause::Limit { most: MAX_TEXT_BYTES, of: "cells in all strips" };
    reader.spare_bytes = reader.spare_bytes.checked_sub(cells).ok_or(too_many)?;
    let nimbers = nimbers(lengths.iter().max().map_or(0, |&longest| longest as u16))?;
    for &length in lengths {
        let (length, nimbers) = (length as u16, nimbers.clone());
        let strip = Strip { length, crosses: Vec::new(), nimbers, is_counted: true };
        room::push(&mut reader.parts, strip.into_part(reader.listing))
            .or(Err(Cause::OutOfMemory))?;
    }
    reader.parts.pop().ok_or(Cause::Invalid(Invalid::StripTooShort))
}

impl Notation for Strip {
    type Position = Stretch;
    type Move = u16;

    fn game(&self) -> impl Game<Position = Stretch, Move = u16> {
        Stretches(&self.nimbers)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        write!(f, "{} ", part.name)?;
        if part.rules.is_counted && part.position == Stretch::new(part.rules.length) {
            return write!(f, "{}", part.rules.length);
        }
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

    fn nth_piece(&self, left: Stretch, index: usize) -> Option<Stretch> {
        let sides = left.sides().filter(|_| left.is_long());
        sides.map_or((index == 0).then_some(left), |sides| sides.get(index).copied())
    }
}
