//! Adding up a position from its parts.
//!
//! A tally holds no part, only a bit for each that is counted. Splitting the position again gives
//! the same parts in the same order, so a frame needs 16 bytes however many there are. Two equal
//! parts cancel without being solved.

use super::bounds::{NimberBounds, SmallSet};
use super::cache::Cache;
use crate::rules::memory::impl_pack;
use crate::rules::{Convention, Error, Game, Outcome, Pack, Settings};

/// The nim-sum of the parts that are solved so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub sum: u64,
    /// A bit for each part, in the order of splitting, that is in `sum`.
    counted: u32,
    /// The bit of the part that is being solved; 0 if that is the only one left.
    awaited: u32,
}

impl_pack!(Tally { sum: u64, counted: u32, awaited: u32 });

/// The part to solve next.
#[derive(Clone, Copy)]
pub(super) struct Unsolved<P> {
    pub part: P,
    pub ruled_out: SmallSet,
    /// The cost of all unsolved parts.
    pub cost: u32,
    bit: u32,
}

impl<P> Unsolved<P> {
    pub fn alone(part: P, ruled_out: SmallSet) -> Self {
        Self { part, ruled_out, cost: 0, bit: 0 }
    }

    /// Its place among the position's [`parts`].
    pub fn index(&self) -> u8 {
        self.bit.trailing_zeros() as u8
    }
}

/// A part that was met before is likelier to be settled by what is cached.
#[inline]
fn discounted(cost: u32, was_met: bool) -> u32 {
    if was_met { cost - cost / 8 } else { cost }
}

impl Tally {
    /// A function: copying a constant would make a Cortex-M0 link `memcpy`.
    #[inline]
    pub const fn empty() -> Self {
        Self { sum: 0, counted: 0, awaited: 0 }
    }

    #[inline]
    pub fn awaits_last(&self) -> bool {
        self.awaited == 0
    }

    /// Counts the part that was being solved.
    #[inline]
    pub fn count(&mut self, value: u64) {
        self.sum ^= value;
        self.counted |= self.awaited;
    }

    /// Counts every part that needs no work, and picks one of the rest. The hardest is left to the
    /// end, when one question about it may be enough.
    #[inline(always)]
    pub fn survey<G: Game>(
        &mut self,
        game: &G,
        convention: Convention,
        cache: &mut Cache<'_, G>,
        position: G::Position,
    ) -> Result<Option<Unsolved<G::Position>>, Error> {
        game.check(position)?;
        'again: loop {
            let (mut hardest, mut easier) = (None::<Unsolved<G::Position>>, None);
            let (mut rest, mut bit, mut total) = (Some(position), 1u32, 0u32);
            while let Some(whole) = rest {
                // What is left when the bits run out is solved as one part.
                let halves = if convention == Convention::Normal && bit << 1 != 0 {
                    game.split(whole)
                } else {
                    None
                };
                rest = halves.map(|(_, rest)| rest);
                if self.counted & bit == 0 {
                    let part = halves.map_or(whole, |(part, _)| part);
                    match look_up(
                        game,
                        convention,
                        part,
                        #[inline(always)]
                        |key| cache.get(key),
                    )? {
                        (_, NimberBounds::Exactly(value)) => {
                            self.sum ^= value;
                            self.counted |= bit;
                        }
                        (part, NimberBounds::NoneOf(ruled_out)) => {
                            let cost =
                                discounted(game.part_cost(part), ruled_out != SmallSet::EMPTY);
                            let this = Unsolved { part, ruled_out, cost, bit };
                            total = total.saturating_add(cost);
                            match hardest {
                                Some(twin) if twin.part == part => {
                                    self.counted |= twin.bit | bit;
                                    continue 'again;
                                }
                                Some(other) if other.cost > cost => easier = Some(this),
                                _ => easier = hardest.replace(this),
                            }
                        }
                    }
                }
                bit <<= 1;
            }
            self.awaited = easier.map_or(0, |easier| easier.bit);
            return Ok(easier.or(hardest).map(|next| Unsolved { cost: total, ..next }));
        }
    }
}

/// Whether a position may have a tally to keep. Where flash is short this asks the game, so that
/// the compiler drops the code for tallies from a game that never splits.
#[inline(always)]
pub(super) fn may_split<G: Game>(game: &G, position: impl FnOnce() -> Option<G::Position>) -> bool {
    #[inline(never)]
    fn splits<G: Game>(game: &G, position: G::Position) -> bool {
        game.split(position).is_some()
    }
    !const { G::MACHINE.is_small() } || position().is_some_and(|position| splits(game, position))
}

/// The parts that [`Tally::survey`] counts, in the order of its bits and not made canonical.
pub(super) fn parts<G: Game>(game: &G, position: G::Position) -> impl Iterator<Item = G::Position> {
    let mut rest = Some(position);
    (1..=u32::BITS).map_while(move |count| {
        let whole = rest?;
        let halves = if count < u32::BITS { game.split(whole) } else { None };
        rest = halves.map(|(_, rest)| rest);
        Some(halves.map_or(whole, |(part, _)| part))
    })
}

pub(super) fn has_moves_in_several_parts<G: Game>(game: &G, position: G::Position) -> bool {
    parts(game, position).filter(|&part| game.next_move(part, None).is_some()).nth(1).is_some()
}

/// The part's canonical form, and what the rules or the cache know of it.
// On AVR a function can outgrow the reach of its own jumps, and then does not link.
#[cfg_attr(not(target_arch = "avr"), inline(always))]
pub(super) fn look_up<G: Game>(
    game: &G,
    convention: Convention,
    part: G::Position,
    cached: impl FnOnce(G::Position) -> NimberBounds,
) -> Result<(G::Position, NimberBounds), Error> {
    match convention {
        Convention::Normal => {
            if let Some(nimber) = game.known_nimber(part) {
                return Ok((part, NimberBounds::Exactly(nimber.get())));
            }
        }
        Convention::Misere if game.next_move(part, None).is_none() => {
            return Ok((part, NimberBounds::WON));
        }
        Convention::Misere => {}
    }
    let outcome = game.known_outcome(part, convention);
    if outcome == Some(Outcome::P) {
        return Ok((part, NimberBounds::Exactly(0)));
    }
    let key = game.canonical(part);
    if G::Position::unpack(key.pack()) != Some(key) {
        return Err(Error::LossyPacking);
    }
    Ok(match cached(key) {
        NimberBounds::NoneOf(mut values) if outcome == Some(Outcome::N) => {
            values.add(SmallSet::of(0));
            (key, NimberBounds::NoneOf(values))
        }
        bounds => (key, bounds),
    })
}
