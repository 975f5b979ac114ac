//! Which numbers a move may take, and into how many heaps it may break the rest.

use crate::rules::Invalid;
use crate::rules::games::heaps::rules::{Digit, HeapRules, MAX_DIGITS, Takes};

/// The rules of a game with a hexadecimal or a repeating code, or with an infinite subtraction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BreakingRules<'a>(pub(crate) Kind<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Kind<'a> {
    /// The value of the digit before the point, and the text of the digits after it.
    Code {
        whole: u8,
        once: &'a [u8],
        repeated: &'a [u8],
    },
    /// The set is in rising order.
    AllBut(&'a [u64]),
    Primes,
    Fibonacci,
}

const fn hex_value(letter: u8) -> Option<u8> {
    match (letter as char).to_digit(16) {
        Some(value) => Some(value as u8),
        None => None,
    }
}

impl BreakingRules<'static> {
    /// 4.(3): take any number from a heap, or split it in two.
    pub const LASKERS_NIM: Self = Self(Kind::Code { whole: 4, once: b"", repeated: b"3" });
    /// Take a prime number from a heap.
    pub const PRIMES: Self = Self(Kind::Primes);
    /// Take 1, 2, 3, 5, 8 or a later Fibonacci number from a heap.
    pub const FIBONACCI: Self = Self(Kind::Fibonacci);
}

impl<'a> BreakingRules<'a> {
    /// The game with a code such as `0.3F`, `0.1(03)` or `4.[3]`.
    ///
    /// Digit `k` after the point is for taking `k`. Its bits 1, 2, 4 and 8 allow leaving no heap,
    /// one, two and three. Digits in brackets repeat for ever.
    ///
    /// # Errors
    /// If it is not such a code, or has more than 255 digits.
    pub const fn code(code: &'a str) -> Result<Self, Invalid> {
        let (whole, digits) = match code.as_bytes() {
            [b'.', digits @ ..] => (0, digits),
            [letter, b'.', digits @ ..] => match hex_value(*letter) {
                Some(whole @ (0 | 4 | 8 | 12)) => (whole, digits),
                _ => return Err(Invalid::BreakingCode),
            },
            _ => return Err(Invalid::BreakingCode),
        };
        let (once, repeated) = match digits.split_at(leading_digits(digits)) {
            (once, []) if !once.is_empty() || whole > 0 => (once, b"" as &[u8]),
            (once, [b'(', repeated @ .., b')'] | [b'[', repeated @ .., b']'])
                if !repeated.is_empty() && leading_digits(repeated) == repeated.len() =>
            {
                (once, repeated)
            }
            _ => return Err(Invalid::BreakingCode),
        };
        if once.len() + repeated.len() > MAX_DIGITS {
            return Err(Invalid::CodeTooLong);
        }
        Ok(Self(Kind::Code { whole, once, repeated }))
    }

    /// The game in which a move takes any number but these.
    ///
    /// # Errors
    /// If the set holds 0, or is not in rising order.
    pub const fn all_but(set: &'a [u64]) -> Result<Self, Invalid> {
        let (mut rest, mut last) = (set, 0);
        while let [next, later @ ..] = rest {
            if *next <= last {
                return Err(Invalid::SetNotRising);
            }
            (rest, last) = (later, *next);
        }
        Ok(Self(Kind::AllBut(set)))
    }

    /// Whether a move takes one of a set of numbers and leaves the rest whole. Such a game is tame.
    pub fn is_subtraction(self) -> bool {
        let Kind::Code { whole, once, repeated } = self.0 else { return true };
        whole == 0 && once.iter().chain(repeated).all(|letter| matches!(letter, b'0' | b'3'))
    }
}

impl Takes for BreakingRules<'_> {
    const MAY_LEAVE_THREE: bool = true;

    fn as_heap_rules(&self) -> Option<HeapRules<'_>> {
        None
    }

    fn digit(self, take: u64) -> Digit {
        let is_allowed = match self.0 {
            Kind::Code { whole, .. } if take == 0 => return Digit(whole),
            Kind::Code { once, repeated, .. } => {
                let letter = match (take - 1).checked_sub(once.len() as u64) {
                    None => once.get(take as usize - 1),
                    Some(past) => past
                        .checked_rem(repeated.len() as u64)
                        .and_then(|at| repeated.get(at as usize)),
                };
                return Digit(letter.and_then(|&letter| hex_value(letter)).unwrap_or(0));
            }
            Kind::AllBut(set) => take > 0 && set.binary_search(&take).is_err(),
            Kind::Primes => u32::try_from(take).is_ok_and(is_prime),
            Kind::Fibonacci => fibonacci_from(take) == Some(take),
        };
        if is_allowed { Digit::SUBTRACTS } else { Digit::NO_MOVE }
    }

    fn first_take(self, from: u64, heap: u64) -> Option<u64> {
        let (first, last) = match self.0 {
            Kind::Fibonacci => (fibonacci_from(from)?, heap),
            // One round of the code shows a take, unless only the whole heap can be taken.
            Kind::Code { once, repeated, .. } => {
                (from, from.saturating_add((once.len() + repeated.len()) as u64).min(heap))
            }
            Kind::AllBut(_) | Kind::Primes => (from, heap),
        };
        // A repeating 1 allows no other take than the whole heap, however large that is.
        let fits = |&take: &u64| self.digit(take).0 > u8::from(take < heap);
        (first..=last).chain((from <= heap && last < heap).then_some(heap)).find(fits)
    }

    #[inline]
    fn nth_rest(self, index: usize, heap: usize) -> Option<(usize, Digit)> {
        let (take, digit) = match self.0 {
            Kind::Fibonacci => (fibonacci_numbers().nth(index)?, Digit::SUBTRACTS),
            Kind::Code { once, repeated: [], .. } if index > once.len() => return None,
            _ => (index as u64, self.digit(index as u64)),
        };
        Some((heap.checked_sub(take.try_into().ok()?)?, digit))
    }

    fn is_subtraction(self) -> bool {
        self.is_subtraction()
    }

    fn is_laskers(self) -> bool {
        self == BreakingRules::LASKERS_NIM
    }
}

const fn leading_digits(text: &[u8]) -> usize {
    let mut count = 0;
    while count < text.len() && text[count].is_ascii_hexdigit() {
        count += 1;
    }
    count
}

fn is_prime(number: u32) -> bool {
    let mut odd =
        (3..=u16::MAX.into()).step_by(2).take_while(|divisor| divisor * divisor <= number);
    number == 2
        || (number > 2 && number % 2 == 1 && odd.all(|divisor| !number.is_multiple_of(divisor)))
}

/// 1, 2, 3, 5 and so on.
fn fibonacci_numbers() -> impl Iterator<Item = u64> {
    let pairs = core::iter::successors(Some((1u64, 1u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    pairs.map(|(_, number)| number)
}

fn fibonacci_from(from: u64) -> Option<u64> {
    fibonacci_numbers().find(|&number| number >= from)
}
