//! Turning Corners on a board of up to 64 coins.

use super::Rectangle;
use crate::rules::games::bits::{BitRow, Bits};
use crate::rules::value::product::product;
use crate::rules::{Error, Game, Invalid, Machine, MemoryNeeded, Method, Need, Nimber};

/// The rules on a board of one size. A position is a `u64` with bit `row * columns + column` set
/// for each head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TurningCorners {
    rows: u8,
    columns: u8,
}

impl TurningCorners {
    /// The rules for a board of this size.
    ///
    /// # Errors
    /// If it has no coins, or more than 64.
    pub const fn new(rows: u8, columns: u8) -> Result<Self, Invalid> {
        match rows as u16 * columns as u16 {
            0 => Err(Invalid::EmptyBoard),
            65.. => Err(Invalid::TooManyCells),
            _ => Ok(Self { rows, columns }),
        }
    }

    /// The position whose only head is at this row and column; 0 if that is off the board.
    pub const fn coin(&self, [row, column]: [u8; 2]) -> u64 {
        if row < self.rows && column < self.columns {
            1 << (row * self.columns + column)
        } else {
            0
        }
    }

    /// The row and column of each head, in reading order from `first` on.
    pub(crate) fn heads(self, heads: u64, first: [u8; 2]) -> impl Iterator<Item = [u8; 2]> {
        let next = move |&[row, column]: &[u8; 2]| {
            Some(if column + 1 < self.columns { [row, column + 1] } else { [row + 1, 0] })
        };
        let places = core::iter::successors(Some(first), next);
        places
            .take_while(move |&at| self.coin(at) != 0)
            .filter(move |&at| heads & self.coin(at) != 0)
    }
}

impl Game for TurningCorners {
    type Position = u64;
    type Move = Rectangle<u8>;

    const METHOD: Method<Self> = Method::NOT_TAME;

    fn next_move(&self, heads: u64, after: Option<Rectangle<u8>>) -> Option<Rectangle<u8>> {
        let last = after.map_or([0, 0], |rectangle| rectangle.head);
        if let Some(Rectangle { head, near: [row, column] }) = after {
            if column < head[1].saturating_sub(1) {
                return Some(Rectangle { head, near: [row, column + 1] });
            } else if row < head[0].saturating_sub(1) {
                return Some(Rectangle { head, near: [row + 1, 0] });
            }
        }
        let head =
            self.heads(heads, last).find(|&head| head != last && head[0] > 0 && head[1] > 0)?;
        Some(Rectangle { head, near: [0, 0] })
    }

    fn play(&self, heads: u64, Rectangle { head, near }: Rectangle<u8>) -> u64 {
        let corners = [head, near, [head[0], near[1]], [near[0], head[1]]];
        corners.iter().fold(heads, |heads, &corner| heads ^ self.coin(corner))
    }

    fn is_legal(&self, heads: u64, Rectangle { head, near }: Rectangle<u8>) -> bool {
        heads & self.coin(head) != 0 && near[0] < head[0] && near[1] < head[1]
    }

    /// Refuses a head that is off the board.
    fn check(&self, heads: u64) -> Result<(), Error> {
        let off_board = heads.lowered((self.rows * self.columns).into());
        if off_board == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    /// Without the heads in row 0 and column 0, which never allow or stop a move.
    fn canonical(&self, heads: u64) -> u64 {
        let inner = (0..self.rows).fold(heads, |heads, row| heads & !self.coin([row, 0]));
        inner & !u64::below(self.columns.into())
    }

    fn known_nimber(&self, heads: u64) -> Option<Nimber> {
        let worth = |[row, column]: [u8; 2]| product(row.into(), column.into(), u8::BITS);
        Some(Nimber::new(self.heads(heads, [0, 0]).fold(0, |sum, head| sum ^ worth(head))))
    }

    fn memory_to_lend(&self, _: u64, need: Need, _: Machine) -> Option<MemoryNeeded> {
        MemoryNeeded::by_nimber_formula(need)
    }
}
