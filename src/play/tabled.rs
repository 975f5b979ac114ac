//! A game with a table.

use super::Side;
use super::asking::Choice;
use super::source::leaves_only_last_moves;
use crate::answers::lookup::advice;
use crate::answers::lookup::known::parts;
use crate::answers::tables::entry::Entry;
use crate::answers::tables::header::Kind;
use crate::answers::tables::{Contents, Storage, Table};
use crate::rules::forward::forward;
use crate::rules::value::quotient::Element;
use crate::rules::value::remoteness::{Advice, Guidance};
use crate::rules::{
    Convention, Error, Game, Goal, Method, Nimber, Outcome, Pack, Remoteness, Settings,
};
use core::fmt;

/// The same game, which also knows what is in a [`Table`].
///
/// To a solver it is a [`Game`]: what the table does not cover is searched, as is the other
/// convention, and inside [`Lookup`](crate::Lookup) those are errors. For both conventions, put one
/// `Tabled` inside another. To an opponent it is a [`Source`](crate::play::Source) that answers by
/// the table alone.
// In this order a Cortex-M0 fills it with the fewest instructions.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Tabled<G: Game, S: Storage = &'static [u8]> {
    game: G,
    /// That of the table, or `None` if the table is for other rules.
    convention: Option<Convention>,
    kind: Kind,
    values: S,
    /// The only one that the table names.
    first_start: Option<G::Position>,
    /// Reads who wins from this kind of table. It is chosen where the compiler can see the table,
    /// so that only that kind's code is linked.
    held: fn(&Self, G::Position) -> Held,
    /// Likewise a step of the opponent's choice, if the table advises on that.
    pub(super) guide: Option<Guide<G, Self>>,
    /// Behind a pointer, so that a toy for normal play does not link it.
    pub(super) misere_test: MoveTest<G>,
}

/// `None` if the table lacks the position. `Some(None)` if it is drawn, or the toy must not move to it.
type Held = Option<Option<Outcome>>;

type MoveTest<G> = fn(&G, &<G as Game>::Position, <G as Game>::Move) -> bool;

type Guide<G, T> = fn(&mut Choice<G>, &T, &<G as Game>::Position);

impl<G: Game, S: Storage> Tabled<G, S> {
    /// Compares the game's moves with those that the table was built from, in a few lines of play
    /// that the builder chose. If they differ, [`check`](Game::check) refuses every position
    /// with [`Error::WrongTable`], and so do the solver and a match.
    ///
    /// In a game of a few hundred positions those lines show every move. In a larger one they start
    /// from up to four positions, and rules that differ only in rare positions can pass. The opponent then gives
    /// that error where the table fails it, and `build::check` compares them all.
    // Inlined, so that the compiler sees which table this is.
    #[inline(always)]
    pub fn new(game: G, table: Table<G::Position, S>) -> Self {
        let (is_for_game, kind) =
            (table.fingerprint == table.witnesses.fingerprint(&game), table.kind);
        let held = match kind.contents {
            _ if kind.advises() => Self::outcome_by_advice,
            Contents::Nimbers => Self::outcome_by_nimbers,
            Contents::Quotient => Self::outcome_by_quotient,
            _ => Self::outcome_of_whole,
        };
        Self {
            game,
            convention: is_for_game.then_some(kind.convention),
            kind,
            values: table.values,
            first_start: table.witnesses.first(),
            held,
            misere_test: if kind.convention == Convention::Misere {
                leaves_only_last_moves
            } else {
                |_, _, _| false
            },
            guide: kind.advises().then_some(|choice, tabled, position| {
                choice.follow_advice(tabled, position, false)
            }),
        }
    }

    /// How the game ends from this position, in the table's convention. It is not sliced, and takes
    /// up to a lookup for each move. A strategy covers the positions that its toy leaves.
    ///
    /// # Errors
    /// [`Error::NotCovered`] unless the table keeps [remoteness](Contents::Remoteness) and covers
    /// the position; or what [`Game::check`] says.
    pub fn remoteness(&self, position: G::Position) -> Result<Remoteness, Error> {
        advice::remoteness(self, position, self.kind.convention)
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// Who wins by the table alone, without the game's formulas.
    #[inline]
    pub(super) fn held(&self, position: G::Position, convention: Convention) -> Held {
        (self.convention == Some(convention)).then(|| (self.held)(self, position))?
    }

    /// If the table was built from this start, whether that was with this side to begin.
    #[inline]
    pub(super) fn is_for_start(
        &self,
        start: G::Position,
        convention: Convention,
        first: Side,
    ) -> Option<bool> {
        let is_its_start = self.convention == Some(convention) && self.first_start == Some(start);
        is_its_start.then(|| self.kind.allows(first == Side::Computer))
    }

    #[inline]
    fn value(&self, position: G::Position) -> Option<u32> {
        let key = self.game.canonical(position).pack();
        self.values.value::<G::Position>(bytemuck::bytes_of(&key))
    }

    #[inline]
    fn is_guiding(&self, convention: Convention) -> bool {
        self.guide.is_some() && self.convention == Some(convention)
    }

    #[inline(never)]
    fn own_advice(&self, position: G::Position) -> Option<Advice> {
        self.game.check(position).ok()?;
        let is_real = self.kind.has(Kind::REAL_KEYS);
        let packed = if is_real { position } else { self.game.canonical(position) }.pack();
        let value_in = |map: S| map.value::<G::Position>(bytemuck::bytes_of(&packed));
        match value_in(self.values) {
            Some(value) => Some(Advice::from_value(value, self.kind.convention)),
            None => self
                .kind
                .has(Kind::CYCLES)
                .then(|| value_in(self.values.appendix()))?
                .map(Advice::of_draw),
        }
    }

    fn outcome_by_advice(&self, position: G::Position) -> Held {
        self.own_advice(position)
            .map(|advice| advice.remoteness.outcome().filter(|_| advice.may_leave))
    }

    fn outcome_of_whole(&self, position: G::Position) -> Held {
        Some(Some(Entry(self.value(position)?).outcome()))
    }

    fn outcome_by_nimbers(&self, position: G::Position) -> Held {
        let mut parts = parts(&self.game, position);
        let sum = parts.try_fold(0, |sum, part| Some(sum ^ self.value(part)?))?;
        Some(Some(Nimber::new(sum.into()).outcome()))
    }

    fn outcome_by_quotient(&self, position: G::Position) -> Held {
        let (quotient, list) = self.values.quotient()?;
        let product = parts(&self.game, position).try_fold(Element::IDENTITY, |product, part| {
            let packed = self.game.canonical(part).pack();
            let key = bytemuck::bytes_of(&packed);
            let element = if list.is_empty() {
                Entry(self.values.value::<G::Position>(key)?).element()
            } else {
                find(list, key)?
            };
            Some(quotient.product(product, element))
        });
        Some(Some(quotient.outcome(product?)))
    }
}

/// A binary search in a quotient's list of parts.
#[inline]
fn find(list: &[u8], key: &[u8]) -> Option<Element> {
    let width = key.len() + size_of::<u16>();
    // Halving from a power of two needs no division by the width.
    let (mut stride, mut start) = (width, 0);
    while 2 * stride < list.len() {
        stride *= 2;
    }
    while stride >= width {
        let later = list.get(start + stride..).and_then(|later| later.get(..key.len()));
        start += if later.is_some_and(|later| later.iter().le(key)) { stride } else { 0 };
        stride /= 2;
    }
    let (found, element) = list.get(start..start + width)?.split_last_chunk()?;
    found.iter().eq(key).then_some(Element(u16::from_le_bytes(*element)))
}

impl<G: Game + fmt::Debug, S: Storage> fmt::Debug for Tabled<G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabled").field("game", &self.game).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<G: Game + defmt::Format, S: Storage> defmt::Format for Tabled<G, S> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Tabled {{ game: {} }}", self.game);
    }
}

impl<G: Game, S: Storage> AsRef<G> for Tabled<G, S> {
    #[inline]
    fn as_ref(&self) -> &G {
        &self.game
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game, S: Storage> Game for Tabled<G, S> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNE: bool = G::PRUNE;
    const METHOD: Method<Self> = Method {
        lookups: G::LOOKUPS.with_table(),
        guidance: |tabled, convention| match tabled.kind.contents {
            _ if !tabled.is_guiding(convention) => tabled.game.guidance(convention),
            Contents::Remoteness if tabled.kind.has(Kind::STRATEGY) => {
                Some(Guidance::TimedStrategy)
            }
            Contents::Remoteness => Some(Guidance::Remoteness),
            _ => Some(Guidance::Strategy),
        },
        advice: |tabled, position, convention| match tabled.is_guiding(convention) {
            true => tabled.own_advice(position),
            false => tabled.game.advice(position, convention),
        },
        ..Method::of::<G>()
    };

    forward!(game: rules, memory_to_lend);

    /// With cycles, a move to a lost position wins only if it comes nearer to the end.
    #[inline]
    fn next_candidate(
        &self,
        position: G::Position,
        after: Option<G::Move>,
        goal: Goal,
        table: &[u8],
    ) -> Option<G::Move> {
        if !self.kind.has(Kind::CYCLES) {
            return self.game.next_candidate(position, after, goal, table);
        }
        let advice = |mv| self.own_advice(self.play(position, mv)).filter(|it| it.may_leave);
        let best = || Some(advice::best_option(self, position, self.kind.convention)?.0);
        let wins = |&mv: &G::Move| {
            matches!(advice(mv), Some(Advice { remoteness: Remoteness::Loss(_), .. }))
        };
        let mut later = core::iter::successors(self.next_move(position, after), |&mv| {
            self.next_move(position, Some(mv))
        });
        match after.or_else(best).filter(wins).map(advice) {
            Some(shortest) => later.find(|&mv| advice(mv) == shortest),
            None => later.next(),
        }
    }

    #[inline]
    fn check(&self, position: G::Position) -> Result<(), Error> {
        if self.convention.is_none() { Err(Error::WrongTable) } else { self.game.check(position) }
    }

    #[inline]
    fn known_nimber(&self, position: G::Position) -> Option<Nimber> {
        // A formula would not know which moves come nearer to the end.
        (!self.kind.has(Kind::CYCLES)).then_some(())?;
        self.game.known_nimber(position).or_else(|| {
            let has_nimbers = self.kind.contents == Contents::Nimbers && self.convention.is_some();
            Some(Nimber::new(has_nimbers.then(|| self.value(position))??.into()))
        })
    }

    #[inline]
    fn known_outcome(&self, position: G::Position, convention: Convention) -> Option<Outcome> {
        // A solver adds up nimbers itself.
        let has_outcomes = self.kind.contents != Contents::Nimbers;
        self.game
            .known_outcome(position, convention)
            .or_else(|| has_outcomes.then(|| self.held(position, convention))??)
    }
}
