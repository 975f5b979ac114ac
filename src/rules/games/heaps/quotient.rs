//! The misère quotient of a heap game, with each heap's element. `build.rs` mounts this too.
//!
//! ```text
//! format 1:  heaps: u16 | period: u16 | Nim heaps: u8 | quotient | heaps' elements | Nim heaps'
//! format 2:  0, 0, 2 | the rules' fingerprint: u32 | format 1 | CRC-32 of all before it
//! ```
//!
//! With a period, the heaps are the preperiod and one period. With none, the period is 0. There is
//! at least one heap, so the formats cannot be confused.

use crate::rules::games::heaps::period::Period;
use crate::rules::games::heaps::rules::HeapRules;
use crate::rules::value::Outcome;
use crate::rules::value::quotient::{Element, Quotient, cell_bytes};

/// With a table of its own, since the compiler gives up on the longer loop without one.
pub(crate) const CHECKSUM: &crc::Crc<u32> = &crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Solves any number of heaps of one game in misère play, in `const` code too.
///
/// It covers every heap if it has a [`period`](Self::period), and else those up to
/// [`last_heap`](Self::last_heap).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct HeapQuotient<'a> {
    quotient: Quotient<'a>,
    heaps: &'a [u8],
    nim_heaps: &'a [u8],
    heap_count: u16,
    period: u16,
    /// The fingerprint of the rules, which format 1 lacks.
    rules: Option<u32>,
}

impl<'a> HeapQuotient<'a> {
    /// Reads what `build::HeapQuotientFinder` wrote. `None` if the bytes are anything else, or are
    /// cut short or damaged.
    pub const fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        match bytes.split_last_chunk() {
            Some((covered @ [0, 0, ..], sum))
                if CHECKSUM.checksum(covered) != u32::from_le_bytes(*sum) =>
            {
                None
            }
            _ => Self::read(bytes),
        }
    }

    /// Does not look at the checksum.
    pub(crate) const fn read(bytes: &'a [u8]) -> Option<Self> {
        let (rules, bytes) = match bytes {
            [0, 0, 2, a, b, c, d, rest @ .., _, _, _, _] => {
                (Some(u32::from_le_bytes([*a, *b, *c, *d])), rest)
            }
            _ => (None, bytes),
        };
        let [count_low, count_high, period_low, period_high, nim_count, rest @ ..] = bytes else {
            return None;
        };
        let heap_count = u16::from_le_bytes([*count_low, *count_high]);
        let period = u16::from_le_bytes([*period_low, *period_high]);
        let Some((quotient, cells)) = Quotient::read(rest) else { return None };
        let width = cell_bytes(quotient.order());
        match cells.split_at_checked((heap_count as usize).saturating_mul(width)) {
            Some((heaps, nim_heaps))
                if nim_heaps.len() == *nim_count as usize * width
                    && heap_count > 0
                    && period <= heap_count =>
            {
                Some(Self { quotient, heaps, nim_heaps, heap_count, period, rules })
            }
            _ => None,
        }
    }

    /// Whether it is the quotient of these rules.
    // Inlined, so that the compiler sees which format a constant has.
    #[inline(always)]
    pub(crate) const fn is_for(&self, rules: HeapRules<'_>) -> bool {
        match self.rules {
            Some(fingerprint) => fingerprint == rules.fingerprint(),
            None => self.follows(rules),
        }
    }

    /// Whether each small heap has another element than its options, and the outcome that follows
    /// from theirs.
    const fn follows(&self, rules: HeapRules<'_>) -> bool {
        const LAST_TESTED: usize = 100;
        let mut heap = 0;
        while let Some(element) = self.element(heap as u64)
            && heap <= LAST_TESTED
        {
            let (mut index, mut has_move, mut has_win) = (0, false, false);
            while let Some((rest, digit)) = rules.nth_rest(index, heap) {
                let mut smaller = !digit.may_leave_whole(rest as u64) as u64;
                let last = if digit.leaves_two() { rules.largest_split(rest as u64) } else { 0 };
                while smaller <= last {
                    let (Some(one), Some(other)) =
                        (self.element(smaller), self.element(rest as u64 - smaller))
                    else {
                        return false;
                    };
                    let option = self.quotient.product(one, other);
                    if option.0 == element.0 {
                        return false;
                    }
                    has_win |= matches!(self.quotient.outcome(option), Outcome::P);
                    (has_move, smaller) = (true, smaller + 1);
                }
                index += 1;
            }
            if matches!(self.quotient.outcome(element), Outcome::P) != (has_move && !has_win) {
                return false;
            }
            heap += 1;
        }
        true
    }

    /// The quotient of these rules, whose heap `n` is this one's heap `n + 1`.
    pub(crate) const fn one_heap_on(mut self, rules: HeapRules<'_>) -> Self {
        self.rules = Some(rules.fingerprint());
        self.heaps = self.heaps.split_at(cell_bytes(self.quotient.order())).1;
        self.heap_count -= 1;
        self
    }

    /// How the elements multiply.
    pub const fn quotient(&self) -> Quotient<'a> {
        self.quotient
    }

    /// How the heaps' elements repeat, if that is proved.
    pub const fn period(&self) -> Option<Period> {
        Period::new((self.heap_count - self.period) as usize, self.period as usize)
    }

    /// The largest heap that has an element: `u64::MAX` if there is a period.
    pub const fn last_heap(&self) -> u64 {
        if self.period > 0 { u64::MAX } else { self.heap_count as u64 - 1 }
    }

    /// A heap's element; `None` past the [`last_heap`](Self::last_heap).
    pub const fn element(&self, heap: u64) -> Option<Element> {
        let preperiod = self.heap_count - self.period;
        let index = if heap < self.heap_count as u64 {
            heap as u16
        } else if self.period > 0 {
            preperiod + remainder(heap - preperiod as u64, self.period)
        } else {
            return None;
        };
        self.quotient.element_in(self.heaps, index as usize)
    }

    /// The element of a Nim heap beside the game's own. Only a few small ones have one.
    pub const fn nim_element(&self, heap: u64) -> Option<Element> {
        if heap > u8::MAX as u64 {
            return None;
        }
        self.quotient.element_in(self.nim_heaps, heap as usize)
    }

    /// Who wins the sum of these heaps; `None` if one is past the [`last_heap`](Self::last_heap).
    pub const fn outcome(&self, mut heaps: &[u64]) -> Option<Outcome> {
        let mut product = Element::IDENTITY;
        while let [heap, rest @ ..] = heaps {
            let Some(element) = self.element(*heap) else { return None };
            (product, heaps) = (self.quotient.product(product, element), rest);
        }
        Some(self.quotient.outcome(product))
    }
}

/// Bit by bit, since a `u64` division would link a kilobyte on a microcontroller.
const fn remainder(mut number: u64, divisor: u16) -> u16 {
    let (mut remainder, mut bits) = (0, u64::BITS);
    while bits > 0 {
        remainder = remainder << 1 | (number >> 63) as u32;
        if remainder >= divisor as u32 {
            remainder -= divisor as u32;
        }
        (number, bits) = (number << 1, bits - 1);
    }
    remainder as u16
}
