//! Green Hackenbush as text: `hackenbush 0-1,1-2,1-2,2-2`. The edges keep their order and numbers.

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{join, text, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::{Listing, ParseError, Reader, edge_lists, files};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::games::hackenbush::rules::MOST_EDGES;
use crate::rules::games::hackenbush::{Bush, Hackenbush};
use crate::rules::{Game, Invalid};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    [
        "hackenbush",
        "hackenbush 0-1,1-2,1-2,2-2",
        "Cut an edge; what no longer reaches the ground, vertex 0, falls.",
    ],
    read,
)
.with_aliases(&["green-hackenbush"])];

#[derive(PartialEq, Hash)]
struct LabelledBush {
    bush: Bush,
    /// Each edge's ends, as they were typed.
    ends: Vec<[u64; 2]>,
}

/// The index and the ends of each edge that stands.
fn standing<'a>(part: &Pieces<'a, LabelledBush>) -> impl Iterator<Item = (u8, [u64; 2])> + 'a {
    let edges = part.position;
    (0..).zip(part.rules.ends.iter().copied()).filter(move |(edge, _)| edges >> edge & 1 == 1)
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let (start, is_file) = ({ reader.scanner }.mark(), files::is_next(&reader.scanner));
    let mut ends = ArrayVec::<[u64; 2], MOST_EDGES>::new();
    edge_lists::walk(&mut reader.scanner, reader.files, &mut |from, to| {
        let pushed = from.map_or(Ok(()), |from| ends.try_push([from, to]));
        pushed.or(Err(Cause::Invalid(Invalid::TooManyEdges)))
    })?;
    let labels = ends.as_flattened_mut();
    if is_file && !labels.contains(&0) {
        labels.iter_mut().filter(|label| **label == 1).for_each(|label| *label = 0);
    }
    if !labels.contains(&0) {
        return Err(Cause::Other("no edge stands on the ground, which is vertex 0").at(start));
    }
    // A vertex is numbered by the first place of its label.
    let vertex = |label| match label {
        0 => 0,
        _ => 1 + ends.as_flattened().iter().take_while(|&&other| other != label).count() as u8,
    };
    let edges: ArrayVec<_, MOST_EDGES> =
        ends.iter().map(|&[a, b]| (vertex(a), vertex(b))).collect();
    let bush = Bush::from_edges(&edges).map_err(|invalid| Cause::Invalid(invalid).at(start))?;
    let start = bush.edges();
    reader.part(LabelledBush { bush, ends: ends.to_vec() }, [start])
}

impl Notation for LabelledBush {
    type Position = u64;
    type Move = u8;

    fn game(&self) -> impl Game<Position = u64, Move = u8> {
        Hackenbush::new(&self.bush)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        if part.position == 0 {
            return write_nimber(f, 0);
        }
        write!(f, "{} ", part.name)?;
        join(f, ",", standing(part).map(|(_, [a, b])| text(move |f| write!(f, "{a}-{b}"))))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (_, cut): (usize, u8),
    ) -> fmt::Result {
        let found = standing(part).zip(1u8..).find(|&((edge, _), _)| edge == cut);
        let ((_, [a, b]), number) = found.ok_or(fmt::Error)?;
        write!(f, "cut edge {number} ({a}-{b})")
    }

    /// An edge's number, its ends, or both.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u8)> {
        let numbers = words.about_no_heap()?;
        let is_known = |label| matches!(label, Label::Bare | Label::Edge | Label::From | Label::To);
        numbers.iter().all(|&(label, _)| is_known(label)).then_some(())?;
        let joins = |ends, a, b| ends == [a, b] || ends == [b, a];
        let (edge, _) = match *numbers {
            [(_, number)] => standing(part).nth(from_one(number)?),
            [(_, a), (_, b)] => standing(part).find(|&(_, ends)| joins(ends, a, b)),
            [(_, number), (_, a), (_, b)] => {
                standing(part).nth(from_one(number)?).filter(|&(_, ends)| joins(ends, a, b))
            }
            _ => None,
        }?;
        Some((0, edge))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        standing(part).zip(1u8..).try_for_each(|((edge, [a, b]), number)| {
            write!(f, "  edge {number:>2}: {a}-{b}")?;
            if a == 0 || b == 0 {
                f.write_str(", on the ground")?;
            }
            match (part.position ^ part.rules.game().play(part.position, edge)).count_ones() - 1 {
                0 => writeln!(f),
                held => writeln!(f, ", holds up {held} more"),
            }
        })
    }

    fn rejoin(first: u64, second: u64) -> Option<u64> {
        Some(first | second)
    }
}
