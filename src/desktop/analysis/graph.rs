//! A small game's graph: every position that play reaches, as text, and the options of each.

use crate::desktop::position::{Piece, Position, State};
use crate::desktop::room;
use crate::rules::Error;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::{vec, vec::Vec};

/// What each live piece of the start has become.
type Pieces = Vec<Vec<State>>;

/// A position in a game's graph; see [`Position::graph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The position, in the notation.
    pub position: String,
    /// The index of each different option.
    pub options: BTreeSet<usize>,
}

impl Position {
    /// Every position that play reaches, this one first. They count as in the
    /// [`spectrum`](Self::spectrum), but those that print alike are one. The game may have cycles.
    ///
    /// `goes_on` is told how many positions and moves have been met, and stops the work if it gives
    /// false.
    ///
    /// # Errors
    /// [`Error::Stopped`] or [`Error::OutOfMemory`]; [`Error::TooLargeToSearch`] for a piece that has
    /// no room for what play makes of it.
    pub fn graph(&self, goes_on: &mut dyn FnMut(usize, usize) -> bool) -> Result<Vec<Node>, Error> {
        let text = |pieces: &Pieces| self.text_with(pieces.iter().map(|states| &states[..]));
        let start = Pieces::from_iter(self.live.iter().map(|&place| vec![self.piece(place).state]));
        let (mut indices, mut moves) = (BTreeMap::from([(text(&start), 0)]), 0);
        let (mut met, mut nodes) = (vec![start], Vec::new());
        while let Some(pieces) = met.get_mut(nodes.len()).map(core::mem::take) {
            let mut options = BTreeSet::new();
            for option in self.options_of(&pieces) {
                let (option, new) = (option?, met.len());
                let index = *indices.entry(text(&option)).or_insert(new);
                if index == new {
                    room::push(&mut met, option)?;
                }
                options.insert(index);
                moves += 1;
                goes_on(met.len(), moves).then_some(()).ok_or(Error::Stopped)?;
            }
            room::push(&mut nodes, Node { position: text(&pieces), options })?;
        }
        Ok(nodes)
    }

    fn options_of(&self, pieces: &Pieces) -> impl Iterator<Item = Result<Pieces, Error>> {
        let each = pieces.iter().enumerate();
        let places = each.flat_map(|(slot, states)| (0..states.len()).map(move |nth| (slot, nth)));
        places.flat_map(move |(slot, nth)| {
            let piece = Piece { state: pieces[slot][nth], ..self.piece(self.live[slot]) };
            piece.steps().map(move |step| {
                let (mut option, after) = (pieces.clone(), piece.after(step));
                let states = &mut option[slot];
                states.remove(nth);
                if piece.rules.falls_apart() {
                    states.extend(piece.play(step).map(|left| left.state).filter(|it| it[0] > 0));
                    states.sort_unstable_by(|first, second| second.cmp(first));
                    states.resize(states.len().max(1), State::default());
                } else if piece.rules.check(after.state).is_ok() && piece.play(step).count() == 1 {
                    states.push(after.state);
                } else {
                    return Err(Error::TooLargeToSearch);
                }
                Ok(option)
            })
        })
    }
}
