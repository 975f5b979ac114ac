//! Reads the two heaps of Wythoff's game, and moves in them.

use super::heaps::HEAP_LABELS;
use crate::notation::error::{Cause, ParseError};
use crate::notation::lists;
use crate::notation::move_words::{Label, MoveWords};
use crate::notation::rules::{Step, encode};
use crate::notation::scanner::Scanner;
use arrayvec::ArrayVec;

pub fn read(scanner: &mut Scanner<'_>) -> Result<[u64; 2], ParseError> {
    let mut heaps = ArrayVec::<u64, 2>::new();
    lists::read(scanner, Scanner::is_at_digit, &mut |scanner, _| {
        let too_many = Cause::Other("expected only two heaps in Wythoff's game").at(scanner.offset());
        lists::refuse_digit_group(scanner, heaps.last().copied())?;
        heaps.try_push(scanner.number("two heap sizes, as in wythoff 9 9")?).or(Err(too_many))
    })?;
    heaps.into_inner().map_err(|_| scanner.expected("a second heap size"))
}

/// Reads `take 2 from heap 1`, or `take 2 from both heaps`, whose numbers are `2` or `2 1 2`.
pub fn read_move(mut words: MoveWords) -> Option<Step> {
    let is_lone_number = matches!(words.numbers[..], [(Label::Bare, _)]) && words.waiting == Label::Bare;
    let count = words.pick(&[Label::Take]).or_else(|| words.pick(&[Label::Bare]))?;
    let heaps = [(); 2].map(|()| words.pick(HEAP_LABELS).or_else(|| words.pick(&[Label::Bare])));
    let (first, second) = match heaps {
        _ if words.says_split || !words.numbers.is_empty() => return None,
        [Some(1), Some(2)] | [Some(2), Some(1)] => (count, count),
        [None, None] if words.says_both || is_lone_number => (count, count),
        [Some(1), None] if !words.says_both => (count, 0),
        [Some(2), None] if !words.says_both => (0, count),
        _ => return None,
    };
    Some(encode((first, second)))
}
