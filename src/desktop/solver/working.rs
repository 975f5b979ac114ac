//! Why a sum is won or lost, as a textbook would show it.

use super::Solver;
use crate::desktop::notation::layout::text;
use crate::desktop::position::Move;
use crate::rules::{Convention, Nimber};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

/// Each piece's nimber, and what a winning move does to their nim-sum; see [`Solver::working`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Working {
    /// Each heap, board or graph that has a move, as text, with its nimber.
    pub pieces: Vec<(String, Nimber)>,
    /// Their nim-sum.
    pub sum: Nimber,
    convention: Convention,
    win: Option<Win>,
}

#[derive(Clone, Debug)]
struct Win {
    /// The index of the piece, what it becomes, and the nim-sum then.
    piece: usize,
    left: String,
    sum: Nimber,
}

impl Solver {
    /// The working, once the position's nimber has been found. `win` is a winning move, if there is
    /// one, and the nimber that it leads to.
    ///
    /// `None` before that, and where nimbers do not decide the game: with cycles, and in misère play
    /// unless every piece is tame.
    pub fn working(&self, convention: Convention, win: Option<(Move, Nimber)>) -> Option<Working> {
        let (position, nimbers) = (&self.position, self.nimbers.borrow());
        if position.has_cycles() || (convention == Convention::Misere && !position.is_tame) {
            return None;
        }
        let sum = nimbers.total()?;
        let pieces = position.live.iter().enumerate().map(|(index, &place)| {
            (position.text_of_piece(place, None), nimbers.of_piece(position, index))
        });
        let win = win.and_then(|(Move { place, step }, sum)| {
            let piece = position.live.binary_search(&place).ok()?;
            Some(Win { piece, left: position.text_of_piece(place, Some(step)), sum })
        });
        Some(Working { pieces: pieces.collect(), sum, convention, win })
    }
}

/// A long piece is cut, since the columns must stay in view.
fn shortened(piece: &str) -> String {
    const MOST_LETTERS: usize = 40;
    let is_long = piece.chars().nth(MOST_LETTERS).is_some();
    piece.chars().take(MOST_LETTERS - usize::from(is_long)).chain(is_long.then_some('…')).collect()
}

impl Working {
    /// A line for each piece, with its nimber in decimal and in binary, and one for the nim-sum.
    pub fn columns(&self) -> impl Display {
        text(|f| {
            let largest = self.pieces.iter().fold(1, |all, (_, nimber)| all | nimber.get());
            let (bits, digits) =
                (largest.ilog2() as usize + 1, largest.ilog10().max(5) as usize + 1);
            let names = self.pieces.iter().map(|(piece, _)| shortened(piece).chars().count());
            let (names, binary) =
                (names.fold("nim-sum".len(), usize::max), bits.max("binary".len()));
            let row = |f: &mut Formatter<'_>, name: &str, nimber: Nimber| {
                let (nimber, indent) = (nimber.get(), binary - bits);
                writeln!(f, "{name:names$}  {nimber:digits$}  {:indent$}{nimber:0bits$b}", "")
            };
            writeln!(f, "{:names$}  {:>digits$}  {:>binary$}", "piece", "nimber", "binary")?;
            self.pieces
                .iter()
                .try_for_each(|(piece, nimber)| row(f, &shortened(piece), *nimber))?;
            writeln!(f, "{:-<1$}", "", names + digits + binary + 4)?;
            row(f, "nim-sum", self.sum)
        })
    }

    /// Why the move wins, or why none does, in a few lines.
    pub fn reason(&self) -> impl Display {
        text(|f| {
            let is_misere = self.convention == Convention::Misere;
            if self.pieces.is_empty() {
                let result = if is_misere { "wins" } else { "loses" };
                return writeln!(f, "No move is left, so the player to move {result}.");
            } else if is_misere {
                writeln!(f, "Every piece is tame, so a nim-sum of 0 is lost, as in normal play;")?;
                writeln!(f, "but once all play like Nim heaps of 0 or 1, a nim-sum of 1 is.")?;
            }
            match &self.win {
                Some(win) => self.write_win(f, win),
                None => self.write_loss(f),
            }
        })
    }

    fn write_loss(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.sum != Nimber::ZERO {
            return writeln!(f, "Here they all do, and the nim-sum is {}.", self.sum);
        }
        writeln!(f, "Each column has an even number of ones, so the nim-sum is 0.")?;
        writeln!(f, "Any move changes one piece's nimber, and so leaves the other player a win.")
    }

    fn write_win(&self, f: &mut Formatter<'_>, win: &Win) -> fmt::Result {
        let ((piece, old), Self { sum, .. }) = (&self.pieces[win.piece], self);
        let (rest, [piece, left]) = (*sum ^ *old, [piece, &win.left].map(|it| shortened(it)));
        let new = rest ^ win.sum;
        writeln!(f, "The move turns {piece}, of nimber {old}, into {left}, of nimber {new}.")?;
        if self.pieces.len() > 1 {
            writeln!(
                f,
                "The other pieces add up to {sum} XOR {old} = {rest}, and {rest} XOR {new} = {}.",
                win.sum
            )?;
        }
        writeln!(f, "So the other player faces a nim-sum of {}, which is lost.", win.sum)
    }
}
