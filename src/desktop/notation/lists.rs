//! Lists as people, programs and spreadsheets write them: `3 5 7`, `[3, 5, 7]`, `;3;5;7`.

use super::error::{Cause, ParseError};
use super::scanner::Scanner;
use super::symbols::{can_part_thousands, closer_of, is_quote};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use alloc::{format, string::String};
use arrayvec::ArrayVec;

pub(crate) const SEPARATORS: &str = ",;";

pub(crate) const MIXED_SEPARATORS: Cause =
    Cause::Other("ambiguous: this list mixes separators; use one kind");

/// The brackets that are open around a list or a board. There are two in `nim([3, 5])`.
#[derive(Default)]
pub(crate) struct Brackets {
    closers: ArrayVec<char, 2>,
}

impl Brackets {
    /// Takes opening brackets, up to one that is the start of an item.
    pub fn open<'t>(scanner: &mut Scanner<'t>, is_at_item: fn(&Scanner<'t>) -> bool) -> Self {
        let mut closers = ArrayVec::new();
        while !closers.is_full()
            && !is_at_item(scanner)
            && let Some(closer) = scanner.eat_before_comment("([{").and_then(closer_of)
        {
            closers.push(closer);
        }
        Self { closers }
    }

    pub fn are_open(&self) -> bool {
        !self.closers.is_empty()
    }

    /// Takes the closing brackets, each of which may follow a comma, as in `(3,)`.
    pub fn close(mut self, scanner: &mut Scanner<'_>) -> Result<(), ParseError> {
        while let Some(closer) = self.closers.pop() {
            scanner.eat(SEPARATORS);
            scanner.mark();
            scanner
                .take_if(|letter| letter == closer)
                .ok_or_else(|| scanner.expected("a closing bracket"))?;
        }
        Ok(())
    }
}

/// What stands before an item of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Start,
    /// Also the separator of a CSV row such as `chomp,7,4`, which stands where space would.
    Space,
    Comma,
    Semicolon,
}

/// Reads one or more items, in brackets or not. `item` starts at its first character.
pub(crate) fn read<'t>(
    scanner: &mut Scanner<'t>,
    is_at_item: fn(&Scanner<'t>) -> bool,
    item: &mut dyn FnMut(&mut Scanner<'_>, Gap) -> Result<(), ParseError>,
) -> Result<(), ParseError> {
    let row_separator = scanner.eat(SEPARATORS);
    let brackets = Brackets::open(scanner, is_at_item);
    scanner.mark();
    let starts_quoted = scanner.previous_letter().is_some_and(is_quote);
    item(scanner, Gap::Start)?;
    let (mut list_separator, mut quotes_each_item) = (None, None);
    loop {
        let mut ahead = *scanner;
        let separator = ahead.eat(SEPARATORS);
        if !is_at_item(&ahead) {
            refuse_empty_cell(ahead)?;
            return brackets.close(scanner);
        }
        ahead.mark();
        let (gap_offset, has_quote) =
            (scanner.offset(), ahead.quotes_passed > scanner.quotes_passed);
        let is_inside_cell =
            brackets.are_open() || (starts_quoted && !has_quote && ahead.is_in_quotes());
        let gap = match separator.filter(|_| is_inside_cell || separator != row_separator) {
            None => Gap::Space,
            Some(',') => Gap::Comma,
            Some(_) => Gap::Semicolon,
        };
        // In `"nim 3 5",7` the 7 is another column: perhaps a heap, perhaps the answer.
        if !brackets.are_open()
            && *quotes_each_item.get_or_insert(has_quote && starts_quoted) != has_quote
        {
            let cause = "ambiguous: the list goes on past a quote; quote all of it, or each number";
            return Err(Cause::Other(cause).at(gap_offset));
        }
        *scanner = ahead;
        item(scanner, gap)?;
        if separator.is_some_and(|separator| *list_separator.get_or_insert(separator) != separator)
        {
            return Err(MIXED_SEPARATORS.at(gap_offset));
        }
    }
}

/// Empty cells may end a row, but one between numbers may be a number that was lost.
fn refuse_empty_cell(mut ahead: Scanner<'_>) -> Result<(), ParseError> {
    let empty_cell = ahead;
    while ahead.eat(SEPARATORS).is_some() {}
    if ahead.is_at_digit() {
        Err(empty_cell.expected("a number between two separators"))
    } else {
        Ok(())
    }
}

/// Takes exactly three digits, if those are the very next.
fn take_group(scanner: &mut Scanner<'_>) -> Option<u64> {
    let mut ahead = *scanner;
    (ahead.take_while(|letter| letter.is_ascii_digit()) == 3).then(|| scanner.digits()).flatten()
}

/// Whether `000` or `050` is the very next, which only makes sense as a group of a longer number.
pub(crate) fn is_at_digit_group(scanner: &Scanner<'_>) -> bool {
    scanner.letter() == Some('0') && take_group(&mut { *scanner }).is_some()
}

/// Refuses a [digit group](is_at_digit_group) that follows the number `previous`.
pub(crate) fn refuse_digit_group(
    scanner: &Scanner<'_>,
    previous: Option<u64>,
) -> Result<(), ParseError> {
    let Some(previous) = previous.filter(|_| is_at_digit_group(scanner)) else { return Ok(()) };
    let mut ahead = *scanner;
    let mut thousands = Thousands {
        whole: Some(previous),
        groups: 0,
        separator: scanner.previous_letter(),
        end: ahead,
    };
    thousands.add(take_group(&mut ahead), ahead);
    thousands.add_later_groups();
    Err(thousands.ambiguity().at(scanner.offset()))
}

/// Text that reads both as one number and as several, such as `12,345,678`.
pub(crate) struct Thousands<'t> {
    /// As one number; `None` if that is too large.
    whole: Option<u64>,
    /// How many groups of three digits follow the first number.
    groups: u8,
    pub separator: Option<char>,
    pub end: Scanner<'t>,
}

impl<'t> Thousands<'t> {
    /// What is the very next, if it is such text.
    pub fn at(scanner: &Scanner<'t>) -> Option<Self> {
        let mut end = *scanner;
        let leads = scanner.letter() != Some('0')
            && (1..=3).contains(&end.take_while(|letter| letter.is_ascii_digit()));
        // In `5,10,100` and `nim,10,100`, the comma before the 10 shows what commas are for.
        let separator = end.letter().filter(|&letter| can_part_thousands(letter));
        if !leads || separator.is_none() || separator == scanner.previous_letter() {
            return None;
        }
        let mut thousands = Self { whole: { *scanner }.digits(), groups: 0, separator, end };
        thousands.add_later_groups();
        // The last number of `1,200,3` shows the same.
        let mut after = thousands.end;
        let goes_on = after.take_if(|letter| Some(letter) == separator).is_some()
            && after.letter().is_some_and(|letter| letter.is_ascii_digit());
        (thousands.groups > 0 && !goes_on).then_some(thousands)
    }

    fn add(&mut self, group: Option<u64>, end: Scanner<'t>) {
        self.whole = self.whole.and_then(|whole| whole.checked_mul(1000)?.checked_add(group?));
        (self.groups, self.end) = (self.groups.saturating_add(1), end);
    }

    fn add_later_groups(&mut self) {
        let mut ahead = self.end;
        while ahead.take_if(|letter| Some(letter) == self.separator).is_some()
            && let Some(group) = take_group(&mut ahead)
        {
            self.add(Some(group), ahead);
        }
    }

    pub fn ambiguity(&self) -> Cause {
        let Some(whole) = self.whole else {
            return Cause::Other(
                "ambiguous: too large for one number; for several, write them with plain spaces",
            );
        };
        let (mut first, mut others) = (whole, String::new());
        for _ in 0..self.groups {
            (first, others) = (first / 1000, format!(", {}{others}", first % 1000));
        }
        let several = format!("`{first}{others}` for several");
        Cause::Written(format!("ambiguous: write `{whole}` for one number, or {several}"))
    }
}

/// Reads `4x7`, `4*7` or `4 by 7`, if that comes next.
pub(crate) fn read_rectangle(scanner: &mut Scanner<'_>) -> Result<Option<[u64; 2]>, ParseError> {
    let mut ahead = *scanner;
    ahead.eat_before_comment(SEPARATORS);
    let brackets = Brackets::open(&mut ahead, |_| false);
    let Some(rows) = ahead.number_before_comment() else { return Ok(None) };
    ahead.mark();
    if ahead.eat("x*").is_none() && !ahead.take_text("by") {
        return Ok(None);
    }
    *scanner = ahead;
    let columns = scanner.number("the number of columns")?;
    brackets.close(scanner).map(|()| Some([rows, columns]))
}

/// A board's side or row. Any number above 255 is past every encoding, as 255 is.
pub(crate) fn side(length: u64) -> u8 {
    u8::try_from(length).unwrap_or(u8::MAX)
}

/// By heapsort. The standard sort is faster, but takes 3 KB of a firmware's flash for each type.
pub(crate) fn sorted<T: Ord>(list: Vec<T>) -> Vec<T> {
    BinaryHeap::from(list).into_sorted_vec()
}
