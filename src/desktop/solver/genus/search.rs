//! The genus by a walk through all that play reaches (Conway, On Numbers and Games, chapter 12).
//!
//! A sum's genus beside small Nim heaps follows from its own. So pieces that play like those are set
//! aside, which leaves far fewer sums.

use super::values::{SmallHeaps, Values, mex};
use crate::desktop::position::{AnyRules, Piece, Position, Reduced, State};
use crate::desktop::room;
use crate::rules::Error;
use crate::rules::games::nim::Nim;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::{vec, vec::Vec};

/// A connected piece: the index of its rules, and its state.
type Item = (usize, State);

/// Pieces by their numbers, in order, and the small Nim heaps beside them.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Sum {
    pieces: Vec<u32>,
    heaps: SmallHeaps,
}

/// Counts the work and the memory.
pub(super) struct Meter<'a> {
    pub goes_on: &'a mut dyn FnMut() -> bool,
    pub most_bytes: usize,
    pub steps: u32,
}

#[derive(Default)]
pub(super) struct Search {
    /// Nim's come first.
    rules: Vec<Rc<dyn AnyRules>>,
    /// Each piece that has been met, as a sum of at most one piece.
    met: BTreeMap<Item, Sum>,
    /// By a piece's number, what its moves leave.
    options: Vec<Vec<Sum>>,
    /// For a sum with no small heaps, the index of its values.
    solved: BTreeMap<Box<[u32]>, u32>,
    values: Vec<Values>,
    indices: BTreeMap<Values, u32>,
    /// About what all that takes.
    bytes: usize,
}

impl Meter<'_> {
    fn step(&mut self, bytes: usize) -> Result<(), Error> {
        const BETWEEN_CALLS: u32 = 1 << 12;
        self.steps += 1;
        if self.steps == BETWEEN_CALLS {
            self.steps = 0;
            (self.goes_on)().then_some(()).ok_or(Error::Stopped)?;
            (bytes <= self.most_bytes && room::is_free(4 << 20))
                .then_some(())
                .ok_or(Error::OutOfMemory)?;
        }
        Ok(())
    }
}

impl Search {
    /// What a list of numbers takes, with its place in a map.
    const LIST_BYTES: usize = 96;

    /// After an error it keeps what it has solved, unless memory ran out.
    pub fn values_of(
        &mut self,
        position: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Values, Error> {
        let nim: Rc<dyn AnyRules> = Rc::new(Nim::<1>);
        let rules = Vec::from_iter([nim].into_iter().chain(position.rulesets.iter().cloned()));
        if rules != self.rules {
            *self = Self { rules, ..Self::default() };
        }
        let solved = self.items(position.live.iter().map(|&place| position.piece(place))).and_then(
            |items| {
                self.meet(items.clone(), meter)?;
                let Sum { pieces, heaps } = self.sum(&items);
                let index = self.solve(pieces, meter)?;
                Ok(self.values[index as usize].beside(heaps))
            },
        );
        if solved == Err(Error::OutOfMemory) {
            *self = Self::default();
        }
        solved
    }

    fn items<'a>(&self, pieces: impl Iterator<Item = Piece<'a>>) -> Result<Vec<Item>, Error> {
        let mut items = Vec::new();
        for piece in pieces {
            let rules = self.rules.iter().position(|rules| **rules == *piece.rules);
            let reduced = piece.rules.reduce(piece.state, &mut |reduced| {
                items.push(match reduced {
                    Reduced::NimHeap(size) => (0, [size, 0, 0, 0]),
                    Reduced::Own(state) => (rules?, state),
                });
                Some(())
            });
            reduced.ok_or(Error::TooManyParts)?;
        }
        Ok(items)
    }

    /// The items must have been met.
    fn sum(&self, items: &[Item]) -> Sum {
        let mut sum = Sum::default();
        for own in items.iter().map(|item| &self.met[item]) {
            sum.pieces.extend(&own.pieces);
            sum.heaps = sum.heaps.plus(own.heaps);
        }
        sum.pieces.sort_unstable();
        sum
    }

    /// Lists the moves of these pieces, each after those of all that it can become.
    fn meet(&mut self, mut wanted: Vec<Item>, meter: &mut Meter<'_>) -> Result<(), Error> {
        while let Some(&item) = wanted.last() {
            if self.met.contains_key(&item) {
                wanted.pop();
                continue;
            }
            let (piece, waiting) =
                (Piece { rules: &*self.rules[item.0], state: item.1 }, wanted.len());
            let mut options = Vec::new();
            for step in piece.steps() {
                let left = self.items(piece.play(step))?;
                for &new in left.iter().filter(|item| !self.met.contains_key(item)) {
                    room::push(&mut wanted, new)?;
                }
                if wanted.len() == waiting {
                    room::push(&mut options, self.sum(&left))?;
                }
                meter.step(
                    self.bytes + size_of_val(&wanted[..]) + options.len() * Self::LIST_BYTES,
                )?;
            }
            if wanted.len() == waiting {
                self.add(item, options);
            }
        }
        Ok(())
    }

    fn add(&mut self, item: Item, mut options: Vec<Sum>) {
        options.sort_unstable();
        options.dedup();
        self.bytes += (2 + options.len()) * Self::LIST_BYTES;
        // If its options are Nim heaps, and one is 0 or 1, a game is the heap of their mex.
        let as_heap = |option: &Sum| option.heaps.as_heap().filter(|_| option.pieces.is_empty());
        let sizes: Option<Vec<u64>> = options.iter().map(as_heap).collect();
        let sizes = sizes.filter(|sizes| sizes.iter().min().is_none_or(|&least| least < 2));
        let sum = match sizes.and_then(|sizes| SmallHeaps::of_heap(mex(sizes.into_iter()))) {
            Some(heaps) => Sum { pieces: Vec::new(), heaps },
            None => {
                self.options.push(options);
                Sum { pieces: vec![self.options.len() as u32 - 1], heaps: SmallHeaps::default() }
            }
        };
        self.met.insert(item, sum);
    }

    /// The index of the values of a sum of pieces that have been met.
    fn solve(&mut self, start: Vec<u32>, meter: &mut Meter<'_>) -> Result<u32, Error> {
        // The line of play: a sum, the piece and the move that are next, and its options so far.
        let (mut line, mut option) = (vec![(start.clone(), 0, 0, Vec::new())], Vec::new());
        while let Some((pieces, place, mv, options)) = line.last_mut() {
            let Some(&piece) = pieces.get(*place) else {
                let index = self.index_of_options(options);
                self.bytes += Self::LIST_BYTES + size_of_val(&pieces[..]);
                self.solved.insert(core::mem::take(pieces).into(), index);
                line.pop();
                continue;
            };
            let Some(left) = self.options[piece as usize].get(*mv) else {
                (*place, *mv) = (pieces.partition_point(|&other| other <= piece), 0);
                continue;
            };
            option.clear();
            option.extend(pieces[..*place].iter().chain(&pieces[*place + 1..]).chain(&left.pieces));
            option.sort_unstable();
            if let Some(&index) = self.solved.get(&option[..]) {
                options.push((index, left.heaps));
                *mv += 1;
            } else {
                room::push(&mut line, (option.clone(), 0, 0, Vec::new()))?;
            }
            meter.step(self.bytes + line.len() * (Self::LIST_BYTES + size_of_val(&option[..])))?;
        }
        Ok(self.solved[&start[..]])
    }

    fn index_of_options(&mut self, options: &mut Vec<(u32, SmallHeaps)>) -> u32 {
        options.sort_unstable();
        options.dedup();
        let options = options.iter().map(|&(index, heaps)| (&self.values[index as usize], heaps));
        let values = Values::of_options(&Vec::from_iter(options));
        *self.indices.entry(values).or_insert_with_key(|values| {
            self.values.push(values.clone());
            self.values.len() as u32 - 1
        })
    }
}
