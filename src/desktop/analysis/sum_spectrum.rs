//! The spectrum of a position in the notation.
//!
//! Each piece is walked alone. A position of the sum is one of each piece's, with their nimbers
//! XORed and their lengths added, so the sum's tallies follow from the pieces'.

use super::Spectrum;
use crate::desktop::position::{AnyRules, Piece, Position, State, Step};
use crate::desktop::room;
use crate::desktop::solver::bag::{self, Bag, Groups, Item, NIM, OVERFLOWED, groups};
use crate::rules::games::heaps::rules::Takes;
use crate::rules::{Error, Game, Progress};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{vec, vec::Vec};

type Watch<'a> = &'a mut dyn FnMut(Option<Progress>) -> bool;

/// The heaps that one heap has become, in no order. An empty one is left out.
struct Split<'a>(&'a dyn AnyRules);

/// Any number but Nim's, whose heaps of 1 would cancel.
const OWN_RULES: u8 = NIM + 1;

impl Split<'_> {
    fn pack(mut groups: Groups, states: impl Iterator<Item = State>) -> Option<Bag> {
        let mut heaps = states.filter(|state| state[0] > 0);
        heaps.try_for_each(|state| groups.insert(Item { rules: OWN_RULES, state }))?;
        groups.pack()
    }

    fn states(bag: Bag) -> Vec<State> {
        let each = groups(&bag).flat_map(|group| (0..group.count).map(move |_| group.item.state));
        let states = Vec::from_iter(each);
        if states.is_empty() { vec![State::default()] } else { states }
    }
}

impl Game for Split<'_> {
    type Position = Bag;
    type Move = (u8, Step);

    fn next_move(&self, bag: Bag, after: Option<(u8, Step)>) -> Option<(u8, Step)> {
        bag::next_move(&bag, after, |item, after| {
            Piece { rules: self.0, state: item.state }.next_step(after)
        })
    }

    fn play(&self, bag: Bag, (index, step): (u8, Step)) -> Bag {
        let mut groups = Groups::of(&bag);
        let piece =
            groups.take_from(index.into()).map(|item| Piece { rules: self.0, state: item.state });
        let played =
            piece.and_then(|piece| Self::pack(groups, piece.play(step).map(|left| left.state)));
        played.unwrap_or(OVERFLOWED)
    }

    fn check(&self, bag: Bag) -> Result<(), Error> {
        bag::check(&bag)
    }
}

/// A piece that stays one piece.
struct Single<'a>(&'a dyn AnyRules);

impl Game for Single<'_> {
    type Position = State;
    type Move = Step;

    fn next_move(&self, state: State, after: Option<Step>) -> Option<Step> {
        self.0.next_step(state, after)
    }

    fn play(&self, state: State, step: Step) -> State {
        self.0.play(state, step)
    }

    fn check(&self, state: State) -> Result<(), Error> {
        self.0.check(state)
    }
}

/// What is kept of one piece's spectrum.
struct Tallies {
    counts: Vec<u128>,
    /// By nimber: the least length, and the pieces of a position that has it.
    records: Vec<(usize, Vec<State>)>,
    /// Each length and nimber that occur together.
    pairs: BTreeSet<(usize, usize)>,
}

impl Tallies {
    /// `states` gives `None` for a position that the text cannot show in this piece's place.
    fn of<G: Game>(
        mut spectrum: Spectrum<'_, G>,
        states: impl Fn(G::Position) -> Option<Vec<State>>,
        goes_on: Watch<'_>,
    ) -> Result<Self, Error> {
        while spectrum.step(1 << 13)?.is_pending() {
            goes_on(spectrum.progress()).then_some(()).ok_or(Error::Stopped)?;
        }
        let report = spectrum.finish()?;
        let records =
            report.records().map(|record| Some((record.length, states(record.position)?)));
        Ok(Self {
            counts: report.counts().map(|count| count as u128).collect(),
            records: records.collect::<Option<_>>().ok_or(Error::InvalidPosition)?,
            pairs: report.positions().map(|at| (at.length, at.nimber.get() as usize)).collect(),
        })
    }

    fn of_piece(piece: Piece<'_>, memory: &mut [u8], goes_on: Watch<'_>) -> Result<Self, Error> {
        if piece.rules.on_heaps().is_some_and(|rules| !rules.is_subtraction()) {
            let start = Split::pack(Groups::of(&[]), [piece.state].into_iter());
            let spectrum = Spectrum::new(Split(piece.rules), start.unwrap_or(OVERFLOWED), memory);
            return Self::of(spectrum, |bag| Some(Split::states(bag)), goes_on);
        } else if piece.next_step(None).is_some_and(|step| piece.play(step).nth(1).is_some()) {
            return Err(Error::InvalidPosition);
        }
        let states = |at| piece.rules.nth_piece(at, 1).is_none().then(|| vec![at]);
        Self::of(Spectrum::new(Single(piece.rules), piece.state, memory), states, goes_on)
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
    /// Those of [`Spectrum::step`]; [`Error::NimberTooLarge`] if the sum's tallies are too many or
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

    /// The text of this position, with other pieces in the place of each that has a move.
    fn text_with<'s>(&self, mut pieces: impl Iterator<Item = &'s [State]>) -> String {
        let mut parts = self.parts.clone();
        for part in &mut parts {
            for state in core::mem::take(&mut part.pieces) {
                let others = part.rules.next_step(state, None).and_then(|_| pieces.next());
                part.pieces.extend(others.unwrap_or(&[state]));
            }
        }
        Position { parts, ..Self::default() }.to_string()
    }
}
