//! The list of a position's unsolved options, which a game that prunes keeps on the stack.
//!
//! The first pass rules out the values of the options that are solved already, and lists the others
//! with their costs. Each later pass takes them cheapest first. It is a selection sort that goes
//! only as far as the pass does: the tried entries lie in order at the front of the list.

use super::batch::{Batch, ByteNimber, LANES, Places};
use super::bounds::{LARGEST, NimberBounds, PackedBounds, SmallSet};
use super::frame::FrameOf;
use super::search::Search;
use super::tally::{Unsolved, discounted};
use crate::memory::pack::{self, Pack};
use crate::{Error, Game};

/// The listed moves that one step chooses among, so that a long list does not make it long.
const MOST_COMPARED: usize = 256;

/// A cost and a move. A [`Shortcut`] may follow.
type Entry<G> = (u32, <G as Game>::Move);
/// The option's only unsolved part, and the nim-sum of the others; no sum if more are unsolved.
/// It saves splitting the option again.
type Shortcut<G> = (<G as Game>::Position, ByteNimber);

impl<G: Game> Search<'_, G> {
    /// Batches pay only where vector registers hold several positions.
    pub const TAKES_BATCHES: bool = G::MACHINE.is_wide();
    pub const KEEPS_SHORTCUTS: bool = G::HAS_BATCHES && Self::TAKES_BATCHES;
    /// The bytes of one listed option.
    pub const LISTED: usize = pack::size::<Entry<G>>()
        + if Self::KEEPS_SHORTCUTS { pack::size::<Shortcut<G>>() } else { 0 };

    #[inline]
    fn write_entry(slot: &mut [u8], entry: Entry<G>, shortcut: Shortcut<G>) {
        let written = if Self::KEEPS_SHORTCUTS {
            pack::write(slot, (entry, shortcut))
        } else {
            pack::write(slot, entry)
        };
        debug_assert!(written.is_some());
    }

    #[inline(always)]
    pub fn list(&mut self, frame: &mut FrameOf<G>, cost: u32, mv: G::Move) -> Result<(), Error> {
        if G::Move::unpack(mv.pack()) != Some(mv) {
            return Err(Error::LossyPacking);
        }
        Self::write_entry(
            self.stack.grow(Self::LISTED)?,
            (cost, mv),
            (frame.position, ByteNimber::NONE),
        );
        frame.list_bytes += Self::LISTED;
        Ok(())
    }

    /// Rules out or lists each option of a batch. False if the pass is over.
    ///
    /// Which lookups hit cannot be guessed, so nothing here branches on it.
    #[inline(always)]
    pub fn list_batch(
        &mut self,
        frame: &mut FrameOf<G>,
        batch: &Batch<G::Position, G::Move>,
    ) -> Result<bool, Error> {
        debug_assert!((1..=LANES).contains(&batch.len));
        let (len, parts) = (batch.len.min(LANES), &batch.parts);
        let (mut known, mut unknown) = ([PackedBounds::UNKNOWN; 2 * LANES], Places::EMPTY);
        for (place, known) in known.iter_mut().enumerate() {
            let nimber = parts.nimbers[place].get();
            *known = nimber
                .map_or(NimberBounds::UNKNOWN, |nimber| NimberBounds::Exactly(nimber.into()))
                .packed();
            unknown.add_if(place, nimber.is_none());
        }
        for place in unknown.in_first(len) {
            known[place] = self.cache.get_evenly(parts.keys[place]);
        }
        let (mut ruled_out, mut unsolved) = (SmallSet::EMPTY, Places::EMPTY);
        for lane in 0..LANES {
            let value = known[lane].nim_sum_or_more(known[LANES + lane]);
            ruled_out.add(if lane < len { SmallSet::of(value.into()) } else { SmallSet::EMPTY });
            unsolved.add_if(lane, value > LARGEST);
        }
        frame.ruled_out.add(ruled_out);
        frame.mv = batch.moves.get(len.wrapping_sub(1)).copied();
        if frame.ruled_out.refutes(frame.asked) {
            return Ok(true);
        }

        let unsolved = unsolved.in_first(len);
        let slots = self.stack.grow(unsolved.len() * Self::LISTED)?;
        frame.list_bytes += slots.len();
        for (slot, lane) in slots.chunks_exact_mut(Self::LISTED).zip(unsolved) {
            // `open` is the place of a part that is unsolved; the `other` may be too.
            let lane = lane % LANES;
            let open = lane + LANES * usize::from(known[lane].is_exact());
            let other = open ^ LANES;
            let cost_at = |place: usize| {
                discounted(parts.costs[place], known[place] != PackedBounds::UNKNOWN)
            };
            let cost = batch.costs[lane]
                + cost_at(open)
                + cost_at(other) * u32::from(!known[other].is_exact());
            let shortcut = (parts.keys[open], ByteNimber::new(known[other].nimber_or_more()));
            Self::write_entry(slot, (cost, batch.moves[lane]), shortcut);
        }
        Ok(len == LANES)
    }

    /// The cheapest of the next moves that this pass has not tried.
    // Inlined into the search, it is miscompiled for AVR by Rust 1.95 with overflow checks on.
    #[cfg_attr(not(target_arch = "avr"), inline(always))]
    #[cfg_attr(target_arch = "avr", inline(never))]
    pub fn next_listed(&mut self, frame: &mut FrameOf<G>) -> Option<G::Move> {
        debug_assert!(frame.tried_bytes <= frame.list_bytes);
        let untried = self.stack.top(frame.list_bytes - frame.tried_bytes);
        let length = untried.len().min(Self::LISTED.saturating_mul(MOST_COMPARED));
        let untried = untried.get_mut(..length)?;
        let cost = |entry: &[u8]| {
            entry.first_chunk().map_or(0, |cost| u64::from(u32::from_le_bytes(*cost)))
        };
        // With the index below the cost in one number, a minimum finds both without a branch.
        let ranked = untried
            .chunks_exact(Self::LISTED)
            .zip(0..)
            .map(|(entry, index)| cost(entry) << 32 | index);
        let cheapest = ranked.min()? as u32 as usize * Self::LISTED;
        let (first, rest) = untried.split_at_mut_checked(Self::LISTED)?;
        if let Some(other) = rest.get_mut(cheapest.wrapping_sub(Self::LISTED)..cheapest) {
            first.swap_with_slice(other);
        }
        frame.tried_bytes += Self::LISTED;
        pack::read::<Entry<G>>(first.get(..pack::size::<Entry<G>>())?).map(|(_, mv)| mv)
    }

    /// If the option that was taken from the list last has a shortcut, does what `Tally::survey`
    /// would do, and returns its result.
    #[inline(always)]
    pub fn take_shortcut(
        &mut self,
        frame: &mut FrameOf<G>,
    ) -> Option<Option<Unsolved<G::Position>>> {
        let offset =
            self.stack.len - frame.list_bytes + frame.tried_bytes - pack::size::<Shortcut<G>>();
        let (part, others) = self.stack.get::<Shortcut<G>>(offset).ok()?;
        frame.tally.sum = others.get()?.into();
        Some(match self.cache.get_evenly(part).get() {
            NimberBounds::Exactly(value) => {
                frame.tally.count(value);
                None
            }
            NimberBounds::NoneOf(ruled_out) => Some(Unsolved::alone(part, ruled_out)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{bounds::Asked, cache::Cache, cache::Extent, frame::Frame, stack::Stack};
    use super::*;
    use crate::Convention;
    use crate::games::cram::{Cram, Domino};

    fn with_search(cram: Cram, test: impl FnOnce(&mut Search<'_, Cram>, &mut FrameOf<Cram>)) {
        let (mut stack, mut extent) = ([0xFF; 1000], Extent::empty());
        let mut search = Search {
            game: &cram,
            convention: Convention::Normal,
            stack: Stack { bytes: &mut stack, len: 0 },
            peak_stack: &mut 0,
            cache: Cache::new(&mut [], &mut extent),
            evictions: &mut 0,
            patience: 0,
        };
        let whole = Unsolved::alone(cram.empty(), SmallSet::EMPTY);
        test(&mut search, &mut Frame::new(whole, Asked::Exactly, true));
    }

    #[test]
    fn each_pass_takes_every_move_cheapest_first() {
        with_search(Cram::new(1, 8).unwrap(), |search, frame| {
            for (column, cost) in (0..).zip([7, u32::MAX, 0, 256, 1]) {
                search.list(frame, cost, Domino { row: 0, column, vertical: false }).unwrap();
            }
            for _ in 0..2 {
                let columns = core::iter::from_fn(|| search.next_listed(frame)).map(|mv| mv.column);
                assert!(columns.eq([2, 4, 0, 3, 1]));
                frame.tried_bytes = 0;
            }
        });
    }

    /// A strip of 7 leaves 5, 1 + 4 or 2 + 3 cells. The rules know the nimbers of 5 (0), 2 and 3
    /// (1 each), but not that of 4.
    #[test]
    fn a_batch_rules_out_the_solved_options_and_lists_the_others() {
        let cram = Cram::new(1, 7).unwrap();
        with_search(cram, |search, frame| {
            let batch = cram.next_batch(cram.empty(), None).unwrap();
            assert_eq!(search.list_batch(frame, &batch), Ok(false));
            let mut listed = [false; 6];
            while let Some(mv) = search.next_listed(frame) {
                listed[usize::from(mv.column)] = true;
            }
            assert_eq!(frame.ruled_out, SmallSet::of(0));
            assert_eq!(listed, [true, true, false, false, true, true]);
        });
    }
}
