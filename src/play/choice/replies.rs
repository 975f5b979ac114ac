//! A walk through the replies to one move, a reply a step.

use crate::play::view::PositionView;
use crate::rules::{Convention, Outcome};
use core::task::Poll;

/// Why the replies are looked at. Each walk also tells whether the move wins at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// For that alone.
    WinAtOnce,
    /// To count up to 255 of them, and see whether one wins at once.
    Count,
    /// To see whether a table knows one of the first 65,535 to win.
    Refute,
}

/// What the replies show of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    /// In normal play it leaves no reply. In misère play, each reply is a last move.
    WinsAtOnce,
    /// It leaves at least so many replies. 0 stands for a move that is seen to lose.
    Leaves(u32),
}

pub(super) struct Replies<O, R> {
    purpose: Purpose,
    /// Whether some reply leaves the game on.
    goes_on: bool,
    pub count: u32,
    last: Option<R>,
    pub option: O,
}

impl<O: Copy, R: Copy> Replies<O, R> {
    pub fn new(option: O, purpose: Purpose) -> Self {
        Self { purpose, goes_on: false, count: 0, last: None, option }
    }

    #[inline]
    pub fn step<V: PositionView<Option = O, Reply = R>>(
        &mut self,
        view: &V,
        convention: Convention,
    ) -> Poll<Shown> {
        let is_normal = convention == Convention::Normal;
        self.last = view.next_reply(self.option, self.last);
        let Some(reply) = self.last else {
            let wins = !self.goes_on && (self.count == 0) == is_normal;
            return Poll::Ready(if wins { Shown::WinsAtOnce } else { Shown::Leaves(self.count) });
        };
        self.count = self.count.wrapping_add(1);
        let (is_refuted, most) = match self.purpose {
            Purpose::Refute if V::HAS_TABLE => {
                (view.look_up(self.option, self.last) == Some(Outcome::P), u16::MAX.into())
            }
            Purpose::WinAtOnce if is_normal => (false, 1),
            purpose => match view.ends_game(self.option, reply) {
                true if !is_normal => return Poll::Pending,
                ends_game if purpose == Purpose::Count => {
                    (ends_game || view.wins_in_misere_play(self.option, reply), u8::MAX.into())
                }
                ends_game => (ends_game, 1),
            },
        };
        self.goes_on = true;
        if is_refuted {
            Poll::Ready(Shown::Leaves(0))
        } else if self.count >= most {
            Poll::Ready(Shown::Leaves(self.count))
        } else {
            Poll::Pending
        }
    }
}
