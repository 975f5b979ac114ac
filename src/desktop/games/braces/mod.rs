//! Games in braces as text: `{0, *, {*2}}`, or with two equal sides, `{0, * | *, 0}`. An option may be
//! a sum, and `mex{0, 1, 3}` is the game whose options are those nimbers.

mod evaluate;
mod rules;
mod tokens;

use crate::desktop::notation::layout::{join, text, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::Game;
use core::fmt::{self, Formatter};
pub(crate) use rules::Braces;
use rules::{Node, Symbol};

pub const LISTINGS: &[Listing] = &[
    Listing::new(["mex", "mex{0, 1, 3}", "Move to a listed nimber."], read),
    Listing::new(["{a, b, ...}", "{0, *, {*2}}", "Move to a listed option."], read)
        .starting_with("{"),
];

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let is_mex = reader.listing.name() == "mex";
    tokens::read(reader, is_mex).and_then(|braces| reader.part(braces, [Node::Braces(0)]))
}

impl Notation for Braces {
    type Position = Node;
    type Move = u64;

    fn game(&self) -> impl Game<Position = Node, Move = u64> {
        self
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        join(f, " + ", part.iter().map(|node| text(move |f| write_node(f, part.rules, node))))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (_, mv): (usize, u64),
    ) -> fmt::Result {
        write!(f, "choose option {}", part.rules.token(mv).ok_or(fmt::Error)?.option_number)
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u64)> {
        let index = from_one(words.only_number(&[Label::Option, Label::Take])?)?;
        Some((0, part.rules.moves(part.position).nth(index)?))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.rules.moves(part.position).zip(1u32..).try_for_each(|(mv, number)| {
            let option = part.rules.play(part.position, mv);
            writeln!(f, "  option {number}: {}", text(|f| write_node(f, part.rules, option)))
        })
    }

    fn nth_piece(&self, left: Node, index: usize) -> Option<Node> {
        match left {
            Node::Sum(first) => self.terms(first).nth(index).map(|(term, _)| term),
            _ => (index == 0).then_some(left),
        }
    }

    fn as_nim_heap(node: Node) -> Option<u64> {
        if let Node::Nimber(size) = node { Some(size) } else { None }
    }
}

fn write_node(f: &mut Formatter<'_>, braces: &Braces, node: Node) -> fmt::Result {
    let (first, end) = match node {
        Node::Nimber(nimber) => return write_nimber(f, nimber),
        Node::Braces(open) => (open, braces.token(open).map(|token| token.end)),
        Node::Sum(first) => (first, braces.option_end(first)),
    };
    let mut previous = Symbol::Open;
    for token in &braces.0[first as usize..end.ok_or(fmt::Error)? as usize] {
        let symbol = token.symbol;
        f.write_str(match (previous, symbol) {
            (Symbol::Open, _) | (_, Symbol::Close) => "",
            (Symbol::Bar | Symbol::Plus, _) | (_, Symbol::Bar | Symbol::Plus) => " ",
            _ => ", ",
        })?;
        match symbol {
            Symbol::Nimber => write_nimber(f, token.nimber),
            Symbol::Open => f.write_str("{"),
            Symbol::Bar => f.write_str("|"),
            Symbol::Plus => f.write_str("+"),
            Symbol::Close => f.write_str("}"),
        }?;
        previous = symbol;
    }
    Ok(())
}
