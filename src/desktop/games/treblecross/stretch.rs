//! One stretch of safe cells as a game, which is how the notation plays a strip of any length.

use crate::rules::games::treblecross::rules::REACH;
use crate::rules::memory::impl_pack;
use crate::rules::{Game, Nimber};

/// Cells side by side that were safe, and those that moves have marked since.
///
/// A [long](Self::is_long) stretch has room for one mark, so it is split before it is played on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stretch {
    length: u16,
    /// The cell of the lowest bit of `marks`.
    offset: u16,
    marks: u64,
}

impl_pack!(Stretch { length: u16, offset: u16, marks: u64 });

impl Stretch {
    pub(super) fn new(length: u16) -> Self {
        Self { length, offset: 0, marks: 0 }
    }

    pub(super) fn is_long(self) -> bool {
        u32::from(self.length) > u64::BITS
    }

    pub(super) fn is_marked(self, cell: u16) -> bool {
        cell.checked_sub(self.offset)
            .is_some_and(|bit| self.marks.unbounded_shr(bit.into()) & 1 == 1)
    }

    /// What is out of the first mark's reach, before it and after it.
    pub(super) fn sides(self) -> Option<[Self; 2]> {
        let bit = (self.marks != 0).then_some(self.marks.trailing_zeros() as u16)?;
        let (mark, passed) = (self.offset + bit, REACH + 1);
        let marks = self.marks.unbounded_shr((bit + passed).into());
        let after = Self { marks, ..Self::new(self.length.saturating_sub(mark + passed)) };
        Some([Self::new(mark.saturating_sub(REACH)), after])
    }
}

/// The rules, with the nimbers of the heaps of 0.007 as far as the stretches need them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stretches<'a>(pub &'a [u16]);

impl Game for Stretches<'_> {
    type Position = Stretch;
    /// A cell, counted from the stretch's first.
    type Move = u16;

    fn next_move(&self, stretch: Stretch, after: Option<u16>) -> Option<u16> {
        let first = after.map_or(Some(0), |cell| cell.checked_add(1))?;
        (first..stretch.length).find(|&cell| self.is_legal(stretch, cell))
    }

    fn play(&self, stretch: Stretch, cell: u16) -> Stretch {
        if stretch.is_long() {
            debug_assert_eq!(stretch.marks, 0, "a long stretch is split after each move");
            return Stretch { offset: cell, marks: 1, ..stretch };
        }
        Stretch { marks: stretch.marks | 1 << (cell % 64), ..stretch }
    }

    fn is_legal(&self, stretch: Stretch, cell: u16) -> bool {
        cell < stretch.length
            && !(cell.saturating_sub(REACH)..=cell + REACH).any(|near| stretch.is_marked(near))
    }

    fn split(&self, stretch: Stretch) -> Option<(Stretch, Stretch)> {
        stretch.sides().map(Into::into)
    }

    fn known_nimber(&self, mut rest: Stretch) -> Option<Nimber> {
        let nimber = |unmarked: Stretch| self.0.get(usize::from(unmarked.length + REACH));
        let mut sum = 0;
        while let Some([before, after]) = rest.sides() {
            (sum, rest) = (sum ^ nimber(before)?, after);
        }
        Some(Nimber::new((sum ^ nimber(rest)?).into()))
    }
}
