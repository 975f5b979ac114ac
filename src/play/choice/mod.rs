//! How the opponent chooses a move, in typed games and in the notation alike.
//!
//! It scans the moves and keeps the one with the best score, so it always has a move to play. A
//! move that wins at once ends the scan. Otherwise the solver's winning move, if there is one,
//! replaces the scan's. A random choice gives each move a random score, and the highest of those is
//! a fair pick that needs no count of the moves.
//!
//! The plain opponent rates each move as it scans. One that is varied or has a table scans as for a
//! random choice, and then rates a sample; see `sample.rs`.

mod sample;

use super::view::PositionView;
use super::{Level, Reply, Verdict};
use crate::lookup::Walk;
use crate::{Convention, Error};
use core::task::Poll;
use rand_core::Rng;

/// The moves that are looked at one by one. Past them, only the solver's winning move is.
const SCANNED_MOVES: u32 = 1 << 16;
/// The replies that are counted, for one move and for all moves together.
const REPLIES_EACH: u16 = 255;
const REPLIES_IN_ALL: u16 = 1 << 15;
/// A varied choice is among this many winning moves at most.
const LISTED_WINS: u16 = 256;

/// The score of a move whose position the game cannot hold. Every other move scores more.
const UNPLAYABLE: u32 = 0;

/// What is known of a move, from the worst up. It counts before the move's score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Unrated,
    Loses,
    MayWin,
    Wins,
    WinsAtOnce,
}

/// A walk through the replies to one move.
struct Replies<O, R> {
    option: O,
    last: Option<R>,
    count: u16,
}

/// What the next step does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Takes the next move.
    Scanning,
    /// Tells whether that move wins at once.
    Checking,
    /// After the scan, goes on to the next move of the sample.
    Sampling,
    /// Counts the replies to the move.
    Rating,
    /// Spends a few steps on whether the move wins.
    Probing,
    /// Asks the solver for a winning move.
    Solving,
    /// Asks the solver for the other winning moves.
    Varying,
    /// Tells whether the solver's move wins at once, which even a random choice must not miss.
    CheckingSolution,
    /// Plays the scan's move: there is none, or it is a random one of all the moves.
    Chosen,
}

/// Marsaglia's xorshift generator, which must not start at 0.
struct Dice(u32);

impl Dice {
    fn roll(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0.wrapping_mul(0x9E37_79B9)
    }
}

/// One choice of a move, made in slices: a scan of the moves, then the solver's word.
// In the compiler's own order of fields, a Cortex-M0 links 600 bytes of `memcpy` to fill it.
#[repr(C)]
pub(crate) struct MoveChoice<M, O, R> {
    convention: Convention,
    is_random: bool,
    stage: Stage,
    best_rank: Rank,
    /// Why the solver gave up.
    failure: Option<Error>,
    /// A move is in the sample if its number and `offset` agree in their lowest `spacing` bits.
    spacing: u8,
    offset: u16,
    /// The number of moves, up to 65,535.
    moves: u16,
    /// That of the move that is being probed.
    rating: u16,
    /// The steps or the winning moves after which probing or varying ends.
    countdown: u16,
    replies_left: u16,
    /// Scores the moves of a random choice, and breaks ties.
    dice: Dice,
    best_score: u32,
    best: Option<M>,
    /// Has the move that is being looked at.
    walk: Walk<M>,
    replies: Option<Replies<O, R>>,
}

impl<M: Copy, O: Copy, R: Copy> MoveChoice<M, O, R> {
    pub fn new(level: Level, convention: Convention, rng: &mut (impl Rng + ?Sized)) -> Self {
        let roll = rng.next_u32();
        // The roll's top three bits pick one of 8 cases.
        let is_random = roll >> 29 < level.random_eighths().into();
        Self { is_random, dice: Dice(roll | 1 << 31), ..Self::perfect(convention) }
    }

    pub fn perfect(convention: Convention) -> Self {
        Self {
            convention,
            is_random: false,
            dice: Dice(1),
            stage: Stage::Scanning,
            countdown: 0,
            walk: Walk::new(),
            spacing: 0,
            offset: 0,
            moves: 0,
            rating: 0,
            replies: None,
            replies_left: REPLIES_IN_ALL,
            best: None,
            best_rank: Rank::Unrated,
            best_score: UNPLAYABLE,
            failure: None,
        }
    }

    /// The move to play if there is no more time.
    pub fn best(&self) -> Option<Reply<M>> {
        let (verdict, error) = match self.best_rank {
            Rank::Wins | Rank::WinsAtOnce => (Verdict::Winning, None),
            _ => (Verdict::Unproved, self.failure),
        };
        self.best.map(|mv| Reply { mv, verdict, error })
    }

    pub fn step<V: PositionView<Move = M, Option = O, Reply = R>>(
        &mut self,
        view: &mut V,
        mut budget: u32,
    ) -> Poll<Option<Reply<M>>> {
        let is_random = self.is_random;
        let (verdict, error) = loop {
            match self.stage {
                Stage::Scanning => {
                    self.scan(view);
                    if self.stage != Stage::Scanning {
                        continue;
                    }
                }
                Stage::Checking | Stage::CheckingSolution => match self.wins_at_once(view) {
                    Poll::Pending => {}
                    Poll::Ready(true) if V::IS_VARIED && self.stage == Stage::Checking => {
                        self.offer_at_random::<V>(Rank::WinsAtOnce, 0);
                        self.stage = Stage::Scanning;
                    }
                    Poll::Ready(true) => {
                        self.best = self.walk.mv;
                        break (Verdict::Winning, None);
                    }
                    Poll::Ready(false) if self.stage == Stage::CheckingSolution => {
                        break (Verdict::Unproved, None);
                    }
                    Poll::Ready(false) if V::SAMPLES || is_random || self.replies_left == 0 => {
                        self.stage = Stage::Scanning
                    }
                    Poll::Ready(false) => self.stage = Stage::Rating,
                },
                Stage::Sampling if V::SAMPLES => self.sample(view),
                Stage::Rating => self.count_reply(view),
                Stage::Probing if V::SAMPLES => self.probe(view),
                Stage::Solving | Stage::Varying => {
                    let is_varying = V::IS_VARIED && self.stage == Stage::Varying;
                    match view.find_win(&mut self.walk, is_varying, budget) {
                        Ok(Poll::Pending) => {}
                        Ok(Poll::Ready(true)) if is_random => {
                            self.open_replies(view);
                            self.stage = Stage::CheckingSolution;
                        }
                        Ok(Poll::Ready(true)) if V::IS_VARIED => self.vary::<V>(),
                        Ok(Poll::Ready(true)) => {
                            self.best = self.walk.mv;
                            break (Verdict::Winning, None);
                        }
                        _ if is_varying => self.stage = Stage::Chosen,
                        Ok(Poll::Ready(false)) => break (Verdict::Lost, None),
                        Err(error) if V::SAMPLES => self.sample_again::<V>(error),
                        Err(error) => break (Verdict::Unproved, Some(error)),
                    }
                    // The solver may have spent the whole budget.
                    return Poll::Pending;
                }
                _ if V::SAMPLES => return Poll::Ready(self.best()),
                _ => break (Verdict::Unproved, None),
            }
            budget = budget.saturating_sub(1);
            if budget == 0 {
                return Poll::Pending;
            }
        };
        Poll::Ready(self.best.map(|mv| Reply { mv, verdict, error }))
    }

    /// Takes a winning move: the first to have one at hand, and each of the list with equal odds.
    fn vary<V: PositionView>(&mut self) {
        if self.stage == Stage::Solving {
            (self.best, self.best_rank, self.best_score) = (self.walk.mv, Rank::Wins, UNPLAYABLE);
            (self.stage, self.countdown, self.walk) = (Stage::Varying, LISTED_WINS, Walk::new());
            return;
        }
        self.offer_at_random::<V>(Rank::Wins, 0);
        self.countdown -= 1;
        if self.countdown == 0 {
            self.stage = Stage::Chosen;
        }
    }

    #[inline]
    fn open_replies(&mut self, view: &impl PositionView<Move = M, Option = O>) {
        let option = self.walk.mv.and_then(|mv| view.option(mv));
        self.replies = option.map(|option| Replies { option, last: None, count: 0 });
    }

    /// Looks at one more reply. In misère play a move wins at once if every reply is a last move.
    fn wins_at_once(&mut self, view: &impl PositionView<Option = O, Reply = R>) -> Poll<bool> {
        let Some(replies) = &mut self.replies else { return Poll::Ready(false) };
        let is_misere = self.convention == Convention::Misere;
        match view.next_reply(replies.option, replies.last) {
            None => Poll::Ready(!is_misere || replies.last.is_some()),
            Some(reply) if is_misere && view.ends_game(replies.option, reply) => {
                replies.last = Some(reply);
                Poll::Pending
            }
            Some(_) => {
                replies.last = None;
                Poll::Ready(false)
            }
        }
    }

    /// Takes the next move, and offers it with the score that it has before any reply is counted.
    fn scan<V: PositionView<Move = M, Option = O>>(&mut self, view: &V) {
        self.walk.mv = view.next_move(self.walk.mv);
        if self.walk.mv.is_none() || self.walk.count >= SCANNED_MOVES {
            // A move that the scan did not reach may win at once.
            let is_chosen = self.best.is_none()
                || (self.is_random && self.walk.mv.is_none())
                || (V::IS_VARIED && self.best_rank == Rank::WinsAtOnce);
            self.stage = if is_chosen { Stage::Chosen } else { Stage::Solving };
            if V::SAMPLES && !is_chosen {
                self.open_sample(view);
            }
            return;
        }
        self.walk.count += 1;
        let roll = if V::SAMPLES || self.is_random { self.dice.roll() } else { 0 };
        self.open_replies(view);
        let mut score = UNPLAYABLE;
        if self.replies.is_some() {
            (score, self.stage) = (roll.max(UNPLAYABLE + 1), Stage::Checking);
        }
        self.offer::<V>(Rank::Unrated, score);
    }

    /// A move scores 2 for each reply that it leaves, but only 1 in all if a reply wins at once.
    fn count_reply<V: PositionView<Option = O, Reply = R>>(&mut self, view: &V) {
        let Some(replies) = &mut self.replies else { return };
        replies.last =
            view.next_reply(replies.option, replies.last).filter(|_| replies.count < REPLIES_EACH);
        self.replies_left = self.replies_left.saturating_sub(1);
        let rating = match replies.last {
            None => 2 * replies.count,
            Some(reply)
                if self.convention == Convention::Normal
                    && view.ends_game(replies.option, reply) =>
            {
                1
            }
            Some(_) => {
                replies.count += 1;
                return;
            }
        };
        if V::SAMPLES {
            return self.open_probe::<V>(rating);
        }
        self.stage = Stage::Scanning;
        self.offer::<V>(Rank::Unrated, UNPLAYABLE + 1 + u32::from(rating));
    }

    /// Offers the move, which ties with any other of this rank and rating.
    fn offer_at_random<V: PositionView>(&mut self, rank: Rank, rating: u16) {
        let score = u32::from(rating) << 16 | self.dice.roll() >> 16;
        self.offer::<V>(rank, score.max(UNPLAYABLE + 1));
    }

    fn offer<V: PositionView>(&mut self, rank: Rank, score: u32) {
        let is_better = if V::SAMPLES && rank != self.best_rank {
            rank > self.best_rank
        } else {
            score > self.best_score
        };
        if self.best.is_none() || is_better {
            (self.best, self.best_rank, self.best_score) = (self.walk.mv, rank, score);
        }
    }
}
