//! What a heap game's nimbers do: their period, records and counts, and any sparse space.

use crate::desktop::games::heaps::sweep::{Sweep, transform};
use crate::desktop::games::heaps::{HeapNotation, Rules};
use crate::rules::games::breaking::BreakingRules;
use crate::rules::games::heaps::rules::Kind;
use crate::rules::games::heaps::sweep::Sequence;
use crate::rules::games::heaps::{HeapRules, Period};
use crate::rules::sweep::Allowance;
use crate::rules::{Error, Nimber, Progress};
use alloc::{vec, vec::Vec};
use core::fmt;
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

/// A sweep of heaps 0 to `last`, in slices. It takes 2 bytes a heap until it proves a period.
pub struct Analysis {
    sweep: Sweep,
    last: u64,
    is_done: bool,
}

impl Analysis {
    /// An analysis that has not started, and may take so many bytes.
    pub fn new(rules: HeapRules<'_>, last: u64, most_bytes: usize) -> Self {
        Self::of(Rules::Heaps(rules), last, most_bytes)
    }

    /// The same for a take-and-break game, which never proves a period.
    pub fn of_breaking(rules: BreakingRules<'_>, last: u64, most_bytes: usize) -> Self {
        Self::of(Rules::Breaking(rules), last, most_bytes)
    }

    fn of(rules: Rules<'_>, last: u64, most_bytes: usize) -> Self {
        Self {
            sweep: Sweep::new(HeapNotation::new(rules).into(), most_bytes),
            last,
            is_done: false,
        }
    }

    /// Sweeps for about `budget` steps; see [`Solver::step`](crate::Solver::step).
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::NimberTooLarge`].
    pub fn step(&mut self, budget: u32) -> Result<Poll<()>, Error> {
        let mut budget = budget.max(1);
        if !self.is_done && self.sweep.reach(self.last, &mut budget)?.is_ready() {
            // The last attempt at a period has every heap.
            let heaps = swept(&self.sweep, self.last).nimbers.len();
            let prove = |allowance: &mut Allowance| self.sweep.prove(heaps, allowance);
            self.is_done = Allowance::within(&mut budget.max(1), prove).is_ready();
        }
        Ok(if self.is_done { Poll::Ready(()) } else { Poll::Pending })
    }

    /// How far the sweep has come, while it is under way.
    pub const fn progress(&self) -> Option<Progress> {
        self.sweep.progress
    }

    /// Ends the sweep where it is, so that [`finish`](Self::finish) reports on the heaps so far. It
    /// gives the last of those; `None`, and no change, if there is none yet.
    pub fn stop(&mut self) -> Option<u64> {
        let sequence = self.sweep.sequence();
        if sequence.period.is_none() {
            self.last = self.last.min((sequence.nimbers.len() as u64).checked_sub(1)?);
        }
        self.is_done = true;
        Some(self.last)
    }

    /// Sweeps to the end, and counts. Counting takes a few passes over the nimbers, unsliced.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish(mut self) -> Result<Report, Error> {
        while self.step(u32::MAX)?.is_pending() {}
        let (sequence, last) = (swept(&self.sweep, self.last), self.last);
        let values = usize::from(sequence.nimbers.iter().copied().max().unwrap_or(0)) + 1;
        let mut tallies = [(); 2].map(|()| vec![0; values.next_power_of_two()]);
        for_each_class(sequence, last, |heap, nimber, count| {
            tallies[(heap % 2) as usize][nimber] += count
        });
        let sparse_space = match self.sweep.rules() {
            Rules::Heaps(rules) => SparseSpace::find(rules, sequence, last, tallies.clone()),
            Rules::Breaking(_) => None,
        };
        Ok(Report { sweep: Some(self.sweep), last, tallies, sparse_space })
    }
}

/// A sweep may go past the last heap that was asked for.
fn swept(sweep: &Sweep, last: u64) -> Sequence<'_> {
    let sequence = sweep.sequence();
    let heaps = last.saturating_add(1).min(sequence.nimbers.len() as u64);
    Sequence { nimbers: &sequence.nimbers[..heaps as usize], ..sequence }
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

/// A division of heaps into rare and common, in which two common heaps add up to a rare value.
///
/// A heap is rare if `nimber & mask` has an even number of ones; the other way round where the
/// heap's size modulo 2 is `flipped_parity`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        [mut evens, mut odds]: [Vec<i128>; 2],
    ) -> Option<Self> {
        // Parity can count only if all splits take numbers of one parity.
        let mut takes = rules.splitting_takes(usize::MAX).map(|take| (take % 2) as u8);
        let first = takes.next()?;
        let parities = [None, takes.all(|parity| parity == first).then_some(1 - first)];

        transform(&mut evens);
        transform(&mut odds);
        let total = i128::from(last) + 1;
        let choices =
            (0..).zip(evens.into_iter().zip(odds)).skip(1).flat_map(|(mask, (even, odd))| {
                parities.map(|flipped| {
                    let excess = flipped.map_or(even + odd, |parity| {
                        if parity == 0 { odd - even } else { even - odd }
                    });
                    ((total + excess) / 2, flipped, mask)
                })
            });
        let (rare, flipped_parity, mask) =
            choices.min().filter(|&(rare, ..)| rare * RARITY <= total)?;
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
pub struct Report {
    /// `None` for Nim.
    sweep: Option<Sweep>,
    last: u64,
    /// The even and the odd heaps of each nimber.
    tallies: [Vec<i128>; 2],
    sparse_space: Option<SparseSpace>,
}

impl Report {
    /// The last heap that it covers.
    pub const fn last_heap(&self) -> u64 {
        self.last
    }

    /// The report on Nim, in which a heap's nimber is its size.
    pub const fn of_nim(last: u64) -> Self {
        Self { sweep: None, last, tallies: [Vec::new(), Vec::new()], sparse_space: None }
    }

    fn swept(&self) -> Option<Sequence<'_>> {
        self.sweep.as_ref().map(|sweep| swept(sweep, self.last))
    }

    /// A heap's nimber; `None` past the last heap, unless a formula or a period gives it.
    pub fn nimber(&self, heap: u64) -> Option<Nimber> {
        self.swept().map_or(Some(Nimber::new(heap)), |sequence| sequence.get(heap))
    }

    /// The least period, if the heaps up to the last prove one.
    pub fn period(&self) -> Option<Period> {
        self.swept()?.period
    }

    /// The largest nimber.
    pub fn largest(&self) -> Nimber {
        let largest =
            |sequence: Sequence<'_>| sequence.nimbers.iter().copied().max().map_or(0, u64::from);
        Nimber::new(self.swept().map_or(self.last, largest))
    }

    fn heaps(&self, last: u64) -> impl Iterator<Item = (u64, Nimber)> {
        (0..=last.min(self.last)).map_while(move |heap| Some((heap, self.nimber(heap)?)))
    }

    /// Each heap whose nimber is above all before it, with that nimber.
    pub fn records(&self) -> impl Iterator<Item = (u64, Nimber)> {
        let mut record = None;
        self.heaps(self.swept().map_or(u64::MAX, |sequence| sequence.nimbers.len() as u64)).filter(
            move |&(_, nimber)| {
                let earlier = record;
                record = record.max(Some(nimber));
                record != earlier
            },
        )
    }

    /// The number of heaps that have this nimber.
    pub fn count(&self, nimber: Nimber) -> u128 {
        let tally = usize::try_from(nimber.get())
            .ok()
            .and_then(|nimber| self.tallies[0].get(nimber).zip(self.tallies[1].get(nimber)));
        let in_nim = self.swept().is_none() && nimber.get() <= self.last;
        tally.map_or(in_nim.into(), |(even, odd)| (even + odd).unsigned_abs())
    }

    /// The heaps that the player to move loses, smallest first, each found when it is asked for.
    pub fn losing_heaps(&self) -> impl Iterator<Item = u64> {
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

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("last", &self.last).finish_non_exhaustive()
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("last", &self.last).finish_non_exhaustive()
    }
}
