//! Lists of heaps and moves in them, as Nim and the other heap games write them.

use super::Reader;
use super::error::{Cause, ParseError};
use super::lists::{self, Gap, Thousands};
use super::move_words::{Label, MoveWords, from_one};
use super::scanner::Scanner;
use super::symbols::closer_of;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

const MOST_HEAPS: u32 = 1_000_000;

/// The words that name a heap. People lay heaps out in rows or columns.
pub(crate) const HEAP_LABELS: &[Label] = &[Label::Heap, Label::From, Label::Row, Label::Column];

/// Reads heap sizes; none where a game is read alone.
pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Vec<u64>, ParseError> {
    let (Reader { scanner, heaps, wants_position, .. }, mut sizes) = (reader, Vec::new());
    if !*wants_position {
        return Ok(sizes);
    }
    let mut has_spaces = false;
    lists::read(scanner, Scanner::is_at_digit, &mut |scanner, gap| {
        // `nim 3 5,7` may be a position in one column of a CSV file, and something else in the next.
        if has_spaces && gap != Gap::Space {
            return Err(lists::MIXED_SEPARATORS.at(scanner.offset()));
        }
        has_spaces |= gap == Gap::Space;
        let thousands =
            Thousands::at(scanner).filter(|thousands| !is_whole_list(scanner, thousands));
        if let Some(thousands) = thousands {
            return Err(thousands.ambiguity().at(scanner.offset()));
        }
        count_heap(heaps, scanner.offset())?;
        lists::refuse_digit_group(scanner, sizes.last().copied())?;
        sizes.push(scanner.number("a heap size: a whole number from 0 up")?);
        Ok(())
    })?;
    Ok(sizes)
}

/// Counts the heap at this offset against the limit of a position.
pub(crate) fn count_heap(heaps: &mut u32, offset: usize) -> Result<(), ParseError> {
    *heaps += 1;
    let limit = Cause::Limit { most: MOST_HEAPS, of: "heaps" };
    if *heaps <= MOST_HEAPS { Ok(()) } else { Err(limit.at(offset)) }
}

/// Brackets right around `100,200,300` make it a list.
fn is_whole_list(start: &Scanner<'_>, thousands: &Thousands<'_>) -> bool {
    let mut end = thousands.end;
    end.eat(",");
    let closer = start.previous_symbol().and_then(closer_of);
    closer.is_some_and(|closer| end.peek() == Some(closer)) && thousands.separator == Some(',')
}

/// Reads `0`, `*` or `*4`, if that comes next.
pub(crate) fn read_nimber(scanner: &mut Scanner<'_>) -> Result<Option<u64>, ParseError> {
    let start = scanner.mark();
    if scanner.eat("*").is_some() {
        return if scanner.is_at_digit() { scanner.number("").map(Some) } else { Ok(Some(1)) };
    }
    match scanner.is_at_digit().then(|| scanner.number("")).transpose()? {
        Some(number @ 1..) => {
            let message = "a bare {0} is a partizan game; \
                           write `*{0}` for the nimber, which is the game `nim {0}`";
            Err(Cause::with_numbers(message, [number, 0]).at(start))
        }
        zero => Ok(zero),
    }
}

/// A move in one heap of a list.
pub(crate) struct ListMove {
    pub index: usize,
    pub take: u64,
    /// The smaller heap, if the move names two that are left.
    pub split: Option<u64>,
}

impl ListMove {
    /// Reads `take 2 from heap 1, leaving 1 and 4`, or enough of it, in a list of `count` heaps.
    pub fn read(
        mut words: MoveWords,
        count: usize,
        size_of: &dyn Fn(usize) -> Option<u64>,
    ) -> Option<Self> {
        let (mut take, mut heap) = (words.pick(&[Label::Take]), words.pick(HEAP_LABELS));
        let named = usize::from(take.is_some()) + usize::from(heap.is_some());
        let says_left = |&(label, _): &(Label, u64)| matches!(label, Label::Leave | Label::To);
        let is_bare = |&(label, _): &(Label, u64)| label == Label::Bare;
        let left_from = match words.numbers.iter().position(says_left) {
            Some(place) => place,
            // Of three numbers or four, the last two are the heaps that are left.
            None if named + words.numbers.len() > 2 => words.numbers.len().checked_sub(2)?,
            None => words.numbers.len(),
        };
        let (bare, leaving) = words.numbers.split_at(left_from);
        let is_left = |number| says_left(number) || is_bare(number);
        if words.says_both || !bare.iter().all(is_bare) || !leaving.iter().all(is_left) {
            return None;
        }
        match (bare, take, heap) {
            ([], ..) => {}
            (&[(_, first), (_, second)], None, None) => (take, heap) = (Some(first), Some(second)),
            (&[(_, number)], _, None) if take.is_some() || !leaving.is_empty() => {
                heap = Some(number)
            }
            (&[(_, number)], None, _) => take = Some(number),
            _ => return None,
        }
        let index = from_one(heap.or((count == 1).then_some(1))?)?;
        let (left, split) = match *leaving {
            [] if !words.says_split => return Some(Self { index, take: take?, split: None }),
            [(_, left)] if !words.says_split => (left, None),
            [(label, a), (_, b)] => {
                // A split takes nothing unless it says so.
                take = take.or((words.says_split || label == Label::Bare).then_some(0));
                (a.checked_add(b)?, Some(a.min(b)))
            }
            _ => return None,
        };
        let taken = size_of(index)?.checked_sub(left)?;
        take.is_none_or(|take| take == taken).then_some(Self { index, take: taken, split })
    }

    /// Words the move, in a heap of this size.
    pub fn write(self, f: &mut Formatter<'_>, size: u64) -> fmt::Result {
        let (Self { take, split, .. }, heap) = (&self, self.index + 1);
        match split.map(|split| (split, size - take - split)) {
            None => write!(f, "take {take} from heap {heap}"),
            Some((a, b)) if *take == 0 => write!(f, "split heap {heap} into {a} and {b}"),
            Some((a, b)) => write!(f, "take {take} from heap {heap}, leaving {a} and {b}"),
        }
    }
}
