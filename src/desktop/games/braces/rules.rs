//! A game in braces is kept as the tokens that were typed, linked into a tree.

use crate::rules::{Game, Nimber, Pack};
use alloc::vec::Vec;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    #[default]
    Nimber,
    Open,
    Bar,
    Plus,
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
    /// Its place among its parent's options, from 1; 0 if it starts none, or is right of a bar.
    pub option_number: u32,
}

/// A position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    /// The game whose opening brace is this token. A move is the first token of an option.
    Braces(u64),
    /// A move is the smaller nimber.
    Nimber(u64),
    /// The option that starts at this token, and is a sum. It falls into its terms before any move.
    Sum(u64),
}

/// The first word is 0 only for a finished game, as it is for a heap.
impl Pack for Node {
    type Bytes = <(u64, u8) as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        match self {
            Self::Nimber(nimber) => (nimber, 0u8),
            Self::Braces(token) => (!token, 1),
            Self::Sum(token) => (!token, 2),
        }
        .pack()
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        Some(match <(u64, u8)>::unpack(bytes)? {
            (nimber, 0) => Self::Nimber(nimber),
            (token, 1) => Self::Braces(!token),
            (token, _) => Self::Sum(!token),
        })
    }
}

#[derive(PartialEq, Hash)]
pub(crate) struct Braces(pub(super) Vec<Token>);

impl Braces {
    pub(super) fn token(&self, index: u64) -> Option<Token> {
        self.0.get(usize::try_from(index).ok()?).copied()
    }

    /// Each term of the option that starts at this token, with its first token.
    pub(super) fn terms(&self, first: u64) -> impl Iterator<Item = (Node, Token)> {
        let mut next = Some(first);
        core::iter::from_fn(move || {
            let (index, token) = (next?, self.token(next?)?);
            let is_sum = self.token(token.end.into()).is_some_and(|it| it.symbol == Symbol::Plus);
            next = is_sum.then_some(u64::from(token.end) + 1);
            let is_nimber = token.symbol == Symbol::Nimber;
            Some((if is_nimber { Node::Nimber(token.nimber) } else { Node::Braces(index) }, token))
        })
    }

    /// The token after that option.
    pub(super) fn option_end(&self, first: u64) -> Option<u32> {
        self.terms(first).last().map(|(_, token)| token.end)
    }
}

impl Game for &Braces {
    type Position = Node;
    type Move = u64;

    fn next_move(&self, node: Node, after: Option<u64>) -> Option<u64> {
        let next = match (node, after) {
            (Node::Braces(open), None) => open + 1,
            (Node::Braces(_), Some(option)) => self.option_end(option)?.into(),
            (Node::Nimber(_), None) => 0,
            (Node::Nimber(_), Some(smaller)) => smaller.checked_add(1)?,
            // All that is asked of a sum is whether it has a move.
            (Node::Sum(first), _) => {
                let in_term = self.terms(first).find_map(|(term, _)| self.next_move(term, None));
                return in_term.filter(|_| after.is_none());
            }
        };
        self.is_legal(node, next).then_some(next)
    }

    fn play(&self, node: Node, mv: u64) -> Node {
        let mut terms = self.terms(mv).map(|(term, _)| term);
        match (node, terms.next(), terms.next()) {
            (Node::Braces(_), Some(only), None) => only,
            (Node::Braces(_), ..) => Node::Sum(mv),
            _ => Node::Nimber(mv),
        }
    }

    fn is_legal(&self, node: Node, mv: u64) -> bool {
        match node {
            Node::Braces(open) => self
                .token(mv)
                .is_some_and(|token| token.option_number > 0 && open == u64::from(token.parent)),
            Node::Nimber(nimber) => mv < nimber,
            Node::Sum(_) => false,
        }
    }

    fn known_nimber(&self, node: Node) -> Option<Nimber> {
        match node {
            Node::Braces(open) => self.token(open).map(|token| Nimber::new(token.nimber)),
            Node::Nimber(nimber) => Some(Nimber::new(nimber)),
            Node::Sum(first) => {
                Some(Nimber::new(self.terms(first).fold(0, |sum, it| sum ^ it.1.nimber)))
            }
        }
    }
}
