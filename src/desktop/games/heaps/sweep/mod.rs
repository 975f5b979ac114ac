//! The nimbers of a heap game on a desktop: the plain sweep's, with vectors and threads.
//!
//! Games that split go by `splits`, and subtraction games by `rows`. The first heaps, other games,
//! and sweeps that are short of memory go heap by heap, as on a toy.

mod bits;
mod rows;
mod splits;

pub(crate) use splits::transform;

use super::{HeapNotation, Rules};
use crate::desktop::room;
use crate::rules::games::breaking::laskers_nim;
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::heaps::period::{Period, Proof, is_provable};
use crate::rules::games::heaps::rules::Takes;
use crate::rules::games::heaps::sweep::mex::Mex;
use crate::rules::games::heaps::sweep::{Sequence, next_proof};
use crate::rules::sweep::Allowance;
use crate::rules::{Error, Machine, Nimber, Progress};
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use bytemuck::Zeroable;
use core::task::Poll;
use rows::Rows;
use splits::Splits;

/// Below this, a heap at a time is as fast, and the longest take of a code leaves no room for more.
const FIRST_FAST_HEAP: usize = 512;
/// The fast ways count heaps in 32 bits.
const MOST_HEAPS: usize = (i32::MAX as usize) & usize::MAX >> 1;

/// The nimbers that are found so far.
#[derive(Default)]
struct Known {
    /// Only the first `heaps` are set.
    nimbers: Vec<u16>,
    heaps: usize,
    largest: usize,
}

impl Known {
    #[inline]
    fn all(&self) -> &[u16] {
        &self.nimbers[..self.heaps]
    }

    #[inline]
    fn push(&mut self, nimber: usize) -> Result<(), Error> {
        self.nimbers[self.heaps] = u16::try_from(nimber).or(Err(Error::NimberTooLarge))?;
        (self.heaps, self.largest) = (self.heaps + 1, self.largest.max(nimber));
        Ok(())
    }

    /// A power of two above every nimber, and so above every nim-sum.
    fn values(&self) -> usize {
        (self.largest + 1).next_power_of_two()
    }

    /// Makes places for more of the heaps before `end`. Says whether all have one.
    fn make_places(&mut self, end: usize, allowance: &mut Allowance) -> bool {
        const PLACES_A_UNIT: usize = 16;
        let count = allowance.affords(end.saturating_sub(self.nimbers.len()), PLACES_A_UNIT);
        self.nimbers.resize(self.nimbers.len() + count, 0);
        allowance.charge(count / PLACES_A_UNIT);
        self.nimbers.len() >= end
    }
}

enum Way {
    /// The work on the next heap, and a mark for each value.
    Plain(Mex, Vec<u8>),
    Splits(Box<Splits>),
    Rows(Box<Rows>),
}

pub(crate) struct Sweep {
    rules: Rc<HeapNotation>,
    limit: usize,
    known: Known,
    way: Way,
    /// False once a fast way has not suited the game or the memory.
    may_be_fast: bool,
    period: Option<Period>,
    /// The heaps that the last attempt at a proof had, and that attempt if it is under way.
    last_proof: usize,
    proof: Option<Proof>,
    pub progress: Option<Progress>,
}

impl Sweep {
    pub fn new(rules: Rc<HeapNotation>, limit: usize) -> Self {
        let (known, period, last_proof, proof, progress) = Default::default();
        let (way, may_be_fast) = (Way::Plain(Mex::zeroed(), Vec::new()), true);
        Self { rules, limit, known, way, may_be_fast, period, last_proof, proof, progress }
    }

    pub fn rules(&self) -> Rules<'_> {
        self.rules.rules()
    }

    pub fn sequence(&self) -> Sequence<'_> {
        Sequence { nimbers: self.known.all(), period: self.period }
    }

    pub fn bytes(&self) -> usize {
        let beside = match &self.way {
            Way::Plain(..) => 0,
            Way::Splits(splits) => splits.bytes(),
            Way::Rows(rows) => rows.bytes(),
        };
        size_of::<u16>() * self.known.nimbers.capacity() + beside
    }

    fn provable(&self) -> Option<HeapRules<'_>> {
        let Rules::Heaps(rules) = self.rules() else { return None };
        is_provable(rules).then_some(rules)
    }

    /// Sweeps until the [`sequence`](Self::sequence) has this heap's nimber, perhaps by a period.
    pub fn reach(&mut self, heap: u64, budget: &mut u32) -> Result<Poll<()>, Error> {
        self.progress = None;
        while self.sequence().get(heap).is_none() {
            let room = (self.limit / size_of::<u16>()).min(MOST_HEAPS);
            let total = if heap < room as u64 { heap as usize + 1 } else { usize::MAX };
            let (heaps, is_provable) = (self.known.heaps, self.provable().is_some());
            let is_proved_in_vain = self.last_proof >= room && self.proof.is_none();
            if total > room && (!is_provable || is_proved_in_vain) {
                let is_past_any = room == MOST_HEAPS || (!is_provable && heap >= MOST_HEAPS as u64);
                return Err(if is_past_any { Error::HeapTooLarge } else { Error::OutOfMemory });
            } else if *budget == 0 {
                self.progress = Some(Progress::new(heaps, total));
                return Ok(Poll::Pending);
            }
            // Where a heap is cheap and the end is near, trying for a period does not pay.
            let is_cheap = self.known.largest < 64 || matches!(self.way, Way::Rows(_));
            let is_near = total / 3 < heaps && heaps > FIRST_FAST_HEAP && is_cheap;
            let due = if is_provable && !is_near { next_proof(self.last_proof) } else { total };
            Allowance::within(budget, |allowance| match self.proof {
                None if heaps < due.min(room) => self.extend(due, total.min(room), allowance),
                _ => Ok(_ = self.prove(heaps, allowance)),
            })?;
        }
        Ok(Poll::Ready(()))
    }

    /// Tries for a period in so many heaps, or goes on with the attempt that is under way.
    pub fn prove(&mut self, heaps: usize, allowance: &mut Allowance) -> Poll<()> {
        let heaps = if self.proof.is_some() { self.last_proof } else { heaps };
        let (mut proof, unproved) = (self.proof.unwrap_or(Proof::NEW), self.period.is_none());
        let Some(rules) = self.provable().filter(|_| unproved) else { return Poll::Ready(()) };
        let found = proof.resume::<usize>(rules, &self.known.nimbers[..heaps], allowance);
        (self.last_proof, self.proof) = (heaps, found.is_pending().then_some(proof));
        found.map(|period| self.period = period)
    }

    /// Adds heaps on the way to `total`. It stops at `due`, unless it is in the middle of a stretch.
    fn extend(&mut self, due: usize, total: usize, allowance: &mut Allowance) -> Result<(), Error> {
        let heaps = self.known.heaps;
        let growth = if let Way::Rows(rows) = &self.way { rows.growth(&self.known) } else { 2 };
        let (wanted, capacity) =
            (growth.saturating_mul(heaps), (growth + growth / 2).saturating_mul(heaps));
        let capacity = capacity.max(2 * FIRST_FAST_HEAP);
        if self.known.nimbers.capacity() < total.min(wanted.saturating_add(FIRST_FAST_HEAP)) {
            let capacity = capacity.min(total.max(heaps + heaps / 2)).min(self.limit / 2);
            if room::reserve(&mut self.known.nimbers, capacity).is_err() {
                // The system has less than the limit.
                self.limit = (heaps + capacity).min(self.limit - 1).max(2 * heaps);
                return Ok(());
            }
        }
        let total = total.min(self.known.nimbers.capacity());
        let spare = self.limit.saturating_sub(size_of::<u16>() * self.known.nimbers.capacity());
        let (rules, known, end) = (self.rules.rules(), &mut self.known, due.min(total));
        let goes_on = match &mut self.way {
            // A microcontroller has no flash for the fast ways.
            Way::Rows(rows) if !Machine::THIS.is_small() => {
                rows.extend(rules, known, total, spare, allowance)
            }
            _ if !known.make_places(end, allowance) => true,
            Way::Splits(splits) if !Machine::THIS.is_small() => {
                splits.extend(known, end, allowance)?
            }
            Way::Plain(mex, marks) => {
                let is_fast_next = self.may_be_fast && !Machine::THIS.is_small();
                let end = if is_fast_next { end.min(FIRST_FAST_HEAP) } else { end };
                extend_plainly(rules, (mex, marks), known, end, allowance)?;
                !is_fast_next || known.heaps < FIRST_FAST_HEAP
            }
            _ => false,
        };
        if !goes_on {
            self.choose_way(spare);
        }
        Ok(())
    }

    fn choose_way(&mut self, spare: usize) {
        let last = core::mem::replace(&mut self.way, Way::Plain(Mex::zeroed(), Vec::new()));
        let fast = match (self.rules.rules(), last) {
            (_, Way::Rows(_)) => None,
            (Rules::Heaps(rules), _) if rules.can_split() => {
                Splits::new(rules, &self.known, spare).map(|splits| Way::Splits(splits.into()))
            }
            // In `all-but` nearly every heap has a nimber of its own.
            _ if matches!(*self.rules, HeapNotation::AllBut(_)) => None,
            (rules, _) => rules.is_subtraction().then(|| Way::Rows(Box::default())),
        };
        self.may_be_fast = fast.is_some();
        fast.into_iter().for_each(|way| self.way = way);
    }
}

fn extend_plainly(
    rules: Rules<'_>,
    (mex, marks): (&mut Mex, &mut Vec<u8>),
    known: &mut Known,
    end: usize,
    allowance: &mut Allowance,
) -> Result<(), Error> {
    while known.heaps < end && !allowance.is_spent() {
        marks.resize(known.values() + 1, 0);
        let nimber = match known.heaps {
            0 => 0,
            heap if rules.is_laskers() => laskers_nim(heap as u64).map_or(0, Nimber::get) as usize,
            _ => {
                let found = mex.resume::<usize>(rules, known.all(), marks, allowance);
                let Poll::Ready(nimber) = found else { break };
                nimber
            }
        };
        *mex = Mex::zeroed();
        known.push(nimber)?;
        allowance.charge(1);
    }
    Ok(())
}

/// A bit for each item that equals this one.
#[inline(always)]
fn bits_where<T: PartialEq>(items: &[T; 64], wanted: T) -> u64 {
    let mut bits = 0;
    for (bit, item) in items.iter().enumerate() {
        bits |= u64::from(*item == wanted) << bit;
    }
    bits
}
