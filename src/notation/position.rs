//! A loaded position and its moves.

use super::catalogue::{self, Kind, Listing};
use super::error::{Cause, ParseError};
use super::parse::Parser;
use super::rules::{Piece, Rules, Step};
use super::store::{Entry, Header, words_in};
use crate::games::heaps::HeapRules;
use crate::games::node_kayles::Edges;
use crate::{Error, heap_rules, sweep};

/// The position that a [`Solver`](super::Solver) has loaded. `Display` gives text that loads as the same position.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    words: &'a [u64],
    parts: usize,
}

/// A move in a [`Position`]. It means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move {
    pub(super) place: Place,
    pub(super) step: Step,
}

/// Which piece of which part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Place {
    pub part: usize,
    pub piece: usize,
}

/// A game with no position, such as `kayles` or `subtract:1,3,4`. `Display` gives its usual spelling.
#[derive(Clone, Copy)]
pub struct Ruleset<'a> {
    pub(super) game: u8,
    pub(super) words: &'a [u64],
}

#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub ruleset: Ruleset<'a>,
    pub entries: &'a [Entry],
    pub header: &'a Header,
}

impl<'a> Ruleset<'a> {
    /// Reads a game. `memory` holds its code or set: 64 bytes and 8 for each byte of the text are
    /// enough, and 8 more for each number that a range stands for.
    ///
    /// # Errors
    /// If the text is not a game alone, or `memory` is too short.
    pub fn parse(text: &str, memory: &'a mut [u8]) -> Result<Self, ParseError> {
        let count = memory.len().saturating_sub(8) / 8;
        let words = sweep::carve(&mut { memory }, count).unwrap_or_default();
        let mut parser = Parser::new(text, words)?;
        parser.ruleset()?;
        let fits = parser.writer.extent().words <= words.len();
        Position::new(words, fits.into()).part(0).map(|part| part.ruleset).ok_or(Cause::OutOfMemory.at(0))
    }

    /// Which of the [`games`](super::games) it is.
    pub fn listing(&self) -> Listing {
        *catalogue::listing(self.game)
    }

    /// The rules, if it is a heap game other than Nim and Wythoff's.
    pub fn heap_rules(&self) -> Option<HeapRules<'a>> {
        match self.kind() {
            Kind::Named(rules) => Some(rules),
            Kind::Octal => HeapRules::octal(self.octal_code()).ok(),
            Kind::Subtraction => Some(HeapRules(heap_rules::Kind::Subtraction { set: self.words, sorted: true })),
            _ => None,
        }
    }

    pub(super) fn kind(&self) -> Kind {
        catalogue::listing(self.game).kind
    }

    pub(super) fn fingerprint(&self) -> u16 {
        let mix = |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (self.words.iter().fold(mix(0, &self.game.into()), mix) >> 48) as u16
    }

    pub(super) fn octal_code(&self) -> &'a str {
        str::from_utf8(bytemuck::cast_slice(self.words)).unwrap_or_default().trim_end_matches('\0')
    }

    pub(super) fn rules(&self) -> Option<Rules<'a>> {
        let bytes = bytemuck::cast_slice(self.words);
        match self.kind() {
            Kind::Nim | Kind::Nimber => Some(Rules::Nim),
            Kind::Wythoff => Some(Rules::Wythoff),
            Kind::Chomp => Some(Rules::Chomp),
            Kind::Cram => {
                let grid = bytemuck::try_from_bytes(bytes).map(Rules::Cram);
                grid.or_else(|_| bytemuck::try_from_bytes(bytes).map(Rules::Shape)).ok()
            }
            Kind::NodeKayles => self.words.first_chunk().map(|neighbours| Rules::NodeKayles(Edges(neighbours))),
            Kind::Braces => bytemuck::try_cast_slice(bytes).ok().map(Rules::Braces),
            Kind::Named(_) | Kind::Octal | Kind::Subtraction => self.heap_rules().map(Rules::Heap),
        }
    }
}

impl<'a> Part<'a> {
    pub fn piece(&self, index: usize) -> Option<Piece<'a>> {
        Some(Piece { rules: self.ruleset.rules()?, state: self.entries.get(index)?.state })
    }
}

impl<'a> Position<'a> {
    pub(super) fn new(words: &'a [u64], parts: usize) -> Self {
        Self { words, parts }
    }

    pub(super) fn part(self, index: usize) -> Option<Part<'a>> {
        let header = self.words.rchunks_exact(words_in::<Header>()).nth(index).filter(|_| index < self.parts)?;
        let header: &Header = bytemuck::cast_slice(header).first()?;
        let (rules, entries, end) = (header.rules as usize, header.entries as usize, header.end as usize);
        let ruleset = Ruleset { game: header.game, words: self.words.get(rules..entries)? };
        Some(Part { ruleset, entries: bytemuck::cast_slice(self.words.get(entries..end)?), header })
    }

    pub(super) fn parts(self) -> impl Iterator<Item = Part<'a>> + Clone {
        (0..).map_while(move |index| self.part(index))
    }

    pub(super) fn is_sum(self) -> bool {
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
        part.entries.get(place.piece)?.next_live()
    }

    /// The nimber of a piece that has been solved.
    pub(super) fn stored_nimber(self, place: Place) -> u64 {
        self.part(place.part).and_then(|part| part.entries.get(place.piece)).map_or(0, |entry| entry.nimber)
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
    pub(super) fn checked(self, mv: Move) -> Result<Piece<'a>, Error> {
        self.piece(mv.place).filter(|piece| piece.is_legal(mv.step)).ok_or(Error::IllegalMove)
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
