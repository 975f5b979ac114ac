//! The list of a position's unsolved options, which a game that prunes keeps on the stack.
//!
//! The first pass rules out the values of the options that are solved already, and lists the others
//! with their costs. Each later pass takes them cheapest first. It is a selection sort that goes
//! only as far as the pass does: the tried entries lie in order at the front of the list.

use super::frame::FrameOf;
use super::search::Search;
use crate::rules::memory::pack::{self, Pack};
use crate::rules::{Error, Game};

/// The listed moves that one step chooses among, so that a long list does not make it long.
const MOST_COMPARED: usize = 256;

/// A cost and a move.
type Entry<G> = (u32, <G as Game>::Move);

impl<G: Game> Search<'_, G> {
    /// The bytes of one listed option.
    pub const LISTED: usize = pack::size::<Entry<G>>();

    #[inline]
    pub fn list(&mut self, frame: &mut FrameOf<G>, cost: u32, mv: G::Move) -> Result<(), Error> {
        if G::Move::unpack(mv.pack()) != Some(mv) {
            return Err(Error::LossyPacking);
        }
        self.stack.push::<Entry<G>>((cost, mv))?;
        frame.list_bytes += Self::LISTED;
        Ok(())
    }

    /// The cheapest of the next moves that this pass has not tried.
    // Rust 1.95's AVR back end compiles this wrongly if it is inlined, with overflow checks on.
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
        pack::read::<Entry<G>>(first).map(|(_, mv)| mv)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{
        bounds::Asked, bounds::SmallSet, cache::Cache, cache::Extent, frame::Frame, stack::Stack,
        tally::Unsolved,
    };
    use super::*;
    use crate::rules::Convention;
    use crate::rules::games::cram::{Cram, Domino};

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
}
