//! Fibonacci Nim as text: `fibonacci-nim 20`, or with the most to take, `fibonacci-nim 20 4`.

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::heap_lists::{self, ListMove};
use crate::desktop::notation::layout::draw_heaps;
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::desktop::solver::{Engine, shared::swept};
use crate::rules::Game;
use crate::rules::games::fibonacci_nim::{FibonacciNim, Pile};
use alloc::{boxed::Box, rc::Rc};
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    [
        "fibonacci-nim",
        "fibonacci-nim 20",
        "Take up to all but one from a heap, and then at most twice the last take.",
    ],
    read,
)];

const TOO_MANY_NUMBERS: Cause =
    Cause::Other("expected the counters, and then only the most to take; join heaps with `+`");

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let start = { reader.scanner }.mark();
    let pile = match heap_lists::read(reader)?[..] {
        [counters] => Pile::start(counters),
        [counters, limit] => Pile::new(counters, limit),
        _ => return Err(TOO_MANY_NUMBERS.at(start)),
    };
    reader.part(FibonacciNim, [pile])
}

impl Notation for FibonacciNim {
    type Position = Pile;
    type Move = u64;

    const HAS_MISERE_METHOD: bool = true;

    fn game(&self) -> impl Game<Position = Pile, Move = u64> {
        Self
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        swept(self, limit)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let pile = part.position;
        let limit = (pile != Pile::start(pile.counters())).then_some(pile.limit());
        part.write_numbers(f, [pile.counters()].into_iter().chain(limit))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        _: &Pieces<'_, Self>,
        (_, take): (usize, u64),
    ) -> fmt::Result {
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
