//! Green Hackenbush as text: `hackenbush 0-1,1-2,1-2,2-2`. The edges keep their order and vertices.

mod chains;
mod cuts;
mod large;
mod read;
mod tree;

use crate::desktop::notation::layout::{join, text, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::vertices::Names;
use crate::desktop::notation::{Listing, Vertex};
use crate::desktop::position::{Notation, Pieces};
use crate::rules::games::hackenbush::{Bush, Hackenbush};
use crate::rules::{Error, Game, Goal, Machine, Nimber};
use alloc::{boxed::Box, string::ToString, vec::Vec};
use core::fmt::{self, Display, Formatter};
use core::hash::{Hash, Hasher};
use large::LargeBush;

pub const LISTINGS: &[Listing] = &[Listing::new(
    [
        "hackenbush",
        "hackenbush 0-1,1-2,1-2,2-2",
        "Cut an edge; what no longer reaches the ground, vertex 0, falls.",
    ],
    read::read,
)
.with_aliases(&["green-hackenbush"])];

enum Size {
    /// A position has a bit for each edge, and a move is an edge's index.
    Small(Box<Bush>),
    Large(LargeBush),
}

struct LabelledBush {
    size: Size,
    ground: Vertex,
    /// Each edge's ends, as they were typed.
    ends: Vec<[Vertex; 2]>,
    names: Names,
}

impl PartialEq for LabelledBush {
    fn eq(&self, other: &Self) -> bool {
        (&self.ends, self.ground, &self.names) == (&other.ends, other.ground, &other.names)
    }
}

impl Hash for LabelledBush {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.ends.hash(hasher);
    }
}

/// Evaluates the first expression on a small graph's rules, or the second on a large one's.
macro_rules! by_size {
    ($rules:expr, $small:pat => $in_small:expr, $large:pat => $in_large:expr) => {
        match &$rules.size {
            Size::Small(bush) => {
                let $small = Hackenbush::new(bush);
                $in_small
            }
            Size::Large($large) if !Machine::THIS.is_small() => $in_large,
            Size::Large(_) => unreachable!("a microcontroller has no flash for large graphs"),
        }
    };
}

impl Game for &LabelledBush {
    type Position = u64;
    type Move = u32;

    fn next_move(&self, at: u64, after: Option<u32>) -> Option<u32> {
        by_size!(self, small => small.next_move(at, after.map(|mv| mv as u8)).map(u32::from),
            large => large.next_move(at, after))
    }

    fn play(&self, at: u64, mv: u32) -> u64 {
        by_size!(self, small => small.play(at, mv as u8), large => large.play(at, mv))
    }

    fn is_legal(&self, at: u64, mv: u32) -> bool {
        by_size!(self, _ => at.unbounded_shr(mv) & 1 == 1, large => large.is_legal(at, mv))
    }

    fn check(&self, at: u64) -> Result<(), Error> {
        by_size!(self, small => small.check(at), large => large.check(at))
    }

    fn split(&self, at: u64) -> Option<(u64, u64)> {
        by_size!(self, small => small.split(at), _ => None)
    }

    fn known_nimber(&self, at: u64) -> Option<Nimber> {
        by_size!(self, small => small.known_nimber(at), large => large.known_nimber(at))
    }

    fn next_candidate(&self, at: u64, after: Option<u32>, goal: Goal, _: &[u8]) -> Option<u32> {
        by_size!(self, _ => self.next_move(at, after), large => large.next_candidate(at, after, goal, &[]))
    }
}

impl LabelledBush {
    /// The index of each edge that stands.
    fn standing(&self, at: u64) -> impl Iterator<Item = u32> {
        (0..self.ends.len() as u32).filter(
            move |&edge| by_size!(self, _ => at >> edge & 1 == 1, large => large.stands(at, edge)),
        )
    }

    fn cut_of(&self, edge: u32) -> Option<u32> {
        by_size!(self, _ => Some(edge), large => large.move_of(edge))
    }

    fn show(&self, edge: u32) -> impl Display {
        let [a, b] = self.ends[edge as usize].map(|end| self.names.show(end));
        text(move |f| write!(f, "{a}-{b}"))
    }
}

impl Notation for LabelledBush {
    type Position = u64;
    type Move = u32;

    fn game(&self) -> impl Game<Position = u64, Move = u32> {
        self
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        if part.rules.next_move(part.position, None).is_none() {
            return write_nimber(f, 0);
        }
        write!(f, "{} ", part.name)?;
        join(f, ",", part.rules.standing(part.position).map(|edge| part.rules.show(edge)))
    }

    /// An edge's number counts those that stand. In a large graph, that is all of them.
    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (_, cut): (usize, u32),
    ) -> fmt::Result {
        let (edge, earlier) = by_size!(part.rules,
            _ => (cut, (part.position & !(u64::MAX << cut)).count_ones()),
            large => (large.edge(cut), large.edge(cut)));
        write!(f, "cut edge {} ({})", earlier + 1, part.rules.show(edge))
    }

    /// An edge's number, its ends, or both.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u32)> {
        let (numbers, rules) = (words.about_no_heap()?, part.rules);
        let is_known = |label| matches!(label, Label::Bare | Label::Edge | Label::From | Label::To);
        numbers.iter().all(|&(label, _)| is_known(label)).then_some(())?;
        let joins = |a: u64, b: u64| {
            let [a, b] = [a, b].map(|number| rules.names.find(&number.to_string()));
            move |&edge: &u32| [[a, b], [b, a]].contains(&rules.ends[edge as usize].map(Some))
        };
        let mut standing = rules.standing(part.position);
        let edge = match *numbers {
            [(_, number)] => standing.nth(from_one(number)?),
            [(_, a), (_, b)] => standing.find(joins(a, b)),
            [(_, number), (_, a), (_, b)] => standing.nth(from_one(number)?).filter(joins(a, b)),
            _ => None,
        };
        Some((0, rules.cut_of(edge?)?))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let (rules, at) = (part.rules, part.position);
        rules.standing(at).zip(1u32..).try_for_each(|(edge, number)| {
            write!(f, "  edge {number:>2}: {}", rules.show(edge))?;
            if rules.ends[edge as usize].contains(&rules.ground) {
                f.write_str(", on the ground")?;
            }
            let cut = rules.cut_of(edge).ok_or(fmt::Error)?;
            match by_size!(rules, _ => (at ^ rules.play(at, cut)).count_ones() as usize - 1,
                large => large.held_up_by(cut))
            {
                0 => writeln!(f),
                held => writeln!(f, ", holds up {held} more"),
            }
        })
    }

    fn has_names(&self) -> bool {
        !self.names.list.is_empty()
    }

    fn is_too_large_to_search(&self) -> bool {
        matches!(self.size, Size::Large(_))
    }

    fn rejoin(first: u64, second: u64) -> Option<u64> {
        Some(first | second)
    }
}
