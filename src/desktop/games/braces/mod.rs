//! Games in braces as text: `{0, *, {*2}}`, or with two equal sides, `{0, * | *, 0}`.

mod evaluate;
mod rules;

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::heap_lists::read_nimber;
use crate::desktop::notation::layout::{text, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::Game;
use core::fmt::{self, Formatter};
use evaluate::Linker;
use rules::{Braces, Node, Symbol};

pub const LISTINGS: &[Listing] =
    &[Listing::new(["braces", "{0, *, {*2}}", "Move to one of the listed options."], read)
        .starting_with("{")];

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let (mut linker, mut previous) = (Linker::default(), Symbol::Open);
    loop {
        let (symbol, nimber, offset) = read_token(&mut reader.scanner, previous)?;
        linker.add(symbol, nimber, offset)?;
        if let Some(braces) = linker.finish() {
            return reader.part(braces, [Node::Braces(0)]);
        }
        previous = symbol;
    }
}

impl Notation for Braces {
    type Position = Node;
    type Move = u64;

    fn game(&self) -> impl Game<Position = Node, Move = u64> {
        self
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        write_node(f, part.rules, part.position)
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

    fn as_nim_heap(node: Node) -> Option<u64> {
        if let Node::Nimber(size) = node { Some(size) } else { None }
    }
}

/// Reads the next token, and the comma before it if there must be one. Returns its symbol, its
/// nimber and its offset.
fn read_token(
    scanner: &mut Scanner<'_>,
    previous: Symbol,
) -> Result<(Symbol, u64, usize), ParseError> {
    let ends_option = matches!(previous, Symbol::Nimber | Symbol::Close);
    let needs_option = ends_option && scanner.eat(",").is_some();
    let offset = scanner.mark();
    let (symbol, nimber) = if !needs_option && scanner.eat("}").is_some() {
        (Symbol::Close, 0)
    } else if !needs_option && scanner.eat("|").is_some() {
        (Symbol::Bar, 0)
    } else if scanner.peek().is_none() {
        return Err(Cause::Other("unbalanced braces: expected `}`").at(offset));
    } else if ends_option && !needs_option {
        return Err(scanner.expected("`,` or `}` in braces"));
    } else if scanner.eat("{").is_some() {
        (Symbol::Open, 0)
    } else {
        let nimber = read_nimber(scanner)?;
        (Symbol::Nimber, nimber.ok_or_else(|| scanner.expected("an option: 0, *, *4 or {…}"))?)
    };
    Ok((symbol, nimber, offset))
}

fn write_node(f: &mut Formatter<'_>, braces: &Braces, node: Node) -> fmt::Result {
    let open = match node {
        Node::Braces(open) => open as usize,
        Node::Nimber(nimber) => return write_nimber(f, nimber),
    };
    let mut previous = Symbol::Open;
    for token in &braces.0[open..braces.0[open].end as usize] {
        let symbol = token.symbol;
        f.write_str(match (previous, symbol) {
            (Symbol::Open, _) | (_, Symbol::Close) => "",
            (Symbol::Bar, _) | (_, Symbol::Bar) => " ",
            _ => ", ",
        })?;
        match symbol {
            Symbol::Nimber => write_nimber(f, token.nimber),
            Symbol::Open => f.write_str("{"),
            Symbol::Bar => f.write_str("|"),
            Symbol::Close => f.write_str("}"),
        }?;
        previous = symbol;
    }
    Ok(())
}
