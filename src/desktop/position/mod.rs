//! A sum of any of the listed games, chosen at run time, and its moves.

mod any_rules;
mod notation;
mod piece;
mod ruleset;
mod text;

pub(super) use any_rules::{AnyRules, Reduced};
pub(super) use notation::{Notation, Pieces, Shown};
pub(super) use piece::{Piece, State, Step, decode, encode};
pub use ruleset::Ruleset;

use super::games::dag::{SOLVES_CYCLES, SolvedGraph};
use super::notation::Listing;
use super::room;
use crate::rules::{Convention, Error};
use alloc::rc::Rc;
use alloc::vec::Vec;

/// The most different rules, Nim's aside, in a sum that is searched as a whole.
pub(super) const MOST_RULESETS: usize = 32;

/// A position in the notation. `Display` gives text that is read as the same position.
#[derive(Default)]
pub struct Position {
    pub(super) parts: Vec<Part>,
    /// The pieces that have a move. The others count for nothing in either convention.
    pub(super) live: Vec<Place>,
    /// The live piece that needs most memory, and so is likely to take longest. It is solved last,
    /// as its outcome may be enough.
    pub(super) hardest: Option<Place>,
    /// Whether every live piece is tame.
    pub(super) is_tame: bool,
    pub(super) has_cycles: bool,
    /// The different rules but Nim's, up to one more than [`MOST_RULESETS`].
    pub(super) rulesets: Vec<Rc<dyn AnyRules>>,
}

/// What `+` joins: rules, and one or more pieces.
#[derive(Clone)]
pub(crate) struct Part {
    pub listing: &'static Listing,
    pub rules: Rc<dyn AnyRules>,
    pub pieces: Vec<State>,
}

impl Part {
    pub fn new<N: Notation>(
        listing: &'static Listing,
        rules: N,
        pieces: impl IntoIterator<Item = N::Position>,
    ) -> Self {
        Self { listing, rules: Rc::new(rules), pieces: pieces.into_iter().map(encode).collect() }
    }
}

/// Which piece of which part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    pub part: u32,
    pub piece: u32,
}

/// A move in a [`Position`]. It means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) place: Place,
    pub(super) step: Step,
}

impl Position {
    /// Looks at every piece once, so that no later step has to.
    pub(super) fn new(mut parts: Vec<Part>) -> Result<Self, Error> {
        let (mut position, mut highest_cost) = (Self { is_tame: true, ..Self::default() }, None);
        for (index, part) in (0..).zip(&mut parts) {
            // Rules that share a pointer are compared at once.
            if let Some(same) = position.rulesets.iter().find(|&rules| rules.eq(&part.rules)) {
                part.rules = same.clone();
            } else if !part.rules.is_nim() && position.rulesets.len() <= MOST_RULESETS {
                position.rulesets.push(part.rules.clone());
            }
            for (piece, &state) in (0..).zip(&part.pieces) {
                if part.rules.next_step(state, None).is_some() {
                    let place = Place { part: index, piece };
                    room::push(&mut position.live, place)?;
                    position.is_tame = position.is_tame && part.rules.is_tame(state);
                    let reaches_cycle = |graph: &SolvedGraph| graph.reaches_cycle(state[0] as u32);
                    position.has_cycles |=
                        SOLVES_CYCLES && part.rules.on_graph().is_some_and(reaches_cycle);
                    let is_unknown = part.rules.known_nimber(state).is_none();
                    let cost = Some((part.rules.bytes_needed(state), is_unknown, state));
                    if cost >= highest_cost {
                        (position.hardest, highest_cost) = (Some(place), cost);
                    }
                }
            }
        }
        Ok(Self { parts, ..position })
    }

    pub(super) fn part(&self, place: Place) -> &Part {
        &self.parts[place.part as usize]
    }

    pub(super) fn piece(&self, place: Place) -> Piece<'_> {
        let part = self.part(place);
        Piece { rules: &*part.rules, state: part.pieces[place.piece as usize] }
    }

    /// The piece that a move is made in, if it is legal.
    pub(super) fn checked(&self, Move { place, step }: Move) -> Result<Piece<'_>, Error> {
        let piece = self.live.binary_search(&place).ok().map(|_| self.piece(place));
        piece.filter(|piece| piece.rules.is_legal(piece.state, step)).ok_or(Error::IllegalMove)
    }

    /// Names the limit that a search has met, where that is one game's own.
    pub(super) fn explain(&self, error: Error) -> Error {
        let is_too_large = self.rulesets.iter().any(|rules| rules.is_too_large_to_search());
        if error == Error::TooManyParts && is_too_large { Error::TooLargeToSearch } else { error }
    }

    /// Whether play can go on for ever. Only then can it be drawn, or have no nimber.
    #[inline]
    pub const fn has_cycles(&self) -> bool {
        SOLVES_CYCLES && self.has_cycles
    }

    /// Whether every piece is known to be tame, so that its nimbers decide misère play too.
    pub const fn is_tame(&self) -> bool {
        self.is_tame
    }

    /// The game of each part, in order.
    pub fn rulesets(&self) -> impl Iterator<Item = Ruleset> {
        self.parts.iter().map(|part| Ruleset::new(part.listing, Some(part.rules.clone())))
    }

    /// The convention that goes with its games: misère if every part is Notakto, and else normal.
    pub fn convention(&self) -> Convention {
        let is_misere = |part: &Part| part.rules.convention() == Convention::Misere;
        if !self.parts.is_empty() && self.parts.iter().all(is_misere) {
            Convention::Misere
        } else {
            Convention::Normal
        }
    }

    /// The memory to allow a [`Solver`](super::solver::Solver) for the nimber, the outcome and the
    /// moves in normal play; `usize::MAX` if no memory is enough.
    ///
    /// For a game that is searched, such as Cram, and for heaps past 2^24, it is advice: only the
    /// work tells how much a search or a period takes. More memory is often faster.
    pub fn bytes_needed(&self) -> usize {
        let hardest = self.hardest.map(|place| self.piece(place));
        let bytes = hardest.map_or(0, |piece| piece.rules.bytes_needed(piece.state));
        bytes.try_into().unwrap_or(usize::MAX)
    }

    /// The first move if `after` is `None`, else the move that follows it.
    pub fn next_move(&self, after: Option<Move>) -> Option<Move> {
        let step_in =
            |place, after| Some(Move { place, step: self.piece(place).next_step(after)? });
        let Some(mv) = after else { return step_in(*self.live.first()?, None) };
        self.checked(mv).ok()?;
        let next_live = || self.live.get(self.live.partition_point(|&live| live <= mv.place));
        step_in(mv.place, Some(mv.step)).or_else(|| step_in(*next_live()?, None))
    }

    /// Every move, each found when it is asked for.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        core::iter::successors(self.next_move(None), |&mv| self.next_move(Some(mv)))
    }
}
