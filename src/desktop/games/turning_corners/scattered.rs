//! Turning Corners with heads at any places, as the notation plays it.
//!
//! A piece's state has a fixed size, but a move can add two heads. Where all heads fit a board of
//! 64 coins, the state is that board. Otherwise the rules list the heads and the state holds one
//! move, which is all that normal play needs. A search that goes deeper is refused.

use crate::rules::games::turning_corners::formula::{lowers, worth};
use crate::rules::games::turning_corners::{Rectangle, TurningCorners};
use crate::rules::memory::impl_pack;
use crate::rules::value::product::inverse;
use crate::rules::{Convention, Error, Game, Goal, Nimber, Pack};
use alloc::vec::Vec;

/// A head's row and column, and its worth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Head {
    pub place: [u64; 2],
    pub worth: u64,
}

#[derive(PartialEq, Hash)]
pub(crate) struct Scattered {
    /// In reading order.
    pub(super) listed: Vec<Head>,
    pub(super) nimber: u64,
    pub(super) board: Option<TurningCorners>,
}

/// A move. On a board, `head` is the row and the column as two bytes; otherwise an index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turn {
    near: [u64; 2],
    head: u16,
}

impl_pack!(Turn { near: [u64; 2], head: u16 });

impl From<Rectangle<u8>> for Turn {
    fn from(Rectangle { head, near }: Rectangle<u8>) -> Self {
        Self { head: u16::from_le_bytes(head), near: near.map(u64::from) }
    }
}

impl Turn {
    fn on_board(self) -> Rectangle<u8> {
        let near = self.near.map(|line| u8::try_from(line).unwrap_or(u8::MAX));
        Rectangle { head: self.head.to_le_bytes(), near }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Board(u64),
    Listed,
    After(Turn),
    TooDeep,
}

impl Pack for State {
    type Bytes = <(Turn, u8) as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        let word = |word| Turn { near: [word, 0], head: 0 };
        match self {
            Self::Board(heads) => (word(heads), 0u8),
            Self::Listed => (word(0), 1),
            Self::After(turn) => (turn, 2),
            Self::TooDeep => (word(0), 3),
        }
        .pack()
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        let (turn, tag): (Turn, u8) = Pack::unpack(bytes)?;
        let states = [Self::Board(turn.near[0]), Self::Listed, Self::After(turn), Self::TooDeep];
        states.get(usize::from(tag)).copied()
    }
}

impl Scattered {
    pub(super) fn rectangle(&self, turn: Turn) -> Option<Rectangle> {
        let head = match self.board {
            Some(_) => turn.on_board().head.map(u64::from),
            None => self.listed.get(usize::from(turn.head))?.place,
        };
        Some(Rectangle { head, near: turn.near })
    }

    pub(super) fn turn(&self, Rectangle { head, near }: Rectangle) -> Option<Turn> {
        let head = match self.board {
            Some(_) => u16::from_le_bytes([head[0].try_into().ok()?, head[1].try_into().ok()?]),
            None => self.listed.binary_search_by_key(&head, |head| head.place).ok()? as u16,
        };
        Some(Turn { head, near })
    }

    /// The first head that follows `after` in reading order.
    pub(super) fn next_head(&self, state: State, mut after: Option<[u64; 2]>) -> Option<[u64; 2]> {
        let corners = match (state, self.board) {
            (State::Board(heads), Some(board)) => {
                let mut heads = board.heads(heads, [0, 0]).map(|head| head.map(u64::from));
                return heads.find(|&head| Some(head) > after);
            }
            (State::After(turn), _) => self.rectangle(turn).map(|Rectangle { head, near }| {
                [near, [near[0], head[1]], [head[0], near[1]], head]
            }),
            _ => None,
        };
        loop {
            let passed = self.listed.partition_point(|head| Some(head.place) <= after);
            let listed = self.listed.get(passed).map(|head| head.place);
            let turned = corners.iter().flatten().copied().find(|&corner| Some(corner) > after);
            if listed != turned || listed.is_none() {
                return listed.into_iter().chain(turned).min();
            }
            after = listed;
        }
    }

    pub(super) fn heads(&self, state: State) -> impl Iterator<Item = [u64; 2]> {
        core::iter::successors(self.next_head(state, None), move |&head| {
            self.next_head(state, Some(head))
        })
    }

    /// The first listed head that is wanted, from this index on.
    fn find(&self, first: u16, is_wanted: impl Fn(&Head) -> bool) -> Option<(u16, [u64; 2])> {
        let later = (first..).zip(self.listed.get(usize::from(first)..)?);
        later.filter(|(_, head)| is_wanted(head)).map(|(index, head)| (index, head.place)).next()
    }

    fn is_constructed(&self, turn: Turn, change: u64) -> bool {
        self.rectangle(turn).is_some_and(|rectangle| {
            change_by(rectangle) == change
                && Rectangle::lowering(rectangle.head, change) == Some(rectangle)
        })
    }

    /// First one constructed move for each head that has one, so that a win is found at once.
    fn next_change(&self, mut after: Option<Turn>, change: u64) -> Option<Turn> {
        if after.is_none_or(|turn| self.is_constructed(turn, change)) {
            let first = after.take().map_or(0, |turn| turn.head + 1);
            if let Some((_, head)) = self.find(first, |head| lowers(change, head.worth)) {
                return self.turn(Rectangle::lowering(head, change)?);
            }
        }
        let next = |&turn: &Turn| self.next_by_line(Some(turn), change);
        core::iter::successors(self.next_by_line(after, change), next)
            .find(|&turn| !self.is_constructed(turn, change))
    }

    /// A candidate for each line on a head's shorter side. A division gives the only other line
    /// that can go with it. If that is not legal, the candidate is a move that misses.
    fn next_by_line(&self, after: Option<Turn>, change: u64) -> Option<Turn> {
        let shorter = |place: [u64; 2]| usize::from(place[1] < place[0]);
        let in_same_head = after.and_then(|turn| {
            let place = self.rectangle(turn)?.head;
            let line = turn.near[shorter(place)] + 1;
            (line < place[shorter(place)]).then_some((turn.head, place, line))
        });
        let (head, place, line) = in_same_head.or_else(|| {
            let first = after.map_or(0, |turn| turn.head + 1);
            self.find(first, |head| head.worth != 0).map(|(head, place)| (head, place, 0))
        })?;
        let (side, mut near) = (shorter(place), [line; 2]);
        let other = place[1 - side] ^ worth([change, inverse(place[side] ^ line, u64::BITS)]);
        near[1 - side] = if other < place[1 - side] { other } else { 0 };
        Some(Turn { head, near })
    }
}

impl Game for &Scattered {
    type Position = State;
    type Move = Turn;

    fn next_move(&self, state: State, after: Option<Turn>) -> Option<Turn> {
        match state {
            State::Board(heads) => {
                self.board?.next_move(heads, after.map(Turn::on_board)).map(Turn::from)
            }
            State::Listed => {
                if let Some(Turn { head, near: [row, column] }) = after {
                    let place = self.listed.get(usize::from(head))?.place;
                    let near = if column + 1 < place[1] { [row, column + 1] } else { [row + 1, 0] };
                    if near[0] < place[0] {
                        return Some(Turn { head, near });
                    }
                }
                let first = after.map_or(0, |turn| turn.head + 1);
                Some(Turn { head: self.find(first, |head| head.worth != 0)?.0, near: [0, 0] })
            }
            // One move stands for all, since each leads to a state that is refused.
            State::After(_) | State::TooDeep => {
                let is_live =
                    state == State::TooDeep || self.heads(state).any(|at| !at.contains(&0));
                (is_live && after.is_none()).then_some(Turn { head: 0, near: [0, 0] })
            }
        }
    }

    fn play(&self, state: State, turn: Turn) -> State {
        match (state, self.board) {
            (State::Board(heads), Some(board)) => State::Board(board.play(heads, turn.on_board())),
            (State::Listed, _) => State::After(turn),
            _ => State::TooDeep,
        }
    }

    fn is_legal(&self, state: State, turn: Turn) -> bool {
        match (state, self.board) {
            (State::Board(heads), Some(board)) => board.is_legal(heads, turn.on_board()),
            (State::Listed, _) => self
                .rectangle(turn)
                .is_some_and(|Rectangle { head, near }| near[0] < head[0] && near[1] < head[1]),
            _ => self.next_move(state, None) == Some(turn),
        }
    }

    fn check(&self, state: State) -> Result<(), Error> {
        if state == State::TooDeep { Err(Error::TooManyParts) } else { Ok(()) }
    }

    fn canonical(&self, state: State) -> State {
        match (state, self.board) {
            (State::Board(heads), Some(board)) => State::Board(board.canonical(heads)),
            _ => state,
        }
    }

    fn known_nimber(&self, state: State) -> Option<Nimber> {
        match state {
            State::Board(heads) => self.board?.known_nimber(heads),
            State::Listed => Some(Nimber::new(self.nimber)),
            State::After(turn) => Some(Nimber::new(self.nimber ^ change_by(self.rectangle(turn)?))),
            State::TooDeep => None,
        }
    }

    fn next_candidate(
        &self,
        state: State,
        after: Option<Turn>,
        goal: Goal,
        _: &[u8],
    ) -> Option<Turn> {
        match (state, goal) {
            (State::Listed, Goal::Change(change)) => self.next_change(after, change.get()),
            (State::Listed, Goal::Win(Convention::Normal)) => self.next_change(after, self.nimber),
            _ => self.next_move(state, after),
        }
    }
}

/// What a move changes the nimber by.
const fn change_by(Rectangle { head, near }: Rectangle) -> u64 {
    worth([head[0] ^ near[0], head[1] ^ near[1]])
}
