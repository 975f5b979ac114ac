//! The list of a position's unsolved options, which a game that prunes keeps on the stack.

use super::knowledge::{Knowledge, bit, small};
use super::search::{FrameOf, Search};
use super::tally::{Unsolved, discounted};
use crate::memory::pack::{self, Pack};
use crate::solver::batch::{LANES, UNKNOWN};
use crate::{Error, Game};

/// The listed moves that one step chooses among, so that a long list does not make it long.
const MOST_COMPARED: usize = 256;

/// A cost and a move. In a game with batches, a [`Shortcut`] follows.
type Entry<G> = (u32, <G as Game>::Move);
/// The option's only unsolved part, and the nim-sum of the others; or [`UNKNOWN`] if there are more.
type Shortcut<G> = (<G as Game>::Position, u8);

impl<G: Game> Search<'_, G> {
    pub const HAS_BATCHES: bool = G::HAS_BATCHES && G::MACHINE.is_wide();
    pub const LISTED: usize =
        pack::size::<Entry<G>>() + if Self::HAS_BATCHES { pack::size::<Shortcut<G>>() } else { 0 };

    #[inline(always)]
    pub fn list(&mut self, frame: &mut FrameOf<G>, cost: u32, mv: G::Move) -> Result<(), Error> {
        if G::Move::unpack(mv.pack()) != Some(mv) {
            return Err(Error::LossyPacking);
        }
        let slot = self.stack.grow(Self::LISTED)?;
        frame.notes += Self::LISTED;
        if Self::HAS_BATCHES {
            pack::write(slot, ((cost, mv), (frame.position, UNKNOWN)))
        } else {
            pack::write(slot, (cost, mv))
        };
        Ok(())
    }

    /// Notes or lists the next few options. False if there are no more.
    #[inline(always)]
    pub fn list_batch(&mut self, frame: &mut FrameOf<G>) -> Result<bool, Error> {
        let Some(batch) = self.game.next_batch(frame.position, frame.mv) else { return Ok(false) };
        let len = batch.len.min(LANES);
        // Which lookups hit cannot be guessed, so nothing here branches on it.
        let (parts, mut known, mut unknown) = (&batch.parts, [0; 2 * LANES], 0u64);
        for (part, known) in known.iter_mut().enumerate() {
            *known = Knowledge::Exactly(parts.nimbers[part].into()).pack();
            unknown |= u64::from(parts.nimbers[part] == UNKNOWN) << part;
        }
        unknown &= ((1 << len) - 1) * (1 << LANES | 1);
        while unknown != 0 {
            let part = unknown.trailing_zeros() as usize % (2 * LANES);
            known[part] = self.cache.get_evenly(parts.keys[part]);
            unknown &= unknown - 1;
        }
        let (mut ruled_out, mut unsolved) = (0, 0u32);
        for lane in 0..LANES {
            let (first, rest) = (known[lane], known[LANES + lane]);
            let is_solved = Knowledge::is_exact(first & rest);
            ruled_out |= if is_solved & (lane < len) { bit(small((first ^ rest).into())) } else { 0 };
            unsolved |= u32::from(!is_solved & (lane < len)) << lane;
        }
        frame.ruled_out |= ruled_out;
        frame.mv = batch.moves.get(len.wrapping_sub(1)).copied();
        if frame.ruled_out & bit(frame.asked) != 0 {
            return Ok(true);
        }

        let slots = self.stack.grow(unsolved.count_ones() as usize * Self::LISTED)?;
        frame.notes += slots.len();
        for slot in slots.chunks_exact_mut(Self::LISTED) {
            let lane = unsolved.trailing_zeros() as usize % LANES;
            unsolved &= unsolved - 1;
            let open = lane + LANES * usize::from(Knowledge::is_exact(known[lane]));
            let other = open ^ LANES;
            let other_cost =
                discounted(parts.costs[other], known[other]) * u32::from(!Knowledge::is_exact(known[other]));
            let cost = batch.costs[lane] + discounted(parts.costs[open], known[open]) + other_cost;
            let sum = (known[other] ^ Knowledge::Exactly(0).pack()).min(UNKNOWN.into()) as u8;
            pack::write(slot, ((cost, batch.moves[lane]), (parts.keys[open], sum)));
        }
        Ok(len == LANES)
    }

    /// The cheapest of the next moves that this pass has not tried. Most passes end after a few, so
    /// the list is sorted only that far.
    // Inlined into the search, it is miscompiled for AVR by Rust 1.95 with overflow checks on.
    #[cfg_attr(not(target_arch = "avr"), inline(always))]
    #[cfg_attr(target_arch = "avr", inline(never))]
    pub fn next_listed(&mut self, frame: &mut FrameOf<G>) -> Option<G::Move> {
        let untried = self.stack.top(frame.notes - frame.listed);
        let length = untried.len().min(Self::LISTED.saturating_mul(MOST_COMPARED));
        let untried = untried.get_mut(..length)?;
        let cost = |entry: &[u8]| entry.first_chunk().map_or(0, |cost| u64::from(u32::from_le_bytes(*cost)));
        let ranked = untried.chunks_exact(Self::LISTED).zip(0..).map(|(entry, index)| cost(entry) << 32 | index);
        let cheapest = ranked.min()? as u32 as usize * Self::LISTED;
        let (first, rest) = untried.split_at_mut_checked(Self::LISTED)?;
        if let Some(other) = rest.get_mut(cheapest.wrapping_sub(Self::LISTED)..cheapest) {
            first.swap_with_slice(other);
        }
        frame.listed += Self::LISTED;
        pack::read::<Entry<G>>(first.get(..pack::size::<Entry<G>>())?).map(|(_, mv)| mv)
    }

    /// Tallies the option that was taken from the list last, if it was listed with one unsolved part.
    #[inline(always)]
    pub fn take_shortcut(&mut self, frame: &mut FrameOf<G>) -> Option<Option<Unsolved<G::Position>>> {
        let offset = self.stack.len - frame.notes + frame.listed - pack::size::<Shortcut<G>>();
        let (part, sum) = self.stack.get::<Shortcut<G>>(offset).ok().filter(|&(_, sum)| sum != UNKNOWN)?;
        frame.tally.sum = sum.into();
        Some(match Knowledge::unpack(self.cache.get_evenly(part)) {
            Knowledge::Exactly(value) => {
                frame.tally.count(value);
                None
            }
            Knowledge::NoneOf(ruled_out) => Some(Unsolved::alone(part, ruled_out)),
        })
    }
}
