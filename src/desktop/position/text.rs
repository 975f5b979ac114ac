//! A position and its moves as text. Heaps, parts, rows and columns count from 1.

use super::{Move, Part, Place, Position, Shown, State, Step};
use crate::desktop::notation::layout::{join, text};
use crate::desktop::notation::move_words::{MoveWords, from_one};
use crate::rules::Error;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::iter::successors;

impl Position {
    /// The whole position after a move, as text.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if it is not one of this position's.
    pub fn after(&self, mv: Move) -> Result<impl Display, Error> {
        self.checked(mv).map(|_| text(move |f| self.write(f, Some(mv))))
    }

    /// The heaps, boards and graphs, drawn in lines of text for a terminal.
    pub fn picture(&self) -> impl Display {
        text(|f| {
            (0..).zip(&self.parts).try_for_each(|(index, part)| {
                let shown = Shown { part, played: None };
                self.write_part_number(f, index)?;
                writeln!(f, "{}", text(|f| part.rules.write(f, shown)))?;
                part.rules.draw(f, shown)
            })
        })
    }

    /// A move in words, such as `take 2 from heap 1` or `part 2: bite at row 3, column 4`.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if it is not one of this position's.
    pub fn describe(&self, mv: Move) -> Result<impl Display, Error> {
        let (rules, part) = (self.checked(mv)?.rules, self.part(mv.place));
        Ok(text(move |f| {
            self.write_part_number(f, mv.place.part)?;
            rules.write_move(f, Shown { part, played: None }, (mv.place.piece as usize, mv.step))
        }))
    }

    /// Reads a move as [`describe`](Self::describe) words it, or as just the numbers in that order.
    /// A number that follows a word such as `heap` or `column` may come in any order. A move with a
    /// vertex's name is typed as it is worded, or as enough of its last words to tell which it is.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if the text is not a legal move, or has a word that is not known.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let by_numbers = || self.read_move(text).filter(|&mv| self.checked(mv).is_ok());
        self.find_named_move(text).or_else(by_numbers).ok_or(Error::IllegalMove)
    }

    /// The text of this position, with other pieces in the place of each that has a move.
    pub(crate) fn text_with<'s>(&self, mut pieces: impl Iterator<Item = &'s [State]>) -> String {
        let mut parts = self.parts.clone();
        for part in &mut parts {
            for state in core::mem::take(&mut part.pieces) {
                let others = part.rules.next_step(state, None).and_then(|_| pieces.next());
                part.pieces.extend(others.unwrap_or(&[state]));
            }
        }
        Position { parts, ..Self::default() }.to_string()
    }

    /// One piece alone as text, or what a step leaves of it.
    pub(in crate::desktop) fn text_of_piece(&self, place: Place, step: Option<Step>) -> String {
        let (piece, Part { listing, rules, .. }) = (self.piece(place), self.part(place));
        let state = step.map_or(piece, |step| piece.after(step)).state;
        let part = &Part { listing, rules: rules.clone(), pieces: [state].into() };
        text(|f| rules.write(f, Shown { part, played: None })).to_string()
    }

    fn find_named_move(&self, text: &str) -> Option<Move> {
        let words = |text: &str| {
            let words =
                text.split(|letter: char| letter.is_whitespace() || "<>()".contains(letter));
            Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
        };
        let typed = Some(words(text)).filter(|_| text.contains(|it: char| !it.is_ascii_digit()))?;
        let named = self.live.iter().filter(|&&place| self.piece(place).rules.has_names());
        let mut moves = named.flat_map(|&place| {
            let next = move |after| self.piece(place).next_step(after);
            successors(next(None), move |&step| next(Some(step)))
                .map(move |step| Move { place, step })
        });
        let mut found = Vec::new();
        let exact = moves.find(|&mv| {
            let worded = self.describe(mv).map_or(String::new(), |worded| worded.to_string());
            found.extend((found.len() < 2 && words(&worded).ends_with(&typed)).then_some(mv));
            worded == text.trim()
        });
        exact.or(found.pop().filter(|_| found.is_empty() && !typed.is_empty()))
    }

    fn read_move(&self, text: &str) -> Option<Move> {
        let mut words = MoveWords::read(text)?;
        let index: usize = from_one(words.pick_part(self.parts.len() > 1)?)?;
        let part = self.parts.get(index)?;
        let (piece, step) = part.rules.read_move(words, Shown { part, played: None })?;
        Some(Move { place: Place { part: index as u32, piece: piece.try_into().ok()? }, step })
    }

    fn write_part_number(&self, f: &mut Formatter<'_>, index: u32) -> fmt::Result {
        if self.parts.len() > 1 { write!(f, "part {}: ", index + 1) } else { Ok(()) }
    }

    fn write(&self, f: &mut Formatter<'_>, mv: Option<Move>) -> fmt::Result {
        let parts = (0..).zip(&self.parts).map(|(index, part)| {
            let played = mv.filter(|mv| mv.place.part == index).map(|Move { place, step }| {
                (place.piece as usize, self.piece(place).after(step).state)
            });
            text(move |f| part.rules.write(f, Shown { part, played }))
        });
        join(f, " + ", parts)
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, None)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
