//! A graph with tokens as text: `dag:0-1,0-2,1-2 0 0`, or `dag:@FILE 0`. In a `digraph` the tokens may
//! reach cycles. Each token is a piece.

mod arcs;
mod read;
mod smith;
mod values;

pub(crate) use values::SolvedGraph;
pub use values::graph_nimbers;

use crate::desktop::notation::layout::{join, text};
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::vertices::Names;
use crate::desktop::notation::{Listing, Vertex, files};
use crate::desktop::position::{Notation, Pieces};
use crate::rules::{Game, Machine};
use alloc::{string::String, vec::Vec};
use core::fmt::{self, Display, Formatter};

const DAG: Listing = Listing::new(
    [
        "dag",
        "dag:0-1,0-2,1-2 0 0",
        "Arcs, then the vertices that hold a token. Slide one token along an arc.",
    ],
    read::read,
)
.with_rules_alone();

const DIGRAPH: Listing = Listing::new(
    [
        "digraph",
        "digraph:0-1,1-0,1-2 0 1",
        "Like dag, but the arcs may have cycles. Play that never ends is a draw.",
    ],
    read::read,
)
.with_rules_alone();

pub const LISTINGS: &[Listing] = &[DAG, DIGRAPH];

/// A microcontroller has no flash for them.
pub(crate) const SOLVES_CYCLES: bool = !Machine::THIS.is_small();

/// A token with more options is drawn with only so many.
const DRAWN_OPTIONS: usize = 30;

/// A vertex's index is its number. Those with names follow.
#[derive(PartialEq, Hash)]
pub(crate) struct NamedGraph {
    /// Where it came from, which is printed in place of the arcs; or empty.
    file: String,
    pub solved: SolvedGraph,
    has_vertex: Vec<bool>,
    /// One more than the highest number.
    numbered: u32,
    names: Names,
}

impl NamedGraph {
    fn index(&self, vertex: Vertex) -> u32 {
        vertex.name_index().map_or(vertex.0 as u32, |index| self.numbered + index as u32)
    }

    /// The index of the vertex with this name or number.
    fn find(&self, name: &str) -> Option<u32> {
        let vertex = self.names.find(name)?;
        let is_held = vertex.number().is_none_or(|number| number < self.numbered.into());
        is_held.then(|| self.index(vertex)).filter(|&index| self.has_vertex[index as usize])
    }

    pub fn show(&self, index: u32) -> impl Display {
        let named = index.checked_sub(self.numbered).map(|nth| Vertex::nth_named(nth as usize));
        self.names.show(named.unwrap_or(Vertex(index.into())))
    }
}

impl Notation for NamedGraph {
    type Position = u32;
    type Move = u32;

    fn game(&self) -> impl Game<Position = u32, Move = u32> {
        &self.solved
    }

    fn write_rules(&self, f: &mut Formatter<'_>, _: &str) -> fmt::Result {
        f.write_str(":")?;
        if !self.file.is_empty() {
            return files::write(f, &self.file);
        }
        let arcs = self.solved.arcs.iter().map(|ends| ends.map(|end| self.show(end)));
        join(f, ",", arcs.map(|[from, to]| text(move |f| write!(f, "{from}-{to}"))))
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.write_numbers(f, [])?;
        part.iter().try_for_each(|vertex| write!(f, " {}", part.rules.show(vertex)))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, to): (usize, u32),
    ) -> fmt::Result {
        let from = part.get(index).ok_or(fmt::Error)?;
        let [from, to] = [from, to].map(|vertex| part.rules.show(vertex));
        write!(f, "slide token {} from {from} to {to}", index + 1)
    }

    /// Where a token goes, after its number, its vertex or both. A lone token needs neither.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u32)> {
        use Label::{Bare, Counter, From, To, Vertex};
        let (&(Bare | To | Vertex, to), which) = words.about_no_heap()?.split_last()? else {
            return None;
        };
        let numbered = |number| u32::try_from(number).ok().filter(|&it| it < part.rules.numbered);
        let is_on = |index, from| part.get(index).is_some_and(|at| Some(at) == numbered(from));
        let index = match *which {
            [] => (part.count() == 1).then_some(0),
            [(Counter, token)] => from_one(token),
            [(Bare | From | Vertex, from)] => (0..part.count()).find(|&index| is_on(index, from)),
            [(Bare | Counter, token), (Bare | From | Vertex, from)] => {
                from_one(token).filter(|&index| is_on(index, from))
            }
            _ => None,
        };
        Some((index?, numbered(to)?))
    }

    fn has_names(&self) -> bool {
        !self.names.list.is_empty()
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let game = part.rules.game();
        part.iter().zip(1u32..).try_for_each(|(vertex, token)| {
            write!(f, "  token {token} on {} ->", part.rules.show(vertex))?;
            let mut slides = game.moves(vertex);
            slides
                .by_ref()
                .take(DRAWN_OPTIONS)
                .try_for_each(|to| write!(f, " {}", part.rules.show(to)))?;
            writeln!(f, "{}", slides.next().map_or("", |_| " ..."))
        })
    }
}
