//! Any of the games as one value, with positions and moves as plain words.

use super::braces::Token;
use super::store::State;
use crate::games::grid::Grid;
use crate::games::heaps::HeapRules;
use crate::games::nim;
use crate::games::node_kayles::Edges;
use crate::{Game, Pack, pack};
use arrayvec::ArrayVec;

/// A move in one piece, packed as its game packs it.
pub(super) type Step = [u64; 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules<'a> {
    Nim,
    Wythoff,
    Chomp,
    Heap(HeapRules<'a>),
    Cram(&'a Grid),
    /// Cram on a board of more than 64 cells.
    Shape(&'a super::shape::Shape),
    NodeKayles(Edges<'a>),
    Braces(&'a [Token]),
}

/// Evaluates `$body` with `$game` bound to the typed game, and `$variant` to its variant of `$enum`.
macro_rules! with_game {
    ($rules:expr, $game:ident $(, $enum:ident::$variant:ident)? => $body:expr) => {{
        use $crate::games::{chomp, cram, heaps, nim, node_kayles, wythoff};
        use $crate::notation::{braces, rules::Rules};
        match $rules {
            Rules::Nim => { $(use $enum::Nim as $variant;)? let $game = nim::Nim::<1>; $body }
            Rules::Wythoff => { $(use $enum::Wythoff as $variant;)? let $game = wythoff::Wythoff; $body }
            Rules::Chomp => { $(use $enum::Chomp as $variant;)? let $game = chomp::Chomp; $body }
            Rules::Heap(rules) => { $(use $enum::Heap as $variant;)? let $game = heaps::HeapGame::<2>::new(rules); $body }
            Rules::Cram(grid) => { $(use $enum::Cram as $variant;)? let $game = cram::Cram(*grid); $body }
            Rules::Shape(shape) => { $(use $enum::Shape as $variant;)? let $game = shape; $body }
            Rules::NodeKayles(edges) => { $(use $enum::NodeKayles as $variant;)? let $game = node_kayles::NodeKayles(edges); $body }
            Rules::Braces(tokens) => { $(use $enum::Braces as $variant;)? let $game = braces::Braces(tokens); $body }
        }
    }};
}

pub(super) use with_game;

pub(super) fn encode<T: Pack, const N: usize>(value: T) -> [u64; N] {
    const { assert!(pack::size::<T>() <= size_of::<[u64; N]>()) };
    let mut words = [[0; 8]; N];
    pack::write(&mut words.as_flattened_mut()[..pack::size::<T>()], value);
    words.map(u64::from_le_bytes)
}

pub(super) fn decode<T: Pack, const N: usize>(words: [u64; N]) -> Option<T> {
    pack::read(words.map(u64::to_le_bytes).as_flattened().get(..pack::size::<T>())?)
}

/// A heap, a board or a graph, with its rules.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub rules: Rules<'a>,
    pub state: State,
}

impl Piece<'_> {
    pub fn next_step(self, after: Option<Step>) -> Option<Step> {
        with_game!(self.rules, game => game.next_move(decode(self.state)?, after.and_then(decode)).map(encode))
    }

    /// Only one size of a Nim heap loses beside a given rest, and that is a small one. So a misère
    /// search takes the most first, and is soon done with a heap of any size.
    pub fn next_misere_step(self, after: Option<Step>) -> Option<Step> {
        if self.rules != Rules::Nim {
            return self.next_step(after);
        }
        let count = after.and_then(decode).map_or(self.state[0], |take: nim::Take| take.count - 1);
        (count > 0).then(|| encode(nim::Take { heap: 0, count }))
    }

    pub fn is_over(self) -> bool {
        self.next_step(None).is_none()
    }

    pub fn is_legal(self, step: Step) -> bool {
        let is_legal = || with_game!(self.rules, game => Some(game.is_legal(decode(self.state)?, decode(step)?)));
        is_legal() == Some(true)
    }

    /// The state after a legal step. Where a heap was split, it holds both.
    pub fn state_after(self, step: Step) -> State {
        let after = || with_game!(self.rules, game => Some(encode(game.play(decode(self.state)?, decode(step)?))));
        after().unwrap_or(self.state)
    }

    /// The pieces that a legal step leaves in place of this one.
    pub fn play(self, step: Step) -> ArrayVec<Self, 2> {
        let mut pieces = ArrayVec::new();
        match (self.rules, self.state_after(step)) {
            (Rules::Heap(_), [larger, smaller]) if smaller > 0 => {
                pieces.extend([smaller, larger].map(|size| Self { state: [size, 0], ..self }));
            }
            (_, state) => pieces.push(Self { state, ..self }),
        }
        pieces
    }

    pub fn is_ended_by(self, step: Step) -> bool {
        self.play(step).iter().all(|piece| piece.is_over())
    }
}
