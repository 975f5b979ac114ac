//! The misère values of a game beside 0, 1, 2 and more Nim heaps of 2.

use crate::desktop::position::Piece;
use crate::desktop::solver::quotient::Covering;
use crate::rules::games::nim::Nim;
use crate::rules::value::quotient::Element;
use alloc::collections::BTreeSet;
use alloc::{vec, vec::Vec};

/// Each value after these is the one before it XOR 2.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Values(pub Vec<u64>);

/// Nim heaps of up to 3, as heaps of 2 and perhaps one of 1. In any misère sum, `*3` is `*2 + *`, and
/// `* + *` is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SmallHeaps {
    twos: u32,
    has_one: bool,
}

impl SmallHeaps {
    pub fn of_heap(size: u64) -> Option<Self> {
        (size < 4).then_some(Self { twos: u32::from(size >= 2), has_one: size % 2 == 1 })
    }

    pub fn as_heap(self) -> Option<u64> {
        (self.twos < 2).then_some(2 * u64::from(self.twos) + u64::from(self.has_one))
    }

    pub const fn plus(self, other: Self) -> Self {
        Self { twos: self.twos + other.twos, has_one: self.has_one != other.has_one }
    }
}

pub(super) fn mex(values: impl Iterator<Item = u64>) -> u64 {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.into_iter().fold(0, |mex, value| mex + u64::from(value == mex))
}

impl Values {
    fn new(mut values: Vec<u64>) -> Self {
        while matches!(values[..], [.., before, last] if last == before ^ 2) {
            values.pop();
        }
        Self(values)
    }

    pub fn of_tame(nimber: u64, misere_value: u64) -> Self {
        Self::new(vec![misere_value, nimber ^ 2])
    }

    /// The value beside those heaps and `more` of 2.
    fn get(&self, beside: SmallHeaps, more: usize) -> u64 {
        let twos = beside.twos as usize + more;
        let last = twos.min(self.0.len() - 1);
        self.0[last] ^ (((twos - last) % 2) as u64 * 2) ^ u64::from(beside.has_one)
    }

    pub fn beside(&self, heaps: SmallHeaps) -> Self {
        Self::new((0..self.0.len()).map(|twos| self.get(heaps, twos)).collect())
    }

    /// Beside heaps of 2, the options are those of the game, and the two moves in such a heap.
    pub fn of_options(options: &[(&Self, SmallHeaps)]) -> Self {
        let Some(settled) = options.iter().map(|(option, _)| option.0.len()).max() else {
            return Self::of_tame(0, 1);
        };
        let mut values = Vec::<u64>::new();
        // Once the options' values only alternate, a value follows from the parity and the one before.
        while !matches!(values[..], [.., a, _, c] if a == c && values.len() > settled + 1) {
            let in_heap = values.last().into_iter().flat_map(|&before| [before, before ^ 1]);
            let in_game = options.iter().map(|(option, heaps)| option.get(*heaps, values.len()));
            values.push(mex(in_game.chain(in_heap)));
        }
        Self::new(values)
    }

    /// `None` if the quotient lacks a Nim heap that it takes.
    pub fn by_quotient(covering: Covering<'_>, mut element: Element) -> Option<Self> {
        let two = Piece { rules: &Nim::<1>, state: [2, 0, 0, 0] };
        let (mut values, mut seen) = (Vec::new(), BTreeSet::new());
        while seen.insert(element) {
            values.push(covering.misere_value(element)?.get());
            element = covering.times(element, two, 1)?;
        }
        Some(Self::new(values))
    }
}
