//! The spectrum of a position in the notation.
//!
//! Each piece is walked alone. A position of the sum is one of each piece's, with their nimbers
//! XORed and their lengths added, so the sum's tallies follow from the pieces'.

use super::pieces::{Watch, visit_all};
use crate::desktop::position::{Piece, Position, State};
use crate::desktop::room;
use crate::rules::Error;
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{vec, vec::Vec};

/// What is kept of one piece's spectrum.
struct Tallies {
    counts: Vec<u128>,
    /// By nimber: the least length, and the pieces of a position that has it.
    records: Vec<(usize, Vec<State>)>,
    /// Each length and nimber that occur together.
    pairs: BTreeSet<(usize, usize)>,
}

impl Tallies {
    fn of_piece(piece: Piece<'_>, memory: &mut [u8], goes_on: Watch<'_>) -> Result<Self, Error> {
        let (mut counts, mut records, mut pairs) = (Vec::new(), Vec::new(), BTreeSet::new());
        visit_all(piece, memory, goes_on, &mut |solved| {
            let (nimber, length) = (solved.nimber.get() as usize, solved.length);
            while counts.len() <= nimber {
                room::push(&mut counts, 0)?;
                room::push(&mut records, (usize::MAX, Vec::new()))?;
            }
            counts[nimber] += 1;
            pairs.insert((length, nimber));
            if length < records[nimber].0 {
                records[nimber] = (length, (solved.position)().ok_or(Error::InvalidPosition)?);
            }
            Ok(())
        })?;
        Ok(Self { counts, records, pairs })
    }
}

/// The spectrum of a position in the notation; see [`Position::spectrum`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SumSpectrum {
    /// How many positions have nimber 0, 1, 2 and so on.
    pub counts: Vec<u128>,
    /// By nimber: the least length of a longest game, and a position that has it.
    pub records: Vec<(usize, String)>,
    /// For each `n` from 0, the largest nimber of a position whose longest game has `n` moves.
    pub growth: Vec<usize>,
}

/// The pieces so far, added up.
struct Running {
    counts: Vec<u128>,
    /// By nimber: the least length, and the nimber of each piece that gives it.
    records: Vec<(usize, Vec<usize>)>,
    pairs: BTreeSet<(usize, usize)>,
}

impl Running {
    /// The most pairs of a length and a nimber, which take about 100 MB.
    const MOST_PAIRS: usize = 3 << 20;

    fn with(&self, piece: &Tallies, goes_on: Watch<'_>) -> Result<Self, Error> {
        let mut tick = || goes_on(None).then_some(()).ok_or(Error::Stopped);
        let values = self.counts.len().max(piece.counts.len()).next_power_of_two();
        let (mut counts, mut records) = (vec![0u128; values], vec![(usize::MAX, vec![]); values]);
        for (old, (&count, (length, nimbers))) in self.counts.iter().zip(&self.records).enumerate()
        {
            for (new, (&times, (more, _))) in piece.counts.iter().zip(&piece.records).enumerate() {
                let sum =
                    count.checked_mul(times).and_then(|both| both.checked_add(counts[old ^ new]));
                counts[old ^ new] = sum.ok_or(Error::NimberTooLarge)?;
                if length + more < records[old ^ new].0 {
                    records[old ^ new] = (length + more, [&nimbers[..], &[new]].concat());
                }
            }
            tick()?;
        }
        // The nimbers that occur are those up to the largest.
        counts.retain(|&count| count > 0);
        records.truncate(counts.len());

        let mut pairs = BTreeSet::new();
        for (length, old) in &self.pairs {
            room::is_free(64 * piece.pairs.len()).then_some(()).ok_or(Error::OutOfMemory)?;
            pairs.extend(piece.pairs.iter().map(|(more, new)| (length + more, old ^ new)));
            if pairs.len() > Self::MOST_PAIRS.max(piece.pairs.len()) {
                return Err(Error::NimberTooLarge);
            }
            tick()?;
        }
        Ok(Self { counts, records, pairs })
    }
}

impl Position {
    /// The nimbers of all that play can reach, found in so many bytes for each piece. `goes_on` is
    /// asked now and then, and stops the work if it gives false.
    ///
    /// # Errors
    /// Those of [`Spectrum::step`](super::Spectrum::step); [`Error::NimberTooLarge`] if the sum's tallies are too many or
    /// too large; [`Error::InvalidPosition`] for a game whose pieces have no text of their own.
    pub fn spectrum(&self, most_bytes: usize, goes_on: Watch<'_>) -> Result<SumSpectrum, Error> {
        let memory = &mut room::zeroed_up_to(most_bytes)?;
        let records = vec![(0, vec![])];
        let mut sum = Running { counts: vec![1], records, pairs: BTreeSet::from([(0, 0)]) };
        let mut states = Vec::new();
        for &place in &self.live {
            let tallies = Tallies::of_piece(self.piece(place), memory, goes_on);
            let tallies = tallies.map_err(|error| self.explain(error))?;
            sum = sum.with(&tallies, goes_on)?;
            states.push(tallies.records);
        }
        let mut growth = vec![0; sum.pairs.iter().map(|pair| pair.0 + 1).max().unwrap_or(0)];
        sum.pairs.iter().for_each(|&(length, nimber)| growth[length] = nimber.max(growth[length]));
        let mut records = Vec::new();
        for (length, nimbers) in &sum.records {
            let pieces = states.iter().zip(nimbers).map(|(states, &nimber)| &states[nimber].1[..]);
            records.push((*length, self.text_with(pieces)));
            goes_on(None).then_some(()).ok_or(Error::Stopped)?;
        }
        Ok(SumSpectrum { counts: sum.counts, records, growth })
    }
}
