//! An octal game's code as text, and in a ruleset's words.

use crate::Invalid;
use crate::desktop::any::Writer;
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::scanner::Scanner;
use crate::games::heaps::HeapRules;
use crate::games::heaps::rules::MAX_DIGITS;
use arrayvec::ArrayString;

/// A code in ASCII. It has room for one digit too many, so that a longer code is refused.
pub type Code = ArrayString<{ "0.".len() + MAX_DIGITS + 1 }>;

/// Writes the code from its first digit on, then at least one zero byte. The rules borrow `code`.
pub fn read<'c>(
    scanner: &mut Scanner<'_>,
    writer: &mut Writer<'_>,
    code: &'c mut Code,
) -> Result<HeapRules<'c>, ParseError> {
    scanner.eat(":,;");
    let is_spaced = scanner.letter().is_some_and(char::is_whitespace);
    let (start, mut has_point, mut bad_digit) = (scanner.mark(), false, None);
    while let Some(letter) =
        scanner.letter().filter(|&letter| letter.is_alphanumeric() || letter == '.')
    {
        if has_point && !letter.is_digit(8) {
            bad_digit.get_or_insert(scanner.offset());
        }
        has_point |= letter == '.';
        if !code.is_full() {
            code.push(if letter.is_ascii() { letter } else { '?' });
        }
        scanner.advance();
    }
    // In `octal: 5`, the 5 is a heap.
    let rules =
        HeapRules::octal(if is_spaced && !has_point { "" } else { code }).map_err(|invalid| {
            Cause::Invalid(invalid)
                .at(bad_digit.filter(|_| invalid == Invalid::OctalDigit).unwrap_or(start))
        })?;
    scanner.refuse_hidden_gap()?;
    let (_, digits) = code.split_once('.').unwrap_or_default();
    let whole = if code.starts_with('4') { b'4' } else { b'0' };
    store(writer, [whole, b'.'].into_iter().chain(digits.bytes()));
    Ok(rules)
}

/// Writes text that holds no zero byte, and then at least one.
pub fn store(writer: &mut Writer<'_>, mut text: impl Iterator<Item = u8> + Clone) {
    for _ in 0..=text.clone().count() / 8 {
        writer.push_rules::<[u8; 8]>(core::array::from_fn(|_| text.next().unwrap_or(0)));
    }
}

/// The code that [`store`] wrote.
pub fn stored(words: &[u64]) -> &str {
    str::from_utf8(bytemuck::cast_slice(words)).unwrap_or_default().trim_end_matches('\0')
}
