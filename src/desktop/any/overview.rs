//! What one pass over a new position finds out, so that no later step has to look at all its
//! pieces.

use super::Rules;
use super::position::{Place, Position};
use super::store::{Header, Notes, hash, words_in};
use crate::desktop::notation::Tameness;
use crate::games::nim::rules::Summary;
use arrayvec::ArrayVec;

/// The most different rules, Nim's aside, in a sum that is searched as a whole.
pub(super) const MOST_RULESETS: usize = 32;

/// A stored position whose notes can be written.
pub(super) struct Stored<'a> {
    pub words: &'a mut [u64],
    pub parts: usize,
}

impl Stored<'_> {
    pub fn position(&self) -> Position<'_> {
        Position::new(self.words, self.parts)
    }

    pub fn notes_mut(&mut self, place: Place) -> Option<&mut Notes> {
        let start = self.position().part(place.part)?.header.piece_start(place.piece)?;
        bytemuck::cast_slice_mut(self.words.get_mut(start..start + words_in::<Notes>())?)
            .first_mut()
    }

    fn header_mut(&mut self, part: usize) -> Option<&mut Header> {
        bytemuck::cast_slice_mut(self.words.rchunks_exact_mut(words_in::<Header>()).nth(part)?)
            .first_mut()
    }
}

/// A piece is live if it has a move. The others count for nothing in either convention.
pub(super) struct Overview {
    /// The live piece that needs most memory, and so is likely to take longest. It is solved last,
    /// as its outcome may be enough.
    pub hardest: Option<Place>,
    /// Whether another piece than the hardest is live.
    pub has_others: bool,
    /// Given if every live piece is a Nim heap.
    pub nim: Option<Summary>,
    /// Whether every live piece is tame.
    pub is_tame: bool,
    /// The first part of each ruleset but Nim's; `None` if there are too many.
    pub rulesets: Option<ArrayVec<u32, MOST_RULESETS>>,
}

impl Overview {
    pub const EMPTY: Self =
        Self { hardest: None, has_others: false, nim: None, is_tame: false, rulesets: None };

    /// Also fills in the notes in each header and beside each piece.
    pub fn of(stored: &mut Stored<'_>) -> Option<Self> {
        let mut overview = Self {
            nim: Some(Summary::default()),
            is_tame: true,
            rulesets: Some(ArrayVec::new()),
            ..Self::EMPTY
        };
        (0..stored.parts).try_for_each(|part| overview.note_part(stored, part))?;

        // Backwards, so that each piece learns the next live one.
        let (mut next_live, mut highest_cost) = (None, None);
        for index in (0..stored.parts).rev() {
            for piece in (0..stored.position().part(index)?.count()).rev() {
                let place = Place { part: index, piece };
                stored.notes_mut(place)?.set_next_live(next_live);
                let part = stored.position().part(index)?;
                let piece = part.piece(piece)?;
                if piece.is_over() {
                    continue;
                }
                overview.has_others |= next_live.replace(place).is_some();
                overview.nim = overview.nim.zip(piece.nim_size()).map(|(nim, size)| nim.with(size));
                overview.is_tame = overview.is_tame && piece.tameness() != Tameness::Unknown;
                let cost = Some((part.header.least_bytes, piece.state));
                if cost > highest_cost {
                    (overview.hardest, highest_cost) = (Some(place), cost);
                }
            }
        }
        Some(overview)
    }

    fn note_part(&mut self, stored: &mut Stored<'_>, index: usize) -> Option<()> {
        let position = stored.position();
        let part = position.part(index)?;
        let (rules, fingerprint) = (part.ruleset.rules()?, hash(part.ruleset.key()));
        let mut number = 0;
        if rules != Rules::Nim(())
            && let Some(rulesets) = &mut self.rulesets
        {
            let is_same = |&part: &u32| {
                position.part(part as usize).and_then(|part| part.ruleset.rules()) == Some(rules)
            };
            number = 1 + rulesets.iter().take_while(|part| !is_same(part)).count();
            if number > rulesets.len() && rulesets.try_push(index as u32).is_err() {
                self.rulesets = None;
            }
        }
        let header = stored.header_mut(index)?;
        (header.ruleset_number, header.fingerprint) = (number as u32, fingerprint);
        Some(())
    }
}
