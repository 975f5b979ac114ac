//! A piece of any game, with its position and moves as plain words.

use super::AnyRules;
use crate::rules::memory::pack;
use crate::rules::{Goal, Pack};

/// A piece's position as its game packs it, and then zeros.
pub(crate) type State = [u64; 4];
/// A move in one piece, likewise.
pub(crate) type Step = [u64; 3];

pub(crate) fn encode<T: Pack, const WORDS: usize>(value: T) -> [u64; WORDS] {
    const { assert!(pack::size::<T>() <= 8 * WORDS) };
    let mut words = [[0; 8]; WORDS];
    pack::write(&mut words.as_flattened_mut()[..pack::size::<T>()], value);
    words.map(u64::from_le_bytes)
}

pub(crate) fn decode<T: Pack, const WORDS: usize>(words: [u64; WORDS]) -> Option<T> {
    pack::read(words.map(u64::to_le_bytes).as_flattened().get(..pack::size::<T>())?)
}

/// What one move can change: a heap, a board or a graph, with its rules.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub rules: &'a dyn AnyRules,
    pub state: State,
}

impl Piece<'_> {
    /// The size, if the piece's game is Nim.
    pub fn nim_size(self) -> Option<u64> {
        self.rules.is_nim().then_some(self.state[0])
    }

    pub fn next_step(self, after: Option<Step>) -> Option<Step> {
        self.rules.next_step(self.state, after)
    }

    pub fn steps(self) -> impl Iterator<Item = Step> {
        core::iter::successors(self.next_step(None), move |&step| self.next_step(Some(step)))
    }

    /// Only one size of a Nim heap loses beside a given rest, and that is a small one. So a misère
    /// search takes the most first, and is soon done with a heap of any size.
    pub fn next_misere_step(self, after: Option<Step>) -> Option<Step> {
        use crate::rules::games::nim::Take;
        let Some(size) = self.nim_size() else { return self.next_step(after) };
        let count = after.and_then(decode).map_or(size, |take: Take| take.count - 1);
        (count > 0).then(|| encode(Take { heap: 0, count }))
    }

    /// The steps that may meet a goal.
    pub fn candidates(self, goal: Goal) -> impl Iterator<Item = Step> {
        let mut last = None;
        core::iter::from_fn(move || {
            last = self.rules.next_candidate(self.state, last, goal, &[]);
            last
        })
    }

    pub fn is_over(self) -> bool {
        self.next_step(None).is_none()
    }

    /// What a legal step leaves, as one position of its game.
    pub fn after(self, step: Step) -> Self {
        Self { state: self.rules.play(self.state, step), ..self }
    }

    /// The pieces that a legal step leaves in place of this one.
    pub fn play(self, step: Step) -> impl Iterator<Item = Self> {
        let Self { rules, state } = self.after(step);
        (0..).map_while(move |index| Some(Self { rules, state: rules.nth_piece(state, index)? }))
    }
}
