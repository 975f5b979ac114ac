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
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader};
use crate::games::heaps::HeapRules;
use crate::games::heaps::sweep::mex::next_nimber;
use crate::games::treblecross::rules::REACH;
use crate::{Game, Invalid, Lookup};
use core::fmt::{self, Formatter};
use core::ops::Range;
use stretch::{Stretch, Stretches};

pub(crate) struct StripNotation;

const LISTING: Listing = Listing::new(
    "treblecross",
    "treblecross ..x.....",
    "Put an x in a cell that does not hand over three in a row.",
);

/// Reading a strip computes the nimbers of its stretches, which takes quadratic time.
const MOST_CELLS: u32 = 5000;
const CAN_BE_MADE: &str = "the player to move wins at once: an x in cell {0} makes three in a row";

/// In a ruleset's words: the length, the number of crosses, their cells, and then the nimbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Strip<'a> {
    length: u16,
    crosses: &'a [u64],
    game: Stretches<'a>,
}

/// The safe cells before each x, and those after the last. Some stretches are empty.
fn stretches(crosses: impl Iterator<Item = u16>, length: u16) -> impl Iterator<Item = Range<u16>> {
    crosses.chain([length + REACH]).scan(0, |first, cross| {
        Some(core::mem::replace(first, cross + REACH + 1)..cross.saturating_sub(REACH))
    })
}

impl Strip<'_> {
    fn stretches(self) -> impl Iterator<Item = Range<u16>> {
        stretches(self.crosses.iter().map(|&cell| cell as u16), self.length)
    }
}

/// The cell of each x in the text.
fn crosses(mut scanner: Scanner<'_>) -> impl Iterator<Item = u16> {
    let (mut pending, mut cell) = ([].iter(), 0);
    core::iter::from_fn(move || {
        loop {
            match pending.next() {
                None => pending = cells::take(&mut scanner)?.iter(),
                Some(Cell::Empty) => cell += 1,
                Some(Cell::Marked) => {
                    cell += 1;
                    return Some(cell - 1);
                }
            }
        }
    })
}

/// Refuses a strip on which the game is decided, and says where.
fn refuse_near_crosses(start: Scanner<'_>, length: u16) -> Result<(), ParseError> {
    let is_marked = |cell| crosses(start).any(|cross| cross == cell);
    let mut pairs = crosses(start).zip(crosses(start).skip(1));
    let Some((first, second)) = pairs.find(|(first, second)| second - first <= REACH) else {
        return Ok(());
    };
    let (message, cell) = match second - first {
        1 if is_marked(second + 1) => ("there are three in a row already, from cell {0}", first),
        1 if first == 0 || second + 1 < length => (CAN_BE_MADE, second + 1),
        1 => (CAN_BE_MADE, first - 1),
        _ => (CAN_BE_MADE, first + 1),
    };
    let mut at = start;
    let mut passed = 0;
    while passed < usize::from(cell) {
        passed += cells::take(&mut at).map_or(usize::from(cell), <[Cell]>::len);
    }
    Err(Cause::WithNumbers(message, [u64::from(cell) + 1, 0]).at(at.offset()))
}

impl StripNotation {
    /// Whether a strip follows the name, and not a list of heaps.
    pub fn is_next(scanner: &Scanner<'_>) -> bool {
        let mut ahead = *scanner;
        ahead.eat(SEPARATORS);
        cells::is_next(&ahead)
    }

    fn letters(part: &Pieces<'_, Self>) -> impl Iterator<Item = char> {
        let (strip, mut passed) = (part.rules, 0);
        let mut stretches = strip.stretches();
        let mut cells = stretches.next().unwrap_or_default();
        (0..strip.length).map(move |cell| {
            let is_typed = strip.crosses.get(passed) == Some(&cell.into());
            if is_typed {
                (passed, cells) = (passed + 1, stretches.next().unwrap_or_default());
            }
            let is_played = cells.contains(&cell)
                && part.get(passed).is_some_and(|piece| piece.is_marked(cell - cells.start));
            if is_typed || is_played { 'x' } else { '.' }
        })
    }
}

impl Notation for StripNotation {
    type Variant = ();
    type Rules<'a> = Strip<'a>;
    type Position = Stretch;
    type Move = u16;

    const NAMES: &'static [((), Listing)] = &[((), LISTING)];
    const KNOWS_EVERY_NIMBER: bool = true;
    const IS_LISTED: bool = false;

    fn rules((): (), words: &[u64]) -> Option<Strip<'_>> {
        let (&[length, count], rest) = words.split_first_chunk()?;
        let (crosses, nimbers) = rest.split_at_checked(count as usize)?;
        Some(Strip {
            length: length as u16,
            crosses,
            game: Stretches(bytemuck::cast_slice(nimbers)),
        })
    }

    fn game(strip: Self::Rules<'_>) -> impl Game<Position = Stretch, Move = u16> {
        strip.game
    }

    fn read((): (), Reader { scanner, writer, .. }: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        writer.hand_over::<Self>();
        scanner.eat(SEPARATORS);
        let (offset, start) = (scanner.mark(), *scanner);
        let length = match cells::read(scanner).count() {
            ..3 => Err(Cause::Invalid(Invalid::StripTooShort)),
            length if length > MOST_CELLS as usize => {
                Err(Cause::Limit { most: MOST_CELLS, of: "cells in a strip" })
            }
            length => Ok(length as u16),
        };
        let length = length.map_err(|cause| cause.at(offset))?;
        refuse_near_crosses(start, length)?;
        writer.push_rules([length.into(), crosses(start).count() as u64]);
        crosses(start).for_each(|cell| writer.push_rules(u64::from(cell)));

        let lengths = || stretches(crosses(start), length).map(|cells| cells.len() as u16);
        let (longest, table) = (lengths().max().unwrap_or(0), writer.len);
        (0..=longest + REACH).step_by(4).for_each(|_| writer.push_rules([0u16; 4]));
        if let Some((words, _)) = writer.written(table, 0) {
            let nimbers: &mut [u16] = bytemuck::cast_slice_mut(words);
            for heap in 0..nimbers.len() {
                nimbers[heap] = next_nimber(HeapRules::TREBLECROSS, &nimbers[..heap]) as u16;
            }
        }
        let game = Lookup(Stretches(&[]));
        lengths().for_each(|length| writer.add_piece(&game, Stretch::new(length)));
        Ok(())
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        write!(f, "{} ", part.ruleset)?;
        join(f, "", Self::letters(part))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        index: usize,
        cell: u16,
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
