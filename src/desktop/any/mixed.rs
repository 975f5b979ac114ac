//! A sum of any pieces as one game, which is how misère play must be searched.
//!
//! Only reductions that hold in misère play are made: order does not matter, a finished piece is
//! dropped, a piece that any move ends is `*`, and `* + *` is 0.

use super::bag::{self, BAG_BYTES, Bag, Groups, Item, NIM, OVERFLOWED, groups};
use super::overview::{MOST_RULESETS, Overview};
use super::piece::{Piece, Step};
use super::quotient::Covering;
use super::{Listed, Move, Place, Position, Rules, State, decode, encode, with_rules};
use crate::desktop::notation::Notation;
use crate::games::nim::rules::Summary;
use crate::misere::Element;
use crate::{Convention, Error, Game, Outcome};
use arrayvec::ArrayVec;

type Visit<'a> = &'a mut dyn FnMut(Item) -> Option<()>;

/// Visits each of a piece's connected parts as a bag holds it, until a visit gives `None`.
fn reduce(number: u8, piece: Piece<'_>, visit: Visit<'_>) -> Option<()> {
    with_rules!(piece.rules, N, rules => reduce_typed::<N>(number, rules, piece.state, visit))
}

fn reduce_typed<N: Listed>(
    number: u8,
    rules: N::Rules<'_>,
    state: State,
    visit: Visit<'_>,
) -> Option<()> {
    let (game, position) = (N::game(rules), decode(state)?);
    // A state of fixed size may have no room for what play has made of it.
    (game.check(position) != Err(Error::TooManyParts)).then_some(())?;
    if let Some(size) = N::as_nim_heap(position) {
        return if size == 0 { Some(()) } else { visit(Item::nim_heap(size)) };
    }
    let item = |part| Item { rules: number, state: encode(part) };
    let (mut rest, mut held) = (Some(position), None);
    while let Some(whole) = rest {
        let halves = game.split(whole);
        let part = game.canonical(halves.map_or(whole, |(part, _)| part));
        rest = halves.map(|(_, rest)| rest);
        if game.next_move(part, None).is_none() {
            continue;
        } else if is_star(&game, part, N::first_move_leaves_most(rules)) {
            visit(Item::STAR)?;
        } else if let Some(joined) = held.and_then(|held| N::rejoin(held, part)) {
            held = Some(joined);
        } else if let Some(earlier) = held.replace(part) {
            visit(item(earlier))?;
        }
    }
    held.map_or(Some(()), |last| visit(item(last)))
}

/// Whether every move ends the game. A wrong "no" only costs time, so few moves are looked at.
fn is_star<G: Game>(game: &G, position: G::Position, is_first_enough: bool) -> bool {
    const MOST_MOVES: usize = 64;
    let ends = |mv| game.next_move(game.play(position, mv), None).is_none();
    let mut moves = game.moves(position);
    if is_first_enough {
        return moves.next().is_some_and(ends);
    }
    moves.by_ref().take(MOST_MOVES).all(ends) && moves.next().is_none()
}

/// Adds what a step leaves of a piece.
fn add_left(groups: &mut Groups, number: u8, piece: Piece<'_>, step: Step) -> Option<()> {
    piece.play(step).try_for_each(|left| reduce(number, left, &mut |item| groups.insert(item)))
}

/// A piece, and the number of its rules in a bag.
fn locate(position: Position<'_>, place: Place) -> Result<(u8, Piece<'_>), Error> {
    let part = position.part(place.part).ok_or(Error::InvalidPosition)?;
    let number = NIM + part.header.ruleset_number as u8;
    Ok((number, part.piece(place.piece).ok_or(Error::InvalidPosition)?))
}

/// A bag that pieces are still being added to. It has room for a `*` that a later one will cancel.
#[derive(Clone, Copy)]
pub(super) struct Gathered([u8; BAG_BYTES + 2]);

impl Gathered {
    pub const EMPTY: Self = Self([0; BAG_BYTES + 2]);

    pub fn with(self, position: Position<'_>, place: Place) -> Result<Self, Error> {
        let ((number, piece), mut groups) = (locate(position, place)?, Groups::of(&self.0));
        let added = reduce(number, piece, &mut |item| groups.insert(item));
        added.and_then(|()| groups.pack()).map(Self).ok_or(Error::TooManyParts)
    }

    /// The whole position, beside a Nim heap.
    pub fn beside_heap(self, size: u64) -> Result<Bag, Error> {
        let mut groups = Groups::of(&self.0);
        let added = if size == 0 { Some(()) } else { groups.insert(Item::nim_heap(size)) };
        added.and_then(|()| groups.pack()).ok_or(Error::TooManyParts)
    }

    /// The whole position, after a move if one is given.
    pub fn bag(self, position: Position<'_>, mv: Option<Move>) -> Result<Bag, Error> {
        let mut groups = Groups::of(&self.0);
        if let Some(mv) = mv {
            let (number, piece) = locate(position, mv.place)?;
            let removed = reduce(number, piece, &mut |item| groups.remove(item));
            removed
                .and_then(|()| add_left(&mut groups, number, piece, mv.step))
                .ok_or(Error::TooManyParts)?;
        }
        groups.pack().ok_or(Error::TooManyParts)
    }
}

/// The game of one position's parts.
pub(super) struct Mixed<'a> {
    /// In the order of their numbers.
    rules: ArrayVec<Rules<'a>, { MOST_RULESETS + 1 }>,
    found: Option<Covering<'a>>,
    /// Spares the other games the cost of asking.
    has_quotient: bool,
}

impl<'a> Mixed<'a> {
    pub fn new(
        position: Position<'a>,
        overview: &Overview,
        found: Option<Covering<'a>>,
    ) -> Result<Self, Error> {
        let parts = overview.rulesets.as_ref().ok_or(Error::TooManyParts)?;
        let others = parts.iter().map(|&part| position.part(part as usize)?.ruleset.rules());
        let rules = [Some(Rules::Nim(()))].into_iter().chain(others).collect::<Option<_>>();
        let mut mixed = Self {
            rules: rules.ok_or(Error::InvalidPosition)?,
            found,
            has_quotient: found.is_some(),
        };
        mixed.has_quotient |=
            mixed.rules.iter().any(|&rules| Covering::ready_made(rules).is_some());
        Ok(mixed)
    }

    fn piece(&self, item: Item) -> Option<Piece<'a>> {
        Some(Piece { rules: *self.rules.get(usize::from(item.rules - NIM))?, state: item.state })
    }

    /// The misère outcome, once play has come down to pieces that one quotient covers.
    fn outcome_by_quotient(&self, bag: &Bag) -> Option<Outcome> {
        let outcome = |covering: Covering<'a>| {
            let product = groups(bag).try_fold(Element::IDENTITY, |product, group| {
                let element = covering.element(self.piece(group.item)?)?;
                Some(covering.product(product, covering.power(element, group.count)))
            });
            Some(covering.outcome(product?))
        };
        self.found.and_then(outcome).or_else(|| {
            let first = groups(bag).find(|group| group.item.rules != NIM)?;
            outcome(Covering::ready_made(self.piece(first.item)?.rules)?)
        })
    }
}

impl Game for Mixed<'_> {
    type Position = Bag;
    /// The group's index, and the step in one of its pieces.
    type Move = (u8, Step);

    fn next_move(&self, bag: Bag, after: Option<(u8, Step)>) -> Option<(u8, Step)> {
        bag::next_move(&bag, after, |item, after| self.piece(item)?.next_misere_step(after))
    }

    fn play(&self, bag: Bag, (index, step): (u8, Step)) -> Bag {
        let played = || {
            let mut groups = Groups::of(&bag);
            let item = groups.take_from(index.into())?;
            add_left(&mut groups, item.rules, self.piece(item)?, step)?;
            groups.pack()
        };
        played().unwrap_or(OVERFLOWED)
    }

    fn check(&self, bag: Bag) -> Result<(), Error> {
        bag::check(&bag)
    }

    /// A quotient may cover the pieces. Nim heaps have their formula, and a lone piece its game's.
    fn known_outcome(&self, bag: Bag, convention: Convention) -> Option<Outcome> {
        if self.has_quotient
            && convention == Convention::Misere
            && let Some(outcome) = self.outcome_by_quotient(&bag)
        {
            return Some(outcome);
        }
        let (mut summary, mut groups) = (Summary::default(), groups(&bag).enumerate());
        while let Some((index, group)) = groups.next() {
            let piece = self.piece(group.item)?;
            let Some(size) = piece.nim_size() else {
                let outcome = with_rules!(piece.rules, N, rules => {
                    N::game(rules).known_outcome(decode(piece.state)?, convention)
                });
                return outcome
                    .filter(|_| index == 0 && group.count == 1 && groups.next().is_none());
            };
            // Of equal heaps, only their parity matters, and whether there are any.
            summary = summary.with(size);
            if group.count.is_multiple_of(2) {
                summary = summary.with(size);
            }
        }
        Some(summary.outcome(convention))
    }
}
