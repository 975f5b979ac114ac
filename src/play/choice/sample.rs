//! The choice among moves that are not proved to win, for an opponent that is varied or has a
//! table.
//!
//! Rating every move takes about the square of their number in steps, which is more than a toy with
//! a table spends on all else. So evenly spaced moves are rated, from a random first one; in a
//! small position that is all of them. Each is also probed, since a move that may win is better
//! than one that is known to lose. If the solver then gives up, a second sample is probed far
//! longer: an option can be within its reach where the position is not.

use super::{MoveChoice, REPLIES_EACH, REPLIES_IN_ALL, Rank, Stage};
use crate::lookup::Walk;
use crate::play::view::PositionView;
use crate::{Error, Outcome};
use core::task::Poll;

/// The replies that are counted, about, in a game with a table.
const REPLIES_WITH_TABLE: u16 = REPLIES_EACH;
/// The solver's steps for one probe: before it is asked for a winning move, and after it gave up.
const FIRST_PROBE_STEPS: u16 = 128;
const SECOND_PROBE_STEPS: u16 = 8192;

impl<M: Copy, O: Copy, R: Copy> MoveChoice<M, O, R> {
    /// Follows the scan. A random choice needs no rating, and neither does a win that is only a
    /// lookup away.
    pub(super) fn open_sample<V: PositionView>(&mut self, view: &V) {
        self.moves = self.walk.count.min(u16::MAX.into()) as u16;
        self.walk = Walk::new();
        if !self.is_random && (!V::RELIANCE.never_searches() || view.is_known_lost()) {
            self.space_sample::<V>();
        }
    }

    /// Follows the solver's error.
    pub(super) fn sample_again<V: PositionView>(&mut self, error: Error) {
        (self.failure, self.stage) = (Some(error), Stage::Chosen);
        if !self.is_random && self.best_rank < Rank::Wins {
            (self.walk, self.best_rank) = (Walk::new(), Rank::Unrated);
            self.space_sample::<V>();
        }
    }

    // A call would take the address of the whole choice, which costs a toy 80 bytes of stack.
    #[inline(always)]
    fn space_sample<V: PositionView>(&mut self) {
        let replies = if self.is_brief::<V>() { REPLIES_WITH_TABLE } else { REPLIES_IN_ALL };
        // An option has about as many moves as the position.
        let (moves, each) = (u32::from(self.moves), u32::from(self.moves.min(REPLIES_EACH)));
        self.spacing = 0;
        while (moves >> self.spacing) * each > replies.into() {
            self.spacing += 1;
        }
        (self.stage, self.offset) = (Stage::Sampling, (self.dice.roll() >> 16) as u16);
    }

    /// Whether to spend little, since a table is likely to answer or there is no search.
    fn is_brief<V: PositionView>(&self) -> bool {
        V::RELIANCE.never_searches() || (V::RELIANCE.looks_ahead() && self.failure.is_none())
    }

    /// Passes one move, and opens its rating if it is in the sample.
    pub(super) fn sample<V: PositionView<Move = M, Option = O>>(&mut self, view: &V) {
        self.walk.mv = view.next_move(self.walk.mv);
        if self.walk.mv.is_none() || self.walk.count >= self.moves.into() {
            self.stage = if self.failure.is_some() { Stage::Chosen } else { Stage::Solving };
            self.walk = Walk::new();
            return;
        }
        self.walk.count += 1;
        if (self.walk.count ^ u32::from(self.offset)) & ((1 << self.spacing) - 1) == 0 {
            self.open_replies(view);
            if self.replies.is_some() {
                self.stage = Stage::Rating;
            }
        }
    }

    /// Follows the move's rating.
    pub(super) fn open_probe<V: PositionView>(&mut self, rating: u16) {
        let steps = match self.failure {
            _ if self.is_brief::<V>() => 0,
            Some(_) => SECOND_PROBE_STEPS,
            None => FIRST_PROBE_STEPS,
        };
        (self.stage, self.rating, self.countdown) = (Stage::Probing, rating, steps);
    }

    pub(super) fn probe<V: PositionView<Option = O>>(&mut self, view: &mut V) {
        let may_search = self.countdown > 0;
        let outcome = self.replies.as_ref().map(|replies| view.probe(replies.option, may_search));
        let rank = match outcome {
            Some(Poll::Pending) => return self.countdown -= 1,
            Some(Poll::Ready(Some(Outcome::P))) => Rank::Wins,
            Some(Poll::Ready(Some(Outcome::N))) => Rank::Loses,
            _ => Rank::MayWin,
        };
        self.offer_at_random::<V>(rank, if rank == Rank::Wins { 0 } else { self.rating });
        self.stage = Stage::Sampling;
    }
}
