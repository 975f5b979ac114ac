//! Const tables of heap games: the nimbers and quotients of three that are built in, and the
//! nimbers of a user's own.

use super::period::{self, Period};
use super::rules::{HeapRules, Kind};
use super::sweep::Sequence;
use super::sweep::mex::next_nimber;
use crate::rules::Nimber;
use crate::rules::games::heaps::quotient::HeapQuotient;

mod built {
    include!(concat!(env!("OUT_DIR"), "/heaps.rs"));
}

/// The one of three tables that is for these rules. Zeros at the end of a code allow no move.
#[inline]
pub(crate) fn pick<T>(
    rules: HeapRules<'_>,
    [kayles, dawsons_chess, dawsons_kayles]: [T; 3],
) -> Option<T> {
    let Kind::Octal { splits_whole: false, digits, .. } = rules.0 else { return None };
    let (table, rest) = match digits {
        [b'7', b'7', rest @ ..] => (kayles, rest),
        [b'1', b'3', b'7', rest @ ..] => (dawsons_chess, rest),
        [b'0', b'7', rest @ ..] => (dawsons_kayles, rest),
        _ => return None,
    };
    rest.iter().all(|&digit| digit == b'0').then_some(table)
}

/// The quotient of Kayles, 0.77, for all heaps. It has order 40.
pub const KAYLES: HeapQuotient<'static> =
    HeapQuotient::from_bytes(&built::KAYLES_QUOTIENT).unwrap();

/// The quotient of Dawson's Kayles, 0.07, for heaps up to 29. It has order 176. With the feature
/// `large-quotients` it goes up to heap 33, and has order 638.
pub const DAWSONS_KAYLES: HeapQuotient<'static> =
    HeapQuotient::from_bytes(&built::DAWSONS_KAYLES_QUOTIENT).unwrap();

/// The quotient of Dawson's chess, 0.137, whose heap `n` is heap `n + 1` of [`DAWSONS_KAYLES`].
pub const DAWSONS_CHESS: HeapQuotient<'static> =
    DAWSONS_KAYLES.one_heap_on(HeapRules::DAWSONS_CHESS);

/// The nimber of every heap in a game that is known to be periodic.
#[derive(Clone, Copy)]
pub(crate) struct Periodic {
    /// The preperiod and one period.
    nimbers: &'static [u8],
    pub period: Period,
}

impl Periodic {
    const KAYLES: Self = Self::new(&built::KAYLES, built::KAYLES_PREPERIOD);
    const DAWSONS_CHESS: Self = Self::new(&built::DAWSONS_CHESS, built::DAWSONS_CHESS_PREPERIOD);
    const DAWSONS_KAYLES: Self = Self::new(&built::DAWSONS_KAYLES, built::DAWSONS_KAYLES_PREPERIOD);

    const fn new(nimbers: &'static [u8], preperiod: usize) -> Self {
        Self { nimbers, period: Period::new(preperiod, nimbers.len() - preperiod).unwrap() }
    }

    /// The table for these rules, if there is one.
    pub fn of(rules: HeapRules<'_>) -> Option<&'static Self> {
        pick(rules, [&Self::KAYLES, &Self::DAWSONS_CHESS, &Self::DAWSONS_KAYLES])
    }

    /// Always a nimber; the `Option` keeps a panic out of the solver's code.
    #[inline]
    pub const fn get(&self, heap: u64) -> Option<Nimber> {
        let index = self.period.reduce(heap);
        if index < self.nimbers.len() {
            Some(Nimber::new(self.nimbers[index] as u64))
        } else {
            None
        }
    }
}

/// The nimber of any heap in Kayles, 0.77.
pub const fn kayles(heap: u64) -> Nimber {
    Periodic::KAYLES.get(heap).unwrap()
}

/// The nimber of any heap in Dawson's chess, 0.137.
pub const fn dawsons_chess(heap: u64) -> Nimber {
    Periodic::DAWSONS_CHESS.get(heap).unwrap()
}

/// The nimber of any heap in Dawson's Kayles, 0.07.
pub const fn dawsons_kayles(heap: u64) -> Nimber {
    Periodic::DAWSONS_KAYLES.get(heap).unwrap()
}

/// The nimbers of heaps 0 to `N - 1` in a heap game of your own, computed in `const` code.
///
/// If those heaps prove a period, it answers for every heap. The compiler's patience ends at about
/// a thousand heaps of a game that splits; write larger tables from a build script.
///
/// ```
/// use grundy::games::heaps::HeapRules;
/// use grundy::tables::HeapTable;
///
/// static TABLE: HeapTable<32> = match HeapRules::subtraction(&[1, 3, 4]) {
///     Ok(rules) => HeapTable::new(rules),
///     Err(invalid) => panic!("{}", invalid.message()),
/// };
/// const FAR: u64 = TABLE.get(1_000_000_007).unwrap().get();
/// assert_eq!((TABLE.period().unwrap().length(), FAR), (7, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HeapTable<const N: usize> {
    nimbers: [u16; N],
    period: Option<Period>,
}

impl<const N: usize> HeapTable<N> {
    /// Computes the table. `N` can be at most 32,768, so that every nimber fits its cell.
    pub const fn new(rules: HeapRules<'_>) -> Self {
        const { assert!(N <= 1 << 15, "a HeapTable holds at most 32,768 heaps") };
        let (mut nimbers, mut heap) = ([0; N], 0);
        while heap < N {
            // A heap's nimber is at most the number of moves in its longest game.
            nimbers[heap] = next_nimber(rules, nimbers.split_at(heap).0) as u16;
            heap += 1;
        }
        Self { period: period::prove(rules, &nimbers), nimbers }
    }

    /// A heap's nimber; `None` past the table, unless a period is proved.
    pub const fn get(&self, heap: u64) -> Option<Nimber> {
        Sequence { nimbers: &self.nimbers, period: self.period }.get(heap)
    }

    /// The period, if the table is long enough to prove one.
    pub const fn period(&self) -> Option<Period> {
        self.period
    }
}
