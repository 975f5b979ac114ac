//! The rules of any game on heaps, owned.

use crate::desktop::notation::lists::sorted;
use crate::rules::games::breaking::BreakingRules;
use crate::rules::games::breaking::rules::Kind as BreakingKind;
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::heaps::rules::{Digit, Kind, Takes};
use alloc::vec::Vec;

/// Either kind of rules, so that one game serves both.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Rules<'a> {
    Heaps(HeapRules<'a>),
    Breaking(BreakingRules<'a>),
}

/// Evaluates an expression on the rules of either kind.
macro_rules! either {
    ($rules:expr, $typed:ident => $value:expr) => {
        match $rules {
            Rules::Heaps($typed) => $value,
            Rules::Breaking($typed) => $value,
        }
    };
}

impl Takes for Rules<'_> {
    const MAY_LEAVE_THREE: bool = true;

    #[inline]
    fn as_heap_rules(&self) -> Option<HeapRules<'_>> {
        either!(self, rules => rules.as_heap_rules())
    }

    #[inline]
    fn digit(self, take: u64) -> Digit {
        either!(self, rules => rules.digit(take))
    }

    #[inline]
    fn first_take(self, from: u64, heap: u64) -> Option<u64> {
        either!(self, rules => rules.first_take(from, heap))
    }

    #[inline]
    fn nth_rest(self, index: usize, heap: usize) -> Option<(usize, Digit)> {
        either!(self, rules => rules.nth_rest(index, heap))
    }

    fn is_subtraction(self) -> bool {
        either!(self, rules => rules.is_subtraction())
    }

    fn is_laskers(self) -> bool {
        either!(self, rules => rules.is_laskers())
    }
}

/// [`Rules`] with their own copy of any code or set.
#[derive(PartialEq, Hash)]
pub(crate) enum HeapNotation {
    Fixed(Rules<'static>),
    Octal {
        splits_whole: bool,
        digits: Vec<u8>,
    },
    Code {
        whole: u8,
        once: Vec<u8>,
        repeated: Vec<u8>,
    },
    /// The sets are in rising order, with no repeats.
    Subtraction(Vec<u64>),
    AllBut(Vec<u64>),
}

impl HeapNotation {
    pub fn new(rules: Rules<'_>) -> Self {
        match rules {
            Rules::Heaps(HeapRules(kind)) => match kind {
                Kind::Octal { splits_whole, digits } => {
                    Self::Octal { splits_whole, digits: digits.into() }
                }
                Kind::Subtraction { set, .. } => {
                    let mut set = sorted(set.to_vec());
                    set.dedup();
                    Self::Subtraction(set)
                }
                Kind::Grundys => Self::Fixed(Rules::Heaps(HeapRules::GRUNDYS_GAME)),
                Kind::Squares => Self::Fixed(Rules::Heaps(HeapRules::SUBTRACT_A_SQUARE)),
            },
            Rules::Breaking(BreakingRules(kind)) => match kind {
                BreakingKind::Code { whole, once, repeated } => {
                    Self::Code { whole, once: once.into(), repeated: repeated.into() }
                }
                BreakingKind::AllBut(set) => Self::AllBut(set.into()),
                BreakingKind::Primes => Self::Fixed(Rules::Breaking(BreakingRules::PRIMES)),
                BreakingKind::Fibonacci => Self::Fixed(Rules::Breaking(BreakingRules::FIBONACCI)),
            },
        }
    }

    #[inline]
    pub fn rules(&self) -> Rules<'_> {
        let (heaps, breaking) =
            (|kind| Rules::Heaps(HeapRules(kind)), |kind| Rules::Breaking(BreakingRules(kind)));
        match *self {
            Self::Fixed(rules) => rules,
            Self::Octal { splits_whole, ref digits } => heaps(Kind::Octal { splits_whole, digits }),
            Self::Code { whole, ref once, ref repeated } => {
                breaking(BreakingKind::Code { whole, once, repeated })
            }
            Self::Subtraction(ref set) => heaps(Kind::Subtraction { set, sorted: true }),
            Self::AllBut(ref set) => breaking(BreakingKind::AllBut(set)),
        }
    }
}
