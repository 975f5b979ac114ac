//! The pieces of a misère sum as a key of fixed size: a sorted list of the distinct ones, counted.
//!
//! A group of equal pieces starts with a byte that numbers their rules. If there are several, that
//! byte has the bit `HAS_COUNT`, and their number less one follows. Then comes the first word of
//! their state, and each further word, up to the last that is not 0, after the byte `NEXT_WORD`.
//! Numbers take 7 bits to a byte, lowest first. Zeros follow the last group.
//!
//! So with Kayles as rules 2, `kayles 5 5 5 + nim 300` is `01 AC 02`, `82 02 05`, and zeros.

use crate::desktop::position::{MOST_RULESETS, State, Step};
use crate::rules::Error;
use arrayvec::ArrayVec;
use core::cmp::Reverse;
use static_assertions::const_assert;

pub(crate) const BAG_BYTES: usize = 62;

pub(crate) type Bag = [u8; BAG_BYTES];

/// Stands for a sum that does not fit a bag. No rules have this number.
pub(crate) const OVERFLOWED: Bag = [u8::MAX; BAG_BYTES];

/// The number of Nim's rules. Others follow in the order of the position's parts.
pub(crate) const NIM: u8 = 1;

const NEXT_WORD: u8 = 0x7F;
const HAS_COUNT: u8 = 0x80;

const_assert!((NIM as usize + MOST_RULESETS) < NEXT_WORD as usize);

/// A piece, with its rules as a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Item {
    pub rules: u8,
    pub state: State,
}

impl Item {
    pub const STAR: Self = Self::nim_heap(1);

    pub const fn nim_heap(size: u64) -> Self {
        Self { rules: NIM, state: [size, 0, 0, 0] }
    }

    /// Nim first, and larger states first.
    fn rank(&self) -> (u8, Reverse<State>) {
        (self.rules, Reverse(self.state))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub item: Item,
    pub count: u64,
}

fn read_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u64::from(byte & 0x7F).unbounded_shl(shift);
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}

fn write_number(bytes: &mut &mut [u8], mut number: u64) -> Option<()> {
    while number >= 0x80 {
        *bytes.split_off_first_mut()? = number as u8 | 0x80;
        number >>= 7;
    }
    *bytes.split_off_first_mut()? = number as u8;
    Some(())
}

pub(crate) fn groups(mut bag: &[u8]) -> impl Iterator<Item = Group> {
    core::iter::from_fn(move || {
        let first = *bag.split_off_first().filter(|&&first| first != 0)?;
        let count = if first & HAS_COUNT == 0 { 1 } else { 1 + read_number(&mut bag) };
        let state = core::array::from_fn(|word| {
            let is_there =
                word == 0 || bag.strip_prefix(&[NEXT_WORD]).inspect(|rest| bag = rest).is_some();
            if is_there { read_number(&mut bag) } else { 0 }
        });
        Some(Group { item: Item { rules: first & !HAS_COUNT, state }, count })
    })
}

pub(crate) fn check(bag: &Bag) -> Result<(), Error> {
    if bag[0] == OVERFLOWED[0] { Err(Error::TooManyParts) } else { Ok(()) }
}

/// The move that follows `after`: a group's index, and a step in one of its pieces.
#[inline]
pub(crate) fn next_move(
    bag: &Bag,
    after: Option<(u8, Step)>,
    next_step: impl Fn(Item, Option<Step>) -> Option<Step>,
) -> Option<(u8, Step)> {
    let (first, mut after) = after.map_or((0, None), |(index, step)| (index, Some(step)));
    let mut later = (0..).zip(groups(bag)).skip(first.into());
    later.find_map(|(index, group)| Some((index, next_step(group.item, after.take())?)))
}

/// A bag unpacked, to be changed. `* + *` is dropped as it arises.
#[derive(Clone)]
pub(crate) struct Groups(ArrayVec<Group, { BAG_BYTES / 2 + 1 }>);

impl Groups {
    pub fn of(bag: &[u8]) -> Self {
        Self(groups(bag).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn find(&self, item: Item) -> Result<usize, usize> {
        self.0.binary_search_by_key(&item.rank(), |group| group.item.rank())
    }

    /// `None` if there is no room.
    pub fn insert(&mut self, item: Item) -> Option<()> {
        match self.find(item) {
            Ok(index) if item == Item::STAR => _ = self.take_from(index),
            Ok(index) => self.0[index].count += 1,
            Err(index) => self.0.try_insert(index, Group { item, count: 1 }).ok()?,
        }
        Some(())
    }

    /// Undoes [`insert`](Self::insert).
    pub fn remove(&mut self, item: Item) -> Option<()> {
        let Ok(index) = self.find(item) else {
            debug_assert!(item == Item::STAR, "only a `*` can have been cancelled");
            return self.insert(item);
        };
        self.take_from(index).map(drop)
    }

    /// Takes one piece out of the group of this index.
    pub fn take_from(&mut self, index: usize) -> Option<Item> {
        let group = self.0.get_mut(index)?;
        group.count -= 1;
        Some(if group.count == 0 { self.0.remove(index).item } else { group.item })
    }

    /// The bag of a changed copy. `None` if that does not fit.
    pub fn packed_after(&self, change: impl FnOnce(&mut Self) -> Option<()>) -> Option<Bag> {
        let mut copy = self.clone();
        change(&mut copy).and_then(|()| copy.pack())
    }

    /// `None` if they do not fit.
    pub fn pack<const BYTES: usize>(&self) -> Option<[u8; BYTES]> {
        let mut bag = [0; BYTES];
        let bytes = &mut &mut bag[..];
        for &Group { item: Item { rules, state }, count } in &self.0 {
            *bytes.split_off_first_mut()? = rules | if count > 1 { HAS_COUNT } else { 0 };
            if count > 1 {
                write_number(bytes, count - 1)?;
            }
            write_number(bytes, state[0])?;
            let last = state.iter().rposition(|&word| word != 0).unwrap_or(0);
            for &word in state.iter().take(last + 1).skip(1) {
                *bytes.split_off_first_mut()? = NEXT_WORD;
                write_number(bytes, word)?;
            }
        }
        Some(bag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn item(rules: u8, words: [u64; 2]) -> Item {
        Item { rules, state: core::array::from_fn(|word| words.get(word).copied().unwrap_or(0)) }
    }

    fn pack<const BYTES: usize>(items: &[Item]) -> Option<[u8; BYTES]> {
        let mut groups = Groups::of(&[]);
        items.iter().try_for_each(|&item| groups.insert(item))?;
        groups.pack()
    }

    #[test]
    fn equal_pieces_are_counted_and_two_stars_cancel() {
        let five = item(2, [5, 0]);
        let items = [five, Item::STAR, five, Item::nim_heap(300), Item::STAR, five];
        assert_eq!(pack(&items), Some([0x01, 0xAC, 0x02, 0x82, 0x02, 0x05, 0]));
        assert_eq!(pack::<5>(&items), None);
    }

    #[test]
    fn a_number_that_looks_like_the_marker_is_read_back() {
        let marker = u64::from(NEXT_WORD);
        let mut groups = Groups::of(&[]);
        let expected = [
            (item(2, [marker, 0]), marker + 1),
            (item(3, [0, marker]), 1),
            (item(4, [1, u64::MAX]), 2),
        ];
        for (item, count) in expected {
            (0..count).for_each(|_| groups.insert(item).unwrap());
        }
        let bag: Bag = groups.pack().unwrap();
        assert!(super::groups(&bag).map(|group| (group.item, group.count)).eq(expected));
    }
}
