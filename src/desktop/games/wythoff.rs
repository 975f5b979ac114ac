//! Wythoff's game as text: `wythoff 9 9`.

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::heap_lists::HEAP_LABELS;
use crate::desktop::notation::layout::draw_heaps;
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, ParseError, Reader, lists};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::desktop::solver::{Engine, shared::swept};
use crate::rules::Game;
use crate::rules::games::wythoff::{Take, Wythoff};
use alloc::{boxed::Box, rc::Rc};
use arrayvec::ArrayVec;
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    ["wythoff", "wythoff 9 9", "Take any number from one of two heaps, or the same from both."],
    read,
)
.with_aliases(&["wythoffs", "wythoffs-game"])];

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let mut heaps = ArrayVec::<u64, 2>::new();
    lists::read(&mut reader.scanner, Scanner::is_at_digit, &mut |scanner, _| {
        let too_many =
            Cause::Other("expected only two heaps in Wythoff's game").at(scanner.offset());
        lists::refuse_digit_group(scanner, heaps.last().copied())?;
        heaps.try_push(scanner.number("two heap sizes, as in wythoff 9 9")?).or(Err(too_many))
    })?;
    let heaps = heaps.into_inner().map_err(|_| reader.scanner.expected("a second heap size"))?;
    reader.part(Wythoff, [heaps.into()])
}

impl Notation for Wythoff {
    type Position = (u64, u64);
    type Move = Take;

    fn game(&self) -> impl Game<Position = (u64, u64), Move = Take> {
        Self
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        swept(self, limit)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.write_numbers(f, <[u64; 2]>::from(part.position))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        _: &Pieces<'_, Self>,
        (_, take): (usize, Take),
    ) -> fmt::Result {
        match take {
            Take { first, second: 0 } => write!(f, "take {first} from heap 1"),
            Take { first: 0, second } => write!(f, "take {second} from heap 2"),
            Take { first, .. } => write!(f, "take {first} from both heaps"),
        }
    }

    /// The numbers of `take 2 from both heaps` are `2`, or `2 1 2`.
    fn read_move(mut words: MoveWords, _: &Pieces<'_, Self>) -> Option<(usize, Take)> {
        let is_lone_number =
            matches!(words.numbers[..], [(Label::Bare, _)]) && words.waiting == Label::Bare;
        let count = words.pick(&[Label::Take]).or_else(|| words.pick(&[Label::Bare]))?;
        let heaps =
            [(); 2].map(|()| words.pick(HEAP_LABELS).or_else(|| words.pick(&[Label::Bare])));
        let (first, second) = match heaps {
            _ if words.says_split || !words.numbers.is_empty() => return None,
            [Some(1), Some(2)] | [Some(2), Some(1)] => (count, count),
            [None, None] if words.says_both || is_lone_number => (count, count),
            [Some(1), None] if !words.says_both => (count, 0),
            [Some(2), None] if !words.says_both => (0, count),
            _ => return None,
        };
        Some((0, Take { first, second }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_heaps(f, <[u64; 2]>::from(part.position).into_iter())
    }
}
