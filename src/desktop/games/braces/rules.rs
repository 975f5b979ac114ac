//! A game in braces is kept as the tokens that were typed, linked into a tree.

use crate::rules::{Game, Nimber, Pack};
use alloc::vec::Vec;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    #[default]
    Nimber,
    Open,
    Bar,
    Close,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Token {
    pub symbol: Symbol,
    /// Of the game that starts here.
    pub nimber: u64,
    /// The token after the game that starts here.
    pub end: u32,
    /// The opening brace of the game that it lies in.
    pub parent: u32,
    /// Its place among its parent's options, from 1; 0 if it is none, or is right of a bar.
    pub option_number: u32,
}

/// A position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    /// The game whose opening brace is this token. A move is the first token of an option.
    Braces(u64),
    /// A move is the smaller nimber.
    Nimber(u64),
}

impl Pack for Node {
    type Bytes = <(u64, bool) as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        match self {
            Self::Braces(token) => (token, false).pack(),
            Self::Nimber(nimber) => (nimber, true).pack(),
        }
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        let (number, is_nimber) = Pack::unpack(bytes)?;
        Some(if is_nimber { Self::Nimber(number) } else { Self::Braces(number) })
    }
}

#[derive(PartialEq, Hash)]
pub(super) struct Braces(pub Vec<Token>);

impl Braces {
    pub(super) fn token(&self, index: u64) -> Option<Token> {
        self.0.get(usize::try_from(index).ok()?).copied()
    }
}

impl Game for &Braces {
    type Position = Node;
    type Move = u64;

    fn next_move(&self, node: Node, after: Option<u64>) -> Option<u64> {
        let next = match (node, after) {
            (Node::Braces(open), None) => open + 1,
            (Node::Braces(_), Some(option)) => self.token(option)?.end.into(),
            (Node::Nimber(_), None) => 0,
            (Node::Nimber(_), Some(smaller)) => smaller.checked_add(1)?,
        };
        self.is_legal(node, next).then_some(next)
    }

    fn play(&self, node: Node, mv: u64) -> Node {
        match (node, self.token(mv)) {
            (Node::Braces(_), Some(option)) if option.symbol == Symbol::Nimber => {
                Node::Nimber(option.nimber)
            }
            (Node::Braces(_), _) => Node::Braces(mv),
            (Node::Nimber(_), _) => Node::Nimber(mv),
        }
    }

    fn is_legal(&self, node: Node, mv: u64) -> bool {
        match node {
            Node::Braces(open) => self
                .token(mv)
                .is_some_and(|token| token.option_number > 0 && open == u64::from(token.parent)),
            Node::Nimber(nimber) => mv < nimber,
        }
    }

    fn known_nimber(&self, node: Node) -> Option<Nimber> {
        match node {
            Node::Braces(open) => self.token(open).map(|token| Nimber::new(token.nimber)),
            Node::Nimber(nimber) => Some(Nimber::new(nimber)),
        }
    }
}
