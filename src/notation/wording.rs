//! Moves in words, and back. Heaps, parts, rows and columns count from 1; vertices as they were given.

use super::braces::Braces;
use super::by_game::{self, node_kayles::Labels};
use super::catalogue::Kind;
use super::move_words::{MoveWords, from_one};
use super::position::{Move, Place, Position};
use super::print::text;
use super::rules::{Piece, Rules, decode, encode};
use crate::Error;
use crate::games::chomp::Bite;
use crate::games::cram::Domino;
use crate::games::wythoff;
use core::fmt::{self, Display, Formatter};

impl<'a> Position<'a> {
    /// A move in words, such as `take 2 from heap 1` or `part 2: bite at row 3, column 4`.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if it is not one of this position's.
    pub fn describe(&self, mv: Move) -> Result<impl Display + use<'a>, Error> {
        let (position, piece) = (*self, self.checked(mv)?);
        Ok(text(move |f| {
            if position.is_sum() {
                write!(f, "part {}: ", mv.place.part + 1)?;
            }
            position.write_step(f, piece, mv).unwrap_or(Err(fmt::Error))
        }))
    }

    fn is_nimber(self, place: Place) -> bool {
        self.part(place.part).is_some_and(|part| part.ruleset.kind() == Kind::Nimber)
    }

    fn write_step(self, f: &mut Formatter<'_>, piece: Piece<'_>, Move { place, step }: Move) -> Option<fmt::Result> {
        let (heap, [left, split]) = (place.piece + 1, piece.state_after(step));
        let mut cover = |cells: [[u16; 2]; 2]| {
            let [[row, column], [other_row, other_column]] = cells.map(|cell| cell.map(|line| line + 1));
            write!(f, "cover row {row}, column {column} and row {other_row}, column {other_column}")
        };
        Some(match piece.rules {
            Rules::Cram(_) => {
                let Domino { row, column, vertical } = decode(step)?;
                let (row, column) = (u16::from(row), u16::from(column));
                cover([[row, column], [row + u16::from(vertical), column + u16::from(!vertical)]])
            }
            Rules::Shape(shape) => cover(decode::<[u8; 2], 3>(step)?.map(|cell| shape.places()[usize::from(cell)])),
            Rules::Nim if self.is_nimber(place) => write!(f, "move to *{left}"),
            Rules::Nim | Rules::Heap(_) => match piece.state[0] - left - split {
                0 => write!(f, "split heap {heap} into {split} and {left}"),
                take if split == 0 => write!(f, "take {take} from heap {heap}"),
                take => write!(f, "take {take} from heap {heap}, leaving {split} and {left}"),
            },
            Rules::Wythoff => match decode(step)? {
                wythoff::Take { first, second: 0 } => write!(f, "take {first} from heap 1"),
                wythoff::Take { first: 0, second } => write!(f, "take {second} from heap 2"),
                wythoff::Take { first, .. } => write!(f, "take {first} from both heaps"),
            },
            Rules::Chomp => {
                let Bite { row, column } = decode(step)?;
                write!(f, "bite at row {}, column {}", row + 1, column + 1)
            }
            Rules::NodeKayles(_) => {
                write!(f, "take vertex {}", Labels::of(self.part(place.part)?.ruleset).label(decode(step)?))
            }
            Rules::Braces(tokens) => write!(f, "choose option {}", Braces(tokens).option_number(step[0])),
        })
    }

    /// Reads a move as [`describe`](Self::describe) words it, or as just the numbers in that order.
    /// A number that follows a word such as `heap` or `column` may come in any order.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if the text is not a legal move, or has a word that is not understood.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let mv = self.read_move(text).ok_or(Error::IllegalMove)?;
        self.checked(mv).map(|_| mv)
    }

    fn read_move(self, text: &str) -> Option<Move> {
        let mut words = MoveWords::read(text)?;
        let mut place = Place { part: from_one(words.pick_part(self.is_sum())?)?, piece: 0 };
        let (part, piece) = (self.part(place.part)?, self.piece(place)?);
        let step = match piece.rules {
            Rules::Nim if self.is_nimber(place) => by_game::heaps::read_nimber_move(&words, piece)?,
            Rules::Nim | Rules::Heap(_) => {
                let (heap, step) = by_game::heaps::read_move(words, &part)?;
                place.piece = heap;
                step
            }
            Rules::Wythoff => by_game::wythoff::read_move(words)?,
            Rules::Chomp => by_game::chomp::read_move(&words)?,
            Rules::Cram(_) | Rules::Shape(_) => by_game::cram::read_move(&words, piece)?,
            Rules::NodeKayles(_) => by_game::node_kayles::read_move(&words, Labels::of(part.ruleset))?,
            Rules::Braces(tokens) => encode(Braces(tokens).read_move(&words)?),
        };
        Some(Move { place, step })
    }
}
