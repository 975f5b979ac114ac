//! What a Chomp table holds, and for which boards.

use super::rank::{Rows, count_boards};
use crate::rules::memory::{stored_enum, view};
use crate::rules::value::Convention;
use bytemuck::{Pod, Zeroable};

stored_enum! {
    pub(crate) enum Content in StoredContent(u8) {
        /// The table is new, or its last sweep did not fit.
        Nothing,
        Nimbers,
        NormalOutcomes,
        MisereOutcomes,
    }
}

impl Content {
    pub const fn outcomes(convention: Convention) -> Self {
        match convention {
            Convention::Normal => Self::NormalOutcomes,
            Convention::Misere => Self::MisereOutcomes,
        }
    }
}

/// The start of every table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Label {
    pub content: StoredContent,
    /// The table has an entry for each board that fits inside this one.
    pub outline: Rows,
}

impl Label {
    /// The label of a table, if the memory has room for one.
    pub fn of(mut table: &[u8]) -> Option<&Self> {
        view(&mut table, 1)?.first()
    }

    /// Whether the table holds this content for this board, or will.
    pub fn covers(&self, content: Content, board: &Rows) -> bool {
        self.content == content.stored()
            && board.iter().zip(&self.outline).all(|(row, limit)| row <= limit)
    }

    /// Makes `board` the outline unless the table covers it, and returns whether it did. The
    /// caller then starts anew, and sets the content once it knows that the whole table fits.
    pub fn renew(&mut self, content: Content, board: &Rows) -> bool {
        let is_new = !self.covers(content, board);
        if is_new {
            (self.content, self.outline) = (Content::Nothing.stored(), *board);
        }
        is_new
    }

    /// An outline around this one and `board`, if its table would not be far larger than the two.
    pub fn widened(&self, content: Content, board: &Rows) -> Option<Rows> {
        if self.content != content.stored() {
            return None;
        }
        let both: Rows = core::array::from_fn(|row| board[row].max(self.outline[row]));
        let alone = count_boards(board);
        let apart = alone.saturating_add(count_boards(&self.outline));
        (count_boards(&both) / 4 <= apart.min(alone.saturating_mul(1024))).then_some(both)
    }
}
