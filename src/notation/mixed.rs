//! A sum of any pieces as one game, which is how misère play must be searched.
//!
//! Only reductions that hold in misère play are made: order does not matter, a finished piece is
//! dropped, a piece that any move ends is `*`, and `* + *` is 0.

use super::overview::{MOST_RULESETS, Overview};
use super::position::{Move, Place, Position};
use super::rules::{Piece, Rules, Step, decode, encode, with_game};
use super::store::State;
use crate::games::{nim, wythoff};
use crate::heap_rules::{self, HeapRules};
use crate::{Convention, Error, Game, Outcome};
use arrayvec::ArrayVec;
use core::cmp::Reverse;

const BAG_BYTES: usize = 62;

/// Each distinct piece as a byte of flags and the index of its rules from 1, then its state's
/// words and its count, 7 bits to a byte. Zeros follow the last.
pub(super) type Bag = [u8; BAG_BYTES];

const HAS_SECOND_WORD: u8 = 0x40;
const HAS_COUNT: u8 = 0x80;
const OVERFLOWED: Bag = [u8::MAX; BAG_BYTES];

const NIM: u8 = 1;
const STAR: State = [1, 0];

#[derive(Clone, Copy)]
struct Group {
    rules: u8,
    state: State,
    count: u64,
}

/// Reads the group at `offset`, and moves past it.
fn read_group(bag: &[u8], offset: &mut usize) -> Option<Group> {
    let flags = *bag.get(*offset).filter(|&&flags| flags != 0)?;
    *offset += 1;
    let mut number = |is_there: bool, mut value: u64| {
        let mut shift = 0;
        while let Some(&byte) = bag.get(*offset).filter(|_| is_there) {
            value += u64::from(byte & 0x7F).unbounded_shl(shift);
            (*offset, shift) = (*offset + 1, shift + 7);
            if byte < 0x80 {
                break;
            }
        }
        value
    };
    let state = [number(true, 0), number(flags & HAS_SECOND_WORD != 0, 0)];
    Some(Group { rules: flags % HAS_SECOND_WORD, state, count: number(flags & HAS_COUNT != 0, 1) })
}

fn groups(bag: &[u8]) -> impl Iterator<Item = Group> {
    let mut offset = 0;
    core::iter::from_fn(move || read_group(bag, &mut offset))
}

/// A bag being built, in its canonical order: Nim first, and larger states first.
struct Groups(ArrayVec<Group, { BAG_BYTES / 2 + 1 }>);

impl Groups {
    fn of(bag: &[u8]) -> Self {
        Self(groups(bag).collect())
    }

    fn find(&self, rules: u8, state: State) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(rules, Reverse(state)), |group| (group.rules, Reverse(group.state)))
    }

    fn insert(&mut self, rules: u8, state: State) -> Option<()> {
        match self.find(rules, state) {
            Ok(index) if (rules, state) == (NIM, STAR) => self.remove(index),
            Ok(index) => self.0[index].count += 1,
            Err(index) => self.0.try_insert(index, Group { rules, state, count: 1 }).ok()?,
        }
        Some(())
    }

    fn add(&mut self, rules: u8, piece: Piece<'_>) -> Option<()> {
        for_each_reduced(rules, piece, |rules, state| self.insert(rules, state))
    }

    /// Undoes [`add`](Self::add).
    fn take_out(&mut self, rules: u8, piece: Piece<'_>) -> Option<()> {
        for_each_reduced(rules, piece, |rules, state| match self.find(rules, state) {
            Ok(index) => {
                self.remove(index);
                Some(())
            }
            // Only a `*` can be missing: another one has cancelled it.
            Err(_) => self.insert(rules, state),
        })
    }

    fn remove(&mut self, index: usize) {
        self.0[index].count -= 1;
        if self.0[index].count == 0 {
            self.0.remove(index);
        }
    }

    fn pack<const BYTES: usize>(&self) -> Option<[u8; BYTES]> {
        let mut bag = [0; BYTES];
        let mut bytes = bag.iter_mut();
        for &Group { rules, state: [first, second], count } in &self.0 {
            *bytes.next()? = rules | (u8::from(second > 0) * HAS_SECOND_WORD) | (u8::from(count > 1) * HAS_COUNT);
            for (index, mut number) in [first, second, count - 1].into_iter().enumerate() {
                while number >= 0x80 {
                    *bytes.next()? = number as u8 | 0x80;
                    number >>= 7;
                }
                if number > 0 || index == 0 {
                    *bytes.next()? = number as u8;
                }
            }
        }
        Some(bag)
    }
}

/// A bag that pieces are still being added to. It has room for a `*` that a later one will cancel.
#[derive(Clone, Copy)]
pub(super) struct Gathered([u8; BAG_BYTES + 2]);

/// A piece, and the index of its rules in a bag.
fn locate(position: Position<'_>, place: Place) -> Option<(u8, Piece<'_>)> {
    let part = position.part(place.part)?;
    Some((NIM + part.header.ruleset, part.piece(place.piece)?))
}

impl Gathered {
    pub const EMPTY: Self = Self([0; BAG_BYTES + 2]);

    pub fn with(self, position: Position<'_>, place: Place) -> Result<Self, Error> {
        let (rules, piece) = locate(position, place).ok_or(Error::InvalidPosition)?;
        let mut groups = Groups::of(&self.0);
        groups.add(rules, piece).and_then(|()| groups.pack()).map(Self).ok_or(Error::TooManyParts)
    }

    /// The whole position, after a move if one is given.
    pub fn bag(self, position: Position<'_>, mv: Option<Move>) -> Result<Bag, Error> {
        let mut groups = Groups::of(&self.0);
        if let Some(mv) = mv {
            let (rules, piece) = locate(position, mv.place).ok_or(Error::InvalidPosition)?;
            groups.take_out(rules, piece).ok_or(Error::TooManyParts)?;
            piece.play(mv.step).into_iter().try_for_each(|left| groups.add(rules, left)).ok_or(Error::TooManyParts)?;
        }
        groups.pack().ok_or(Error::TooManyParts)
    }
}

/// The rules of the parts of one position.
pub(super) struct Mixed<'a> {
    rules: ArrayVec<Rules<'a>, { MOST_RULESETS + 1 }>,
}

impl<'a> Mixed<'a> {
    pub fn new(position: Position<'a>, overview: &Overview) -> Result<Self, Error> {
        let parts = overview.rulesets.as_ref().ok_or(Error::TooManyParts)?;
        let others = parts.iter().map(|&part| position.part(part as usize)?.ruleset.rules());
        let rules = [Some(Rules::Nim)].into_iter().chain(others).collect::<Option<_>>();
        Ok(Self { rules: rules.ok_or(Error::InvalidPosition)? })
    }

    fn piece(&self, group: Group) -> Option<Piece<'a>> {
        Some(Piece { rules: *self.rules.get(usize::from(group.rules) - 1)?, state: group.state })
    }
}

/// Visits the rules and the state of each of a piece's connected parts, as a bag holds them.
fn for_each_reduced(rules: u8, piece: Piece<'_>, mut visit: impl FnMut(u8, State) -> Option<()>) -> Option<()> {
    match (piece.rules, piece.state) {
        (Rules::Nim, [0, _]) | (Rules::Braces(_), [0, 0]) => return Some(()),
        (Rules::Nim, [size, _]) | (Rules::Braces(_), [0, size]) => return visit(NIM, [size, 0]),
        _ => {}
    }
    // The parts of a graph have no common form, so they are shorter as one set of vertices.
    let (is_graph, mut vertices) = (matches!(piece.rules, Rules::NodeKayles(_) | Rules::Shape(_)), 0);
    let mut rest = Some(piece.state);
    while let Some(whole) = rest {
        let (state, others) = with_game!(piece.rules, game => {
            let whole = decode(whole)?;
            let halves = game.split(whole);
            (encode(game.canonical(halves.map_or(whole, |(part, _)| part))), halves.map(|(_, rest)| encode(rest)))
        });
        rest = others;
        let part = Piece { state, ..piece };
        if part.is_over() {
            continue;
        } else if is_star(part) {
            visit(NIM, STAR)?;
        } else if is_graph {
            vertices |= state[0];
        } else {
            visit(rules, state)?;
        }
    }
    if vertices == 0 { Some(()) } else { visit(rules, [vertices, 0]) }
}

/// Whether every move ends the piece. A wrong "no" only costs time, so few moves are looked at.
fn is_star(piece: Piece<'_>) -> bool {
    const MOST_MOVES: usize = 64;
    let mut steps = core::iter::successors(piece.next_step(None), |&step| piece.next_step(Some(step)));
    // If the least take leaves too little for another, so does every take.
    if matches!(piece.rules, Rules::Heap(HeapRules(heap_rules::Kind::Subtraction { .. }))) {
        return steps.next().is_some_and(|step| piece.is_ended_by(step));
    }
    steps.by_ref().take(MOST_MOVES).all(|step| piece.is_ended_by(step)) && steps.next().is_none()
}

impl Game for Mixed<'_> {
    type Position = Bag;
    /// The group's index, and the step in one of its pieces.
    type Move = (u8, Step);

    fn next_move(&self, bag: Bag, after: Option<(u8, Step)>) -> Option<(u8, Step)> {
        let (first, mut after) = after.map_or((0, None), |(index, step)| (index, Some(step)));
        let mut later = (0..).zip(groups(&bag)).skip(first.into());
        later.find_map(|(index, group)| Some((index, self.piece(group)?.next_misere_step(after.take())?)))
    }

    fn play(&self, bag: Bag, (index, step): (u8, Step)) -> Bag {
        let played = || {
            let mut groups = Groups::of(&bag);
            let group = *groups.0.get(usize::from(index))?;
            groups.remove(index.into());
            self.piece(group)?.play(step).into_iter().try_for_each(|left| groups.add(group.rules, left))?;
            groups.pack()
        };
        played().unwrap_or(OVERFLOWED)
    }

    fn check(&self, bag: Bag) -> Result<(), Error> {
        if bag[0] == OVERFLOWED[0] { Err(Error::TooManyParts) } else { Ok(()) }
    }

    fn known_outcome(&self, bag: Bag, convention: Convention) -> Option<Outcome> {
        let mut summary = nim::Summary::default();
        for (index, group) in groups(&bag).enumerate() {
            let [a, b] = group.state;
            match self.piece(group)?.rules {
                // Of equal heaps, only their parity matters, and whether there are any.
                Rules::Nim if group.count % 2 == 0 => summary = summary.with(a).with(a),
                Rules::Nim => summary = summary.with(a),
                Rules::Wythoff if index == 0 && group.count == 1 && groups(&bag).nth(1).is_none() => {
                    return Some(wythoff::outcome(a, b, convention));
                }
                _ => return None,
            }
        }
        Some(summary.outcome(convention))
    }
}
