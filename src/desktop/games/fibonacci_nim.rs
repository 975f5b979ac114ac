//! Fibonacci Nim as text: `fibonacci-nim 20`, or with the most to take, `fibonacci-nim 20 4`.

use crate::Game;
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::heap_lists::{self, ListMove};
use crate::desktop::notation::layout::draw_heaps;
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader};
use crate::games::fibonacci_nim::{FibonacciNim, Pile};
use arrayvec::ArrayVec;
use core::fmt::{self, Formatter};

pub(crate) struct FibonacciNimNotation;

const LISTING: Listing = Listing::new(
    "fibonacci-nim",
    "fibonacci-nim 20",
    "Take up to all but one from a heap, and then at most twice the last take.",
);

const TOO_MANY_NUMBERS: Cause =
    Cause::Other("expected the counters, and then only the most to take; join heaps with `+`");

impl Notation for FibonacciNimNotation {
    type Variant = ();
    type Rules<'a> = ();
    type Position = Pile;
    type Move = u64;

    const NAMES: &'static [((), Listing)] = &[((), LISTING)];
    const HAS_MISERE_METHOD: bool = true;

    fn rules((): (), _: &[u64]) -> Option<()> {
        Some(())
    }

    fn game((): Self::Rules<'_>) -> impl Game<Position = Pile, Move = u64> {
        FibonacciNim
    }

    fn read((): (), reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        let (start, mut numbers) = ({ reader.scanner }.mark(), ArrayVec::<u64, 3>::new());
        heap_lists::read(reader, &mut |_, number| _ = numbers.try_push(number))?;
        let pile = match numbers[..] {
            [counters] => Pile::start(counters),
            [counters, limit] => Pile::new(counters, limit),
            _ => return Err(TOO_MANY_NUMBERS.at(start)),
        };
        reader.writer.add_piece(&FibonacciNim, pile);
        Ok(())
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let pile = part.position;
        let limit = (pile != Pile::start(pile.counters())).then_some(pile.limit());
        heap_lists::write(f, part.ruleset, [pile.counters()].into_iter().chain(limit))
    }

    fn write_move(f: &mut Formatter<'_>, _: &Pieces<'_, Self>, _: usize, take: u64) -> fmt::Result {
        write!(f, "take {take}")
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u64)> {
        let mv = ListMove::read(words, 1, &|_| Some(part.position.counters()))?;
        mv.split.is_none().then_some((mv.index, mv.take))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_heaps(f, [part.position.counters()].into_iter())?;
        writeln!(f, "  the most to take: {}", part.position.limit())
    }
}
