//! How the opponent chooses a move, in typed games and in the notation alike.
//!
//! It gives moves a [`Score`] and keeps the best, so it always has one to offer. Each [`Pass`] goes
//! through some of the moves, and looks at the [`Replies`] to each.

mod guide;
mod replies;
mod score;

use super::view::PositionView;
use super::{Level, Reply, SeededRng, Verdict};
use crate::answers::lookup::Walk;
use crate::rules::{Convention, Error};
use core::task::Poll;
use rand_core::Rng;
use replies::{Purpose, Replies, Shown};
use score::{Rank, Score};

/// About so many replies are counted. To count all takes the square of the number of moves, which
/// is little beside a search, but much beside a lookup.
const REPLIES_BESIDE_SEARCH: u32 = 1 << 15;
const REPLIES_BESIDE_LOOKUP: u32 = 169;
/// In a best effort, the steps of search for each option: before the position is solved, and after
/// that has failed. An option can be within reach where the position is not.
const FIRST_PROBE_STEPS: u16 = 128;
const SECOND_PROBE_STEPS: u16 = 8192;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Counts up to 65,535 moves, and looks for one that wins at once. A random move needs no more.
    Scan,
    /// Follows a table of remoteness or of a strategy. The other passes go on where that is silent.
    Guide,
    /// Rates evenly spaced moves by the replies that they leave, which in a small position is all
    /// of them. It goes before a search, which may be cut short, and after a lookup that finds no win.
    Rate,
    /// Asks for a winning move.
    Solve,
    /// Asks for the other winning moves, for a few steps.
    Vary,
    /// Tests a table's word: the lost position that the move leaves must have no lost option. So a
    /// table for other rules ends in an error, and never in a won game that is lost.
    Confirm,
    Done,
}

/// One choice of a move, made in slices.
// In this order and alignment a Cortex-M0 fills it with a few stores, and links no `memcpy`.
#[repr(C)]
#[allow(missing_debug_implementations, reason = "it has no public path")]
pub struct MoveChoice<M, O, R> {
    pass: Pass,
    /// What is proved of the position, unless it is won.
    verdict: Verdict,
    /// Why nothing could be proved.
    failure: Option<Error>,
    convention: Convention,
    /// The moves that the scan came to.
    moves: u16,
    /// The steps left for variety, or for the search of an option.
    steps_left: u16,
    is_random: bool,
    /// What a move that wins at once is taken for. The weakest levels pass it over.
    rank_of_win_at_once: Rank,
    /// Whether an unproved move is wanted where none can be proved, and so is worth some search.
    pub is_best_effort: bool,
    /// That of the move that is being looked at.
    rank: Rank,
    /// Says which moves are rated, where not all are.
    offset: u8,
    dice: SeededRng,
    best_score: Score,
    best: Option<M>,
    /// Has the move that is being looked at.
    walk: Walk<M>,
    replies: Option<Replies<O, R>>,
}

impl<M: Copy, O: Copy, R: Copy> MoveChoice<M, O, R> {
    /// It takes one number from `rng`, of which any few bits may be the random ones.
    #[inline]
    pub(crate) fn new(level: Level, convention: Convention, rng: &mut (impl Rng + ?Sized)) -> Self {
        let mut dice = SeededRng::new(rng.next_u32());
        let roll = dice.next_u32();
        Self {
            pass: Pass::Scan,
            verdict: Verdict::Unproved,
            failure: None,
            convention,
            moves: 0,
            steps_left: 0,
            is_random: level.is_random(roll >> 29),
            rank_of_win_at_once: if level.is_merciful(roll >> 29) {
                Rank::Loses
            } else {
                Rank::WinsAtOnce
            },
            is_best_effort: false,
            rank: Rank::MayWin,
            offset: (roll >> 16) as u8,
            dice,
            best_score: Score::NONE,
            best: None,
            walk: Walk::new(),
            replies: None,
        }
    }

    /// The move to play if there is no more time.
    pub(crate) fn best(&self) -> Option<Reply<M>> {
        let (verdict, error) =
            if self.has_win() { (Verdict::Winning, None) } else { (self.verdict, self.failure) };
        self.best.map(|mv| Reply { mv, verdict, error })
    }

    fn has_win(&self) -> bool {
        self.best_score.is_at_least(Rank::Wins)
    }

    pub(crate) fn step<V: PositionView<Move = M, Option = O, Reply = R>>(
        &mut self,
        view: &mut V,
        budget: u32,
    ) -> Poll<Result<Reply<M>, Error>> {
        let mut budget = budget.max(1);
        while self.pass != Pass::Done {
            let Some(left) = budget.checked_sub(1) else { return Poll::Pending };
            let purpose = match self.pass {
                _ if self.replies.is_some() => self.look_on(view),
                Pass::Scan | Pass::Rate => self.next_move(view),
                Pass::Solve | Pass::Vary => self.next_win(view, &mut budget),
                Pass::Guide => {
                    view.guide(self);
                    None
                }
                _ => self.confirm::<V>(),
            };
            if let Some(purpose) = purpose {
                self.look_at_move(view, purpose);
            }
            budget = budget.min(left);
        }
        Poll::Ready(self.failure.map_or_else(|| self.best().ok_or(Error::GameOver), Err))
    }

    /// [`step`](Self::step), with the best move in place of an error if that was asked for.
    pub(crate) fn step_or_make_do<V: PositionView<Move = M, Option = O, Reply = R>>(
        &mut self,
        view: &mut V,
        budget: u32,
    ) -> Poll<Result<Reply<M>, Error>> {
        self.step(view, budget).map(|reply| match reply {
            Err(error) if self.is_best_effort && error != Error::WrongTable => {
                self.best().ok_or(error)
            }
            reply => reply,
        })
    }

    /// A step of the scan or of the rating. It says if the move that it comes to is to be looked at.
    fn next_move<V: PositionView<Move = M>>(&mut self, view: &V) -> Option<Purpose> {
        let is_scan = self.pass == Pass::Scan;
        self.walk.mv = view.next_move(self.walk.mv);
        if self.best.is_none() {
            self.best = self.walk.mv;
        }
        if self.walk.mv.is_some() && self.walk.count < u16::MAX.into() {
            self.walk.count += 1;
            if is_scan {
                self.moves += 1;
                return Some(Purpose::WinAtOnce);
            }
            // Where a table's lookup is short beside a search, no option goes without.
            let otherwise = (V::SEARCHES && V::HAS_TABLE).then_some(Purpose::WinAtOnce);
            return if self.is_in_sample::<V>() { Some(Purpose::Count) } else { otherwise };
        }
        // A move that the scan did not reach may win at once, which a random move must not miss.
        let is_rolled = self.is_random && self.walk.mv.is_none();
        let is_settled = self.verdict == Verdict::Lost || self.failure.is_some() || self.has_win();
        self.enter(if is_rolled || is_settled || self.best.is_none() {
            Pass::Confirm
        } else if view.is_guided() && is_scan && !self.is_random {
            Pass::Guide
        } else if V::SEARCHES && is_scan && !self.is_random {
            Pass::Rate
        } else {
            Pass::Solve
        });
        None
    }

    fn enter(&mut self, pass: Pass) {
        (self.pass, self.walk) = (pass, Walk::new());
        if pass == Pass::Rate {
            // Any rated move is better than one that the scan has picked blindly.
            self.best_score = Score::NONE;
        }
    }

    fn is_in_sample<V: PositionView>(&self) -> bool {
        let is_brief = !V::SEARCHES || (V::HAS_TABLE && self.failure.is_none());
        let most_replies = if is_brief { REPLIES_BESIDE_LOOKUP } else { REPLIES_BESIDE_SEARCH };
        // An option has about as many moves as the position.
        let mut replies = u32::from(self.moves) * u32::from(self.moves.min(u8::MAX.into()));
        let mut place = self.walk.count ^ u32::from(self.offset);
        while replies > most_replies && place & 1 == 0 {
            (replies, place) = (replies / 2, place / 2);
        }
        replies <= most_replies
    }

    /// A step of the search for the first winning move, or for another.
    fn next_win<V: PositionView<Move = M>>(
        &mut self,
        view: &mut V,
        budget: &mut u32,
    ) -> Option<Purpose> {
        let is_varying = self.pass == Pass::Vary;
        // Variety goes one step at a time, so that the choice does not depend on the slices.
        let budget = if is_varying { &mut 1 } else { budget };
        let found = if is_varying && self.steps_left == 0 {
            Ok(Poll::Ready(false))
        } else {
            self.steps_left -= u16::from(is_varying);
            view.find_win(&mut self.walk, is_varying, budget)
        };
        match found {
            Ok(Poll::Pending) => {}
            Ok(Poll::Ready(true)) => return Some(Purpose::WinAtOnce),
            _ if is_varying || self.is_random => self.pass = Pass::Confirm,
            _ => {
                self.verdict = if found.is_ok() { Verdict::Lost } else { Verdict::Unproved };
                self.failure = found.err();
                let rates = !V::SEARCHES || (self.is_best_effort && found.is_err());
                self.enter(if rates { Pass::Rate } else { Pass::Done });
            }
        }
        None
    }

    /// Turns to the best move, if that rests on a table's word.
    fn confirm<V: PositionView>(&mut self) -> Option<Purpose> {
        if V::HAS_TABLE && self.has_win() {
            self.walk.mv = self.best;
            return Some(Purpose::Refute);
        }
        self.pass = Pass::Done;
        None
    }

    /// Opens the walk through the replies to the move that `walk` has come to.
    fn look_at_move<V: PositionView<Move = M, Option = O>>(&mut self, view: &V, purpose: Purpose) {
        let Some(option) = self.walk.mv.and_then(|mv| view.option(mv)) else { return };
        self.replies = Some(Replies::new(option, purpose));
        self.rank = match self.pass {
            Pass::Solve | Pass::Vary if !self.is_random => Rank::Wins,
            Pass::Rate if V::SEARCHES => Rank::of(view.look_up(option, None)),
            _ => Rank::MayWin,
        };
        let is_probed = self.is_best_effort && purpose == Purpose::Count;
        if V::SEARCHES && is_probed && self.rank == Rank::MayWin {
            self.steps_left = self.failure.map_or(FIRST_PROBE_STEPS, |_| SECOND_PROBE_STEPS);
        }
    }

    /// One more step of the look at a move, which ends with its score.
    fn look_on<V: PositionView<Option = O, Reply = R>>(&mut self, view: &mut V) -> Option<Purpose> {
        let replies = self.replies.as_mut()?;
        if V::SEARCHES && self.pass == Pass::Rate && self.steps_left > 0 {
            self.steps_left -= 1;
            if let Poll::Ready(outcome) = view.probe(replies.option) {
                (self.rank, self.steps_left) = (Rank::of(outcome), 0);
            }
            return None;
        }
        let Poll::Ready(shown) = replies.step(view, self.convention) else { return None };
        let count = replies.count;
        self.replies = None;
        let mut roll = (self.dice.next_u32() >> 16) as u16;
        match self.pass {
            Pass::Confirm => {
                self.pass = Pass::Done;
                if shown == Shown::Leaves(0) {
                    (self.failure, self.best_score) = (Some(Error::WrongTable), Score::NONE);
                }
                return None;
            }
            Pass::Solve => {
                (self.pass, self.steps_left) = (Pass::Vary, view.steps_for_variety());
                // A search lists its first winning move again, where a lookup goes on from it.
                roll *= u16::from(!V::SEARCHES);
            }
            _ => {}
        }
        let score = match shown {
            Shown::WinsAtOnce => {
                // Each other such move may take as long to see, which variety is not worth.
                if count > u8::MAX.into() {
                    self.pass = Pass::Done;
                }
                Score::new(self.rank_of_win_at_once, 0, roll)
            }
            // In misère play the last move loses, so any other is kept.
            Shown::Leaves(_) if count == 0 => return None,
            Shown::Leaves(replies) if self.pass == Pass::Rate && self.rank != Rank::Wins => {
                Score::new(self.rank, replies.min(u8::MAX.into()) as u8, roll)
            }
            Shown::Leaves(_) => Score::new(self.rank, 0, roll),
        };
        if score > self.best_score {
            (self.best, self.best_score) = (self.walk.mv, score);
        }
        None
    }
}
