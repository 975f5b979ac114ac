//! The lost positions that play reaches: each choice of one for each piece whose nimbers cancel.

use super::pieces::{Watch, visit_all};
use crate::desktop::position::{Piece, Position, State};
use crate::desktop::room;
use crate::rules::{Error, Nimber};
use alloc::string::String;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// The positions that one piece can come to.
#[derive(Default)]
struct Choices {
    /// Each one's nimber, and where its pieces lie in `states`. They are sorted by nimber.
    positions: Vec<(Nimber, Range<usize>)>,
    states: Vec<State>,
}

impl Choices {
    fn of(
        piece: Piece<'_>,
        is_alone: bool,
        memory: &mut [u8],
        goes_on: Watch<'_>,
    ) -> Result<Self, Error> {
        let Self { mut positions, mut states } = Self::default();
        visit_all(piece, memory, goes_on, &mut |solved| {
            if is_alone && solved.nimber != Nimber::ZERO {
                return Ok(());
            }
            let (start, own) = (states.len(), (solved.position)().ok_or(Error::InvalidPosition)?);
            own.into_iter().try_for_each(|state| room::push(&mut states, state))?;
            room::push(&mut positions, (solved.nimber, start..states.len()))
        })?;
        let order = |(nimber, own): &(Nimber, Range<usize>)| (*nimber, &states[own.clone()]);
        positions.sort_unstable_by(|first, second| order(first).cmp(&order(second)));
        Ok(Self { positions, states })
    }

    fn with_nimber(&self, nimber: Nimber) -> Range<usize> {
        let first = self.positions.partition_point(|position| position.0 < nimber);
        first..self.positions.partition_point(|position| position.0 <= nimber)
    }
}

impl Position {
    /// Gives `visit` each position that the [`spectrum`](Self::spectrum) counts as lost, in the
    /// notation. If that or `goes_on` gives false, the work stops.
    ///
    /// # Errors
    /// As for [`spectrum`](Self::spectrum).
    pub fn visit_lost(
        &self,
        most_bytes: usize,
        goes_on: Watch<'_>,
        visit: &mut dyn FnMut(String) -> bool,
    ) -> Result<(), Error> {
        let (memory, mut pieces) = (&mut room::zeroed_up_to(most_bytes)?, Vec::new());
        for &place in &self.live {
            let choices = Choices::of(self.piece(place), self.live.len() == 1, memory, goes_on);
            room::push(&mut pieces, choices.map_err(|error| self.explain(error))?)?;
        }
        // The piece with the highest nimber is the likeliest to cancel the others.
        let highest = |&index: &usize| pieces[index].positions.last().map(|position| position.0);
        let Some(cancelling) = (0..pieces.len()).max_by_key(highest) else {
            return visit(self.text_with(core::iter::empty())).then_some(()).ok_or(Error::Stopped);
        };
        let others = Vec::from_iter((0..pieces.len()).filter(|&index| index != cancelling));
        let mut chosen = vec![0; pieces.len()];
        loop {
            let nimber = |index: usize| pieces[index].positions[chosen[index]].0;
            let sum = others.iter().fold(Nimber::ZERO, |sum, &index| sum ^ nimber(index));
            for choice in pieces[cancelling].with_nimber(sum) {
                chosen[cancelling] = choice;
                let states = pieces.iter().zip(&chosen);
                let states =
                    states.map(|(piece, &it)| &piece.states[piece.positions[it].1.clone()]);
                visit(self.text_with(states)).then_some(()).ok_or(Error::Stopped)?;
            }
            // The other pieces' choices count up like the digits of a number.
            let is_done = others.iter().rev().all(|&index| {
                chosen[index] = (chosen[index] + 1) % pieces[index].positions.len();
                chosen[index] == 0
            });
            if is_done {
                return Ok(());
            }
            goes_on(None).then_some(()).ok_or(Error::Stopped)?;
        }
    }
}
