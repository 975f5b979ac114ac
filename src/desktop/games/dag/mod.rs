//! A graph with tokens as text: `dag:0-1,0-2,1-2 0 0`, or `dag:@FILE 0`. Each token is a piece.

mod read;

use crate::desktop::notation::layout::{join, text};
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::vertices::Names;
use crate::desktop::notation::{Listing, Vertex, files};
use crate::desktop::position::{Notation, Pieces};
use crate::rules::Game;
use crate::rules::games::dag::{Dag, Graph, Slide};
use alloc::{string::String, vec::Vec};
use core::fmt::{self, Display, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    [
        "dag",
        "dag:0-1,0-2,1-2 0 0",
        "Arcs, then the vertices that hold a token. Slide one token along an arc.",
    ],
    read::read,
)
.with_rules_alone()];

/// A token with more options is drawn with only so many.
const DRAWN_OPTIONS: usize = 30;

/// A vertex's index is its number. Those with names follow.
#[derive(PartialEq, Hash)]
struct NamedGraph {
    /// Where it came from, which is printed in place of the arcs; or empty.
    file: String,
    arcs: Vec<[u32; 2]>,
    values: Vec<u32>,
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

    fn show(&self, index: u32) -> impl Display {
        let named = index.checked_sub(self.numbered).map(|nth| Vertex::nth_named(nth as usize));
        self.names.show(named.unwrap_or(Vertex(index.into())))
    }
}

impl Notation for NamedGraph {
    type Position = [u32; 1];
    type Move = Slide;

    fn game(&self) -> impl Game<Position = [u32; 1], Move = Slide> {
        Dag::new(Graph { arcs: &self.arcs, values: &self.values })
    }

    fn write_rules(&self, f: &mut Formatter<'_>, _: &str) -> fmt::Result {
        f.write_str(":")?;
        if !self.file.is_empty() {
            return files::write(f, &self.file);
        }
        let arcs = self.arcs.iter().map(|ends| ends.map(|end| self.show(end)));
        join(f, ",", arcs.map(|[from, to]| text(move |f| write!(f, "{from}-{to}"))))
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.write_numbers(f, [])?;
        part.iter().try_for_each(|[vertex]| write!(f, " {}", part.rules.show(vertex)))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, slide): (usize, Slide),
    ) -> fmt::Result {
        let [from] = part.get(index).ok_or(fmt::Error)?;
        let [from, to] = [from, slide.to].map(|vertex| part.rules.show(vertex));
        write!(f, "slide token {} from {from} to {to}", index + 1)
    }

    /// Where a token goes, after its number, its vertex or both. A lone token needs neither.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Slide)> {
        use Label::{Bare, Counter, From, To, Vertex};
        let (&(Bare | To | Vertex, to), which) = words.about_no_heap()?.split_last()? else {
            return None;
        };
        let numbered = |number| u32::try_from(number).ok().filter(|&it| it < part.rules.numbered);
        let is_on = |index, from| part.get(index).is_some_and(|[at]| Some(at) == numbered(from));
        let index = match *which {
            [] => (part.count() == 1).then_some(0),
            [(Counter, token)] => from_one(token),
            [(Bare | From | Vertex, from)] => (0..part.count()).find(|&index| is_on(index, from)),
            [(Bare | Counter, token), (Bare | From | Vertex, from)] => {
                from_one(token).filter(|&index| is_on(index, from))
            }
            _ => None,
        };
        Some((index?, Slide { token: 0, to: numbered(to)? }))
    }

    fn has_names(&self) -> bool {
        !self.names.list.is_empty()
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let game = part.rules.game();
        part.iter().zip(1u32..).try_for_each(|([vertex], token)| {
            write!(f, "  token {token} on {} ->", part.rules.show(vertex))?;
            let mut slides = game.moves([vertex]);
            slides
                .by_ref()
                .take(DRAWN_OPTIONS)
                .try_for_each(|slide| write!(f, " {}", part.rules.show(slide.to)))?;
            writeln!(f, "{}", slides.next().map_or("", |_| " ..."))
        })
    }
}
