//! Reads the heaps of any heap game, and moves in them.

use crate::games::heaps::HeapMove;
use crate::games::nim;
use crate::notation::error::{Cause, ParseError};
use crate::notation::lists::{self, Thousands};
use crate::notation::move_words::{Label, MoveWords, from_one};
use crate::notation::position::Part;
use crate::notation::rules::{Piece, Rules, Step, encode};
use crate::notation::scanner::Scanner;
use crate::notation::store::{Entry, Writer};
use crate::notation::symbols::closer_of;

const MOST_HEAPS: u32 = 1_000_000;

/// The words that name a heap. People lay heaps out in rows or columns.
pub const HEAP_LABELS: &[Label] = &[Label::Heap, Label::From, Label::Row, Label::Column];

/// Writes an entry for each heap, adds them to the position's `count`, and returns the largest.
pub fn read(scanner: &mut Scanner<'_>, writer: &mut Writer<'_>, count: &mut u32) -> Result<u64, ParseError> {
    let (mut previous, mut largest) = (None, 0);
    lists::read(scanner, Scanner::is_at_digit, &mut |scanner, _| {
        if let Some(thousands) = Thousands::at(scanner).filter(|thousands| !is_whole_list(scanner, thousands)) {
            return Err(thousands.ambiguity().at(scanner.offset()));
        } else if *count == MOST_HEAPS {
            return Err(Cause::Limit { most: MOST_HEAPS, of: "heaps" }.at(scanner.offset()));
        }
        lists::refuse_digit_group(scanner, previous)?;
        let size = scanner.number("a heap size: a whole number from 0 up")?;
        writer.push(Entry::new([size, 0]));
        (*count, previous, largest) = (*count + 1, Some(size), largest.max(size));
        Ok(())
    })?;
    Ok(largest)
}

/// Brackets right around `100,200,300` make it a list.
fn is_whole_list(start: &Scanner<'_>, thousands: &Thousands<'_>) -> bool {
    let mut end = thousands.end;
    end.eat(",");
    let is_closed = start.previous_symbol().and_then(closer_of).is_some_and(|closer| end.peek() == Some(closer));
    is_closed && thousands.separator == Some(',')
}

/// Reads `take 2 from heap 1, leaving 1 and 4`, or enough of it. Returns the heap's index too.
pub fn read_move(mut words: MoveWords, part: &Part<'_>) -> Option<(usize, Step)> {
    let (mut take, mut heap) = (words.pick(&[Label::Take]), words.pick(HEAP_LABELS));
    let named = usize::from(take.is_some()) + usize::from(heap.is_some());
    let left_from = match words.numbers.iter().position(|(label, _)| matches!(label, Label::Leave | Label::To)) {
        Some(place) => place,
        // Of three numbers or four, the last two are the heaps that are left.
        None if named + words.numbers.len() > 2 => words.numbers.len().checked_sub(2)?,
        None => words.numbers.len(),
    };
    let (bare, leaving) = words.numbers.split_at(left_from);
    let leaves = |&(label, _): &(Label, u64)| matches!(label, Label::Bare | Label::Leave | Label::To);
    if words.says_both || bare.iter().any(|&(label, _)| label != Label::Bare) || !leaving.iter().all(leaves) {
        return None;
    }
    match (bare, take, heap) {
        ([], ..) => {}
        (&[(_, first), (_, second)], None, None) => (take, heap) = (Some(first), Some(second)),
        (&[(_, number)], _, None) if take.is_some() || !leaving.is_empty() => heap = Some(number),
        (&[(_, number)], None, _) => take = Some(number),
        _ => return None,
    }
    let index = from_one(heap.or((part.entries.len() == 1).then_some(1))?)?;
    let piece = part.piece(index)?;
    let (left, split) = match *leaving {
        [] if !words.says_split => return Some((index, step(piece, take?, 0))),
        [(_, left)] if !words.says_split => (left, 0),
        [(label, a), (_, b)] if piece.rules != Rules::Nim => {
            // A split takes nothing unless it says so.
            take = take.or((words.says_split || label == Label::Bare).then_some(0));
            (a.checked_add(b)?, a.min(b))
        }
        _ => return None,
    };
    let taken = piece.state[0].checked_sub(left)?;
    take.is_none_or(|take| take == taken).then(|| (index, step(piece, taken, split)))
}

/// Reads `move to *3`, or `take 1`, in a part that is a nimber.
pub fn read_nimber_move(words: &MoveWords, nimber: Piece<'_>) -> Option<Step> {
    let take = match words.only_number(&[Label::To, Label::Leave]) {
        Some(left) => nimber.state[0].checked_sub(left)?,
        None => words.only_number(&[Label::Take])?,
    };
    Some(step(nimber, take, 0))
}

fn step(heap: Piece<'_>, take: u64, split: u64) -> Step {
    if heap.rules == Rules::Nim {
        encode(nim::Take { heap: 0, count: take })
    } else {
        encode(HeapMove { heap: 0, take, split })
    }
}
