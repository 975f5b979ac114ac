//! A piece of any game, with its position and moves as plain words.

use super::kinds::{STATE_WORDS, STEP_WORDS};
use super::{Rules, with_rules};
use crate::desktop::notation::Notation;
use crate::games::nim;
use crate::memory::pack;
use crate::{Game, Pack};

/// A piece's position as its game packs it, and then zeros.
pub(crate) type State = [u64; STATE_WORDS];
/// A move in one piece, likewise.
pub(crate) type Step = [u64; STEP_WORDS];

pub(crate) fn encode<T: Pack, const N: usize>(value: T) -> [u64; N] {
    const { assert!(pack::size::<T>() <= size_of::<[u64; N]>()) };
    let mut words = [[0; 8]; N];
    pack::write(&mut words.as_flattened_mut()[..pack::size::<T>()], value);
    words.map(u64::from_le_bytes)
}

pub(crate) fn decode<T: Pack, const N: usize>(words: [u64; N]) -> Option<T> {
    pack::read(words.map(u64::to_le_bytes).as_flattened().get(..pack::size::<T>())?)
}

/// The step that takes this many from a Nim heap.
pub(super) fn nim_step(count: u64) -> Step {
    encode(nim::Take { heap: 0, count })
}

/// What one move can change: a heap, a board or a graph, with its rules.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub rules: Rules<'a>,
    pub state: State,
}

impl Piece<'_> {
    /// The size, if the piece's game is Nim.
    pub fn nim_size(self) -> Option<u64> {
        matches!(self.rules, Rules::Nim(())).then_some(self.state[0])
    }

    pub fn next_step(self, after: Option<Step>) -> Option<Step> {
        with_rules!(self.rules, N, rules => {
            N::game(rules).next_move(decode(self.state)?, after.and_then(decode)).map(encode)
        })
    }

    /// Only one size of a Nim heap loses beside a given rest, and that is a small one. So a misère
    /// search takes the most first, and is soon done with a heap of any size.
    pub fn next_misere_step(self, after: Option<Step>) -> Option<Step> {
        let Some(size) = self.nim_size() else { return self.next_step(after) };
        let count = after.and_then(decode).map_or(size, |take: nim::Take| take.count - 1);
        (count > 0).then(|| nim_step(count))
    }

    pub fn has_misere_method(self) -> bool {
        with_rules!(self.rules, N, _ => N::HAS_MISERE_METHOD)
    }

    pub fn is_over(self) -> bool {
        self.next_step(None).is_none()
    }

    pub fn is_legal(self, step: Step) -> bool {
        with_rules!(self.rules, N, rules => {
            let typed = decode(self.state).zip(decode(step));
            typed.is_some_and(|(position, mv)| N::game(rules).is_legal(position, mv))
        })
    }

    /// The state after a legal step. It may hold several pieces, which [`play`](Self::play) parts.
    pub fn state_after(self, step: Step) -> State {
        with_rules!(self.rules, N, rules => {
            let typed = decode(self.state).zip(decode(step));
            typed.map_or(self.state, |(position, mv)| encode(N::game(rules).play(position, mv)))
        })
    }

    /// The pieces that a legal step leaves in place of this one.
    pub fn play(self, step: Step) -> impl Iterator<Item = Self> {
        let left = self.state_after(step);
        (0..).map_while(move |index| {
            let state =
                with_rules!(self.rules, N, _ => encode(N::nth_piece(decode(left)?, index)?));
            Some(Self { state, ..self })
        })
    }

    pub fn is_ended_by(self, step: Step) -> bool {
        self.play(step).all(Self::is_over)
    }
}
