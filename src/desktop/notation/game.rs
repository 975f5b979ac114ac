//! What a built-in game gives to be read, printed and played as text.

use super::catalogue::Listing;
use super::error::ParseError;
use super::files::Files;
use super::move_words::MoveWords;
use super::scanner::Scanner;
use crate::desktop::any::{OwnSearch, Part, Ruleset, Searched, State, Writer, decode};
use crate::games::heaps::Period;
use crate::misere::HeapQuotient;
use crate::{Convention, Game, Pack};
use core::fmt::{self, Formatter};

/// A game in the notation. Each is implemented in the game's own folder, and named in `list.rs`.
///
/// A position is a sum of *parts*, which `+` joins. A part has rules, and one or more *pieces*: a
/// piece is what one move can change, such as a heap or a board. So `kayles 3 5 + chomp 2x3` has
/// two parts and three pieces. A piece is a position of the typed [`Game`].
pub(crate) trait Notation: Sized {
    /// Tells the game's names apart; `()` if it has one.
    type Variant: Copy + 'static;
    /// The rules of a part, cheap to copy; `()` if they are always the same.
    type Rules<'a>: Copy + PartialEq;
    type Position: Pack;
    type Move: Pack;

    const NAMES: &'static [(Self::Variant, Listing)];

    /// The rules, from the words that [`read`](Self::read) pushed before the first piece.
    fn rules(variant: Self::Variant, words: &[u64]) -> Option<Self::Rules<'_>>;

    /// The typed game, which solves the pieces and says what memory that needs.
    fn game(rules: Self::Rules<'_>) -> impl Game<Position = Self::Position, Move = Self::Move>;

    /// Reads what follows the name. It pushes any words of rules, and then adds each piece.
    fn read(variant: Self::Variant, reader: &mut Reader<'_, '_>) -> Result<(), ParseError>;

    /// Writes the part as [`read`](Self::read) takes it, its name included.
    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result;

    /// Words a legal move in the piece of this index.
    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        index: usize,
        mv: Self::Move,
    ) -> fmt::Result;

    /// The index of a piece and the move in it that these words mean. It need not be legal.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Self::Move)>;

    /// Draws the part for a terminal, in whole lines, with the numbers that moves are worded in.
    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result;

    // The rest is for games with more to them.

    /// False if its names are another entry's, whose `read` hands some parts over to it.
    const IS_LISTED: bool = true;

    /// The convention that the game is played in by its own rules.
    const CONVENTION: Convention = Convention::Normal;

    /// Whether [`Game::known_nimber`] always answers, and so does [`Game::known_outcome`] if the
    /// game [has a misère method](Self::HAS_MISERE_METHOD). Such games share one small solver.
    const KNOWS_EVERY_NIMBER: bool = false;

    /// Whether the typed game solves one piece in misère play faster than a search of a sum would.
    const HAS_MISERE_METHOD: bool = false;

    /// A slice of a search that is faster than the typed solver's. It is asked only about normal
    /// play. For the same rules and size of memory it must always be `None`, or never.
    fn search(
        _rules: Self::Rules<'_>,
        _search: &mut OwnSearch<'_, Self::Position>,
        _budget: &mut u32,
    ) -> Option<Searched<Self::Move>> {
        None
    }

    /// Reads the rules that follow the name, such as a code, where no position follows them.
    fn read_rules(_variant: Self::Variant, _reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        Ok(())
    }

    /// Writes those rules, after the name.
    fn write_rules(_f: &mut Formatter<'_>, _variant: Self::Variant, _words: &[u64]) -> fmt::Result {
        Ok(())
    }

    /// The pieces, from index 0 on, that stand in place of one that a move has turned into `left`.
    fn nth_piece(left: Self::Position, index: usize) -> Option<Self::Position> {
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
    fn first_move_leaves_most(_rules: Self::Rules<'_>) -> bool {
        false
    }

    /// Whether the tame rule is proved for a piece and all that follows from it.
    fn tameness(_rules: Self::Rules<'_>, _position: Self::Position) -> Tameness {
        Tameness::Unknown
    }

    /// The game's ready-made misère quotient.
    fn quotient(_rules: Self::Rules<'_>) -> Option<&'static HeapQuotient<'static>> {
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

/// What the tame rule may assume of a piece; see `misere::tame`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tameness {
    /// Nothing.
    Unknown,
    /// It and all that follow it are fickle just if their nimbers are 0 or 1.
    LikeNim,
    /// It is firm, and its game's formulas give its outcome and exactly its winning moves.
    FirmWithFormula,
}

/// The text that a game reads its part from, and the words that it stores the part in.
pub(crate) struct Reader<'t, 'w> {
    pub scanner: Scanner<'t>,
    pub writer: Writer<'w>,
    /// Whether a `:` followed the game's name. It has been taken.
    pub has_colon: bool,
    /// The heaps in the whole position so far.
    pub heaps: u32,
    /// How much longer the text may become when its ranges are written out.
    pub spare_bytes: u64,
    /// Where `@FILE` is read from.
    pub files: Option<&'t dyn Files>,
}

/// A part in its own game's types.
pub(crate) struct Pieces<'a, N: Notation> {
    /// Its `Display` gives the game's name, and any code or set.
    pub ruleset: Ruleset<'a>,
    pub variant: N::Variant,
    pub rules: N::Rules<'a>,
    /// The first piece, which for most games is the only one.
    pub position: N::Position,
    part: Part<'a>,
    /// A piece's index, and what a move has turned it into.
    played: Option<(usize, State)>,
}

impl<'a, N: Notation> Pieces<'a, N> {
    pub(super) fn new(part: Part<'a>, played: Option<(usize, State)>) -> Option<Self> {
        let (ruleset, variant) = (part.ruleset, part.ruleset.variant::<N>()?);
        let first = played.filter(|&(index, _)| index == 0).map(|(_, state)| state);
        let position = decode(first.or_else(|| part.state(0))?)?;
        Some(Self {
            ruleset,
            variant,
            rules: N::rules(variant, ruleset.words)?,
            position,
            part,
            played,
        })
    }

    pub fn count(&self) -> usize {
        self.part.count()
    }

    pub fn get(&self, index: usize) -> Option<N::Position> {
        match self.played {
            Some((played, state)) if played == index => decode(state),
            _ => decode(self.part.state(index)?),
        }
    }

    /// Every piece, with those that a move has left in place of the one that it was made in.
    pub fn iter(&self) -> impl Iterator<Item = N::Position> {
        let positions = (0..).map_while(|index| self.get(index));
        positions.flat_map(|position| (0..).map_while(move |nth| N::nth_piece(position, nth)))
    }
}
