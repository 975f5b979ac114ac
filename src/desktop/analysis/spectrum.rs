//! The nimbers of all that play can reach from one position.
//!
//! A first pass lists the positions, and a second solves them, depth first. Neither uses the game's
//! formulas, `split` or `canonical`.
//!
//! The list begins with the options of scattered positions. In a large game nearly all of those are
//! new, so one that is too large is refused at about a move for each position that fits.

use super::reached::{Index, Reached};
use crate::rules::{Error, Game, Nimber, Progress};
use core::fmt;
use core::task::Poll;

/// A `length` that is not one: the position has not been started on, or is on the line of play.
const UNSOLVED: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;

/// A position that play reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solved<P> {
    /// The position.
    pub position: P,
    /// Its nimber.
    pub nimber: Nimber,
    /// The moves of its longest game.
    pub length: usize,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Lists the options of scattered positions, and has looked at so many.
    Probing(u32),
    /// Lists those of every position in turn.
    Listing,
    /// Goes down into each option that is not solved.
    Descending,
    /// Marks the options' nimbers, which are all known.
    Marking,
    /// Counts up to the first nimber that is not marked.
    Counting(u32),
    Done,
    Failed(Error),
}

/// Solves every position that play reaches from a start, in slices.
///
/// Positions that are equal count once, and mirror images count apart. Each takes
/// [`POSITION_BYTES`](Self::POSITION_BYTES), and a line of play takes a packed move and 4 bytes for
/// each move in it.
///
/// ```
/// use grundy::analysis::Spectrum;
/// use grundy::games::chomp::{Board, Chomp};
///
/// let mut memory = [0; 4096];
/// let report = Spectrum::new(Chomp, Board::rectangle(3, 4)?, &mut memory).finish()?;
/// assert_eq!((report.positions().len(), report.counts().next()), (34, Some(7)));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct Spectrum<'m, G: Game> {
    game: G,
    reached: Reached<'m, G::Position>,
    stage: Stage,
    /// The position that is being worked on, and the last of its moves that was looked at.
    current: Index,
    last: Option<G::Move>,
    /// The longest game so far from the current position.
    length: u32,
    solved: usize,
}

impl<'m, G: Game> Spectrum<'m, G> {
    /// The memory for each position: a packed one and 36 bytes.
    pub const POSITION_BYTES: usize = Reached::<G::Position>::ENTRY_BYTES;

    /// A spectrum that has not started. The memory's contents and alignment do not matter.
    pub fn new(game: G, start: G::Position, memory: &'m mut [u8]) -> Self {
        let mut reached = Reached::new(memory);
        let added = game.check(start).and_then(|()| reached.add(start, UNSOLVED));
        let stage = added.map_or_else(Stage::Failed, |()| Stage::Probing(0));
        Self { game, reached, stage, current: 0, last: None, length: 0, solved: 0 }
    }

    /// Looks at about `budget` moves; at least one.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], [`Error::Cycle`], [`Error::LossyPacking`], or what the game's
    /// `check` says. Later calls give the same error.
    pub fn step(&mut self, budget: u32) -> Result<Poll<()>, Error> {
        for _ in 0..budget.max(1) {
            let next = match self.stage {
                Stage::Probing(moves) => self.probe(moves),
                Stage::Listing => self.list(),
                Stage::Descending => self.descend(),
                Stage::Marking => self.mark(),
                Stage::Counting(nimber) => self.count(nimber),
                Stage::Done => return Ok(Poll::Ready(())),
                Stage::Failed(error) => return Err(error),
            };
            self.stage = next.unwrap_or_else(Stage::Failed);
        }
        Ok(Poll::Pending)
    }

    /// The positions that are solved, of all; `None` while they are still being listed.
    pub fn progress(&self) -> Option<Progress> {
        let is_listed = !matches!(self.stage, Stage::Probing(_) | Stage::Listing);
        is_listed.then(|| Progress::new(self.solved, self.reached.len()))
    }

    /// Steps to the end.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish(mut self) -> Result<SpectrumReport<'m, G>, Error> {
        while self.step(u32::MAX)?.is_pending() {}
        Ok(SpectrumReport(self.reached))
    }

    fn next_option(&mut self) -> Result<Option<G::Position>, Error> {
        let position = self.reached.position(self.current).ok_or(Error::LossyPacking)?;
        self.last = self.game.next_move(position, self.last);
        Ok(self.last.map(|mv| self.game.play(position, mv)))
    }

    fn next_listed_option(&mut self) -> Result<Option<Index>, Error> {
        let option = self.next_option()?;
        option.map(|option| self.reached.find(option).ok_or(Error::InvalidPosition)).transpose()
    }

    /// False if the current position has no further option.
    fn list_option(&mut self) -> Result<bool, Error> {
        let Some(option) = self.next_option()? else { return Ok(false) };
        self.game.check(option)?;
        self.reached.add(option, UNSOLVED).map(|()| true)
    }

    fn probe(&mut self, moves: u32) -> Result<Stage, Error> {
        const MOVES_A_POSITION: u32 = 4;
        let listed = self.reached.len() as u32;
        if moves / MOVES_A_POSITION > listed || moves == u32::MAX {
            (self.current, self.last) = (0, None);
            return Ok(Stage::Listing);
        } else if !self.list_option()? {
            self.current = moves.wrapping_mul(0x9E37_79B9) % listed;
        }
        Ok(Stage::Probing(moves + 1))
    }

    fn list(&mut self) -> Result<Stage, Error> {
        self.current += Index::from(!self.list_option()?);
        Ok(if self.current as usize == self.reached.len() { self.open(0) } else { Stage::Listing })
    }

    fn open(&mut self, index: Index) -> Stage {
        self.reached.edit(index, |entry| entry.length = OPEN);
        (self.current, self.last) = (index, None);
        Stage::Descending
    }

    fn descend(&mut self) -> Result<Stage, Error> {
        let Some((option, mv)) = self.next_listed_option()?.zip(self.last) else {
            self.length = 0;
            return Ok(Stage::Marking);
        };
        match self.reached.entry(option).length {
            OPEN => Err(Error::Cycle),
            UNSOLVED => self.reached.push((self.current, mv)).map(|()| self.open(option)),
            _ => Ok(Stage::Descending),
        }
    }

    fn mark(&mut self) -> Result<Stage, Error> {
        let Some(option) = self.next_listed_option()? else { return Ok(Stage::Counting(0)) };
        let (option, marker) = (self.reached.entry(option), Some(self.current));
        self.reached.edit(option.nimber, |entry| entry.marked_by.set(marker));
        self.length = self.length.max(option.length.saturating_add(1));
        Ok(Stage::Marking)
    }

    fn count(&mut self, nimber: u32) -> Result<Stage, Error> {
        let (current, length, tally) = (self.current, self.length, self.reached.entry(nimber));
        if tally.marked_by.get() == Some(current) {
            return Ok(Stage::Counting(nimber + 1));
        }
        self.reached.edit(current, |entry| (entry.nimber, entry.length) = (nimber, length));
        let is_shorter = |record| length < self.reached.entry(record).length;
        let record = tally.record.get().filter(|&record| !is_shorter(record)).or(Some(current));
        self.reached.edit(nimber, |entry| {
            entry.count += 1;
            entry.record.set(record);
        });
        self.reached.edit(length, |entry| entry.largest.set(entry.largest.get().max(Some(nimber))));
        self.solved += 1;

        let Some((parent, mv)) = self.reached.pop::<(Index, G::Move)>()? else {
            return Ok(Stage::Done);
        };
        (self.current, self.last) = (parent, Some(mv));
        Ok(Stage::Descending)
    }
}

/// What a [`Spectrum`] has found. Every nimber up to the largest occurs, as does every length.
pub struct SpectrumReport<'m, G: Game>(Reached<'m, G::Position>);

impl<G: Game> SpectrumReport<'_, G> {
    fn solved(&self, index: Index) -> Solved<G::Position> {
        let (entry, position) = (self.0.entry(index), self.0.position(index));
        let position = position.expect("each position was unpacked when it was listed");
        Solved { position, nimber: Nimber::new(entry.nimber.into()), length: entry.length as usize }
    }

    /// Every position, the start first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Solved<G::Position>> {
        (0..self.0.len()).map(|index| self.solved(index as Index))
    }

    /// How many positions have nimber 0, 1, 2 and so on.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.0.entries().map(|entry| entry.count as usize).take_while(|&count| count > 0)
    }

    /// For each nimber from 0, a position whose longest game is the shortest.
    pub fn records(&self) -> impl Iterator<Item = Solved<G::Position>> {
        self.0.entries().map_while(|entry| Some(self.solved(entry.record.get()?)))
    }

    /// For each `n` from 0, the largest nimber of a position whose longest game has `n` moves.
    pub fn growth(&self) -> impl Iterator<Item = Nimber> {
        self.0.entries().map_while(|entry| Some(Nimber::new(entry.largest.get()?.into())))
    }
}

macro_rules! show_positions {
    ($($name:ident.$reached:tt),*) => {$(
        impl<G: Game> fmt::Debug for $name<'_, G> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = f.debug_struct(stringify!($name));
                fields.field("positions", &self.$reached.len()).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "defmt")]
        impl<G: Game> defmt::Format for $name<'_, G> {
            fn format(&self, f: defmt::Formatter<'_>) {
                let positions = self.$reached.len();
                defmt::write!(f, "{=str} {{ positions: {} }}", stringify!($name), positions);
            }
        }
    )*};
}

show_positions!(Spectrum.reached, SpectrumReport.0);
