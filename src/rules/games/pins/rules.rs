//! The moves of an octal game on a row of pins, and the nimbers of its runs.
//!
//! A move leaves no heap, one or two as it has a standing pin on neither side, on one or on both.

use crate::rules::games::bits::BitRow;
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::games::heaps::rules::{HeapRules, Kind};
use crate::rules::games::heaps::table::HeapTable;
use crate::rules::games::heaps::with_quotient::{OnHeaps, WithQuotient};
use crate::rules::memory::impl_pack;
use crate::rules::{Convention, Game, Invalid, Machine, MemoryNeeded, Method, Need, Nimber};
use core::marker::PhantomData;

const MOST_PINS: usize = 64;

/// An octal code, and the nimber of each run of up to 64 pins.
///
/// As a `static`, it is computed by the compiler and stays in flash.
///
/// ```
/// use grundy::games::pins::PinRules;
///
/// static GUILES: PinRules<'_> = match PinRules::octal("0.15") {
///     Ok(rules) => rules,
///     Err(invalid) => panic!("{}", invalid.message()),
/// };
/// assert_eq!(GUILES.run_nimber(6).unwrap().get(), 2);
/// assert!(PinRules::octal("4.07").is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PinRules<'a> {
    /// The text after the point.
    digits: &'a [u8],
    /// By the length of the run.
    nimbers: [u8; MOST_PINS + 1],
}

impl PinRules<'static> {
    /// 0.77: knock down one pin, or two that stand side by side.
    pub const KAYLES: Self = Self::named("0.77");
    /// 0.137: knock down a pin, and those that stand next to it.
    pub const DAWSONS_CHESS: Self = Self::named("0.137");
    /// 0.07: knock down two pins that stand side by side.
    pub const DAWSONS_KAYLES: Self = Self::named("0.07");

    const fn named(code: &'static str) -> Self {
        match Self::octal(code) {
            Ok(rules) => rules,
            Err(invalid) => panic!("{}", invalid.message()),
        }
    }
}

impl<'a> PinRules<'a> {
    /// The rules for a code such as `0.137` or `.77`.
    ///
    /// # Errors
    /// As for [`HeapRules::octal`], or if the code starts with `4.`: its moves part a row and
    /// knock nothing down, which pins in place cannot show.
    pub const fn octal(code: &'a str) -> Result<Self, Invalid> {
        let table = match HeapRules::octal(code) {
            Ok(rules) => HeapTable::<{ MOST_PINS + 1 }>::new(rules),
            Err(invalid) => return Err(invalid),
        };
        let ([b'.', digits @ ..] | [b'0', b'.', digits @ ..]) = code.as_bytes() else {
            return Err(Invalid::NotInPlace);
        };
        let mut index = 0;
        while index < digits.len() {
            if !digits[index].is_ascii_digit() {
                return Err(Invalid::OctalDigit);
            }
            index += 1;
        }
        let (mut nimbers, mut length) = ([0; MOST_PINS + 1], 0);
        // A run's nimber is at most the moves of its longest game, and so at most its length.
        while let Some(nimber) = table.get(length as u64)
            && length <= MOST_PINS
        {
            nimbers[length] = nimber.get() as u8;
            length += 1;
        }
        Ok(Self { digits, nimbers })
    }

    /// The same rules, where each run is a heap.
    const fn on_heaps(&self) -> HeapRules<'a> {
        HeapRules(Kind::Octal { splits_whole: false, digits: self.digits })
    }

    /// The nimber of one run of pins; `None` if it is longer than 64.
    pub const fn run_nimber(&self, length: u8) -> Option<Nimber> {
        if length as usize <= MOST_PINS {
            Some(Nimber::new(self.nimbers[length as usize] as u64))
        } else {
            None
        }
    }
}

/// A move: pins that stand side by side are knocked down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Knock {
    /// The lowest of them, counted from 0.
    pub first: u8,
    /// How many they are.
    pub count: u8,
}

impl_pack!(Knock { first: u8, count: u8 });

/// An octal game on a row of pins. A position is an `S`, with bit `n` set if pin `n` stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PinGame<'a, S = u32> {
    rules: &'a PinRules<'a>,
    row: PhantomData<S>,
}

impl<'a> PinGame<'a> {
    /// The game on up to 32 pins, in a `u32`.
    pub const fn new(rules: &'a PinRules<'a>) -> Self {
        Self { rules, row: PhantomData }
    }
}

impl<'a> PinGame<'a, u64> {
    /// The game on up to 64 pins, in a `u64`.
    pub const fn wide(rules: &'a PinRules<'a>) -> Self {
        Self { rules, row: PhantomData }
    }
}

impl<S> PinGame<'_, S> {
    /// The same game, which plays in misère play by a quotient. That must be the one of its code,
    /// such as [`misere::KAYLES`](crate::misere::KAYLES).
    #[inline]
    pub const fn with_quotient<'q>(self, table: &'q HeapQuotient<'q>) -> WithQuotient<'q, Self> {
        let rules = self.rules.on_heaps();
        WithQuotient::new(self, rules, table)
    }
}

impl<S: BitRow> OnHeaps for PinGame<'_, S> {
    #[inline]
    fn heaps(pins: S) -> impl Iterator<Item = u64> {
        run_lengths(pins).map(|length| u64::from(length as u8))
    }
}

/// The length of each run of standing pins, from the lowest up, with a 0 for some of the gaps.
#[inline]
fn run_lengths<S: BitRow>(mut pins: S) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let mut length = 0usize;
        while pins.has_first() {
            (pins, length) = (pins.lowered(1), length.wrapping_add(1));
        }
        pins = pins.lowered(1);
        (length != 0 || pins != S::NONE).then_some(length)
    })
}

impl<S: BitRow> Game for PinGame<'_, S> {
    type Position = S;
    type Move = Knock;

    const METHOD: Method<Self> = Method {
        is_tame: |game: &Self, _| (!game.rules.on_heaps().is_subtraction()).then_some(false),
        ..Method::SEARCH
    };

    /// By the first pin, and then by the count.
    fn next_move(&self, pins: S, after: Option<Knock>) -> Option<Knock> {
        let Knock { mut first, mut count } = after.unwrap_or(Knock { first: 0, count: 0 });
        loop {
            let from_first = pins.lowered(first.into());
            if from_first == S::NONE {
                return None;
            }
            // The pins that `count` covers stand. This tries one more.
            let from_last = from_first.lowered(count.into());
            match self.rules.digits.get(usize::from(count)) {
                Some(digit) if from_last.has_first() => {
                    count = count.wrapping_add(1);
                    let heaps_left = u8::from(pins.raised(1).lowered(first.into()).has_first())
                        + u8::from(from_last.lowered(1).has_first());
                    // A digit's text has the same three low bits as its value.
                    if digit >> heaps_left & 1 == 1 {
                        return Some(Knock { first, count });
                    }
                }
                _ => (first, count) = (first.wrapping_add(1), 0),
            }
        }
    }

    #[inline]
    fn play(&self, pins: S, knock: Knock) -> S {
        pins & !S::below(knock.count.into()).raised(knock.first.into())
    }

    #[inline]
    fn split(&self, pins: S) -> Option<(S, S)> {
        let rest = pins.without_first_run();
        (rest != S::NONE).then_some((pins ^ rest, rest))
    }

    /// The runs that have a move, longest first and one pin apart.
    ///
    /// Each round knocks the last pin off every run, so the runs vanish from the shortest up.
    fn canonical(&self, mut pins: S) -> S {
        let (mut sorted, mut run, mut length) = (S::NONE, S::NONE, 0u32);
        while pins != S::NONE {
            (run, length) = (run.raised(1) | S::FIRST, length.wrapping_add(1));
            let mut vanishing = pins & !pins.raised(1) & !pins.lowered(1);
            if vanishing != S::NONE && self.next_move(run, None).is_some() {
                while vanishing != S::NONE {
                    sorted = sorted.raised(length).raised(1) | run;
                    vanishing = vanishing.without_first();
                }
            }
            pins = pins & pins.lowered(1);
        }
        sorted
    }

    #[inline]
    fn known_nimber(&self, pins: S) -> Option<Nimber> {
        let nimbers = &self.rules.nimbers;
        let sum = run_lengths(pins).fold(0, |sum, length| sum ^ nimbers[length.min(MOST_PINS)]);
        Some(Nimber::new(sum.into()))
    }

    fn memory_to_lend(&self, pins: S, need: Need, _: Machine) -> Option<MemoryNeeded> {
        let standing = run_lengths(pins).sum::<usize>() as u32;
        let is_searched = need == Need::Outcome(Convention::Misere);
        Some(if is_searched { MemoryNeeded::for_board(standing) } else { MemoryNeeded::NONE })
    }
}
