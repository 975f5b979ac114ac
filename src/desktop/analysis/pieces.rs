//! One piece of a position as a game of its own, for a [`Spectrum`] to walk.

use super::{Solved, Spectrum, SpectrumReport};
use crate::desktop::position::{AnyRules, Piece, State, Step};
use crate::desktop::solver::bag::{self, Bag, Groups, Item, NIM, OVERFLOWED, groups};
use crate::rules::{Error, Game, Progress};
use alloc::{vec, vec::Vec};

/// Is told how far the work has come, and stops it if it gives false.
pub(super) type Watch<'a> = &'a mut dyn FnMut(Option<Progress>) -> bool;

/// Is given each position that play reaches, and a way to have the pieces that it is made of.
type Visit<'a> = &'a mut dyn FnMut(Solved<&dyn Fn() -> Option<Vec<State>>>) -> Result<(), Error>;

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

/// Solves all that play reaches from a piece, and visits each position.
pub(super) fn visit_all(
    piece: Piece<'_>,
    memory: &mut [u8],
    goes_on: Watch<'_>,
    visit: Visit<'_>,
) -> Result<(), Error> {
    if piece.rules.falls_apart() {
        let start = Split::pack(Groups::of(&[]), [piece.state].into_iter());
        let spectrum = Spectrum::new(Split(piece.rules), start.unwrap_or(OVERFLOWED), memory);
        return visit_each(&finish(spectrum, goes_on)?, |bag| Some(Split::states(bag)), visit);
    } else if piece.next_step(None).is_some_and(|step| piece.play(step).nth(1).is_some()) {
        return Err(Error::InvalidPosition);
    }
    let report = finish(Spectrum::new(Single(piece.rules), piece.state, memory), goes_on)?;
    // The text cannot show several pieces in this one's place.
    visit_each(&report, |at| piece.rules.nth_piece(at, 1).is_none().then(|| vec![at]), visit)
}

fn finish<'m, G: Game>(
    mut spectrum: Spectrum<'m, G>,
    goes_on: Watch<'_>,
) -> Result<SpectrumReport<'m, G>, Error> {
    while spectrum.step(1 << 13)?.is_pending() {
        goes_on(spectrum.progress()).then_some(()).ok_or(Error::Stopped)?;
    }
    spectrum.finish()
}

fn visit_each<G: Game>(
    report: &SpectrumReport<'_, G>,
    states: impl Fn(G::Position) -> Option<Vec<State>>,
    visit: Visit<'_>,
) -> Result<(), Error> {
    report.positions().try_for_each(|Solved { position, nimber, length }| {
        visit(Solved { position: &|| states(position), nimber, length })
    })
}
