//! Moves in words, and back. Heaps, parts, rows and columns count from 1.

use super::layout::text;
use super::move_words::{MoveWords, from_one};
use super::{Notation, Pieces};
use crate::Error;
use crate::desktop::any::{Move, Place, Position, decode, encode, with_kind};
use core::fmt::{self, Display};

impl<'a> Position<'a> {
    /// A move in words, such as `take 2 from heap 1` or `part 2: bite at row 3, column 4`.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if it is not one of this position's.
    pub fn describe(&self, mv: Move) -> Result<impl Display + use<'a>, Error> {
        self.checked(mv)?;
        let (part, is_sum) = (self.part(mv.place.part).ok_or(Error::IllegalMove)?, self.is_sum());
        Ok(text(move |f| {
            if is_sum {
                write!(f, "part {}: ", mv.place.part + 1)?;
            }
            with_kind!(part.ruleset.game.kind, N => {
                let pieces = Pieces::new(part, None).ok_or(fmt::Error)?;
                let step = decode(mv.step).ok_or(fmt::Error)?;
                N::write_move(f, &pieces, mv.place.piece, step)
            })
        }))
    }

    /// Reads a move as [`describe`](Self::describe) words it, or as just the numbers in that order.
    /// A number that follows a word such as `heap` or `column` may come in any order.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if the text is not a legal move, or has a word that is not known.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let mv = self.read_move(text).ok_or(Error::IllegalMove)?;
        self.checked(mv).map(|_| mv)
    }

    fn read_move(self, text: &str) -> Option<Move> {
        let mut words = MoveWords::read(text)?;
        let index = from_one(words.pick_part(self.is_sum())?)?;
        let part = self.part(index)?;
        with_kind!(part.ruleset.game.kind, N => {
            let (piece, step) = N::read_move(words, &Pieces::new(part, None)?)?;
            Some(Move { place: Place { part: index, piece }, step: encode(step) })
        })
    }
}
