//! Games on heaps as text: `kayles 11`, `octal:0.137 25 7`, `hex:0.3F 10`, `subtract:1,3,4 10`.
//!
//! A piece is one heap. Its other places take the heaps that a move breaks off.

mod engine;
mod read;
mod rules;
mod subtraction;
pub mod sweep;

pub use read::LISTINGS;
pub(crate) use rules::{HeapNotation, Rules};

use crate::desktop::notation::heap_lists::ListMove;
use crate::desktop::notation::layout::{draw_heaps, join};
use crate::desktop::notation::lists::sorted;
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::position::{Notation, Pieces};
use crate::desktop::solver::Engine;
use crate::rules::Game;
use crate::rules::games::breaking::{Break, BreakingRules};
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::games::heaps::rules::Takes;
use crate::rules::games::heaps::{Heaps, Period, TakeAndBreak, table};
use alloc::{boxed::Box, rc::Rc, string::String};
use core::fmt::{self, Formatter};
use engine::HeapEngine;

impl Notation for HeapNotation {
    type Position = Heaps<3>;
    type Move = Break;

    fn game(&self) -> impl Game<Position = Heaps<3>, Move = Break> {
        TakeAndBreak::new(self.rules())
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        let knows_every_nimber = self.game().known_nimber(alone(0)).is_some();
        (!knows_every_nimber).then(|| Box::new(HeapEngine::new(self, limit)) as _)
    }

    fn write_rules(&self, f: &mut Formatter<'_>, name: &str) -> fmt::Result {
        let text = String::from_utf8_lossy;
        match self {
            _ if !matches!(name, "subtract" | "all-but" | "octal" | "hex") => Ok(()),
            Self::Subtraction(set) | Self::AllBut(set) => f.write_str(":").and(join(f, ",", set)),
            Self::Octal { splits_whole, digits } => {
                write!(f, ":{}.{}", 4 * u8::from(*splits_whole), text(digits))
            }
            Self::Code { whole, once, repeated } => {
                write!(f, ":{whole:X}.{}", text(once))?;
                if repeated.is_empty() { Ok(()) } else { write!(f, "({})", text(repeated)) }
            }
            Self::Fixed(Rules::Breaking(BreakingRules::PRIMES)) => f.write_str(":primes"),
            Self::Fixed(_) => f.write_str(":fibonacci"),
        }
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.write_numbers(f, part.iter().map(size))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, mv): (usize, Break),
    ) -> fmt::Result {
        let (Break { take, split, third, .. }, heap) = (mv, index + 1);
        let size = size(part.get(index).ok_or(fmt::Error)?);
        let largest = size - take - split - u64::from(third);
        match (third, take) {
            (0, _) => ListMove { index, take, split: (split > 0).then_some(split) }.write(f, size),
            (_, 0) => write!(f, "split heap {heap} into {third}, {split} and {largest}"),
            _ => write!(f, "take {take} from heap {heap}, leaving {third}, {split} and {largest}"),
        }
    }

    /// Of three heaps that are left, the smallest is set aside. The rest is a move that leaves two.
    fn read_move(mut words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Break)> {
        let mut third = 0;
        if let [.., (Label::Leave | Label::To, a), (_, b), (_, c)] = &mut words.numbers[..] {
            let left = sorted([*a, *b, *c].into());
            [third, *a, *b] = left.try_into().ok()?;
            words.numbers.pop();
        }
        let size_of = |index| size(part.get(index)?).checked_sub(third);
        let ListMove { index, take, split } = ListMove::read(words, part.count(), &size_of)?;
        Some((
            index,
            Break { heap: 0, take, split: split.unwrap_or(0), third: third.try_into().ok()? },
        ))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_heaps(f, part.iter().map(size))
    }

    fn nth_piece(&self, left: Heaps<3>, index: usize) -> Option<Heaps<3>> {
        let [largest, split, third] = *left.sizes();
        [third, split].into_iter().filter(|&size| size > 0).chain([largest]).nth(index).map(alone)
    }

    /// If the least take leaves too little for another, so does every take.
    fn first_move_leaves_most(&self) -> bool {
        matches!(self, Self::Subtraction(_))
    }

    fn quotient(&self) -> Option<&'static HeapQuotient<'static>> {
        let tables = [&table::KAYLES, &table::DAWSONS_CHESS, &table::DAWSONS_KAYLES];
        table::pick(self.rules().as_heap_rules()?, tables)
    }

    fn place_in_quotient(heap: Heaps<3>) -> Option<u64> {
        Some(size(heap))
    }

    /// The other heap of a split is larger, so it is past the preperiod too.
    fn last_alike(mv: Break, period: Period) -> Option<Break> {
        let is_past_a_period = mv.split > period.preperiod() as u64 + period.length() as u64;
        is_past_a_period.then_some(Break { split: u64::MAX, ..mv })
    }
}

fn alone(size: u64) -> Heaps<3> {
    Heaps::from_sizes([size, 0, 0])
}

fn size(heap: Heaps<3>) -> u64 {
    heap.sizes()[0]
}
