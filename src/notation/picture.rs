//! A position drawn in text, with the numbers that its moves are worded in.

use super::braces::Braces;
use super::by_game::node_kayles::Labels;
use super::catalogue::Kind;
use super::position::{Part, Position};
use super::print::{text, vertices};
use super::rules::{Rules, decode};
use crate::Game;
use crate::games::chomp;
use crate::games::node_kayles::Edges;
use core::fmt::{self, Display, Formatter};

/// A larger heap is shown by its number alone.
const DRAWN_TOKENS: u64 = 50;

impl<'a> Position<'a> {
    /// The heaps, boards and graphs, drawn in lines of text for a terminal.
    pub fn picture(&self) -> impl Display + use<'a> {
        let position = *self;
        text(move |f| {
            position.parts().enumerate().try_for_each(|(index, part)| {
                if position.is_sum() {
                    write!(f, "part {}: ", index + 1)?;
                }
                writeln!(f, "{}", text(|f| part.write(f, None)))?;
                draw(f, part)
            })
        })
    }
}

fn draw(f: &mut Formatter<'_>, part: Part<'_>) -> fmt::Result {
    let piece = part.piece(0).ok_or(fmt::Error)?;
    match piece.rules {
        Rules::Nim if part.ruleset.kind() == Kind::Nimber => Ok(()),
        Rules::Nim | Rules::Heap(_) => draw_heaps(f, part.entries.iter().map(|entry| entry.state[0])),
        Rules::Wythoff => draw_heaps(f, piece.state.into_iter()),
        Rules::Chomp => {
            let board: chomp::Board = decode(piece.state).ok_or(fmt::Error)?;
            draw_grid(f, (board.height().into(), board.width().into()), |row, column| {
                (column < board.row(row as u8).into()).then_some(if row + column == 0 { '!' } else { '#' })
            })
        }
        Rules::Cram(_) | Rules::Shape(_) => {
            draw_grid(f, piece.board_size(), |row, column| Some(if piece.is_free(row, column) { '.' } else { 'x' }))
        }
        Rules::NodeKayles(edges) => draw_graph(f, edges, Labels::of(part.ruleset), piece.state[0]),
        Rules::Braces(tokens) => Braces(tokens).moves(Braces::START).zip(1u32..).try_for_each(|(mv, number)| {
            let option = Braces(tokens).play(Braces::START, mv);
            writeln!(f, "  option {number}: {}", text(|f| Braces(tokens).write(f, option)))
        }),
    }
}

fn draw_graph(f: &mut Formatter<'_>, edges: Edges<'_>, labels: Labels<'_>, left: u64) -> fmt::Result {
    vertices(left, None).try_for_each(|vertex| {
        write!(f, "  vertex {:>2}:", labels.label(vertex))?;
        vertices(edges.neighbours(vertex) & left, None).try_for_each(|other| write!(f, " {}", labels.label(other)))?;
        writeln!(f)
    })
}

fn draw_heaps(f: &mut Formatter<'_>, sizes: impl Iterator<Item = u64>) -> fmt::Result {
    sizes.zip(1u32..).try_for_each(|(size, heap)| {
        write!(f, "  heap {heap}: {size:>2}")?;
        for token in 0..if size <= DRAWN_TOKENS { size } else { 0 } {
            f.write_str(if token % 5 == 0 { " o" } else { "o" })?;
        }
        writeln!(f)
    })
}

fn draw_grid(
    f: &mut Formatter<'_>,
    (rows, columns): (u16, u16),
    cell: impl Fn(u16, u16) -> Option<char>,
) -> fmt::Result {
    f.write_str("    ")?;
    (1..=columns).try_for_each(|column| write!(f, "{column:>3}"))?;
    for row in 0..rows {
        write!(f, "\n{:>4}", row + 1)?;
        (0..columns).map_while(|column| cell(row, column)).try_for_each(|letter| write!(f, "{letter:>3}"))?;
    }
    writeln!(f)
}
