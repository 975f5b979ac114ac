//! Treblecross on a strip of up to 64 cells.

use crate::rules::games::bits::Bits;
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::heaps::table::HeapTable;
use crate::rules::{Error, Game, Invalid, Machine, MemoryNeeded, Method, Need, Nimber};

/// An x makes this many cells on each side unsafe.
pub(crate) const REACH: u16 = 2;

/// By the length of a stretch of safe cells.
static NIMBERS: [u8; 65] = {
    let heaps = HeapTable::<67>::new(HeapRules::TREBLECROSS);
    let (mut nimbers, mut length) = ([0; 65], 0);
    while length < nimbers.len() {
        nimbers[length] = heaps.get(length as u64 + REACH as u64).unwrap().get() as u8;
        length += 1;
    }
    nimbers
};

/// The rules of Treblecross on a strip of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Treblecross {
    cells: u8,
}

impl Treblecross {
    /// The rules on a strip of so many cells. The empty strip is the position 0.
    ///
    /// # Errors
    /// If they are fewer than 3, or more than 64.
    pub const fn new(cells: u8) -> Result<Self, Invalid> {
        match cells {
            ..3 => Err(Invalid::StripTooShort),
            65.. => Err(Invalid::TooManyCells),
            _ => Ok(Self { cells }),
        }
    }

    /// The cells where an x does not hand over three in a row.
    pub const fn safe_cells(&self, crosses: u64) -> u64 {
        let beside = crosses | crosses << 1 | crosses >> 1;
        self.strip() & !(beside | beside << 1 | beside >> 1)
    }

    /// The nimber of the position with these crosses.
    pub const fn nimber(&self, crosses: u64) -> Nimber {
        let (mut safe, mut sum) = (self.safe_cells(crosses), 0);
        while safe != 0 {
            safe >>= safe.trailing_zeros();
            let length = safe.trailing_ones();
            (safe, sum) = (safe.unbounded_shr(length), sum ^ NIMBERS[length as usize]);
        }
        Nimber::new(sum as u64)
    }

    const fn strip(self) -> u64 {
        !u64::MAX.unbounded_shl(self.cells as u32)
    }
}

impl Game for Treblecross {
    type Position = u64;
    type Move = u8;

    const METHOD: Method<Self> = Method::NOT_TAME;

    #[inline]
    fn next_move(&self, crosses: u64, after: Option<u8>) -> Option<u8> {
        (self.safe_cells(crosses)).next_member(after)
    }

    #[inline]
    fn play(&self, crosses: u64, cell: u8) -> u64 {
        crosses | 1 << (cell % 64)
    }

    /// Refuses an x that is off the strip, and two with which three can be made at once.
    fn check(&self, crosses: u64) -> Result<(), Error> {
        let faults = crosses & (!self.strip() | crosses >> 1 | crosses >> 2);
        if faults == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    #[inline]
    fn known_nimber(&self, crosses: u64) -> Option<Nimber> {
        Some(self.nimber(crosses))
    }

    fn memory_to_lend(&self, _: u64, need: Need, _: Machine) -> Option<MemoryNeeded> {
        MemoryNeeded::by_nimber_formula(need)
    }
}
