//! Moves in words, and back. Heaps, parts, rows and columns count from 1; vertices as they were given.

use super::braces::Braces;
use super::catalogue::Kind;
use super::position::{Move, Place, Position};
use super::print::text;
use super::rules::{Piece, Rules, Step, decode, encode};
use super::scanner::Scanner;
use crate::games::chomp::Bite;
use crate::games::cram::Domino;
use crate::games::heaps::HeapMove;
use crate::games::{nim, wythoff};
use crate::{Error, Game};
use arrayvec::ArrayVec;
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
            Rules::NodeKayles(_) => write!(f, "take vertex {}", step[0]),
            Rules::Braces(tokens) => write!(f, "choose option {}", Braces(tokens).option_number(step[0])),
        })
    }

    /// Reads a move as [`describe`](Self::describe) words it, or as just the numbers in that order.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if the text is not a legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let mv = self.read_move(text).ok_or(Error::IllegalMove)?;
        self.checked(mv).map(|_| mv)
    }

    fn read_move(self, text: &str) -> Option<Move> {
        let (mut scanner, mut numbers) = (Scanner::new(text), ArrayVec::<u64, 5>::new());
        while !scanner.run(|letter| !letter.is_ascii_digit()).ends_with('-') && !scanner.rest.is_empty() {
            numbers.try_push(scanner.number("").ok()?).ok()?;
        }
        let says =
            |word: &str| text.split(|letter: char| !letter.is_alphabetic()).any(|said| said.eq_ignore_ascii_case(word));
        let part = if self.is_sum() { from_one(numbers.pop_at(0)?)? } else { 0 };
        let mut place = Place { part, piece: 0 };
        let piece = self.piece(place).filter(|_| scanner.rest.is_empty())?;
        let step = match (piece.rules, &numbers[..]) {
            (Rules::Nim, &[left]) if self.is_nimber(place) => take_step(piece, piece.state[0].checked_sub(left)?, &[])?,
            (Rules::Nim | Rules::Heap(_), numbers) => {
                let (take, heap, leaving) = match *numbers {
                    [heap, ref leaving @ ..] if says("split") || leaving.len() == 2 => (0, heap, leaving),
                    [take, heap, ref leaving @ ..] => (take, heap, leaving),
                    [take] if self.part(part)?.entries.len() == 1 => (take, 1, &[][..]),
                    _ => return None,
                };
                place.piece = from_one(heap)?;
                take_step(self.piece(place)?, take, leaving)?
            }
            (Rules::Wythoff, &[count]) if says("both") => encode((count, count)),
            (Rules::Wythoff, &[count, 1]) => encode((count, 0u64)),
            (Rules::Wythoff, &[count, 2]) => encode((0u64, count)),
            (Rules::Chomp, &[row, column]) => encode(Bite { row: from_one(row)?, column: from_one(column)? }),
            (Rules::Cram(_) | Rules::Shape(_), &[a, b, c, d]) => {
                let cells = [(from_one(a)?, from_one(b)?), (from_one(c)?, from_one(d)?)];
                cover_step(piece, cells[0].min(cells[1]), cells[0].max(cells[1]))?
            }
            (Rules::NodeKayles(_), &[vertex]) => encode(u8::try_from(vertex).ok()?),
            (Rules::Braces(tokens), &[option]) => encode(Braces(tokens).moves(Braces::START).nth(from_one(option)?)?),
            _ => return None,
        };
        Some(Move { place, step })
    }
}

fn from_one<T: TryFrom<u64>>(number: u64) -> Option<T> {
    number.checked_sub(1)?.try_into().ok()
}

fn take_step(heap: Piece<'_>, take: u64, leaving: &[u64]) -> Option<Step> {
    let split = match *leaving {
        [] if heap.rules == Rules::Nim => return Some(encode(nim::Take { heap: 0, count: take })),
        [] => 0,
        [a, b] if heap.rules != Rules::Nim && a.checked_add(b)?.checked_add(take)? == heap.state[0] => a.min(b),
        _ => return None,
    };
    Some(encode(HeapMove { heap: 0, take, split }))
}

fn cover_step(board: Piece<'_>, first: (u16, u16), second: (u16, u16)) -> Option<Step> {
    if let Rules::Shape(shape) = board.rules {
        return Some(encode((shape.cell(first.0, first.1)?, shape.cell(second.0, second.1)?)));
    }
    let (down, across) = (second.0 - first.0, second.1.checked_sub(first.1)?);
    let domino = Domino { row: first.0.try_into().ok()?, column: first.1.try_into().ok()?, vertical: down == 1 };
    matches!((down, across), (0, 1) | (1, 0)).then(|| encode(domino))
}
