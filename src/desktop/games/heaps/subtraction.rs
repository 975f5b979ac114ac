//! Reads a subtraction game's set: `1,3,4`, `{1, 3, 4}`, `2-5,9` or `1,2,...,9`.

use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::lists::sorted;
use crate::desktop::notation::lists::{self, Brackets, MIXED_SEPARATORS, SEPARATORS, Thousands};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::symbols::is_space;
use crate::desktop::notation::{MAX_TEXT_BYTES, Reader};
use crate::desktop::room;
use crate::rules::Invalid;
use alloc::vec::Vec;

const MOST_MEMBERS: u32 = 100_000;

const A_MEMBER: &str = "a number to take, as in subtract:1,3,4";

/// Gives the set as ranges that rise and do not touch, each with both its ends.
pub fn read(reader: &mut Reader<'_>) -> Result<Vec<[u64; 2]>, ParseError> {
    let Reader { scanner, has_colon, wants_position, .. } = reader;
    if !*has_colon && !matches!(scanner.peek(), Some('(' | '[' | '{')) {
        return Err(scanner.expected("`:` and a set, as in subtract:1,3,4"));
    }
    let is_spaced = scanner.letter().is_some_and(is_space);
    let empty = Cause::Invalid(Invalid::EmptySet).at(scanner.mark());
    let brackets = Brackets::open(scanner, Scanner::is_at_digit);
    if matches!(scanner.peek(), None | Some(')' | ']' | '}' | '+')) {
        return Err(empty);
    }
    let mut set = Set { ranges: Vec::new(), counts_by_one: true };
    let mut separator = None;
    set.read_item(scanner)?;
    while eat_gap(scanner, brackets.are_open(), &mut separator)? {
        set.read_item(scanner)?;
    }
    // In `subtract: 5`, the 5 is a heap.
    if *wants_position
        && is_spaced
        && matches!(set.ranges[..], [[first, last]] if first == last)
        && matches!(scanner.peek(), None | Some('+'))
    {
        return Err(empty);
    }
    brackets.close(scanner)?;
    let mut ranges = sorted(set.ranges);
    ranges.dedup_by(|[first, last], [_, reached]| {
        let touches = *first - 1 <= *reached;
        *reached = if touches { *last.max(reached) } else { *reached };
        touches
    });
    Ok(ranges)
}

/// Every number of the set.
///
/// A position prints with its ranges written out, and must then still fit a line. So they are paid
/// for from the spare bytes, which also bounds the work that a short text can ask for.
pub fn members(ranges: &[[u64; 2]], spare_bytes: &mut u64) -> Result<Vec<u64>, Cause> {
    let mut members = Vec::new();
    for &[first, last] in ranges {
        if (last - first).saturating_add(members.len() as u64) >= MOST_MEMBERS.into() {
            return Err(Cause::Limit { most: MOST_MEMBERS, of: "numbers in a subtraction set" });
        }
        let of = "bytes in a line, with its ranges written out";
        let bytes = (last - first) * (u64::from(last.ilog10()) + 2);
        *spare_bytes =
            spare_bytes.checked_sub(bytes).ok_or(Cause::Limit { most: MAX_TEXT_BYTES, of })?;
        (first..=last)
            .try_for_each(|take| room::push(&mut members, take))
            .or(Err(Cause::OutOfMemory))?;
    }
    Ok(members)
}

/// Takes what parts two items, unless the set ends here. With no brackets, it ends at space, at
/// the end of a quoted cell, and at the `;` of `1,3,4;10`.
fn eat_gap(
    scanner: &mut Scanner<'_>,
    has_brackets: bool,
    separator: &mut Option<char>,
) -> Result<bool, ParseError> {
    let mut ahead = *scanner;
    let next = ahead.eat(SEPARATORS);
    ahead.mark();
    let is_in_set =
        has_brackets || (next.is_some() && ahead.quotes_passed == scanner.quotes_passed);
    if !is_in_set || !(ahead.is_at_digit() || take_dots(&mut { ahead })) {
        return Ok(false);
    }
    match next.filter(|&next| *separator.get_or_insert(next) != next) {
        None => *scanner = ahead,
        Some(';') if !has_brackets => return Ok(false),
        Some(_) => return Err(MIXED_SEPARATORS.at(scanner.mark())),
    }
    Ok(true)
}

fn take_dots(scanner: &mut Scanner<'_>) -> bool {
    ["...", "..=", "..", "…", "⋯"].iter().any(|dots| scanner.take_text(dots))
}

/// Takes what joins the ends of a range, if that comes next.
fn eat_range_sign(scanner: &mut Scanner<'_>) -> bool {
    let mut ahead = *scanner;
    let is_spaced = ahead.mark() > scanner.offset();
    let is_dash = ahead.take_text("--") || ahead.take_text("-");
    // The dash in `1,3 -5` is a minus.
    let is_minus = is_spaced && ahead.letter().is_some_and(|letter| letter.is_ascii_digit());
    let is_range = if is_dash { !is_minus } else { take_dots(&mut ahead) || ahead.take_text("to") };
    if is_range {
        *scanner = ahead;
    }
    is_range
}

struct Set {
    /// As they are typed, repeats included.
    ranges: Vec<[u64; 2]>,
    /// Whether each number so far is one more than the one before it.
    counts_by_one: bool,
}

impl Set {
    fn last(&self) -> Option<u64> {
        self.ranges.last().map(|&[_, last]| last)
    }

    /// Reads a number, a range, or the `..., 9` of `1, 2, ..., 9`.
    fn read_item(&mut self, scanner: &mut Scanner<'_>) -> Result<(), ParseError> {
        let start = scanner.mark();
        if let Some(previous) = self.last()
            && take_dots(scanner)
        {
            scanner.eat(SEPARATORS);
            let last = read_member(scanner)?;
            if !self.counts_by_one || last <= previous {
                let message = "ambiguous: the numbers from {0} to {1} are not plain to see; \
                               list them all, or write a range";
                return Err(Cause::with_numbers(message, [previous, last]).at(start));
            }
            return self.add(previous + 1, last).map_err(|cause| cause.at(start));
        }
        lists::refuse_digit_group(scanner, self.last())?;
        let first = read_member(scanner)?;
        let last = if eat_range_sign(scanner) { read_member(scanner)? } else { first };
        self.add(first, last).map_err(|cause| cause.at(start))
    }

    fn add(&mut self, first: u64, last: u64) -> Result<(), Cause> {
        if first == 0 {
            return Err(Cause::Invalid(Invalid::ZeroInSet));
        }
        if first > last {
            return Err(Cause::with_numbers("a range runs upward: write {1}-{0}", [first, last]));
        }
        self.counts_by_one &= self.last().is_none_or(|previous| previous == first - 1);
        room::push(&mut self.ranges, [first, last]).or(Err(Cause::OutOfMemory))
    }
}

fn read_member(scanner: &mut Scanner<'_>) -> Result<u64, ParseError> {
    let start = scanner.mark();
    // Commas part the members. But a thin space may part thousands, unless the only heap follows
    // it.
    let mut ahead = *scanner;
    ahead.digits();
    match (ahead.letter() != Some(',')).then(|| Thousands::at(scanner)).flatten() {
        Some(thousands) if !matches!(thousands.end.peek(), None | Some('+')) => {
            Err(thousands.ambiguity().at(start))
        }
        _ => scanner.number(A_MEMBER),
    }
}
