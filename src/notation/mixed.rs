//! A sum of any pieces as one game, which is how misère play must be searched.
//!
//! Only reductions that hold in misère play are made: order does not matter, a finished piece is
//! dropped, a piece that any move ends is `*`, and `* + *` is 0.

use super::position::{Move, Position, Ruleset};
use super::rules::{Piece, Rules, Step, decode, encode, with_game};
use super::store::State;
use crate::games::{nim, wythoff};
use crate::{Convention, Error, Game, Outcome};
use arrayvec::ArrayVec;
use core::cmp::Reverse;

const MOST_RULESETS: usize = 32;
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
fn read_group(bag: &Bag, offset: &mut usize) -> Option<Group> {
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

fn groups(bag: &Bag) -> impl Iterator<Item = Group> {
    let mut offset = 0;
    core::iter::from_fn(move || read_group(bag, &mut offset))
}

/// A bag being built, in its canonical order: Nim first, and larger states first.
#[derive(Default)]
struct Groups(ArrayVec<Group, { BAG_BYTES / 2 }>);

impl Groups {
    fn insert(&mut self, rules: u8, state: State) -> Option<()> {
        match self.0.binary_search_by_key(&(rules, Reverse(state)), |group| (group.rules, Reverse(group.state))) {
            Ok(index) if (rules, state) == (NIM, STAR) => self.remove(index),
            Ok(index) => self.0[index].count += 1,
            Err(index) => self.0.try_insert(index, Group { rules, state, count: 1 }).ok()?,
        }
        Some(())
    }

    fn remove(&mut self, index: usize) {
        self.0[index].count -= 1;
        if self.0[index].count == 0 {
            self.0.remove(index);
        }
    }

    fn pack(&self) -> Option<Bag> {
        let mut bag = [0; BAG_BYTES];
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

/// The rules of the parts of one position.
pub(super) struct Mixed<'a> {
    rules: ArrayVec<Rules<'a>, { MOST_RULESETS + 1 }>,
}

impl<'a> Mixed<'a> {
    /// The game, and the rulesets that its cache belongs to.
    pub fn new(position: Position<'a>) -> Result<(Self, ArrayVec<Ruleset<'a>, MOST_RULESETS>), Error> {
        let (mut mixed, mut rulesets) = (Self { rules: [Rules::Nim].into_iter().collect() }, ArrayVec::new());
        for part in position.parts() {
            let rules = part.ruleset.rules().ok_or(Error::InvalidPosition)?;
            if !mixed.rules.contains(&rules) {
                rulesets.try_push(part.ruleset).or(Err(Error::TooManyParts))?;
                mixed.rules.push(rules);
            }
        }
        Ok((mixed, rulesets))
    }

    /// The position, after a move if one is given.
    pub fn bag(&self, position: Position<'a>, mv: Option<Move>) -> Result<Bag, Error> {
        let mut groups = Groups::default();
        let added = position.pieces().try_for_each(|(place, piece)| {
            let rules = self.rules.iter().position(|rules| *rules == piece.rules)? as u8 + 1;
            match mv.filter(|mv| mv.place == place) {
                Some(mv) => piece.play(mv.step).into_iter().try_for_each(|left| add(&mut groups, rules, left)),
                None => add(&mut groups, rules, piece),
            }
        });
        added.and_then(|()| groups.pack()).ok_or(Error::TooManyParts)
    }

    fn piece(&self, group: Group) -> Option<Piece<'a>> {
        Some(Piece { rules: *self.rules.get(usize::from(group.rules) - 1)?, state: group.state })
    }
}

/// Adds a piece's connected parts.
fn add(groups: &mut Groups, rules: u8, piece: Piece<'_>) -> Option<()> {
    match (piece.rules, piece.state) {
        (Rules::Nim, [0, _]) | (Rules::Braces(_), [0, 0]) => return Some(()),
        (Rules::Nim, [size, _]) | (Rules::Braces(_), [0, size]) => return groups.insert(NIM, [size, 0]),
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
        let mut steps = core::iter::successors(part.next_step(None), |&step| part.next_step(Some(step))).peekable();
        if steps.peek().is_none() {
            continue;
        } else if steps.all(|step| part.is_ended_by(step)) {
            groups.insert(NIM, STAR)?;
        } else if is_graph {
            vertices |= state[0];
        } else {
            groups.insert(rules, state)?;
        }
    }
    if vertices == 0 { Some(()) } else { groups.insert(rules, [vertices, 0]) }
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
            let mut groups = Groups(groups(&bag).collect());
            let group = *groups.0.get(usize::from(index))?;
            groups.remove(index.into());
            self.piece(group)?.play(step).into_iter().try_for_each(|left| add(&mut groups, group.rules, left))?;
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
