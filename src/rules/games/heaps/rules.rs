//! The rules of games played on one heap at a time.

use crate::rules::value::Invalid;

/// The rules of an octal game, a subtraction game, Grundy's game or subtract-a-square.
///
/// ```
/// use grundy::games::heaps::HeapRules;
///
/// assert_eq!(HeapRules::octal(".77")?, HeapRules::KAYLES);
/// assert!(HeapRules::subtraction(&[0, 1]).is_err());
/// # Ok::<(), grundy::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct HeapRules<'a>(pub(crate) Kind<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub(crate) enum Kind<'a> {
    /// `digits` is the text after the point.
    Octal {
        splits_whole: bool,
        digits: &'a [u8],
    },
    Subtraction {
        set: &'a [u64],
        sorted: bool,
    },
    Grundys,
    Squares,
}

/// In how many heaps a move may leave the rest: bit `n` is set if it may leave `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digit(pub(crate) u8);

impl Digit {
    pub const NO_MOVE: Self = Self(0);
    pub const SUBTRACTS: Self = Self(Self::LEAVES_NONE | Self::LEAVES_ONE);
    const LEAVES_NONE: u8 = 1;
    const LEAVES_ONE: u8 = 2;
    const LEAVES_TWO: u8 = 4;

    #[inline]
    pub const fn leaves(self, heaps: u8) -> bool {
        self.0 >> heaps & 1 == 1
    }

    #[inline]
    pub const fn allows_a_move(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub const fn leaves_two(self) -> bool {
        self.0 & Self::LEAVES_TWO != 0
    }

    /// Whether a move may leave this rest without splitting it.
    #[inline]
    pub const fn may_leave_whole(self, rest: u64) -> bool {
        self.0 & if rest == 0 { Self::LEAVES_NONE } else { Self::LEAVES_ONE } != 0
    }

    /// The value of leaving `rest` in one heap or none, if a move may.
    #[inline]
    pub const fn unsplit_value(self, rest: usize, nimbers: &[u16]) -> Option<u16> {
        match rest {
            0 if self.0 & Self::LEAVES_NONE != 0 => Some(0),
            1.. if self.0 & Self::LEAVES_ONE != 0 => Some(nimbers[rest]),
            _ => None,
        }
    }
}

pub(crate) const MAX_DIGITS: usize = 255;

/// Which numbers a move may take from a heap, and how it may leave the rest. The moves and the
/// sweep of every heap game follow from this. The trait is private, since it has no public path.
pub trait Takes: Copy {
    /// Whether some rules of this type can leave three heaps.
    const MAY_LEAVE_THREE: bool;

    /// The rules, if they are of the kinds that have periods and quotients.
    fn as_heap_rules(&self) -> Option<HeapRules<'_>>;

    /// How the rest may be left, for a number that a move may take.
    fn digit(self, take: u64) -> Digit;

    /// The least number from `from` to `heap` that a move may take.
    fn first_take(self, from: u64, heap: u64) -> Option<u64>;

    /// What the `index`th take leaves of `heap`, and its digit, which may allow no move.
    fn nth_rest(self, index: usize, heap: usize) -> Option<(usize, Digit)>;

    /// Whether every digit that allows a move is [`Digit::SUBTRACTS`].
    fn is_subtraction(self) -> bool;

    /// The largest that the smaller heap can be when `rest` is split.
    #[inline]
    fn largest_split(self, rest: u64) -> u64 {
        self.as_heap_rules().map_or(rest / 2, |rules| rules.largest_split(rest))
    }

    /// Whether these are the rules of Lasker's Nim, which has a formula.
    #[inline]
    fn is_laskers(self) -> bool {
        false
    }
}

impl Takes for HeapRules<'_> {
    const MAY_LEAVE_THREE: bool = false;

    #[inline]
    fn as_heap_rules(&self) -> Option<HeapRules<'_>> {
        Some(*self)
    }

    #[inline]
    fn digit(self, take: u64) -> Digit {
        self.digit(take)
    }

    #[inline]
    fn first_take(self, from: u64, heap: u64) -> Option<u64> {
        self.take_from(from).filter(|&take| take <= heap)
    }

    #[inline]
    fn nth_rest(self, index: usize, heap: usize) -> Option<(usize, Digit)> {
        self.nth_rest(index, heap)
    }

    fn is_subtraction(self) -> bool {
        self.is_subtraction()
    }
}

impl HeapRules<'static> {
    /// 0.77: knock down one pin, or two that stand side by side.
    pub const KAYLES: Self = Self::named(b"77");
    /// 0.137.
    pub const DAWSONS_CHESS: Self = Self::named(b"137");
    /// 0.07: knock down two pins that stand side by side.
    pub const DAWSONS_KAYLES: Self = Self::named(b"07");
    /// 0.007.
    pub const TREBLECROSS: Self = Self::named(b"007");
    /// 0.6.
    pub const OFFICERS: Self = Self::named(b"6");
    /// Split a heap into two of different sizes.
    pub const GRUNDYS_GAME: Self = Self(Kind::Grundys);
    /// Take a square number from a heap.
    pub const SUBTRACT_A_SQUARE: Self = Self(Kind::Squares);

    const fn named(digits: &'static [u8]) -> Self {
        Self(Kind::Octal { splits_whole: false, digits })
    }
}

impl<'a> HeapRules<'a> {
    /// The octal game with a code such as `0.137`, `.77` or `4.07`.
    ///
    /// # Errors
    /// If the code starts otherwise, or has no digits, more than 255, or one above 7.
    pub const fn octal(code: &'a str) -> Result<Self, Invalid> {
        let (splits_whole, digits) = match code.as_bytes() {
            [] | [b'.'] | [b'0', b'.'] => return Err(Invalid::EmptyCode),
            [b'.', digits @ ..] | [b'0', b'.', digits @ ..] => (false, digits),
            [b'4', b'.', digits @ ..] => (true, digits),
            _ => return Err(Invalid::OctalPrefix),
        };
        if digits.len() > MAX_DIGITS {
            return Err(Invalid::CodeTooLong);
        }
        let mut index = 0;
        while index < digits.len() {
            if !matches!(digits[index], b'0'..=b'7') {
                return Err(Invalid::OctalDigit);
            }
            index += 1;
        }
        Ok(Self(Kind::Octal { splits_whole, digits }))
    }

    /// The game in which a move takes one of these numbers. Order and repeats do not matter.
    ///
    /// # Errors
    /// If the set is empty or holds 0.
    pub const fn subtraction(set: &'a [u64]) -> Result<Self, Invalid> {
        if set.is_empty() {
            return Err(Invalid::EmptySet);
        }
        let (mut index, mut sorted) = (0, true);
        while index < set.len() {
            if set[index] == 0 {
                return Err(Invalid::ZeroInSet);
            }
            sorted &= index == 0 || set[index - 1] <= set[index];
            index += 1;
        }
        Ok(Self(Kind::Subtraction { set, sorted }))
    }

    /// The least number of at least `from` that a move may take.
    #[inline]
    pub(crate) fn take_from(self, from: u64) -> Option<u64> {
        match self.0 {
            Kind::Octal { digits, .. } => {
                (from..=digits.len() as u64).find(|&take| self.digit(take).allows_a_move())
            }
            Kind::Subtraction { set, sorted: true } => {
                set.get(set.partition_point(|&take| take < from)).copied()
            }
            Kind::Subtraction { set, .. } => set.iter().copied().filter(|&take| take >= from).min(),
            Kind::Grundys => (from == 0).then_some(0),
            Kind::Squares => (from.saturating_sub(1).isqrt() + 1).checked_pow(2),
        }
    }

    /// How the rest may be left, for a number that a move may take, as an octal digit.
    #[inline]
    pub(crate) const fn digit(self, take: u64) -> Digit {
        Digit(match self.0 {
            Kind::Octal { splits_whole, .. } if take == 0 => Digit::LEAVES_TWO * splits_whole as u8,
            Kind::Octal { digits, .. } if take <= digits.len() as u64 => {
                digits[take as usize - 1] - b'0'
            }
            Kind::Octal { .. } => 0,
            Kind::Subtraction { .. } | Kind::Squares => Digit::SUBTRACTS.0,
            Kind::Grundys => Digit::LEAVES_TWO,
        })
    }

    /// The largest that the smaller heap can be when `rest` is split.
    #[inline]
    pub(crate) const fn largest_split(self, rest: u64) -> u64 {
        if self.splits_unequally() { rest.saturating_sub(1) / 2 } else { rest / 2 }
    }

    #[inline]
    pub(crate) const fn splits_unequally(self) -> bool {
        matches!(self.0, Kind::Grundys)
    }

    /// Whether a move takes one of a set of numbers and leaves the rest whole, however it is spelt.
    /// Such a game is tame (Ferguson 1974).
    pub fn is_subtraction(self) -> bool {
        match self.0 {
            Kind::Octal { splits_whole, digits } => {
                !splits_whole && digits.iter().all(|digit| matches!(digit, b'0' | b'3'))
            }
            Kind::Subtraction { .. } | Kind::Squares => true,
            Kind::Grundys => false,
        }
    }

    /// A hash of the moves, however the rules are spelt. Quotients store it, so it must not change.
    pub(crate) const fn fingerprint(self) -> u32 {
        let (set, sorted): (&[u64], _) = match self.0 {
            Kind::Grundys => return 1,
            Kind::Squares => return 2,
            Kind::Subtraction { set, sorted } => (set, sorted),
            Kind::Octal { .. } => (&[], true),
        };
        let (mut sum, mut index) = (0u32, 0);
        while let Some((take, digit)) = self.nth_take(index) {
            let mut earlier = if sorted { index.saturating_sub(1) } else { 0 };
            while earlier < index && (earlier >= set.len() || set[earlier] != take) {
                earlier += 1;
            }
            if digit.allows_a_move() && earlier == index {
                let hash = mix(mix(mix(take as u32) ^ (take >> 32) as u32) ^ digit.0 as u32);
                sum = sum.wrapping_add(mix(hash));
            }
            index += 1;
        }
        sum
    }

    /// Whether some move splits a heap.
    pub(crate) fn can_split(self) -> bool {
        self.splitting_takes(usize::MAX).next().is_some()
    }

    /// The `index`th number that a move may take, and its digit, which is 0 for a gap in a code.
    /// They rise, unless they are those of an unsorted set.
    #[inline]
    pub(crate) const fn nth_take(self, index: usize) -> Option<(u64, Digit)> {
        let take = match self.0 {
            Kind::Octal { digits, .. } if index <= digits.len() => index as u64,
            Kind::Subtraction { set, .. } if index < set.len() => set[index],
            Kind::Grundys if index == 0 => 0,
            Kind::Squares => (index as u64 + 1).pow(2),
            _ => return None,
        };
        Some((take, self.digit(take)))
    }

    /// What [`nth_take`](Self::nth_take) leaves of `heap`, and its digit, which allows no move if
    /// the take is too large.
    #[inline]
    pub(crate) const fn nth_rest(self, index: usize, heap: usize) -> Option<(usize, Digit)> {
        match self.nth_take(index) {
            Some((take, digit)) if take <= heap as u64 => Some((heap - take as usize, digit)),
            Some(_) if matches!(self.0, Kind::Subtraction { sorted: false, .. }) => {
                Some((0, Digit::NO_MOVE))
            }
            _ => None,
        }
    }

    /// Each number that a move may take from `heap` while splitting the rest.
    #[inline]
    pub(crate) fn splitting_takes(self, heap: usize) -> impl Iterator<Item = usize> + Clone {
        let most = match self.0 {
            Kind::Octal { digits, .. } => digits.len().min(heap),
            _ => 0,
        };
        (0..most + 1).filter(move |&take| self.digit(take as u64).leaves_two())
    }
}

const fn mix(bits: u32) -> u32 {
    let product = bits.wrapping_mul(0x9E37_79B1);
    product ^ product >> 15
}
