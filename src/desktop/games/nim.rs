//! Nim as text: `nim 3 5 6`, and one heap as a nimber, `*4`.

use crate::desktop::notation::heap_lists::{self, ListMove};
use crate::desktop::notation::layout::{draw_heaps, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::Game;
use crate::rules::games::nim::{Nim, Take};
use core::fmt::{self, Formatter};

const NIMBER: &str = "*n";

pub const LISTINGS: &[Listing] = &[
    Listing::new(["nim", "nim 3 5 6", "Take any number from one heap."], read),
    Listing::new([NIMBER, "*4", "Move to any smaller nimber."], read_nimber)
        .starting_with("*0123456789"),
];

fn read_nimber(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let nimber = heap_lists::read_nimber(&mut reader.scanner)?;
    reader.part(Nim::<1>, [[nimber.ok_or_else(|| reader.scanner.expected("a nimber"))?]])
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let sizes = heap_lists::read(reader)?;
    reader.part(Nim::<1>, sizes.into_iter().map(|size| [size]))
}

impl Notation for Nim<1> {
    type Position = [u64; 1];
    type Move = Take;

    fn game(&self) -> impl Game<Position = [u64; 1], Move = Take> {
        Self
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        match part.name {
            NIMBER => write_nimber(f, part.position[0]),
            _ => part.write_numbers(f, part.iter().flatten()),
        }
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, take): (usize, Take),
    ) -> fmt::Result {
        let [size] = part.get(index).ok_or(fmt::Error)?;
        match part.name {
            NIMBER => write!(f, "move to *{}", size - take.count),
            _ => ListMove { index, take: take.count, split: None }.write(f, size),
        }
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Take)> {
        let (index, count) = if part.name != NIMBER {
            let mv = ListMove::read(words, part.count(), &|index| Some(part.get(index)?[0]))?;
            mv.split.is_none().then_some((mv.index, mv.take))?
        } else if let Some(left) = words.only_number(&[Label::To, Label::Leave]) {
            (0, part.position[0].checked_sub(left)?)
        } else {
            (0, words.only_number(&[Label::Take])?)
        };
        Some((index, Take { heap: 0, count }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        match part.name {
            NIMBER => Ok(()),
            _ => draw_heaps(f, part.iter().flatten()),
        }
    }

    fn as_nim_heap([size]: [u64; 1]) -> Option<u64> {
        Some(size)
    }
}
