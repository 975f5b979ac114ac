//! A stored position to text.

use super::braces::{Braces, write_nimber};
use super::by_game::node_kayles::Labels;
use super::catalogue::Kind;
use super::position::{Move, Part, Position, Ruleset};
use super::rules::{Piece, Rules, decode};
use crate::Error;
use crate::games::node_kayles::{Edges, next_vertex};
use crate::games::{chomp, cram};
use core::fmt::{self, Display, Formatter};

/// Displays by calling a function.
pub(super) struct Text<F>(F);

pub(super) fn text<F: Fn(&mut Formatter<'_>) -> fmt::Result>(write: F) -> Text<F> {
    Text(write)
}

impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Text<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

fn join(f: &mut Formatter<'_>, between: &str, items: impl IntoIterator<Item: Display>) -> fmt::Result {
    items
        .into_iter()
        .enumerate()
        .try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { between } else { "" }))
}

impl<'a> Position<'a> {
    /// The whole position after a move, as text.
    ///
    /// # Errors
    /// [`Error::IllegalMove`] if it is not one of this position's.
    pub fn after(&self, mv: Move) -> Result<impl Display + use<'a>, Error> {
        let position = *self;
        position.checked(mv).map(|_| text(move |f| position.write(f, Some(mv))))
    }

    fn write(self, f: &mut Formatter<'_>, mv: Option<Move>) -> fmt::Result {
        let own_move = |index| mv.filter(|mv| mv.place.part == index);
        join(f, " + ", self.parts().enumerate().map(|(index, part)| text(move |f| part.write(f, own_move(index)))))
    }
}

impl Part<'_> {
    pub fn write(&self, f: &mut Formatter<'_>, mv: Option<Move>) -> fmt::Result {
        let mut piece = self.piece(mv.map_or(0, |mv| mv.place.piece)).ok_or(fmt::Error)?;
        piece.state = mv.map_or(piece.state, |mv| piece.state_after(mv.step));
        let (name, [first, second]) = (self.ruleset, piece.state);
        match piece.rules {
            Rules::Nim if name.kind() == Kind::Nimber => write_nimber(f, first),
            Rules::Nim | Rules::Heap(_) => {
                name.fmt(f)?;
                self.entries.iter().enumerate().try_for_each(|(index, entry)| match mv {
                    Some(mv) if mv.place.piece == index && second > 0 => write!(f, " {second} {first}"),
                    Some(mv) if mv.place.piece == index => write!(f, " {first}"),
                    _ => write!(f, " {}", entry.state[0]),
                })
            }
            Rules::Wythoff => write!(f, "{name} {first} {second}"),
            Rules::Chomp => write_chomp(f, decode(piece.state).ok_or(fmt::Error)?),
            Rules::Cram(_) | Rules::Shape(_) => write_cram(f, piece),
            Rules::NodeKayles(_) if first == 0 => write_nimber(f, 0),
            Rules::NodeKayles(edges) => write_graph(f, edges, Labels::of(name), first),
            Rules::Braces(tokens) => Braces(tokens).write(f, (first, second)),
        }
    }
}

fn write_chomp(f: &mut Formatter<'_>, board: chomp::Board) -> fmt::Result {
    f.write_str("chomp ")?;
    if board.height() > 1 && board.row(board.height() - 1) == board.width() {
        write!(f, "{}x{}", board.height(), board.width())
    } else {
        join(f, ",", board.rows())
    }
}

impl Piece<'_> {
    /// The rows and columns of a Cram board.
    pub fn board_size(self) -> (u16, u16) {
        match self.rules {
            Rules::Cram(grid) => (cram::Cram(*grid).rows().into(), cram::Cram(*grid).columns().into()),
            Rules::Shape(shape) => (shape.rows, shape.columns),
            _ => (0, 0),
        }
    }

    /// Whether a cell that is on the Cram board is free.
    pub fn is_free(self, row: u16, column: u16) -> bool {
        let cell = match self.rules {
            Rules::Cram(grid) => Some(grid.cell(row as u8, column as u8)),
            Rules::Shape(shape) => shape.cell(row, column).map(u32::from),
            _ => None,
        };
        cell.is_some_and(|cell| self.state[0] >> cell & 1 == 1)
    }
}

fn write_cram(f: &mut Formatter<'_>, board: Piece<'_>) -> fmt::Result {
    let (rows, columns) = board.board_size();
    if board.state[0].count_ones() == u32::from(rows) * u32::from(columns) {
        return write!(f, "cram {rows}x{columns}");
    }
    let cells = move |row| (0..columns).map(move |column| if board.is_free(row, column) { '.' } else { 'x' });
    f.write_str("cram ")?;
    join(f, "/", (0..rows).map(|row| text(move |f| join(f, "", cells(row)))))
}

pub(super) fn vertices(set: u64, after: Option<u8>) -> impl Iterator<Item = u8> {
    core::iter::successors(next_vertex(set, after), move |&vertex| next_vertex(set, Some(vertex)))
}

fn write_graph(f: &mut Formatter<'_>, edges: Edges<'_>, labels: Labels<'_>, left: u64) -> fmt::Result {
    let items = vertices(left, None).flat_map(|vertex| {
        let neighbours = edges.neighbours(vertex) & left;
        let ends = vertices(neighbours, Some(vertex)).map(Some).chain((neighbours == 0).then_some(None));
        ends.map(move |end| {
            text(move |f| {
                write!(f, "{}", labels.label(vertex))?;
                end.map_or(Ok(()), |end| write!(f, "-{}", labels.label(end)))
            })
        })
    });
    f.write_str("node-kayles ")?;
    join(f, ",", items)
}

impl Display for Position<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, None)
    }
}

impl Display for Ruleset<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.listing().name())?;
        match self.kind() {
            Kind::Octal => write!(f, ":{}", self.octal_code()),
            Kind::Subtraction => write!(f, ":{}", text(|f| join(f, ",", self.words))),
            _ => Ok(()),
        }
    }
}

macro_rules! debug_as_text {
    ($($name:ident)*) => {$(
        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        #[cfg(feature = "defmt")]
        impl defmt::Format for $name<'_> {
            fn format(&self, f: defmt::Formatter<'_>) {
                defmt::Display2Format(self).format(f);
            }
        }
    )*};
}

debug_as_text!(Position Ruleset);
