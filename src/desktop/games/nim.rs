//! Nim as text: `nim 3 5 6`, and one heap as a nimber, `*4`.

use crate::Game;
use crate::desktop::notation::heap_lists::{self, ListMove};
use crate::desktop::notation::layout::{draw_heaps, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader, Tameness};
use crate::games::nim::{Nim, Take};
use core::fmt::{self, Formatter};

pub(crate) struct NimNotation;

#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Heaps,
    Nimber,
}

impl Notation for NimNotation {
    type Variant = Spelling;
    type Rules<'a> = ();
    type Position = [u64; 1];
    type Move = Take;

    const NAMES: &'static [(Spelling, Listing)] = &[
        (Spelling::Heaps, Listing::new("nim", "nim 3 5 6", "Take any number from one heap.")),
        (
            Spelling::Nimber,
            Listing::new("nimber", "*4", "Move to any smaller nimber.")
                .starting_with("*0123456789"),
        ),
    ];

    fn rules(_: Spelling, _: &[u64]) -> Option<()> {
        Some(())
    }

    fn game((): Self::Rules<'_>) -> impl Game<Position = [u64; 1], Move = Take> {
        Nim
    }

    fn read(spelling: Spelling, reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        match spelling {
            Spelling::Heaps => {
                heap_lists::read(reader, &mut |writer, size| writer.add_piece(&Nim, [size]))
            }
            Spelling::Nimber => {
                let nimber = heap_lists::read_nimber(&mut reader.scanner)?;
                reader
                    .writer
                    .add_piece(&Nim, [nimber.ok_or_else(|| reader.scanner.expected("a nimber"))?]);
                Ok(())
            }
        }
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        match part.variant {
            Spelling::Heaps => heap_lists::write(f, part.ruleset, part.iter().flatten()),
            Spelling::Nimber => write_nimber(f, part.position[0]),
        }
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        index: usize,
        take: Take,
    ) -> fmt::Result {
        let [size] = part.get(index).ok_or(fmt::Error)?;
        match part.variant {
            Spelling::Heaps => ListMove { index, take: take.count, split: None }.write(f, size),
            Spelling::Nimber => write!(f, "move to *{}", size - take.count),
        }
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Take)> {
        let (index, count) = match part.variant {
            Spelling::Heaps => {
                let mv = ListMove::read(words, part.count(), &|index| Some(part.get(index)?[0]))?;
                mv.split.is_none().then_some((mv.index, mv.take))?
            }
            Spelling::Nimber => match words.only_number(&[Label::To, Label::Leave]) {
                Some(left) => (0, part.position[0].checked_sub(left)?),
                None => (0, words.only_number(&[Label::Take])?),
            },
        };
        Some((index, Take { heap: 0, count }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        match part.variant {
            Spelling::Heaps => draw_heaps(f, part.iter().flatten()),
            Spelling::Nimber => Ok(()),
        }
    }

    fn as_nim_heap([size]: [u64; 1]) -> Option<u64> {
        Some(size)
    }

    fn tameness((): Self::Rules<'_>, _: [u64; 1]) -> Tameness {
        Tameness::LikeNim
    }
}
