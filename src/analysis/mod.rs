//! What nimbers do as a game grows: [`Analysis`] for a heap game, and [`Spectrum`] for any.
//!
//! With a [`period`](Report::period), the largest nimber and the records are those of all heaps.
//! Without one, nothing is claimed past the last heap.
//!
//! ```
//! use grundy::analysis::Analysis;
//! use grundy::games::heaps::HeapRules;
//!
//! let mut memory = [0; 2048];
//! let report = Analysis::new(HeapRules::KAYLES, 1_000_000, &mut memory).finish()?;
//! let period = report.period().unwrap();
//! assert_eq!((period.preperiod(), period.length()), (71, 12));
//! assert_eq!(report.records().last().map(|(heap, nimber)| (heap, nimber.get())), Some((27, 8)));
//! # Ok::<(), grundy::Error>(())
//! ```

mod reached;
mod spectrum;

pub use spectrum::{Solved, Spectrum, SpectrumReport};

use crate::games::breaking::{BreakingRules, sweep as breaking};
use crate::games::heaps::rules::Kind;
use crate::games::heaps::sweep::{self as heaps, Sequence};
use crate::games::heaps::{HeapRules, Period};
use crate::memory::carve;
use crate::memory::opaque;
use crate::sweep;
use crate::{Error, Machine, Nimber, Progress, Swept};
use core::task::Poll;

/// A space is sparse if at most one heap in this many is rare.
const RARITY: i128 = 10;

/// A bound on every heap's nimber, if the rules never split a heap and allow finitely many takes.
///
/// It is the most moves that a heap has, since the mex of `n` values is at most `n`. Such a game is
/// also sure to have a period: each nimber follows from a fixed number of bounded ones before it.
/// A subtraction set counts as it is given, repeats included.
///
/// ```
/// use grundy::analysis::nimber_bound;
/// use grundy::games::heaps::HeapRules;
///
/// assert_eq!(nimber_bound(HeapRules::subtraction(&[2, 5, 7])?), Some(grundy::Nimber::new(3)));
/// assert_eq!(nimber_bound(HeapRules::KAYLES), None);
/// # Ok::<(), grundy::Invalid>(())
/// ```
pub fn nimber_bound(rules: HeapRules<'_>) -> Option<Nimber> {
    let moves = match rules.0 {
        Kind::Subtraction { set, .. } => set.len(),
        Kind::Octal { digits, .. } if !rules.can_split() => {
            let allows = |take: usize, heap: usize| {
                rules.digit(take as u64).may_leave_whole((heap - take) as u64)
            };
            // Every heap past the last digit has the same takes.
            (0..=digits.len() + 1)
                .map(|heap| (1..=heap).filter(|&take| allows(take, heap)).count())
                .max()?
        }
        _ => return None,
    };
    Some(Nimber::new(moves as u64))
}

/// A sweep of heaps 0 to `last`, in slices. It takes 2 bytes a heap until it proves a period, and
/// then 64 bytes for each value up to the largest nimber.
pub struct Analysis<'a> {
    rules: Rules<'a>,
    last: u64,
    memory: &'a mut [u8],
    progress: Option<Progress>,
}

#[derive(Clone, Copy)]
enum Rules<'a> {
    Heaps(HeapRules<'a>),
    Breaking(BreakingRules<'a>),
}

impl<'a> Analysis<'a> {
    /// An analysis that has not started. The memory's contents and alignment do not matter.
    pub fn new(rules: HeapRules<'a>, last: u64, memory: &'a mut [u8]) -> Self {
        sweep::reset(memory);
        Self { rules: Rules::Heaps(rules), last, memory, progress: None }
    }

    /// The same for a take-and-break game. It takes 10 bytes a heap, and never proves a period.
    pub fn of_breaking(rules: BreakingRules<'a>, last: u64, memory: &'a mut [u8]) -> Self {
        sweep::reset(memory);
        Self { rules: Rules::Breaking(rules), last, memory, progress: None }
    }

    /// Sweeps for about `budget` steps; see [`Solver::step`](crate::Solver::step).
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::NimberTooLarge`].
    pub fn step(&mut self, budget: u32) -> Result<Poll<()>, Error> {
        let mut budget = budget.max(1);
        let (last, memory) = (self.last, &mut *self.memory);
        let swept = match self.rules {
            Rules::Heaps(rules) => heaps::sweep(Machine::THIS, rules, last, memory, &mut budget),
            Rules::Breaking(rules) => {
                breaking::sweep(Machine::THIS, rules, last, memory, &mut budget)
            }
        };
        if let Swept::Pending(progress) = swept? {
            self.progress = Some(progress);
            return Ok(Poll::Pending);
        }
        let proof = match self.rules {
            Rules::Heaps(rules) => {
                heaps::last_proof(rules, memory, &mut budget).ok_or(Error::OutOfMemory)?
            }
            Rules::Breaking(_) => Poll::Ready(()),
        };
        self.progress = self.progress.filter(|_| proof.is_pending());
        Ok(proof)
    }

    /// How far the sweep has come, while it is under way.
    pub const fn progress(&self) -> Option<Progress> {
        self.progress
    }

    /// The memory in which the sweep would go on at full speed, as far as the work so far has
    /// shown; see `notation::Solver::bytes_wanted`.
    pub fn bytes_wanted(&self) -> usize {
        let Some(progress) = self.progress else { return 0 };
        let bytes = match self.rules {
            Rules::Heaps(rules) => {
                heaps::full_speed_bytes(rules, self.last, progress.done() as u64, Machine::THIS)
            }
            Rules::Breaking(_) => breaking::memory_to_lend(self.last).ample,
        };
        bytes.try_into().unwrap_or(usize::MAX)
    }

    /// Sweeps to the end, and counts. Counting takes a few passes over the nimbers, unsliced.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish(mut self) -> Result<Report<'a>, Error> {
        while self.step(u32::MAX)?.is_pending() {}
        let finished = match self.rules {
            Rules::Heaps(_) => heaps::finish(self.memory),
            Rules::Breaking(_) => breaking::finish(self.memory)
                .map(|(nimbers, spare)| (Sequence { nimbers, period: None }, spare)),
        };
        let (sequence, mut spare) = finished.ok_or(Error::OutOfMemory)?;
        let values = (usize::from(sequence.nimbers.iter().copied().max().unwrap_or(0)) + 1)
            .next_power_of_two();
        let tallies = carve::<[i128; 2]>(&mut spare, values).ok_or(Error::OutOfMemory)?;
        tallies.fill([0; 2]);
        for_each_class(sequence, self.last, |heap, nimber, count| {
            tallies[nimber][(heap % 2) as usize] += count
        });
        let sparse_space = match self.rules {
            Rules::Heaps(rules) => SparseSpace::find(rules, sequence, self.last, tallies),
            Rules::Breaking(_) => None,
        };
        Ok(Report { swept: Some(sequence), last: self.last, tallies, sparse_space })
    }
}

/// Visits heaps up to `last` in classes of one nimber and parity. `visit` gets a class's largest
/// heap, its nimber and its size.
fn for_each_class(sequence: Sequence<'_>, last: u64, mut visit: impl FnMut(u64, usize, i128)) {
    let (start, stride) = sequence
        .period
        .map_or((last, 1), |period| (period.preperiod() as u64, 2 * period.length() as u64));
    for heap in 0..=last.min(start + stride - 1) {
        let repeats = if heap < start { 0 } else { (last - heap) / stride };
        visit(
            heap + repeats * stride,
            sequence.get(heap).map_or(0, |nimber| nimber.get() as usize),
            i128::from(repeats) + 1,
        );
    }
}

/// The Walsh-Hadamard transform. Done twice, it multiplies by the length.
fn transform(tallies: &mut [[i128; 2]]) {
    for bit in (0..tallies.len().ilog2()).map(|bit| 1 << bit) {
        for low in (0..tallies.len()).filter(|low| low & bit == 0) {
            let (a, b) = (tallies[low], tallies[low | bit]);
            (tallies[low], tallies[low | bit]) =
                ([a[0] + b[0], a[1] + b[1]], [a[0] - b[0], a[1] - b[1]]);
        }
    }
}

/// A division of heaps into rare and common, in which two common heaps add up to a rare value.
///
/// A heap is rare if `nimber & mask` has an even number of ones; the other way round where the
/// heap's size modulo 2 is `flipped_parity`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SparseSpace {
    /// The bits of a nimber that count.
    pub mask: u64,
    /// 0 or 1, if the heap's parity counts too.
    pub flipped_parity: Option<u8>,
    /// The number of rare heaps, heap 0 included.
    pub rare_heaps: u64,
    /// The largest rare heap, or 0.
    pub last_rare_heap: u64,
}

impl SparseSpace {
    /// Tries every mask at once. Entry `mask` of the tallies' transform is the heaps with an even
    /// number of ones under that mask, less those with an odd number: the rare less the common.
    fn find(
        rules: HeapRules<'_>,
        sequence: Sequence<'_>,
        last: u64,
        tallies: &mut [[i128; 2]],
    ) -> Option<Self> {
        // Parity can count only if all splits take numbers of one parity.
        let mut takes = rules.splitting_takes(usize::MAX).map(|take| (take % 2) as u8);
        let first = takes.next()?;
        let parities = [None, takes.all(|parity| parity == first).then_some(1 - first)];

        transform(tallies);
        let total = i128::from(last) + 1;
        let choices = (1..).zip(&tallies[1..]).flat_map(|(mask, &[even, odd])| {
            parities.map(|flipped| {
                let excess = flipped
                    .map_or(even + odd, |parity| if parity == 0 { odd - even } else { even - odd });
                ((total + excess) / 2, flipped, mask)
            })
        });
        let sparsest = choices.min();
        transform(tallies);
        let length = tallies.len() as i128;
        tallies.as_flattened_mut().iter_mut().for_each(|tally| *tally /= length);

        let (rare, flipped_parity, mask) = sparsest.filter(|&(rare, ..)| rare * RARITY <= total)?;
        let mut last_rare_heap = 0;
        for_each_class(sequence, last, |heap, nimber, _| {
            if (nimber as u64 & mask).count_ones().is_multiple_of(2)
                != (flipped_parity == Some((heap % 2) as u8))
            {
                last_rare_heap = last_rare_heap.max(heap);
            }
        });
        Some(Self { mask, flipped_parity, rare_heaps: rare as u64, last_rare_heap })
    }
}

/// What an [`Analysis`] found.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    /// `None` for Nim.
    swept: Option<Sequence<'a>>,
    last: u64,
    /// The even and the odd heaps of each nimber.
    tallies: &'a [[i128; 2]],
    sparse_space: Option<SparseSpace>,
}

impl<'a> Report<'a> {
    /// The report on Nim, in which a heap's nimber is its size.
    pub const fn of_nim(last: u64) -> Self {
        Self { swept: None, last, tallies: &[], sparse_space: None }
    }

    /// A heap's nimber; `None` past the last heap, unless a formula or a period gives it.
    pub fn nimber(&self, heap: u64) -> Option<Nimber> {
        self.swept.map_or(Some(Nimber::new(heap)), |sequence| sequence.get(heap))
    }

    /// The least period, if the heaps up to the last prove one.
    pub fn period(&self) -> Option<Period> {
        self.swept?.period
    }

    /// The largest nimber.
    pub fn largest(&self) -> Nimber {
        let largest =
            |sequence: Sequence<'_>| sequence.nimbers.iter().copied().max().map_or(0, u64::from);
        Nimber::new(self.swept.map_or(self.last, largest))
    }

    fn heaps(self, last: u64) -> impl Iterator<Item = (u64, Nimber)> + use<'a> {
        (0..=last.min(self.last)).map_while(move |heap| Some((heap, self.nimber(heap)?)))
    }

    /// Each heap whose nimber is above all before it, with that nimber.
    pub fn records(&self) -> impl Iterator<Item = (u64, Nimber)> + use<'a> {
        let mut record = None;
        self.heaps(self.swept.map_or(u64::MAX, |sequence| sequence.nimbers.len() as u64)).filter(
            move |&(_, nimber)| {
                let earlier = record;
                record = record.max(Some(nimber));
                record != earlier
            },
        )
    }

    /// The number of heaps that have this nimber.
    pub fn count(&self, nimber: Nimber) -> u128 {
        let tally = usize::try_from(nimber.get()).ok().and_then(|nimber| self.tallies.get(nimber));
        let in_nim = self.swept.is_none() && nimber.get() <= self.last;
        tally.map_or(in_nim.into(), |[even, odd]| (even + odd).unsigned_abs())
    }

    /// The heaps that the player to move loses, smallest first, each found when it is asked for.
    pub fn losing_heaps(&self) -> impl Iterator<Item = u64> + use<'a> {
        let count = usize::try_from(self.count(Nimber::ZERO)).unwrap_or(usize::MAX);
        self.heaps(u64::MAX)
            .filter(|&(_, nimber)| nimber == Nimber::ZERO)
            .map(|(heap, _)| heap)
            .take(count)
    }

    /// The sparsest space, if the game splits heaps and at most a tenth of them are rare.
    pub const fn sparse_space(&self) -> Option<SparseSpace> {
        self.sparse_space
    }
}

opaque!(Analysis { last, progress });
opaque!(Report { last, sparse_space });
