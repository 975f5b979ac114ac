//! A stored position and its moves.

use super::piece::{Piece, Step};
use super::store::{Header, Notes, words_in};
use super::{Kind, Listed, Rules, State, with_kind};
use crate::desktop::notation::{GameId, Listing, Notation};
use crate::games::breaking::BreakingRules;
use crate::games::heaps::HeapRules;
use crate::{Convention, Error};

/// The position that a [`Solver`](super::Solver) has loaded. `Display` gives text that loads as
/// the same position.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    words: &'a [u64],
    parts: usize,
}

/// A move in a [`Position`]. It means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move {
    pub(crate) place: Place,
    pub(crate) step: Step,
}

/// Which piece of which part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Place {
    pub part: usize,
    pub piece: usize,
}

/// A game with no position, such as `kayles` or `subtract:1,3,4`. `Display` gives its usual
/// spelling.
#[derive(Clone, Copy)]
pub struct Ruleset<'a> {
    pub(crate) game: GameId,
    pub(crate) words: &'a [u64],
}

impl<'a> Ruleset<'a> {
    /// Which of the [`games`](crate::notation::games) it is.
    pub fn listing(&self) -> Listing {
        *self.game.listing().expect("a ruleset is made from one of the names")
    }

    /// The rules, if it is one of the [`heaps`](crate::games::heaps) games.
    pub fn heap_rules(&self) -> Option<HeapRules<'a>> {
        if let Rules::Heaps(rules) = self.rules()? { Some(rules) } else { None }
    }

    /// The rules, if it is one of the [`breaking`](crate::games::breaking) games.
    pub fn breaking_rules(&self) -> Option<BreakingRules<'a>> {
        let (Rules::Breaking(rules) | Rules::BreakingByHeapNames(rules)) = self.rules()? else {
            return None;
        };
        Some(rules)
    }

    /// `N` must be the ruleset's own notation.
    pub(crate) fn variant<N: Notation>(&self) -> Option<N::Variant> {
        N::NAMES.get(usize::from(self.game.name)).map(|&(variant, _)| variant)
    }

    pub(super) fn rules(&self) -> Option<Rules<'a>> {
        with_kind!(self.game.kind, N => N::rules(self.variant::<N>()?, self.words).map(N::as_any))
    }

    /// The words that tell these rules from all others.
    pub(super) fn key(self) -> impl Iterator<Item = u64> + Clone {
        let game = (self.game.kind as u64) << 8 | u64::from(self.game.name);
        [game << 32 | self.words.len() as u64].into_iter().chain(self.words.iter().copied())
    }
}

/// What `+` joins: rules, and one or more pieces.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub ruleset: Ruleset<'a>,
    pub(super) header: &'a Header,
    /// Those of the whole position.
    words: &'a [u64],
}

impl<'a> Part<'a> {
    pub fn count(&self) -> usize {
        self.header.pieces as usize
    }

    pub fn state(&self, index: usize) -> Option<State> {
        let words = self.words.get(self.header.piece_start(index)? + words_in::<Notes>()..)?;
        let words = words.get(..self.header.state_words.into())?;
        Some(core::array::from_fn(|word| words.get(word).copied().unwrap_or(0)))
    }

    pub fn piece(&self, index: usize) -> Option<Piece<'a>> {
        Some(Piece { rules: self.ruleset.rules()?, state: self.state(index)? })
    }

    fn notes(&self, index: usize) -> Option<&'a Notes> {
        let words = self.words.get(self.header.piece_start(index)?..)?;
        bytemuck::cast_slice(words.get(..words_in::<Notes>())?).first()
    }
}

impl<'a> Position<'a> {
    pub(crate) fn new(words: &'a [u64], parts: usize) -> Self {
        Self { words, parts }
    }

    pub(crate) fn part(self, index: usize) -> Option<Part<'a>> {
        let header = self.words.rchunks_exact(words_in::<Header>()).nth(index);
        let header: &Header =
            bytemuck::cast_slice(header.filter(|_| index < self.parts)?).first()?;
        let game = GameId { kind: *Kind::ALL.get(usize::from(header.kind))?, name: header.name };
        let words = self.words.get(header.rules_start as usize..header.pieces_start as usize)?;
        Some(Part { ruleset: Ruleset { game, words }, header, words: self.words })
    }

    pub(crate) fn parts(self) -> impl Iterator<Item = Part<'a>> + Clone {
        (0..).map_while(move |index| self.part(index))
    }

    pub(super) fn part_count(self) -> usize {
        self.parts
    }

    pub(crate) fn is_sum(self) -> bool {
        self.parts > 1
    }

    pub(super) fn piece(self, place: Place) -> Option<Piece<'a>> {
        self.part(place.part)?.piece(place.piece)
    }

    /// The first piece that has a move if `after` is `None`, else the next such piece.
    pub(super) fn next_live(self, after: Option<Place>) -> Option<Place> {
        let place = after.unwrap_or_default();
        let part = self.part(place.part)?;
        if after.is_none() && !part.piece(0)?.is_over() {
            return Some(place);
        }
        part.notes(place.piece)?.next_live()
    }

    /// The nimber of a piece that has been solved.
    pub(super) fn stored_nimber(self, place: Place) -> u64 {
        let notes = self.part(place.part).and_then(|part| part.notes(place.piece));
        notes.map_or(0, |notes| notes.nimber)
    }

    /// The move that follows `after`, where `step` gives the order within a piece.
    pub(super) fn find_move(
        self,
        after: Option<Move>,
        step: impl Fn(Piece<'a>, Option<Step>) -> Option<Step>,
    ) -> Option<Move> {
        let step_in = |place, after| Some(Move { place, step: step(self.piece(place)?, after)? });
        let in_same_piece = after.and_then(|mv| step_in(mv.place, Some(mv.step)));
        in_same_piece.or_else(|| step_in(self.next_live(after.map(|mv| mv.place))?, None))
    }

    /// The piece that a move is made in, if it is legal.
    pub(crate) fn checked(self, mv: Move) -> Result<Piece<'a>, Error> {
        self.piece(mv.place).filter(|piece| piece.is_legal(mv.step)).ok_or(Error::IllegalMove)
    }

    /// The convention that goes with its games: misère if every part is Notakto, and else normal.
    pub fn convention(&self) -> Convention {
        let is_misere = |part: Part<'_>| {
            with_kind!(part.ruleset.game.kind, N => N::CONVENTION) == Convention::Misere
        };
        if self.parts > 0 && self.parts().all(is_misere) {
            Convention::Misere
        } else {
            Convention::Normal
        }
    }

    /// The first move if `after` is `None`, else the move that follows it.
    pub fn next_move(&self, after: Option<Move>) -> Option<Move> {
        after.map(|mv| self.checked(mv)).transpose().ok()?;
        self.find_move(after, |piece, after| piece.next_step(after))
    }

    /// Every move, each found when it is asked for.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<'a> {
        let position = *self;
        core::iter::successors(position.next_move(None), move |&mv| position.next_move(Some(mv)))
    }
}
