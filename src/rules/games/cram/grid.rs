//! Cram's rules on a set of cells, in code that suits a small processor. Bit
//! `row * stride + column` of the set is a cell.

use super::Domino;

/// Where the cells of a board lie in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Grid<Word> {
    pub stride: u8,
    /// The cells of the board.
    pub area: Word,
    first_row: Word,
    first_column: Word,
    /// The square in the top left corner in which a shape can be turned, and its diagonal.
    square: Word,
    diagonal: Word,
}

// A `const fn` cannot use the operators of a generic type, so each word gets a copy.
macro_rules! grid {
    ($word:ty) => {
        impl Grid<$word> {
            /// `side` is that of the square, and 0 for none.
            pub const fn new(rows: u8, columns: u8, stride: u8, side: u8) -> Self {
                let all_rows = <$word>::BITS as u8;
                Self {
                    stride,
                    area: Self::spaced(Self::spaced(1, columns, 1), rows, stride),
                    first_row: Self::spaced(1, stride, 1),
                    first_column: Self::spaced(1, all_rows, stride),
                    square: Self::spaced(Self::spaced(1, side, 1), side, stride),
                    diagonal: Self::spaced(1, side, stride + 1),
                }
            }

            /// So many copies of some cells, each `step` bits after the last.
            const fn spaced(cells: $word, mut count: u8, step: u8) -> $word {
                let mut copies: $word = 0;
                while count > 0 {
                    (copies, count) = (copies.unbounded_shl(step as u32) | cells, count - 1);
                }
                copies
            }

            /// The set of just this cell.
            #[inline]
            pub const fn cell(&self, row: u8, column: u8) -> $word {
                (1 as $word).wrapping_shl(row as u32 * self.stride as u32 + column as u32)
            }

            #[inline]
            pub const fn left(&self, cells: $word) -> $word {
                (cells & !self.first_column) >> 1
            }

            #[inline]
            pub const fn right(&self, cells: $word) -> $word {
                cells << 1 & !self.first_column
            }

            #[inline]
            pub const fn up(&self, cells: $word) -> $word {
                cells.unbounded_shr(self.stride as u32)
            }

            #[inline]
            pub const fn down(&self, cells: $word) -> $word {
                cells.unbounded_shl(self.stride as u32)
            }

            #[inline]
            const fn neighbours(&self, cells: $word) -> $word {
                self.left(cells) | self.right(cells) | self.up(cells) | self.down(cells)
            }

            #[inline]
            pub const fn without_lone_cells(&self, cells: $word) -> $word {
                cells & self.neighbours(cells)
            }

            /// Flat dominoes come first, and each kind in reading order.
            #[inline]
            pub fn next_move(&self, cells: $word, after: Option<Domino>) -> Option<Domino> {
                let Domino { mut row, mut column, mut vertical } =
                    after.unwrap_or(Domino { row: 0, column: 0, vertical: false });
                let standing = cells & self.up(cells);
                // The first cells of the dominoes that are still to come, from this one on.
                let mut places = (if vertical { standing } else { cells & self.left(cells) })
                    .wrapping_shr(u32::from(row) * u32::from(self.stride) + u32::from(column))
                    & !<$word>::from(after.is_some());
                if places == 0 && !vertical {
                    (row, column, vertical, places) = (0, 0, true, standing);
                }
                if places == 0 {
                    return None;
                }
                // A Cortex-M0 can neither count zeros nor divide.
                while places & 1 == 0 {
                    (places, column) = (places >> 1, column.wrapping_add(1));
                    if column == self.stride {
                        (row, column) = (row.wrapping_add(1), 0);
                    }
                }
                Some(Domino { row, column, vertical })
            }

            #[inline]
            pub fn play(&self, cells: $word, domino: Domino) -> $word {
                let first = self.cell(domino.row, domino.column);
                cells & !(first | if domino.vertical { self.down(first) } else { first << 1 })
            }

            /// The connected piece that holds the first cell, and the rest if there is any.
            #[inline]
            pub fn split(&self, cells: $word) -> Option<($word, $word)> {
                let cells = self.without_lone_cells(cells);
                let mut piece = cells & cells.wrapping_neg();
                while piece != cells {
                    let grown = piece | self.neighbours(piece) & cells;
                    if grown == piece {
                        return Some((piece, cells ^ piece));
                    }
                    piece = grown;
                }
                None
            }

            /// Whether there are at most three cells, which hold one domino at most.
            #[inline]
            pub const fn is_tiny(mut cells: $word) -> bool {
                cells &= cells.wrapping_sub(1);
                cells &= cells.wrapping_sub(1);
                cells & cells.wrapping_sub(1) == 0
            }

            /// The least image of a shape under moving, mirroring and, within the square, turning.
            ///
            /// Each image is put in the top left corner. Shapes that are alike then have the same
            /// 4 or 8 images, and so the same least one.
            #[inline]
            pub const fn least_image(&self, cells: $word) -> $word {
                if cells == 0 {
                    return 0;
                }
                let mut shape = self.in_corner(cells);
                let (mut least, mut way) = (shape, 1u8);
                // Mirroring each way by turns goes through four images.
                while way < 8 {
                    shape = match way {
                        4 if shape & !self.square != 0 => break,
                        4 => self.transposed(shape),
                        2 | 6 => self.mirrored(shape),
                        _ => self.upside_down(shape),
                    };
                    (least, way) = (if shape < least { shape } else { least }, way + 1);
                }
                least
            }

            /// There must be a cell.
            #[inline]
            pub const fn in_corner(&self, mut shape: $word) -> $word {
                while shape & self.first_row == 0 {
                    shape = self.up(shape);
                }
                while shape & self.first_column == 0 {
                    shape >>= 1;
                }
                shape
            }

            /// Of a shape in the corner. Its columns are taken off one by one and pushed onto the
            /// image, which so stays in the corner.
            #[inline]
            pub const fn mirrored(&self, mut rest: $word) -> $word {
                let mut image = 0;
                while rest != 0 {
                    (rest, image) = (self.left(rest), image << 1 | rest & self.first_column);
                }
                image
            }

            /// The same with rows.
            #[inline]
            pub const fn upside_down(&self, mut rest: $word) -> $word {
                let mut image = 0;
                while rest != 0 {
                    (rest, image) = (self.up(rest), self.down(image) | rest & self.first_row);
                }
                image
            }

            /// Exchanges each diagonal above the main one with its twin below, within the square.
            #[inline]
            pub const fn transposed(&self, mut shape: $word) -> $word {
                let (mut diagonal, mut distance) = (self.diagonal, 0u32);
                loop {
                    diagonal = self.right(diagonal) & self.square;
                    if diagonal == 0 {
                        return shape;
                    }
                    distance = distance.wrapping_add(self.stride as u32).wrapping_sub(1);
                    let differences = (shape ^ shape.wrapping_shr(distance)) & diagonal;
                    shape ^= differences | differences.wrapping_shl(distance);
                }
            }
        }
    };
}

grid!(u32);
grid!(u64);
