//! What a built-in game gives to be read, printed and played as text.

use super::{Part, State, decode};
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::solver::Engine;
use crate::rules::games::heaps::Period;
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::{Convention, Game, Pack};
use alloc::boxed::Box;
use alloc::rc::Rc;
use core::fmt::{self, Formatter};
use core::hash::Hash;

/// A game's rules in the notation. Each is implemented in `desktop/games`, beside a function that
/// reads it.
///
/// A position is a sum of *parts*, which `+` joins. A part has rules, and one or more *pieces*: a
/// piece is what one move can change, such as a heap or a board. So `kayles 3 5 + chomp 2x3` has
/// two parts and three pieces. A piece is a position of the typed [`Game`]. Equal rules share
/// their tables.
pub(crate) trait Notation: PartialEq + Hash + Sized + 'static {
    type Position: Pack;
    type Move: Pack;

    fn game(&self) -> impl Game<Position = Self::Position, Move = Self::Move>;

    /// Writes the part as it is read, its name included.
    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result;

    /// Words a legal move in the piece of this index.
    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        played: (usize, Self::Move),
    ) -> fmt::Result;

    /// The index of a piece and the move in it that these words mean. It need not be legal.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Self::Move)>;

    /// Draws the part for a terminal, in whole lines, with the numbers that moves are worded in.
    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result;

    // The rest is for games with more to them.

    /// The convention that the game is played in by its own rules.
    const CONVENTION: Convention = Convention::Normal;

    /// Whether the engine solves one piece in misère play faster than a search of a sum would.
    const HAS_MISERE_METHOD: bool = false;

    /// What solves the pieces, in at most so many bytes. A game that knows every nimber has none.
    fn engine(self: Rc<Self>, _limit: usize) -> Option<Box<dyn Engine>> {
        None
    }

    /// Writes the rules that follow this name, such as a code.
    fn write_rules(&self, _f: &mut Formatter<'_>, _name: &str) -> fmt::Result {
        Ok(())
    }

    /// Whether a move may have a name in it, which [`MoveWords`] cannot read.
    fn has_names(&self) -> bool {
        false
    }

    /// Whether a position has room for only a move or two, so that a search overflows it.
    fn is_too_large_to_search(&self) -> bool {
        false
    }

    /// The pieces, from index 0 on, that stand in place of one that a move has turned into `left`.
    fn nth_piece(&self, left: Self::Position, index: usize) -> Option<Self::Position> {
        (index == 0).then_some(left)
    }

    /// The size of a Nim heap with the very same game tree, if there is one.
    fn as_nim_heap(_position: Self::Position) -> Option<u64> {
        None
    }

    /// Two positions that [`Game::split`] parted, as one. A misère search keeps them so if it can,
    /// which is shorter where parts have no canonical form to be counted under.
    fn rejoin(_first: Self::Position, _second: Self::Position) -> Option<Self::Position> {
        None
    }

    /// Whether every move ends a piece if its first move does.
    fn first_move_leaves_most(&self) -> bool {
        false
    }

    /// The game's ready-made misère quotient.
    fn quotient(&self) -> Option<&'static HeapQuotient<'static>> {
        None
    }

    /// The number that a piece's element has in such a table: a heap's is its size.
    fn place_in_quotient(_position: Self::Position) -> Option<u64> {
        None
    }

    /// The last of the moves after `mv` that only repeat the elements which the last period of
    /// moves left. It need not be legal, since it is only there to be followed.
    fn last_alike(_mv: Self::Move, _period: Period) -> Option<Self::Move> {
        None
    }
}

/// A part, perhaps after a move.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    pub part: &'a Part,
    /// A piece's index, and what the move has turned it into.
    pub played: Option<(usize, State)>,
}

impl Shown<'_> {
    fn get<P: Pack>(self, index: usize) -> Option<P> {
        let played = self.played.filter(|&(played, _)| played == index).map(|(_, state)| state);
        decode(played.or_else(|| self.part.pieces.get(index).copied())?)
    }
}

/// The same, in its own game's types.
pub(crate) struct Pieces<'a, N: Notation> {
    pub rules: &'a N,
    /// The game's name as it was typed, in its usual spelling.
    pub name: &'static str,
    /// The first piece, which for most games is the only one.
    pub position: N::Position,
    shown: Shown<'a>,
}

impl<'a, N: Notation> Pieces<'a, N> {
    pub(super) fn new(rules: &'a N, shown: Shown<'a>) -> Option<Self> {
        Some(Self { rules, name: shown.part.listing.name(), position: shown.get(0)?, shown })
    }

    pub fn count(&self) -> usize {
        self.shown.part.pieces.len()
    }

    pub fn get(&self, index: usize) -> Option<N::Position> {
        self.shown.get(index)
    }

    /// Every piece, with those that a move has left in place of the one that it was made in.
    pub fn iter(&self) -> impl Iterator<Item = N::Position> {
        let positions = (0..).map_while(|index| self.get(index));
        positions.flat_map(move |position| {
            (0..).map_while(move |nth| self.rules.nth_piece(position, nth))
        })
    }

    /// Writes the name, any code or set, and then these numbers.
    pub fn write_numbers(
        &self,
        f: &mut Formatter<'_>,
        numbers: impl IntoIterator<Item = u64>,
    ) -> fmt::Result {
        f.write_str(self.name)?;
        self.rules.write_rules(f, self.name)?;
        numbers.into_iter().try_for_each(|number| write!(f, " {number}"))
    }
}
