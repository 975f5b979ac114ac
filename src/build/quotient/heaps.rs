//! The quotient of a heap game: heap by heap, until a period is proved.
//!
//! Guy and Smith's bound proves a period of elements as it does one of nimbers. Past the bound, a
//! heap's options have the same elements as those of the heap a period before it. So the proof for
//! that heap is one for this heap too.

use super::limits::{DEFAULT_BYTES, MOST_HEAPS};
use super::{Finder, QuotientError, QuotientLimit, Watch, prove};
use crate::rules::games::heaps::period::{self, Period};
use crate::rules::games::heaps::quotient::{CHECKSUM, HeapQuotient};
use crate::rules::games::heaps::rules::{HeapRules, Kind};
use crate::rules::value::quotient::Element;
use core::fmt;
use std::sync::Arc;
use std::vec::Vec;

/// How the bytes of a [`HeapQuotient`] start.
const FORMAT_2: [u8; 3] = [0, 0, 2];

/// Rules that borrow nothing.
#[derive(Debug)]
enum OwnedRules {
    Octal { splits_whole: bool, digits: Vec<u8> },
    Subtraction(Vec<u64>),
    Named(HeapRules<'static>),
}

impl OwnedRules {
    fn new(rules: HeapRules<'_>) -> Self {
        match rules.0 {
            Kind::Octal { splits_whole, digits } => {
                Self::Octal { splits_whole, digits: digits.to_vec() }
            }
            Kind::Subtraction { set, .. } => {
                let mut set = set.to_vec();
                set.sort_unstable();
                Self::Subtraction(set)
            }
            Kind::Grundys => Self::Named(HeapRules::GRUNDYS_GAME),
            Kind::Squares => Self::Named(HeapRules::SUBTRACT_A_SQUARE),
        }
    }

    fn get(&self) -> HeapRules<'_> {
        match *self {
            Self::Octal { splits_whole, ref digits } => {
                HeapRules(Kind::Octal { splits_whole, digits })
            }
            Self::Subtraction(ref set) => HeapRules(Kind::Subtraction { set, sorted: true }),
            Self::Named(rules) => rules,
        }
    }
}

/// The two heaps that each move leaves of this one. Either may be 0.
fn moves(rules: HeapRules<'_>, heap: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..).map_while(move |index| rules.nth_rest(index, heap)).flat_map(move |(rest, digit)| {
        let first = usize::from(!digit.may_leave_whole(rest as u64));
        let last = if digit.leaves_two() { rules.largest_split(rest as u64) as usize } else { 0 };
        (first..=last).map(move |smaller| [smaller, rest - smaller])
    })
}

/// A heap game's quotient that is proved. A clone shares the table.
#[derive(Clone, Debug)]
pub struct FoundQuotient {
    rules: Arc<OwnedRules>,
    bytes: Arc<[u8]>,
}

impl FoundQuotient {
    /// The rules that it is for.
    pub fn rules(&self) -> HeapRules<'_> {
        self.rules.get()
    }

    /// Its lookups.
    pub fn get(&self) -> HeapQuotient<'_> {
        HeapQuotient::read(&self.bytes).expect("the table is as it was written")
    }

    /// What a build script writes to a file, for [`HeapQuotient::from_bytes`] to read.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Finds and proves the misère quotient of a heap game.
///
/// ```
/// use grundy::Outcome;
/// use grundy::build::HeapQuotientFinder;
/// use grundy::games::heaps::HeapRules;
///
/// let found = HeapQuotientFinder::new(HeapRules::octal("0.123")?).find(u64::MAX)?;
/// assert_eq!(found.get().quotient().order(), 20);
/// assert_eq!(found.get().outcome(&[602_553_926_531, 141_112_306_021]), Some(Outcome::P));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct HeapQuotientFinder {
    rules: Arc<OwnedRules>,
    /// Its parts are the Nim heaps from 0 to `last_nim_heap`, and then the game's heaps from 0.
    finder: Finder,
    last_nim_heap: usize,
    period: Option<Period>,
    /// The limit that the next heap has met.
    limit: Option<QuotientLimit>,
}

impl HeapQuotientFinder {
    /// A finder that has done no work yet.
    pub fn new(rules: HeapRules<'_>) -> Self {
        Self::with_nim_heaps(rules, 0)
    }

    /// For sums that also hold Nim heaps of up to this size. That may be a larger quotient.
    pub fn with_nim_heaps(rules: HeapRules<'_>, last_nim_heap: u8) -> Self {
        let (rules, finder) = (Arc::new(OwnedRules::new(rules)), Finder::new(DEFAULT_BYTES));
        Self { rules, finder, last_nim_heap: last_nim_heap.into(), period: None, limit: None }
    }

    /// The rules that it works on.
    pub fn rules(&self) -> HeapRules<'_> {
        self.rules.get()
    }

    /// The most memory for the sets of sums that it works on; 256 MiB at first. If it holds more,
    /// it frees them.
    pub fn limit_memory(&mut self, bytes: usize) {
        self.finder.limit_memory(bytes);
    }

    /// The quotient of the heaps up to `last_heap`, or of all heaps if those prove a period. A
    /// later call goes on from there, and never gives a quotient of fewer heaps.
    ///
    /// # Errors
    /// If the quotient is infinite or past a [limit](QuotientLimit). That for the error's
    /// `last_heap` can still be had.
    pub fn find(&mut self, last_heap: u64) -> Result<FoundQuotient, QuotientError> {
        self.find_while(last_heap, || true)
    }

    /// [`find`](Self::find), which calls `goes_on` every few milliseconds, or more often.
    ///
    /// # Errors
    /// Also [`QuotientLimit::Stopped`], once `goes_on` is false. Most of the work is kept for the
    /// next call, but not a proof that was cut short, so give that call more time.
    pub fn find_while(
        &mut self,
        last_heap: u64,
        mut goes_on: impl FnMut() -> bool,
    ) -> Result<FoundQuotient, QuotientError> {
        let watch = &mut Watch::new(&mut goes_on);
        self.extend(last_heap, watch).and_then(|()| self.proved(watch)).map_err(|limit| {
            let last_heap = self.heaps().saturating_sub(1) as u64;
            QuotientError { limit, last_heap, order: self.finder.quotient().order() }
        })
    }

    fn first_heap_part(&self) -> usize {
        self.last_nim_heap + 1
    }

    /// How many heaps have an element.
    fn heaps(&self) -> usize {
        self.finder.parts().saturating_sub(self.first_heap_part())
    }

    fn element(&self, heap: usize) -> Element {
        self.finder.element(self.first_heap_part() + heap)
    }

    fn extend(&mut self, last_heap: u64, watch: &mut Watch<'_>) -> Result<(), QuotientLimit> {
        while self.period.is_none() && self.heaps() as u64 <= last_heap {
            self.limit.map_or(Ok(()), Err)?;
            let added = self.add_part(watch);
            if let Err(limit) = added
                && limit != QuotientLimit::Stopped
            {
                self.limit = Some(limit);
                self.finder.forget_sets();
            }
            added?;
            // A try costs a pass over the heaps, so they grow rarer.
            let heaps = self.heaps();
            if heaps.is_multiple_of((heaps.next_power_of_two() / 16).max(1))
                || heaps as u64 > last_heap
            {
                let elements: Vec<u16> = (0..heaps).map(|heap| self.element(heap).0).collect();
                self.period = period::prove(self.rules.get(), &elements);
            }
        }
        Ok(())
    }

    fn add_part(&mut self, watch: &mut Watch<'_>) -> Result<(), QuotientLimit> {
        let (part, first) = (self.finder.parts(), self.first_heap_part());
        if part < first {
            self.finder.add((0..part).map(|smaller| [smaller]), watch)
        } else if self.heaps() < MOST_HEAPS {
            let moves = moves(self.rules.get(), part - first);
            self.finder.add(moves.map(|left| left.map(|heap| first + heap)), watch)
        } else {
            Err(QuotientLimit::Heaps)
        }
    }

    /// Writes the table, and proves what is read back from it against the rules.
    fn proved(&self, watch: &mut Watch<'_>) -> Result<FoundQuotient, QuotientLimit> {
        let found = FoundQuotient { rules: self.rules.clone(), bytes: self.table().into() };
        let (table, quotient) = (found.get(), found.get().quotient());
        let element = |heap: usize| table.element(heap as u64).expect("the table has these heaps");
        let elements: Vec<Element> = (0..self.heaps()).map(element).collect();
        let nim: Vec<Element> = (0..).map_while(|heap| table.nim_element(heap)).collect();
        let option = |[one, other]: [usize; 2]| quotient.product(elements[other], elements[one]);
        let heaps = (0..elements.len())
            .map(|heap| (elements[heap], moves(found.rules(), heap).map(option).collect()));
        let nim_heaps = (0..nim.len()).map(|heap| (nim[heap], nim[..heap].to_vec()));
        prove(quotient, nim_heaps.chain(heaps), watch)?;
        Ok(found)
    }

    fn table(&self) -> Vec<u8> {
        let length = self.period.map_or(0, Period::length);
        let heaps = self.period.map_or(self.heaps(), |period| period.preperiod() + length);
        let parts = self.first_heap_part()..self.first_heap_part() + heaps;
        let rules = self.rules().fingerprint().to_le_bytes();
        let mut bytes = [&FORMAT_2[..], &rules, &self.finder.heap_table(parts, length)].concat();
        bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
        bytes
    }
}

impl fmt::Debug for HeapQuotientFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("HeapQuotientFinder");
        fields.field("rules", &self.rules.get()).field("heaps", &self.heaps());
        fields.finish_non_exhaustive()
    }
}
