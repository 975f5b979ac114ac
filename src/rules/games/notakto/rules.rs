//! Notakto's moves, on any number of boards.

use super::board::Board;
use super::misere_outcome;
use crate::rules::memory::impl_pack;
use crate::rules::{Convention, Game, Machine, MemoryNeeded, Method, Need, Nimber, Outcome};

/// The rules of Notakto on `N` boards, from 1 to 256. A position is `[Board; N]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Notakto<const N: usize>;

/// A move: where the x goes, all counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mark {
    /// The board's index.
    pub board: u8,
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
}

impl_pack!(Mark { board: u8, row: u8, column: u8 });

/// A copy that the compiler must make. To index the caller's own boards would keep all of a match
/// or an opponent in memory, which takes a toy twice the stack.
#[inline(always)]
fn apart<const N: usize>(boards: [Board; N]) -> [Board; N] {
    core::hint::black_box(boards)
}

fn next_mark(boards: &[Board], after: Option<Mark>) -> Option<Mark> {
    let (mut index, mut row, mut column) =
        after.map_or((0, 0, 0), |mark| (mark.board.into(), mark.row, mark.column.wrapping_add(1)));
    loop {
        let board: Board = *boards.get(index)?;
        if row >= 3 || board.is_dead() {
            (index, row, column) = (index + 1, 0, 0);
        } else if column >= 3 {
            (row, column) = (row + 1, 0);
        } else if board.is_marked(row, column) {
            column += 1;
        } else {
            return Some(Mark { board: index as u8, row, column });
        }
    }
}

impl<const N: usize> Game for Notakto<N> {
    type Position = [Board; N];
    type Move = Mark;

    const METHOD: Method<Self> = Method::NOT_TAME;

    #[inline(always)]
    fn next_move(&self, boards: [Board; N], after: Option<Mark>) -> Option<Mark> {
        const { assert!(1 <= N && N <= 256, "Notakto is played on 1 to 256 boards") };
        next_mark(&apart(boards), after)
    }

    #[inline]
    fn play(&self, boards: [Board; N], mark: Mark) -> [Board; N] {
        let mut boards = apart(boards);
        if let Some(board) = boards.get_mut(usize::from(mark.board)) {
            *board = board.with_mark(mark.row, mark.column).unwrap_or(*board);
        }
        boards
    }

    /// The first live board, if there is another. A board is blanked out by filling it.
    fn split(&self, mut boards: [Board; N]) -> Option<([Board; N], [Board; N])> {
        let mut part = [Board::FULL; N];
        let mut live = boards.iter_mut().zip(&mut part).filter(|(board, _)| !board.is_dead());
        let (first, place) = live.next()?;
        live.next()?;
        core::mem::swap(first, place);
        Some((part, boards))
    }

    /// The least image of each board, sorted. An insertion sort takes the least flash.
    fn canonical(&self, boards: [Board; N]) -> [Board; N] {
        let mut sorted = [Board::FULL; N];
        for board in boards {
            let mut held = board.least_image();
            for place in &mut sorted {
                (*place, held) = (held.min(*place), held.max(*place));
            }
        }
        sorted
    }

    #[inline]
    fn known_nimber(&self, boards: [Board; N]) -> Option<Nimber> {
        Some(boards.iter().fold(Nimber::ZERO, |sum, board| sum ^ board.nimber()))
    }

    /// With both conventions answered here, a toy links no code that splits.
    #[inline]
    fn known_outcome(&self, boards: [Board; N], convention: Convention) -> Option<Outcome> {
        Some(match convention {
            Convention::Normal => self.known_nimber(boards)?.outcome(),
            Convention::Misere => misere_outcome(&boards),
        })
    }

    fn memory_to_lend(&self, _: [Board; N], _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::NONE)
    }
}
